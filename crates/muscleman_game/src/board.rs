//! Who has the board: the player, the editor, or the app that the window is part of.

use bevy::prelude::*;
use muscleman_core::Pos;
use muscleman_play::Play;

use crate::frame::Screen;

/// What the editor is doing with the board, as far as others need to know.
#[derive(Resource, Default, PartialEq)]
pub struct Editing {
    /// Whether the designer is playing the draft.
    pub is_playing: bool,
    /// The cursor, while the draft is being drawn.
    pub cursor: Option<Pos>,
}

/// Whether the board is the player's own game, and takes their input.
pub fn is_playing(screen: Res<State<Screen>>, play: Res<Play>, editing: Res<Editing>) -> bool {
    match **screen {
        Screen::Play => play
            .session
            .as_ref()
            .is_some_and(|session| session.replay.is_none()),
        Screen::Edit => editing.is_playing,
        _ => false,
    }
}
