//! A step allocates nothing once its buffers are warm.

use muscleman_core::Command;
use muscleman_sim::prelude::*;
use muscleman_tests::Rng;

use crate::support::*;

/// Everything that can go on for ever: no hammer, key or water, with which things get used up.
const BUSY_LEVEL: &str = "
    ##########
    #@$-H-&--#
    #-$-o-D->v
    #k-Cc-$-^<
    #@-cc--%-#
    ##########";

#[test]
fn steps_undos_and_redos_in_the_ecs_do_not_allocate() {
    let (mut sim, mut rng) = (scene(BUSY_LEVEL).build().unwrap(), Rng(3));
    let inputs: Vec<Inputs> = (0..2000).map(|_| rng.inputs(2)).collect();
    let mut play_and_undo = || {
        inputs
            .iter()
            .for_each(|inputs| _ = sim.step(inputs.clone()).unwrap());
        assert!(sim.steps() > 1500);
        for command in [Command::Undo, Command::Redo, Command::Undo] {
            inputs
                .iter()
                .for_each(|_| _ = sim.play(command.clone()).unwrap());
        }
    };
    // The first game grows the history, and the second fills the same memory.
    assert!(allocation_counter::measure(&mut play_and_undo).count_total > 0);
    assert_eq!(allocation_counter::measure(play_and_undo).count_total, 0);
}
