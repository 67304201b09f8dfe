//! The things that a key can be bound to, as the settings file names them.

use bevy::prelude::KeyCode;
use muscleman_core::{Dir, Input, Turn};
use muscleman_play::{Language, say};
use muscleman_presenter::{KeyAction, Keymap};
use serde::Deserialize;

/// A press as a menu sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MenuInput {
    Toward(Dir),
    Page(isize),
    Confirm,
}

/// The device that was used last. The screen names its keys, or has buttons for fingers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum InputDevice {
    #[default]
    Keys,
    Touch,
    Pad,
}

macro_rules! controls {
    ($($control:ident),* $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
        pub enum Control {
            $($control,)*
            /// An action of the game's own, which is on the key of its letter.
            #[serde(skip)]
            Own(char),
        }

        impl Control {
            /// The controls that can be bound to other keys.
            pub const ALL: &[Self] = &[$(Self::$control),*];
        }
    };
}

controls! {
    Up, Left, Down, Right, Grab, Drop, SwingLeft, SwingRight, Wait,
    Up2, Left2, Down2, Right2, Grab2, Drop2, SwingLeft2, SwingRight2, Wait2,
    Undo, Redo, Restart, NextPlayer, Together,
    Hint, Solution, NextLevel, PreviousLevel, Help, Fullscreen, Back, Edit, Share, ZoomIn, ZoomOut, Mute,
}

impl Control {
    /// What the presenter's keyboard does for the control, if it is one of the board's.
    pub fn key_action(self) -> Option<KeyAction> {
        let input = match self {
            Self::Up | Self::Up2 => Input::Move(Dir::Up),
            Self::Left | Self::Left2 => Input::Move(Dir::Left),
            Self::Down | Self::Down2 => Input::Move(Dir::Down),
            Self::Right | Self::Right2 => Input::Move(Dir::Right),
            Self::Grab | Self::Grab2 => Input::Grab,
            Self::Drop | Self::Drop2 => Input::Drop,
            Self::SwingLeft | Self::SwingLeft2 => Input::Swing(Turn::Left),
            Self::SwingRight | Self::SwingRight2 => Input::Swing(Turn::Right),
            Self::Wait | Self::Wait2 => Input::Wait,
            Self::Own(letter) => {
                return Some(KeyAction::Play {
                    seat: 0,
                    input: Input::Custom(letter),
                });
            }
            Self::Undo => return Some(KeyAction::Undo),
            Self::Redo => return Some(KeyAction::Redo),
            Self::Restart => return Some(KeyAction::Restart),
            Self::NextPlayer => return Some(KeyAction::NextPlayer),
            Self::Together => return Some(KeyAction::Together),
            _ => return None,
        };
        Some(KeyAction::Play {
            seat: (self >= Self::Up2).into(),
            input,
        })
    }

    /// The way that this control walks, if it walks.
    pub fn direction(self) -> Option<Dir> {
        match self.key_action()? {
            KeyAction::Play {
                input: Input::Move(dir),
                ..
            } => Some(dir),
            _ => None,
        }
    }

    /// The control that gives that input from that seat.
    pub fn of(seat: u8, input: Input) -> Option<Self> {
        if let Input::Custom(letter) = input {
            return (seat == 0).then_some(Self::Own(letter));
        }
        let action = Some(KeyAction::Play { seat, input });
        Self::ALL
            .iter()
            .copied()
            .find(|control| control.key_action() == action)
    }

    /// The control's name in words, such as `Player 2: swing left`.
    pub fn name(self, language: &Language) -> String {
        let mut id = String::from("control");
        for letter in format!("{self:?}")
            .chars()
            .filter(char::is_ascii_alphabetic)
        {
            id.extend(letter.is_uppercase().then_some('-'));
            id.push(letter.to_ascii_lowercase());
        }
        match self.key_action() {
            Some(KeyAction::Play { seat: 1, .. }) => say!(
                language,
                "for-player-2",
                does = language.say(&id).to_lowercase()
            ),
            _ => language.say(&id),
        }
    }

    pub(super) fn default_keys(self) -> Vec<KeyCode> {
        match self {
            Self::Hint => vec![KeyCode::KeyH],
            Self::Solution => vec![KeyCode::KeyV],
            Self::NextLevel => vec![KeyCode::KeyN],
            Self::PreviousLevel => vec![KeyCode::KeyP],
            Self::Help => vec![KeyCode::F1],
            Self::Edit => vec![KeyCode::F2],
            Self::Share => vec![KeyCode::KeyC],
            Self::ZoomIn => vec![KeyCode::Equal, KeyCode::NumpadAdd],
            Self::ZoomOut => vec![KeyCode::Minus, KeyCode::NumpadSubtract],
            Self::Mute => vec![KeyCode::Digit0],
            Self::Fullscreen => vec![KeyCode::F11],
            Self::Back => vec![KeyCode::Escape],
            _ => (self.key_action()).map_or(Vec::new(), |action| {
                Keymap::default().keys(action).collect()
            }),
        }
    }
}

/// What is printed on a key.
pub fn key_name(key: KeyCode) -> String {
    let symbol = match key {
        KeyCode::ArrowUp => "↑",
        KeyCode::ArrowDown => "↓",
        KeyCode::ArrowLeft => "←",
        KeyCode::ArrowRight => "→",
        KeyCode::Escape => "Esc",
        KeyCode::ShiftLeft | KeyCode::ShiftRight => "Shift",
        KeyCode::ControlLeft | KeyCode::ControlRight => "Ctrl",
        KeyCode::Comma => ",",
        KeyCode::Period => ".",
        KeyCode::Slash => "/",
        KeyCode::Backslash => "\\",
        KeyCode::Semicolon => ";",
        KeyCode::Quote => "'",
        KeyCode::BracketLeft => "[",
        KeyCode::BracketRight => "]",
        KeyCode::Backquote => "`",
        KeyCode::Minus => "-",
        KeyCode::Equal => "=",
        _ => {
            let name = format!("{key:?}");
            return name
                .trim_start_matches("Key")
                .trim_start_matches("Digit")
                .to_owned();
        }
    };
    symbol.to_owned()
}
