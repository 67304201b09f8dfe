//! The screens round the game itself.

mod ending;
mod help;
mod levels;
mod settings;
mod stage;
mod title;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        stage::plugin,
        title::plugin,
        ending::plugin,
        levels::plugin,
        help::plugin,
        settings::plugin,
    ));
}
