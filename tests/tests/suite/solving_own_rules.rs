//! The solver on games with rules of their own: the sim's examples.

use muscleman_core::{Kind, Mechanic, Pos};
use muscleman_level::Level;
use muscleman_sim::Sim;
use muscleman_solver::{Fault, Hint, Method, Outcome, SolveError, Solver};

use crate::examples::{ice, throw};

fn game(plugin: fn(&mut bevy_app::App), text: &str) -> (Solver, Level) {
    let make = move || Sim::with_plugins(plugin);
    let level = make().reader().level_from_ron(text).unwrap();
    (Solver::new().world(make), level)
}

fn solution(solver: &Solver, level: &Level) -> String {
    let outcome = solver.solve(level).unwrap().outcome;
    outcome.moves().expect("a solution").to_string()
}

#[test]
fn a_box_is_slid_over_ice() {
    let (solver, level) = game(ice::plugin, ice::LEVEL);
    assert_eq!(solution(&solver, &level), "r");
    let refusal = Solver::new().solve(&level);
    assert!(matches!(refusal, Err(SolveError::Sim(_))), "{refusal:?}");
}

#[test]
fn a_box_is_thrown_over_a_wall() {
    let (solver, level) = game(throw::plugin, throw::LEVEL);
    let moves = solution(&solver, &level);
    assert_eq!(
        (moves.len(), moves.chars().last()),
        (3, Some('t')),
        "{moves}"
    );
    let plain = Solver::new().solve(&level).unwrap();
    assert_eq!(plain.outcome, Outcome::Unsolvable);
}

#[test]
fn the_packed_search_refuses_other_rules() {
    let (solver, level) = game(throw::plugin, throw::LEVEL);
    for method in [Method::Packed, Method::Unpruned] {
        let refusal = solver.clone().method(method).solve(&level);
        assert!(matches!(refusal, Err(SolveError::OwnRules)), "{refusal:?}");
    }
}

#[test]
fn a_check_goes_by_the_game_s_rules() {
    let text = r#"Level(map: ["@$III.", "N#####"], legend: {'I': [Ice]}, needs: [Push],
        solution: "r")"#;
    let (solver, level) = game(ice::plugin, text);
    let check = solver.check(&level).unwrap();
    assert_eq!(check.stored_is_shortest(), Some(true));
    let [
        Fault::Bypass { need, .. },
        Fault::SparePiece { kind, pos, .. },
    ] = &check.faults()[..]
    else {
        panic!("{check:?}");
    };
    assert_eq!(
        (need, kind, *pos),
        (&Mechanic::Push.into(), &Kind::Nut, Pos::new(0, 1))
    );
}

#[test]
fn a_hint_goes_by_the_game_s_rules() {
    let (solver, level) = game(throw::plugin, throw::LEVEL);
    let hint = |moves: &str| solver.hint(&level, &moves.parse().unwrap()).unwrap();
    let way = |moves: &str| Hint::Way {
        moves: muscleman_core::Moves::parse_with(moves, &['t']).unwrap(),
        is_shortest: true,
    };
    assert_eq!(hint(""), way("rgt"));
    assert_eq!(hint("rg"), way("t"));
}

/// On a busy board, finding the moves again and replaying them can take longer than the search.
#[test]
fn a_limit_holds_after_the_win_is_found() {
    use bevy_ecs::system::Res;
    use muscleman_sim::{SimSystems, Step};

    let cancel = muscleman_solver::Cancel::new();
    let solver = Solver::new().cancel_with(cancel.clone()).world(move || {
        let cancel = cancel.clone();
        let cancel_at_a_win = move |step: Res<Step>| {
            if step.is_winning() {
                cancel.cancel();
            }
        };
        crate::extension::with_rule(SimSystems::Publish, cancel_at_a_win)
    });
    let answer = solver
        .solve(&Level::from_rows(["@$."], []).unwrap())
        .unwrap();
    assert_eq!(
        answer.outcome.limit(),
        Some(muscleman_solver::Limit::Cancelled)
    );
}
