//! Saves of games that have a checkpoint.

use muscleman_sim::prelude::*;

const LEVEL: &str = r#"Level(map: ["@---$."])"#;

#[test]
fn a_save_counts_steps_as_its_game_does() {
    let mut sim = Sim::new();
    sim.load_ron(LEVEL).unwrap();
    sim.run("r").unwrap();
    sim.checkpoint().unwrap();
    for (moves, steps) in [("", 1), ("r", 2), ("!", 1), ("z", 2)] {
        sim.run(moves).unwrap();
        assert_eq!(sim.steps(), steps, "after {moves:?}");
        assert_eq!(sim.save().unwrap().steps(), steps, "after {moves:?}");
    }
}
