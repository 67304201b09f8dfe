//! The screens round the game itself.

pub mod ending;
pub mod help;
pub mod levels;
pub mod library;
pub mod settings;
mod stage;
pub mod title;

use bevy::prelude::*;

/// What several screens share.
pub fn plugin(app: &mut App) {
    app.add_plugins(stage::plugin);
}
