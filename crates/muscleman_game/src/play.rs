//! The screen on which a level is played.

mod chosen;
pub mod controls;
mod hint;
mod hud;
mod move_preview;
pub mod picking;
mod pointer;
pub mod remarks;
mod session;
mod swipe;
mod verdict;
mod win;

use bevy::prelude::*;
use muscleman_presenter::Keyboard;

use crate::{board::is_playing, frame::Phase};

pub fn plugin(app: &mut App) {
    app.add_plugins((session::plugin, hud::plugin, controls::plugin, win::plugin))
        .add_plugins((
            hint::plugin,
            picking::plugin,
            pointer::plugin,
            verdict::plugin,
        ))
        .add_plugins((
            move_preview::plugin,
            remarks::plugin,
            swipe::plugin,
            chosen::plugin,
        ))
        .add_systems(
            Update,
            is_playing.pipe(give_keys_to_board).in_set(Phase::Keys),
        );
}

fn give_keys_to_board(In(playing): In<bool>, mut keyboard: ResMut<Keyboard>) {
    keyboard.set_enabled(playing);
}
