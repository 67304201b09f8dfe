//! `boxoban-test.txt`: generated Sokoban levels, and in `boxoban-test.steps` their fewest moves.

use muscleman_core::Ruleset;

#[test]
#[ignore = "needs the corpus"]
fn boxoban_loads_under_classic_rules() {
    let levels = crate::sokoban_levels("boxoban-test.txt");
    let optima = crate::cases::<usize>("boxoban-test.steps");
    assert_eq!(levels.len(), optima.len());
    assert!(levels.iter().all(|level| level.rules() == Ruleset::Classic));
}
