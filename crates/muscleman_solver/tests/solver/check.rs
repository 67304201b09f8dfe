//! Checks of a level's design: its faults, its limits and its threads.

use muscleman_core::{Kind, Mechanic, Pos};
use muscleman_solver::{Check, Fault, Limit, Solver};

fn check(rows: &[&str], rest: &str) -> Check {
    Solver::new().check(&crate::level(rows, rest)).unwrap()
}

#[test]
fn a_sound_level_has_no_faults() {
    let check = check(&["@H~E"], r#"needs: [Sink], solution: "rrr""#);
    assert_eq!(check.faults(), []);
    assert_eq!(check.stored_is_shortest(), Some(true));
    assert_eq!(check.needed(), vec![Mechanic::Push, Mechanic::Sink].into());
    assert_eq!(check.limit(), None);
}

#[test]
fn a_way_round_a_needed_mechanic_is_given_as_moves() {
    let bypass = |moves: &str| Fault::Bypass {
        need: Mechanic::Sink.into(),
        moves: moves.parse().unwrap(),
    };
    assert_eq!(
        check(&["@H~E", "    "], "needs: [Sink]").faults(),
        [bypass("drrru")]
    );
    // Even where the level has nothing that could sink.
    assert_eq!(check(&["@E"], "needs: [Sink]").faults(), [bypass("r")]);
}

#[test]
fn a_stored_solution_has_to_win_and_should_be_shortest() {
    let faults = |moves: &str| check(&["@ E"], &format!("solution: {moves:?}")).faults();
    assert_eq!(faults("r"), [Fault::SolutionFails]);
    assert_eq!(faults("r+r r"), [Fault::SolutionFails]);
    assert_eq!(faults("rrz"), [Fault::SolutionFails]);
    let shortest = "rr".parse().unwrap();
    assert_eq!(
        faults("rlrr"),
        [Fault::SolutionTooLong {
            stored: 4,
            shortest
        }]
    );
}

#[test]
fn a_piece_is_spare_only_if_it_neither_helps_nor_hinders() {
    let spare = Fault::SparePiece {
        kind: Kind::Nut,
        pos: Pos::new(0, 0),
    };
    assert_eq!(check(&["N@$."], "").faults(), [spare]);

    let hindered = check(&["@H E#", "    #"], "");
    assert_eq!(hindered.shortest.outcome.steps(), Some(5));
    assert_eq!(hindered.pieces[0].without.steps(), Some(3));
    assert_eq!(hindered.faults(), []);
}

#[test]
fn an_unsolvable_level_is_a_fault_and_a_limit_is_not() {
    assert_eq!(check(&["@#E"], "").faults(), [Fault::Unsolvable]);
    let level = crate::level(&["@ E"], "");
    let stopped = Solver::new().memory_limit(0).check(&level).unwrap();
    assert_eq!(
        (stopped.faults(), stopped.limit()),
        (vec![], Some(Limit::Memory))
    );
}

#[test]
fn the_time_limit_covers_the_stored_solution() {
    let level = crate::level(&["@  E"], r#"solution: "4000000(rl)""#);
    let hurried = Solver::new().time_limit(std::time::Duration::from_millis(10));
    let check = hurried.check(&level).unwrap();
    assert_eq!((check.stored, check.limit()), (None, Some(Limit::Time)));
}

#[test]
fn threads_change_nothing() {
    let level = crate::level(&["@$ T ", " H~ .", "E    "], "");
    let on = |threads| Solver::new().threads(threads).check(&level).unwrap();
    assert_eq!(on(1), on(4));
}
