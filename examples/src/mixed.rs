//! Two of these rules at once, with Muscleman's own grab and swing.

use muscleman::own_rules::*;

use crate::{fuel::Fuel, ice::Ice};

/// The game, with its level.
pub fn game() -> Game {
    let rules = Rules::blank("mixed")
        .with(Walk)
        .with(Push)
        .with(Grab)
        .with(Swing)
        .with(Goals)
        .reading_all_kinds();
    Game::new(
        rules.with(Ice).with(Fuel),
        muscleman::levels!("levels/mixed"),
    )
}
