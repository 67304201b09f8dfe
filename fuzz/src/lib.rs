//! What the fuzz targets share.

use std::{cell::RefCell, fmt::Display};

use muscleman_core::Moves;
use muscleman_sim::{Save, Sim};

/// A larger map would make each run slow without reaching any more code.
pub const LARGEST_MAP: usize = 2000;

/// Lends a sim that is kept from run to run, as building one takes longer than a run.
pub fn with_sim(run: impl FnOnce(&mut Sim)) {
    thread_local!(static SIM: RefCell<Sim> = RefCell::default());
    SIM.with_borrow_mut(run);
}

/// An error is short, and safe to show in a terminal.
pub fn check_printable(error: &impl Display) {
    let shown = error.to_string();
    assert!(shown.len() < 2000, "{shown}");
    let is_unsafe = |c: char| c.is_control() && c != '\n';
    assert!(!shown.contains(is_unsafe), "{shown:?}");
}

/// Plays `moves`, whose events must lead to the final board, and then the game must survive a save.
pub fn check_playable(sim: &mut Sim, moves: &Moves) {
    let mut picture = sim.picture();
    for command in moves.iter().take(40) {
        match sim.play(command) {
            Ok(batch) => batch.iter().for_each(|event| picture.apply(event)),
            Err(error) => check_printable(&error),
        }
    }
    assert_eq!(picture, sim.picture());

    let (hash, text) = (sim.state_hash().unwrap(), sim.save().unwrap().to_ron());
    sim.load_save(&Save::from_ron(&text).unwrap()).unwrap();
    assert_eq!((sim.state_hash().unwrap(), sim.picture()), (hash, picture));
}
