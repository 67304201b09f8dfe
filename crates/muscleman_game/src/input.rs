//! Input. Keys, gamepads, swipes and the buttons on the screen all become a [`Press`].

mod gamepad;
mod gesture;
mod key_queue;
mod keyboard;

use bevy::{input::InputSystems, prelude::*};
use muscleman_presenter::{ActionInput, Keyboard, Keymap};

use crate::{
    action::Action,
    board::is_playing,
    frame::Phase,
    play::picking::{Picking, arrow},
    press::{Devices, Press, PressQueue},
    settings::Control,
};

pub fn plugin(app: &mut App) {
    let devices = (
        keyboard::read,
        is_playing.pipe(gamepad::read),
        is_playing.pipe(key_queue::release),
    );
    app.add_message::<Press>()
        // The presenter gets its actions from the presses, and must not read the keys too.
        .insert_resource(Keymap::empty())
        .add_plugins((gesture::plugin, keyboard::plugin, key_queue::plugin))
        .add_systems(
            PreUpdate,
            devices.chain().in_set(Devices).after(InputSystems),
        )
        .add_systems(Update, pass_to_board.in_set(Phase::Input))
        .add_systems(Update, press_buttons.in_set(Phase::Act));
}

fn pass_to_board(
    mut presses: MessageReader<Press>,
    picking: Res<Picking>,
    mut board: MessageWriter<ActionInput>,
) {
    // Repeats are dropped, as the presenter makes its own at the pace of a walk.
    let moves_cursor =
        |press: &Press| press.is_down && picking.picker.has_arrows() && arrow(press).is_some();
    let presses = presses
        .read()
        .filter(|press| !press.is_repeat() && !moves_cursor(press));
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
