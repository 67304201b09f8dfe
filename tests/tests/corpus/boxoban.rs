//! `boxoban-test.txt`: generated Sokoban levels, and in `boxoban-test.steps` their fewest moves.

use muscleman_core::Ruleset;
use muscleman_solver::Solver;

#[test]
#[ignore = "needs the corpus"]
fn boxoban_loads_under_classic_rules() {
    let levels = crate::sokoban_levels("boxoban-test.txt");
    let optima = crate::cases::<usize>("boxoban-test.steps");
    assert_eq!(levels.len(), optima.len());
    assert!(
        levels
            .iter()
            .all(|level| level.ruleset() == Ruleset::Classic)
    );
}

/// The solver's benchmark does the same for all the levels.
#[test]
#[ignore = "needs the corpus"]
fn boxoban_first_hundred_take_the_fewest_moves() {
    let mut levels = crate::sokoban_levels("boxoban-test.txt");
    levels.truncate(100);
    let answers = Solver::new().solve_all(&levels);
    assert_eq!(answers.len(), levels.len());
    for (answer, (line, steps)) in answers.into_iter().zip(crate::cases("boxoban-test.steps")) {
        assert_eq!(answer.unwrap().outcome.steps(), Some(steps), "level {line}");
    }
}
