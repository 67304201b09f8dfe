//! What the player does with a device: presses and gestures.

use std::collections::VecDeque;

use bevy::{ecs::system::SystemParam, prelude::*};
use muscleman_presenter::KeyPress;

use crate::settings::{Control, MenuInput};

/// Ctrl and Cmd, either of which makes a shortcut.
pub const COMMAND_KEYS: [KeyCode; 4] = [
    KeyCode::ControlLeft,
    KeyCode::ControlRight,
    KeyCode::SuperLeft,
    KeyCode::SuperRight,
];

/// The systems that write this frame's [`Press`]es.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Devices;

/// Something has gone down or come up, on any device.
#[derive(Message, Clone, Debug, Default, PartialEq)]
pub struct Press {
    /// The control that the key or the button is bound to.
    pub control: Option<Control>,
    /// What the press does in a menu.
    pub menu_input: Option<MenuInput>,
    /// The key, if the press comes from a keyboard.
    pub key: Option<KeyPress>,
    pub is_down: bool,
}

impl Press {
    pub fn is_repeat(&self) -> bool {
        self.key.as_ref().is_some_and(|key| key.is_repeat)
    }

    /// Whether this is a press, and neither a repeat nor a release.
    pub fn is_new(&self) -> bool {
        self.is_down && !self.is_repeat()
    }

    /// Whether this is `key`, just pressed with Ctrl or Cmd.
    pub fn is_shortcut(&self, key: KeyCode) -> bool {
        self.is_new() && (self.key.as_ref()).is_some_and(|own| own.key == key && own.with_command)
    }
}

/// This frame's presses, as a menu sees them.
#[derive(SystemParam)]
pub struct MenuInputs<'w, 's>(MessageReader<'w, 's, Press>);

impl MenuInputs<'_, '_> {
    /// All but [`MenuInput::Confirm`] repeat as typing does.
    pub fn read(&mut self) -> impl Iterator<Item = MenuInput> {
        self.0.read().filter_map(|press| {
            press.menu_input.filter(|&menu_input| {
                press.is_new() || press.is_down && menu_input != MenuInput::Confirm
            })
        })
    }
}

/// The presses that wait for their frame.
#[derive(Resource, Default)]
pub struct PressQueue(pub VecDeque<Press>);

impl PressQueue {
    pub fn push(&mut self, press: Press) {
        // Repeats that piled up would go on after the key is let go.
        if !press.is_repeat() || self.0.is_empty() {
            self.0.push_back(press);
        }
    }

    pub fn set(&mut self, control: Control, is_down: bool) {
        self.push(Press {
            control: Some(control),
            is_down,
            ..default()
        });
    }

    pub fn tap(&mut self, control: Control) {
        self.set(control, true);
        self.set(control, false);
    }
}

/// What fingers or the wheel do. Places and distances are in physical pixels, from the top left.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    /// A tap where there is no button.
    Tap(Vec2),
    /// One finger, which came down at `from`.
    Drag { from: Vec2, at: Vec2, by: Vec2 },
    /// The end of a drag.
    Lift,
    /// Two fingers or the wheel move what lies `at` a place.
    Scroll { at: Vec2, by: Vec2 },
}

impl Gesture {
    /// How far the gesture moves a list that fills `area` up and to the left, if it does.
    pub fn scrolls(&self, area: Rect) -> Option<Vec2> {
        match *self {
            Self::Drag { from: at, by, .. } | Self::Scroll { at, by } => {
                area.contains(at).then_some(-by)
            }
            _ => None,
        }
    }
}
