//! Any text is a theme or an error, and each drawing of a theme can pick its tile.
#![no_main]

use muscleman_assets::theme::{Situation, Theme};
use muscleman_fuzz::GAMES;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let game = GAMES.iter().find(|game| text.contains(game.name()));
    let Ok(theme) = Theme::read(text, game.unwrap_or(&GAMES[0]).catalog()) else {
        return;
    };
    for (frame, walls) in [(0, [false; 4]), (u32::MAX, [true; 4])] {
        let situation = Situation {
            frame,
            walls,
            ..Situation::default()
        };
        theme
            .drawings()
            .for_each(|drawing| _ = drawing.tile(&situation));
    }
});
