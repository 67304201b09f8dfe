//! The screens round the game itself.

pub mod ending;
pub mod help;
pub mod levels;
pub mod library;
pub mod settings;
mod stage;
pub mod title;
mod trail;

use bevy::prelude::*;

pub use self::{help::HelpTab, library::Shelving, trail::Trail};

/// What several screens share.
pub fn plugin(app: &mut App) {
    app.add_plugins((trail::plugin, stage::plugin));
}
