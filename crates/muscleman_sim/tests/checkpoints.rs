//! Saves of games that have a checkpoint.

use muscleman_core::{Declarations, Var};
use muscleman_sim::{Plan, Round, Rule, Rules, prelude::*};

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

const TICKS: Var<i32> = Var::number("ticks", 0..=9);

/// Counts the moves in a variable of the level.
struct Clock;

impl Rule for Clock {
    fn declare(&self, game: &mut Declarations) {
        game.level_variable(TICKS);
    }

    fn plan(&self, board: &impl Board, round: &Round, plan: &mut Plan) {
        for (player, _) in round.inputs() {
            plan.propose(board, player).add(Id::LEVEL, TICKS, 1);
        }
    }
}

#[test]
fn a_saved_restart_leaves_variables_as_at_the_checkpoint() {
    let new_sim = || Sim::with_rules(Rules::new("clock").with(Clock));
    let mut sim = new_sim();
    sim.load_ron(LEVEL).unwrap();
    sim.run("r").unwrap();
    sim.checkpoint().unwrap();
    sim.run("r!").unwrap();
    assert_eq!(sim.board().value(Id::LEVEL, TICKS), 1);

    let mut resumed = new_sim();
    resumed.load_save(&sim.save().unwrap()).unwrap();
    assert_eq!(resumed.board().value(Id::LEVEL, TICKS), 1);
    assert_eq!(resumed.state_hash().unwrap(), sim.state_hash().unwrap());
}
