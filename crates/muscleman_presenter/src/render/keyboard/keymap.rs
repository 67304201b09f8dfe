//! What each key does.

use bevy::prelude::*;
use muscleman_core::{Dir, Input, Turn};

/// What a key can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum KeyAction {
    /// Gives a player an input.
    Play {
        /// Whose keys these are, from 0. Seats take the players in turn, so on a board with one
        /// player every seat moves that one.
        seat: u8,
        /// The input.
        input: Input,
    },
    /// Undoes a step.
    Undo,
    /// Redoes a step.
    Redo,
    /// Restarts the level.
    Restart,
    /// Moves every seat on to the next player.
    NextPlayer,
    /// While it is held, the players' inputs are gathered into one step.
    Together,
}

impl KeyAction {
    pub(super) fn repeats(self) -> bool {
        matches!(
            self,
            Self::Undo
                | Self::Redo
                | Self::Play {
                    input: Input::Move(_) | Input::Wait,
                    ..
                }
        )
    }
}

/// The keys of the [`KeyboardPlugin`](crate::KeyboardPlugin). By default:
///
/// | | Move | Grab | Drop | Swing | Wait |
/// |---|---|---|---|---|---|
/// | Seat 0 | W A S D | Space, G | X | Q, E | F |
/// | Seat 1 | arrows | `/` | M | `,` `.` | `;` |
///
/// A key goes by its mark, not its place: `KeyZ` is the key marked Z on any layout. One that is pressed
/// with Ctrl, Cmd or Alt does only its [shortcut](crate::KeyPress::shortcut).
///
/// Z or Backspace undoes, Y redoes, R restarts, Tab is [`KeyAction::NextPlayer`] and Shift is
/// [`KeyAction::Together`].
#[derive(Resource, Clone, Debug, PartialEq, Eq)]
pub struct Keymap(Vec<(KeyCode, KeyAction)>);

impl Keymap {
    /// A map with no keys.
    pub fn empty() -> Self {
        Self(Vec::new())
    }

    /// Makes `key` do `action`, and no longer what it did.
    pub fn bind(&mut self, key: KeyCode, action: KeyAction) {
        self.unbind(key);
        self.0.push((key, action));
    }

    /// Makes `key` do nothing.
    pub fn unbind(&mut self, key: KeyCode) {
        self.0.retain(|&(bound, _)| bound != key);
    }

    /// What `key` does.
    pub fn action(&self, key: KeyCode) -> Option<KeyAction> {
        (self.0.iter()).find_map(|&(bound, action)| (bound == key).then_some(action))
    }

    /// The keys that do `action`, in the order in which they were bound.
    pub fn keys(&self, action: KeyAction) -> impl Iterator<Item = KeyCode> {
        (self.0.iter()).filter_map(move |&(key, bound)| (bound == action).then_some(key))
    }
}

impl Default for Keymap {
    fn default() -> Self {
        use KeyCode::*;
        let inputs = [
            (Input::Move(Dir::Up), [KeyW, ArrowUp]),
            (Input::Move(Dir::Left), [KeyA, ArrowLeft]),
            (Input::Move(Dir::Down), [KeyS, ArrowDown]),
            (Input::Move(Dir::Right), [KeyD, ArrowRight]),
            (Input::Grab, [Space, Slash]),
            (Input::Drop, [KeyX, KeyM]),
            (Input::Swing(Turn::Left), [KeyQ, Comma]),
            (Input::Swing(Turn::Right), [KeyE, Period]),
            (Input::Wait, [KeyF, Semicolon]),
        ];
        let seats = inputs.into_iter().flat_map(|(input, keys)| {
            keys.into_iter()
                .zip(0..)
                .map(move |(key, seat)| (key, KeyAction::Play { seat, input }))
        });
        let others = [
            (
                KeyG,
                KeyAction::Play {
                    seat: 0,
                    input: Input::Grab,
                },
            ),
            (KeyZ, KeyAction::Undo),
            (Backspace, KeyAction::Undo),
            (KeyY, KeyAction::Redo),
            (KeyR, KeyAction::Restart),
            (Tab, KeyAction::NextPlayer),
            (ShiftLeft, KeyAction::Together),
            (ShiftRight, KeyAction::Together),
        ];
        Self(seats.chain(others).collect())
    }
}
