//! Points that no undo or restart goes back past.

use muscleman::own_rules::*;

use crate::{scratch_rules::*, support::drawing};

/// After a step, the host takes the wall away and sets a checkpoint.
fn past_the_gate() -> Sim {
    let mut sim = played(&Rules::default(), r#"map: ["@-#--E"]"#, "r");
    let gate = sim.board().find(Pos::new(2, 0), Kind::Wall).unwrap();
    sim.edit(|editor| editor.remove(gate)).unwrap();
    sim.checkpoint().unwrap();
    sim
}

#[test]
fn undo_and_restart_stop_at_a_checkpoint_and_steps_count_from_the_start() {
    for (moves, board, steps) in [
        ("zzz", "-@---E\n", "r"),
        ("rrzzzz", "-@---E\n", "r"),
        ("rr!", "-@---E\n", "r"),
        ("rr!r!z", "--@--E\n", "rr"),
        ("rr!z", "---@-E\n", "rrr"),
    ] {
        let mut sim = past_the_gate();
        sim.run(moves).unwrap();
        assert_eq!(drawing(&sim), board, "{moves}");
        assert_eq!(
            (sim.history().moves().to_string(), sim.steps()),
            (steps.into(), steps.len()),
            "{moves}"
        );
    }
}

#[test]
fn a_save_keeps_its_checkpoint() {
    let mut sim = past_the_gate();
    sim.run("rr").unwrap();
    let text = sim.save().unwrap().to_ron();
    assert_eq!(text, include_str!("../../fixtures/checkpoint.save"));
    for moves in ["zzzzz", "!"] {
        let mut reopened = Sim::new();
        reopened.load_save(&Save::from_ron(&text).unwrap()).unwrap();
        reopened.run(moves).unwrap();
        assert_eq!(drawing(&reopened), "-@---E\n");
    }
}

#[test]
fn a_snapshot_is_the_same_with_a_checkpoint_and_restoring_one_drops_it() {
    let mut sim = played(&Rules::default(), r#"map: ["@--E"]"#, "r");
    let before = sim.snapshot().unwrap();
    sim.checkpoint().unwrap();
    assert_eq!(sim.snapshot().unwrap(), before);
    sim.restore(&before).unwrap();
    sim.run("!").unwrap();
    assert_eq!(drawing(&sim), "@--E\n");
}
