//! What the fuzz targets share.

use std::{cell::RefCell, fmt::Display, sync::LazyLock, time::Duration};

use muscleman_core::Moves;
use muscleman_play::Game;
use muscleman_sim::{Rules, Save, Sim};
use muscleman_solver::{SolveError, Solver};

/// A larger map would make each run slow without reaching any more code.
pub const LARGEST_MAP: usize = 2000;

/// The example games.
pub static GAMES: LazyLock<[Game; 15]> = LazyLock::new(muscleman_examples::games);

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

/// A level for `rules` is refused, or plays and saves, and is the same game for the solver.
pub fn check_own_level(rules: &Rules, text: &str) {
    let mut sim = Sim::with_rules(rules.clone());
    let level = match sim.reader().level_from_ron(text) {
        Ok(level) if level.size().area() > 200 => return,
        Ok(level) => level,
        Err(error) => return check_printable(&error),
    };
    if let Err(error) = sim.load(&level) {
        return check_printable(&error);
    }
    let again = sim.reader().level_from_ron(&level.to_ron());
    assert_eq!(again.unwrap(), level);
    let usual = || "r g e q q d l z u x r r".parse().unwrap();
    check_playable(&mut sim, &level.solution().cloned().unwrap_or_else(usual));
    let solver = Solver::new().rules(rules.clone()).threads(1);
    match (solver.time_limit(Duration::from_millis(2))).test_rules(&level, 12) {
        Err(SolveError::Differs(how)) => panic!("{how}"),
        Err(error) => check_printable(&error),
        Ok(()) => {}
    }
}
