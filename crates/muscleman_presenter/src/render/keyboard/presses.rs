//! Key presses as the user's layout names them, with the modifiers that were held.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};

use super::KeyAction;

/// A key that has gone down or come up.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct KeyPress {
    /// The key of a US keyboard that has the same mark. For a mark that it lacks, the key in the same place.
    pub key: KeyCode,
    /// The key's own mark, if a US keyboard lacks it, such as `Ö`.
    pub other_mark: Option<String>,
    /// Whether the key has gone down, rather than come up.
    pub is_down: bool,
    /// Whether this is the system's repeat of a key that is held.
    pub is_repeat: bool,
    /// Whether Ctrl or Cmd was held as the key went down.
    pub with_command: bool,
    /// Whether Alt was held as the key went down.
    pub with_alt: bool,
    /// Whether Shift was held as the key went down.
    pub with_shift: bool,
}

impl KeyPress {
    /// What the key does whatever it is bound to: Ctrl or Cmd with Z undoes, and with Y or Shift+Z redoes.
    pub fn shortcut(&self) -> Option<KeyAction> {
        match self.key {
            _ if !self.with_command || self.with_alt => None,
            KeyCode::KeyZ if !self.with_shift => Some(KeyAction::Undo),
            KeyCode::KeyZ | KeyCode::KeyY => Some(KeyAction::Redo),
            _ => None,
        }
    }

    /// Whether the key was pressed without Ctrl, Cmd and Alt, and so does what it is bound to.
    pub fn is_plain(&self) -> bool {
        !self.with_command && !self.with_alt
    }
}

/// Makes [`KeyPress`]es of Bevy's messages. Each key that goes down comes up again, though macOS says
/// nothing of one that is let go while Cmd is held.
#[derive(Debug, Default)]
pub struct KeyReader {
    /// Each key that is down, after its physical place.
    held: Vec<(KeyCode, KeyPress)>,
}

const COMMANDS: [KeyCode; 4] = [
    KeyCode::ControlLeft,
    KeyCode::ControlRight,
    KeyCode::SuperLeft,
    KeyCode::SuperRight,
];
const ALTS: [KeyCode; 2] = [KeyCode::AltLeft, KeyCode::AltRight];
const SHIFTS: [KeyCode; 2] = [KeyCode::ShiftLeft, KeyCode::ShiftRight];

impl KeyReader {
    /// The presses and releases that `input` stands for, in order.
    pub fn read(&mut self, input: &KeyboardInput) -> Vec<KeyPress> {
        let place = input.key_code;
        let is_cmd = matches!(place, KeyCode::SuperLeft | KeyCode::SuperRight);
        let is_modifier = |key: KeyCode| {
            COMMANDS
                .iter()
                .chain(&ALTS)
                .chain(&SHIFTS)
                .any(|&other| other == key)
        };
        let mut presses =
            self.release(|held| held == place && !input.repeat || is_cmd && !is_modifier(held));
        if input.state.is_pressed() {
            let holds = |keys: &[KeyCode]| {
                self.held
                    .iter()
                    .any(|(held, _)| *held != place && keys.contains(held))
            };
            let (key, other_mark) = by_mark(input);
            let press = KeyPress {
                key,
                other_mark,
                is_down: true,
                is_repeat: input.repeat,
                with_command: holds(&COMMANDS),
                with_alt: holds(&ALTS),
                with_shift: holds(&SHIFTS),
            };
            presses.push(press.clone());
            if !input.repeat && !press.is_plain() && !is_modifier(place) {
                // A shortcut is never held.
                presses.push(KeyPress {
                    is_down: false,
                    ..press
                });
            } else if !input.repeat {
                self.held.push((place, press));
            }
        }
        presses
    }

    /// Lets go of all keys, as when the window loses the focus.
    pub fn release_all(&mut self) -> Vec<KeyPress> {
        self.release(|_| true)
    }

    fn release(&mut self, is_released: impl Fn(KeyCode) -> bool) -> Vec<KeyPress> {
        let released = self.held.extract_if(.., |(place, _)| is_released(*place));
        released
            .map(|(_, press)| KeyPress {
                is_down: false,
                ..press
            })
            .collect()
    }
}

/// The key of a US keyboard that is marked with `mark`, which is a letter or a sign.
pub fn key_marked(mark: char) -> Option<KeyCode> {
    let mark = if mark == '+' {
        '='
    } else {
        mark.to_ascii_lowercase()
    };
    MARKS
        .chars()
        .zip(KEYS)
        .find_map(|(known, key)| (known == mark).then_some(key))
}

const MARKS: &str = "abcdefghijklmnopqrstuvwxyz,./;'[]\\-=`";

#[rustfmt::skip]
const KEYS: [KeyCode; 37] = {
    use KeyCode::*;
    [
        KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyN, KeyO, KeyP, KeyQ,
        KeyR, KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ, Comma, Period, Slash, Semicolon, Quote,
        BracketLeft, BracketRight, Backslash, Minus, Equal, Backquote,
    ]
};

/// The values of [`KeyPress::key`] and [`KeyPress::other_mark`] for `input`.
fn by_mark(input: &KeyboardInput) -> (KeyCode, Option<String>) {
    // Digits and the keypad are in the same places on every layout.
    let mark = match &input.logical_key {
        Key::Character(text) if KEYS.contains(&input.key_code) => text.parse::<char>().ok(),
        _ => None,
    };
    match mark.and_then(key_marked) {
        Some(key) => (key, None),
        None => {
            let other = mark.filter(|mark| !mark.is_ascii());
            (
                input.key_code,
                other.map(|mark| mark.to_uppercase().collect()),
            )
        }
    }
}
