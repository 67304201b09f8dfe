//! A rule that panics costs one step, one level or one hint.

use std::ops::ControlFlow;

use bevy_app::App;
use bevy_ecs::prelude::*;
use muscleman::{own_rules::*, solver::Method};

use crate::scratch_rules::*;

const PANICKED: &str = "the rule Scratch panicked: a pad has a twin";

fn twin(board: &impl Board, of: Pos) -> Pos {
    let mut pads = board.all(PAD).map(|(_, at)| at);
    pads.find(|&at| at != of).expect("a pad has a twin")
}

fn check_players(board: &impl Board) {
    let cells = board.players().iter().filter_map(|&id| board.position(id));
    cells
        .filter(|&at| board.find(at, PAD).is_some())
        .for_each(|at| _ = twin(board, at));
}

fn twinless() -> Rules {
    rules! { react(board, _, _) { check_players(board) } }
}

#[test]
fn a_panic_in_any_method_fails_the_step_and_leaves_the_game_as_it_was() {
    let games = [
        twinless(),
        rules! { judge(board, verdict) { check_players(board); verdict } },
        rules! { mark(board, _) { check_players(board) } },
        rules! { plan(board, round, _) { round.inputs().for_each(|_| _ = twin(board, Pos::new(1, 0))) } },
        rules! { amend(board, action) { action.moves().iter().for_each(|step| _ = twin(board, step.to)) } },
    ];
    for rules in games {
        let (mut sim, ..) = start(&rules, r#"map: ["@p-E"]"#);
        let before = sim.state_hash().unwrap();
        assert_eq!(sim.step(Dir::Right).unwrap_err().to_string(), PANICKED);
        assert_eq!((sim.state_hash().unwrap(), sim.steps()), (before, 0));
        sim.step(Input::Wait).unwrap();
    }
}

#[test]
fn a_search_names_the_rule() {
    let (_, level, solver) = start(&twinless(), r#"map: ["@p-E"]"#);
    for method in [Method::Auto, Method::World] {
        let solver = solver.clone().method(method);
        assert_eq!(solver.solve(&level).unwrap_err().to_string(), PANICKED);
        assert_eq!(solver.check(&level).unwrap_err().to_string(), PANICKED);
        let hint = solver.hint(&level, &Moves::default());
        assert_eq!(hint.unwrap_err().to_string(), PANICKED);
    }
}

/// What comes of each level of a collection whose second has water.
fn verdicts(solver: &Solver) -> [Vec<String>; 2] {
    let folder = tempfile::tempdir().unwrap();
    for (name, row) in [("a", "@-E"), ("b", "~@E"), ("c", "@--E")] {
        let text = format!(r#"Level(map: ["{row}"])"#);
        std::fs::write(folder.path().join(format!("{name}.ron")), text).unwrap();
    }
    let levels = Sim::new().reader().open(folder.path()).unwrap();
    let (mut solved, mut checked) = (Vec::new(), Vec::new());
    let words = |answer: Result<muscleman::solver::Answer, _>| match answer {
        Ok(answer) => answer.outcome.moves().cloned().unwrap().to_string(),
        Err(error) => format!("{error}"),
    };
    solver.solve_each(levels.entries(), |_, answer| {
        solved.push(words(answer));
        ControlFlow::Continue(())
    });
    solver.check_each(levels.entries(), |_, check| {
        checked.push(words(check.map(|check| check.shortest)));
        ControlFlow::Continue(())
    });
    [solved, checked]
}

#[test]
fn the_other_levels_are_still_answered() {
    fn hates_water(board: &impl Board) {
        assert!(
            !board.terrain(Pos::new(0, 0)).contains(Tags::WATER),
            "too wet"
        );
    }
    let as_rule = Solver::new().rules(rules! { plan(board, _, _) { hates_water(board) } });
    let as_system = Solver::new().world(|| {
        Sim::with_plugins(|app: &mut App| {
            let system = |board: SimBoard| hates_water(&board);
            app.add_systems(SimStep, system.in_set(SimSystems::Plan));
        })
    });
    for (solver, culprit) in [(as_rule, "the rule Scratch"), (as_system, "the game")] {
        let expected = ["rr", &format!("{culprit} panicked: too wet"), "rrr"];
        for threads in [1, 2] {
            assert_eq!(verdicts(&solver.clone().threads(threads)), [expected; 2]);
        }
    }
}
