//! Hints for a game in progress.

use std::time::Duration;

use muscleman_level::Level;
use muscleman_solver::{Hint, Limit, SolveError, Solver};

/// A level in which a push down loses.
fn level() -> Level {
    crate::level(&["@    ", " $ . ", "     "], "rules: Classic")
}

fn hint(moves: &str) -> Hint {
    Solver::new()
        .hint(&level(), &moves.parse().unwrap())
        .unwrap()
}

#[test]
fn a_winnable_game_gets_the_next_best_step() {
    let way = |moves: &str| Hint::Way {
        moves: moves.parse().unwrap(),
        is_shortest: true,
    };
    assert_eq!(hint(""), way("drr"));
    assert_eq!(hint("dr"), way("r"));
    assert_eq!(hint("drr"), Hint::Won);
}

#[test]
fn a_lost_game_gets_the_fewest_undos() {
    for wandering in 0..12 {
        let moves = format!("rrlrld{}", &"ud".repeat(6)[..wandering]);
        assert_eq!(hint(&moves), Hint::Undo(wandering + 1), "{moves}");
    }
}

#[test]
fn undos_are_not_counted_past_a_restart() {
    assert_eq!(hint("rdudududud!rdudu"), Hint::Undo(4));
}

#[test]
fn what_left_no_undo_entry_is_not_counted() {
    assert_eq!(hint("rd wwg l z"), Hint::Undo(1));
}

#[test]
fn no_advice_is_made_up() {
    let played = "rdu".parse().unwrap();
    let walled_off = crate::level(&["@ #E", "  # "], "");
    assert_eq!(
        Solver::new().hint(&walled_off, &played).unwrap(),
        Hint::Unwinnable
    );
    let hurried = Solver::new().time_limit(Duration::ZERO);
    assert_eq!(
        hurried.hint(&level(), &played).unwrap(),
        Hint::Limit(Limit::Time)
    );
    let for_two = Solver::new().hint(&level(), &"r+r".parse().unwrap());
    assert!(matches!(for_two, Err(SolveError::Sim(_))));
}
