//! Two of these rules at once, with Muscleman's own grab and swing.

use muscleman::own_rules::*;

use crate::{fuel::Fuel, ice::Ice};

/// The game, with its level.
pub fn game() -> Game {
    Game::new(
        Rules::new("mixed").with(Ice).with(Fuel),
        muscleman::levels!("levels/mixed", ["1.ron"]),
    )
}
