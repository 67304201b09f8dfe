//! Input. Keys, gamepads, swipes and the buttons on the screen all become a [`Press`].

pub mod gamepad;
pub mod gesture;
mod keyboard;
mod pacing;

use bevy::{ecs::system::SystemParam, input::InputSystems, prelude::*};
use muscleman_core::Dir;
use muscleman_presenter::{ActionInput, KeyPress, Keyboard, Keymap};

pub use self::pacing::PressQueue;
use crate::{
    Phase,
    action::Action,
    play::{
        is_playing,
        picking::{Picking, arrow},
    },
    settings::Control,
};

pub fn plugin(app: &mut App) {
    let devices = (
        keyboard::read,
        is_playing.pipe(gamepad::read),
        is_playing.pipe(pacing::release),
    );
    app.add_message::<Press>()
        // The presenter gets its actions from the presses, and must not read the keys too.
        .insert_resource(Keymap::empty())
        .add_plugins((gesture::plugin, keyboard::plugin, pacing::plugin))
        .add_systems(
            PreUpdate,
            devices.chain().in_set(Devices).after(InputSystems),
        )
        .add_systems(Update, pass_to_board.in_set(Phase::Input))
        .add_systems(Update, press_buttons.in_set(Phase::Act));
}

/// The systems that write this frame's [`Press`]es.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Devices;

/// Something has gone down or come up, on any device.
#[derive(Message, Clone, Debug, Default, PartialEq)]
pub struct Press {
    /// What it is bound to.
    pub control: Option<Control>,
    /// What it does in a menu.
    pub steer: Option<Steer>,
    /// The key, if it is one.
    pub key: Option<KeyPress>,
    pub is_down: bool,
}

impl Press {
    pub fn is_repeat(&self) -> bool {
        self.key.as_ref().is_some_and(|key| key.is_repeat)
    }

    /// Whether it has gone down just now.
    pub fn is_new(&self) -> bool {
        self.is_down && !self.is_repeat()
    }

    /// Whether it is `key`, just pressed with Ctrl or Cmd.
    pub fn is_shortcut(&self, key: KeyCode) -> bool {
        self.is_new() && (self.key.as_ref()).is_some_and(|own| own.key == key && own.with_command)
    }
}

/// A press as a menu sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Steer {
    Toward(Dir),
    Page(isize),
    Confirm,
}

/// This frame's presses, as a menu sees them.
#[derive(SystemParam)]
pub struct Steers<'w, 's>(MessageReader<'w, 's, Press>);

impl Steers<'_, '_> {
    /// All but [`Steer::Confirm`] repeat as typing does.
    pub fn read(&mut self) -> impl Iterator<Item = Steer> {
        self.0.read().filter_map(|press| {
            press
                .steer
                .filter(|&steer| press.is_new() || press.is_down && steer != Steer::Confirm)
        })
    }
}

/// What was used last. The screen names its keys, or has buttons for fingers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Hands {
    #[default]
    Keys,
    Touch,
    Pad,
}

fn pass_to_board(
    mut presses: MessageReader<Press>,
    picking: Res<Picking>,
    mut board: MessageWriter<ActionInput>,
) {
    // The presenter repeats at the pace of a walk.
    let is_cursors =
        |press: &Press| press.is_down && picking.picker.has_arrows() && arrow(press).is_some();
    let presses = presses
        .read()
        .filter(|press| !press.is_repeat() && !is_cursors(press));
    board.write_batch(presses.filter_map(|press| {
        Some(ActionInput {
            action: press.control?.key_action()?,
            is_down: press.is_down,
        })
    }));
}

fn press_buttons(
    mut actions: MessageReader<Action>,
    keyboard: Res<Keyboard>,
    mut queue: ResMut<PressQueue>,
) {
    for action in actions.read() {
        match *action {
            Action::Press(Control::Together) => {
                queue.set(Control::Together, !keyboard.is_gathering())
            }
            Action::Press(control) => queue.tap(control),
            _ => {}
        }
    }
}
