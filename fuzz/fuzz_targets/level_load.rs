//! A level file that reads is written back unchanged, loads in the sim, plays and saves.
#![no_main]

use muscleman_fuzz::{LARGEST_MAP, check_playable, check_printable, with_sim};
use muscleman_level::Level;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let level = match Level::from_ron(text) {
        Ok(level) if level.size().area() > LARGEST_MAP => return,
        Ok(level) => level,
        Err(error) => return check_printable(&error),
    };
    assert_eq!(Level::from_ron(&level.to_ron()).unwrap(), level);
    with_sim(|sim| {
        sim.load(&level).unwrap();
        check_playable(sim, &level.solution().cloned().unwrap_or_default());
    });
});
