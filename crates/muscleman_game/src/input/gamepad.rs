//! Gamepads. The first takes the first player's seat, and the second the other.

use bevy::{platform::collections::HashMap, prelude::*};
use muscleman_sim::{Board, SimBoard};

use crate::{
    press::{Press, PressQueue},
    settings::{
        Control, InputDevice, Settings,
        pad::{PadBinding, PadInput, bindings, in_seat},
    },
};

/// How far a stick is pushed to count as a press.
const PRESS_TILT: f32 = 0.65;
/// How far back it comes to count as a release. The gap keeps a trembling stick from repeating.
const RELEASE_TILT: f32 = 0.4;
/// How much more a stick leans along a way than across it, so that a diagonal never starts two ways.
const LEAST_LEAN_RATIO: f32 = 1.5;

fn is_down(input: PadInput, pad: &Gamepad, was_down: bool) -> bool {
    let is_pressed = |button| pad.pressed(button) || pad.just_pressed(button);
    let tilt = if was_down { RELEASE_TILT } else { PRESS_TILT };
    let leans = |stick: Vec2, way: Vec2| {
        stick.dot(way) > tilt
            && (was_down || stick.dot(way) > stick.perp_dot(way).abs() * LEAST_LEAN_RATIO)
    };
    match input {
        PadInput::Push(button) => is_pressed(button),
        PadInput::Way(button, way) => is_pressed(button) || leans(pad.left_stick(), way),
        PadInput::RightStick(way) => leans(pad.right_stick(), way),
    }
}

pub fn read(
    In(is_playing): In<bool>,
    pads: Query<(Entity, &Gamepad)>,
    // Each press that is held, by its pad and the index of its binding.
    mut held: Local<HashMap<(Entity, usize), Press>>,
    board: SimBoard,
    mut queue: ResMut<PressQueue>,
    mut settings: ResMut<Settings>,
) {
    let (mut before, letters) = (std::mem::take(&mut *held), settings.own_letters.clone());
    for ((entity, pad), seat) in pads.iter().sort::<Entity>().zip([0, 1].into_iter().cycle()) {
        for (place, binding) in bindings(&letters).enumerate() {
            let PadBinding {
                input,
                control,
                menu_input,
                ..
            } = binding;
            if !is_down(input, pad, before.contains_key(&(entity, place))) {
                continue;
            }
            let press = before.remove(&(entity, place)).unwrap_or_else(|| {
                let (control, menu_input) = match control {
                    Control::Undo | Control::Back if !is_playing => (Some(Control::Back), None),
                    _ if !is_playing => (None, menu_input),
                    Control::Grab if board.is_won() => (None, menu_input),
                    _ => (Some(in_seat(control, seat)), None),
                };
                let press = Press {
                    control,
                    menu_input,
                    key: None,
                    is_down: true,
                };
                settings.input_device = InputDevice::Pad;
                queue.push(press.clone());
                press
            });
            held.insert((entity, place), press);
        }
    }
    for press in before.into_values() {
        queue.push(Press {
            is_down: false,
            ..press
        });
    }
}
