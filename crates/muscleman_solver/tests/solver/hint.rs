use std::time::Duration;

use muscleman_core::{Dir, Picture};
use muscleman_sim::Sim;
use muscleman_solver::{Hint, Limit, SolveError, Solver};

/// The pictures of a game in which a push down loses.
fn history(moves: &str) -> Vec<Picture> {
    let level = crate::level(&["@    ", " $ . ", "     "], "rules: Classic");
    let mut sim = Sim::new();
    sim.load(&level).unwrap();
    let mut pictures = vec![sim.picture()];
    for letter in moves.chars() {
        sim.run(&letter.to_string()).unwrap();
        pictures.push(sim.picture());
    }
    pictures
}

fn hint(moves: &str) -> Hint {
    Solver::new().hint(&history(moves)).unwrap()
}

#[test]
fn a_winnable_game_gets_the_next_best_step() {
    let step = |dir: Dir, steps_left| Hint::Step {
        inputs: dir.into(),
        steps_left,
    };
    assert_eq!(hint(""), step(Dir::Down, 3));
    assert_eq!(hint("dr"), step(Dir::Right, 1));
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
fn no_advice_is_made_up() {
    let pictures = history("rdu");
    assert_eq!(
        Solver::new().hint(&pictures[2..]).unwrap(),
        Hint::Unwinnable
    );
    let hurried = Solver::new().time_limit(Duration::ZERO);
    assert_eq!(hurried.hint(&pictures).unwrap(), Hint::Limit(Limit::Time));
    assert!(matches!(
        Solver::new().hint(&[]),
        Err(SolveError::NoPicture)
    ));
}
