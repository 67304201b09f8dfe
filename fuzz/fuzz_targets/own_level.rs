//! A level of an example game is refused, or plays, saves and packs.
#![no_main]

use std::sync::LazyLock;

use muscleman_fuzz::check_own_level;
use muscleman_play::Game;

static GAMES: LazyLock<[Game; 15]> = LazyLock::new(muscleman_examples::games);

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(game) = GAMES.iter().find(|game| text.contains(game.name())) {
        check_own_level(game.rules(), text);
    }
});
