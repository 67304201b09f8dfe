//! The limits on time, memory and steps, and cancelling.

use std::time::Duration;

use muscleman_level::Level;
use muscleman_solver::{Cancel, Limit, Method, Outcome, Solver};

use crate::level;

/// Eight pieces, and far too many states to get through.
fn endless() -> Level {
    let rows = ["@         ", " $ H T N  ", "  k $ H K ", ".. .. .. ."];
    level(&rows, "")
}

fn limit_of(solver: Solver, level: &Level) -> Option<Limit> {
    solver.solve(level).unwrap().outcome.limit()
}

#[test]
fn each_limit_stops_each_method_and_is_named() {
    let level = endless();
    for method in [Method::Packed, Method::Unpruned, Method::World] {
        let solver = || Solver::new().method(method);
        let timed = solver().time_limit(Duration::from_millis(20));
        assert_eq!(limit_of(timed, &level), Some(Limit::Time));
        assert_eq!(limit_of(solver().max_steps(2), &level), Some(Limit::Steps));

        for bytes in [0, 100_000] {
            let answer = solver().memory_limit(bytes).solve(&level).unwrap();
            assert_eq!(answer.outcome, Outcome::Limit(Limit::Memory));
            assert!((bytes / 2..=bytes).contains(&answer.bytes), "{answer:?}");
        }
    }
}

#[test]
fn a_solution_of_just_the_most_steps_is_found() {
    let level = level(&["@$  ."], "");
    let steps = |most| {
        Solver::new()
            .max_steps(most)
            .solve(&level)
            .unwrap()
            .outcome
            .steps()
    };
    assert_eq!((steps(2), steps(3)), (None, Some(3)));
}

#[test]
fn a_running_search_reports_progress_and_can_be_cancelled() {
    let cancel = Cancel::new();
    let solver = Solver::new()
        .cancel_with(cancel.clone())
        .on_progress(move |progress| {
            if progress.states > 0 && progress.at_least > 0 {
                cancel.cancel();
            }
        });
    assert_eq!(limit_of(solver, &endless()), Some(Limit::Cancelled));
}

#[test]
fn the_time_limit_holds_with_more_steps_to_choose_from_than_can_be_listed() {
    let level = level(&[&"@ ".repeat(40), &"  ".repeat(40), &" E".repeat(40)], "");
    for method in [Method::Packed, Method::World] {
        let solver = Solver::new()
            .method(method)
            .time_limit(Duration::from_millis(20));
        assert_eq!(limit_of(solver, &level), Some(Limit::Time));
    }
}

#[test]
fn a_state_of_eight_pieces_takes_at_most_48_bytes() {
    // The index doubles, so the cost of a state rises and falls as the search grows.
    for bytes in (10..20).map(|tenths| tenths * 100_000) {
        let answer = Solver::new().memory_limit(bytes).solve(&endless()).unwrap();
        assert_eq!(answer.outcome, Outcome::Limit(Limit::Memory));
        assert!(answer.bytes <= 48 * answer.states, "{answer:?}");
    }
}
