//! The screen on which a level is played.

mod chosen;
pub mod controls;
mod foresight;
mod hint;
mod hud;
pub mod picking;
mod pointer;
pub mod remarks;
mod session;
mod swipe;
mod verdict;
mod win;

use bevy::prelude::*;
use muscleman_play::Play;
use muscleman_presenter::Keyboard;

use crate::{Phase, Screen, edit::Editor};

/// Each cell is a sprite or more, and on a larger board only a speck.
pub const MOST_CELLS: usize = 256 * 256;

pub fn plugin(app: &mut App) {
    app.add_plugins((session::plugin, hud::plugin, controls::plugin, win::plugin))
        .add_plugins((
            hint::plugin,
            picking::plugin,
            pointer::plugin,
            verdict::plugin,
        ))
        .add_plugins((
            foresight::plugin,
            remarks::plugin,
            swipe::plugin,
            chosen::plugin,
        ))
        .add_systems(
            Update,
            is_playing.pipe(give_keys_to_board).in_set(Phase::Keys),
        );
}

/// Whether the board is the player's own game, and takes their input.
pub fn is_playing(
    screen: Res<State<Screen>>,
    play: Res<Play>,
    editor: Option<Res<Editor>>,
) -> bool {
    match **screen {
        Screen::Play => play.session.as_ref().is_some_and(|it| it.replay.is_none()),
        Screen::Edit => editor.is_some_and(|it| it.is_playing()),
        _ => false,
    }
}

fn give_keys_to_board(In(playing): In<bool>, mut keyboard: ResMut<Keyboard>) {
    keyboard.set_enabled(playing);
}
