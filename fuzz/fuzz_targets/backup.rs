//! Any bytes, as a backup, are refused or restored, and nothing that was stored is lost.
#![no_main]

use std::fs;

use muscleman_fuzz::check_printable;
use muscleman_play::{Game, Options, Play, Profile, disk};

const SETTINGS: &str = "(speed: 2)";
const WON_LEVEL: &str = "won before";

libfuzzer_sys::fuzz_target!(|backup: &[u8]| {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("data");
    let profile = Profile::in_folder(&folder);
    profile.record_win(WON_LEVEL, 7).unwrap();
    fs::write(folder.join("settings.ron"), SETTINGS).unwrap();

    let options = Options::new(Game::default());
    let mut play = Play::new(&options, Ok(profile.clone())).unwrap();
    if let Err(error) = play.restore(backup) {
        check_printable(&error);
    }

    assert_eq!(disk::list(home.path()), [folder.clone()]);
    let has_settings = |file| fs::read(file).is_ok_and(|bytes| bytes == SETTINGS.as_bytes());
    assert!(disk::list(&folder).into_iter().any(has_settings));
    let best = profile.progress().unwrap().best_steps(WON_LEVEL);
    assert!(best.is_some_and(|steps| steps <= 7));
    play.backup().unwrap();
});
