//! Hints and solutions.

use muscleman_play::Advice;
use muscleman_solver::Hint;

use super::*;

/// Far beyond the solver, so any advice is from the solution, which is a way that wins.
fn hard_level(solution: &str) -> String {
    let row = |glyph: &str| format!("\"{}\",", glyph.repeat(60));
    let (floor, boxes, goals) = (row("  "), row(" $"), row(" ."));
    format!("Level(map: [\"@\", {boxes}{floor}{floor}{floor}{goals}], solution: \"{solution}\")")
}

const WINS: &str = "r 59(4d 4u 2r) 4d";

fn advice(front: &mut Front) -> Advice {
    front.play.ask_hint(front.sim.world());
    let given = |front: &Front| front.play.session.as_ref().unwrap().advice().cloned();
    front.wait_until(|front| given(front) != Some(Advice::Thinking));
    given(front).unwrap()
}

fn steps_left(advice: Advice) -> Option<usize> {
    match advice {
        Advice::Given(Hint::Way {
            moves,
            is_shortest: false,
        }) => Some(moves.len()),
        _ => None,
    }
}

#[test]
fn on_the_way_of_the_stored_solution_the_hint_is_its_next_step_however_one_got_there() {
    let home = Home::with(&[("a.ron", &hard_level(WINS))]);
    let mut front = home.play("a.ron");
    assert_eq!(steps_left(advice(&mut front)), Some(595));
    let mut front = front.moves("rlrd");
    assert_eq!(steps_left(advice(&mut front)), Some(593));
    assert_eq!(front.play.advised(), [Dir::Down.into()]);
}

#[test]
fn a_roomy_level_with_no_stored_solution_gets_a_way_that_wins() {
    let ferry = include_str!("../../../../tests/roomy/ferry.ron");
    let home = Home::with(&[("a.ron", &ferry.replace("solution:", "// solution:"))]);
    let mut front = home.play("a.ron");
    let Advice::Given(Hint::Way {
        moves: way,
        is_shortest: false,
    }) = advice(&mut front)
    else {
        panic!("no way")
    };
    assert!(front.moves(&way.to_string()).sim.is_won());
}

#[test]
fn off_that_way_the_hint_is_to_rejoin_it() {
    let home = Home::with(&[("a.ron", &hard_level(WINS))]);
    let mut front = home.play("a.ron").moves("rdlu");
    assert_eq!(advice(&mut front), Advice::Given(Hint::Rejoin(2)));
    assert_eq!(front.play.advised(), [PlayCommand::Undo, PlayCommand::Undo]);
}

#[test]
fn a_stored_solution_that_does_not_win_is_not_followed() {
    let home = Home::with(&[("a.ron", r#"Level(map: [" @$ ."], solution: "lr")"#)]);
    let onward = Advice::Given(Hint::Way {
        moves: "rr".parse().unwrap(),
        is_shortest: true,
    });
    assert_eq!(advice(&mut home.play("a.ron")), onward);
}

#[test]
fn a_lost_game_is_told_how_far_to_undo_and_a_hopeless_level_is_told_as_that() {
    let (hopeless, fair) = (
        r#"Level(map: [".@H"])"#,
        r#"Level(map: ["    ", " @H ", "  . "])"#,
    );
    let home = Home::with(&[("hopeless.ron", hopeless), ("fair.ron", fair)]);
    let sorry = Advice::Given(Hint::Unwinnable);
    assert_eq!(advice(&mut home.play("hopeless.ron")), sorry);
    assert_eq!(
        advice(&mut home.play("fair.ron").moves("ru")),
        Advice::Given(Hint::Undo(2))
    );
}

#[test]
fn a_solution_that_is_shown_wins_nothing_and_the_game_comes_back() {
    let home = Home::with(&[("a.xsb", "#.$ @#")]);
    let mut front = home.play("a.xsb").moves("l");
    front.play.show_solution(true, &mut front.sim);
    front.wait_until(|front| front.sim.is_won());
    front.play.show_solution(false, &mut front.sim);
    assert_eq!(front.state(), (1, 1, None));
}

#[test]
fn the_first_hint_is_the_nudge() {
    let home = Home::with(&[(
        "a.ron",
        r#"Level(map: ["@$."], nudge: "Lean.", solution: "r")"#,
    )]);
    let mut front = home.play("a.ron");
    front.play.ask_hint(front.sim.world());
    assert_eq!(front.play.advised(), []);
    let (_, words) = front.play.message(|_, _| None, ["H", "R"]).unwrap();
    assert_eq!(words, "Lean. (H for a step)");
    advice(&mut front);
    assert_eq!(front.play.advised(), [Dir::Right.into()]);
}

#[test]
fn a_hint_is_for_the_board_as_the_host_has_edited_it() {
    let home = Home::with(&[("a.ron", r#"Level(map: ["@-E", "---"], solution: "rr")"#)]);
    let mut front = home.play("a.ron");
    front
        .sim
        .edit(|board| board.spawn(Kind::Wall, (1, 0)))
        .unwrap();
    assert_eq!(
        advice(&mut front),
        Advice::Given(Hint::Way {
            moves: "drru".parse().unwrap(),
            is_shortest: true
        })
    );
}
