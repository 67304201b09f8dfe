//! A level of an example game is refused, or plays, saves and packs.
#![no_main]

use muscleman_fuzz::{GAMES, check_own_level};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(game) = GAMES.iter().find(|game| text.contains(game.name())) {
        check_own_level(game.rules(), text);
    }
});
