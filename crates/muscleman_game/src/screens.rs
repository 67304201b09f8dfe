//! The screens round the game itself.

mod ending;
mod help;
mod levels;
mod library;
mod settings;
mod stage;
mod title;
mod trail;

use bevy::prelude::*;

pub use self::{help::HelpTab, library::Shelving, trail::Trail};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        trail::plugin,
        library::plugin,
        stage::plugin,
        title::plugin,
        ending::plugin,
        levels::plugin,
        help::plugin,
        settings::plugin,
    ));
}
