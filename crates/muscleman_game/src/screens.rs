//! The screens round the game itself.

mod help;
mod levels;
mod settings;
mod title;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        title::plugin,
        levels::plugin,
        help::plugin,
        settings::plugin,
    ));
}
