//! The screens round the game itself.

pub mod ending;
pub mod help;
pub mod levels;
pub mod library;
pub mod settings;
mod tableau;
pub mod title;

use bevy::prelude::*;

/// What several screens share.
pub fn plugin(app: &mut App) {
    app.add_plugins(tableau::plugin);
}
