//! Gamepads. The first takes the first player's seat, and the second the other.

use bevy::{platform::collections::HashMap, prelude::*};
use muscleman_core::Dir;
use muscleman_presenter::KeyAction;
use muscleman_sim::{Board, SimBoard};

use self::Part::*;
use super::{Hands, Press, PressQueue, Steer};
use crate::settings::{Control, Settings};

/// How far a stick is pushed to count, and how far it may come back before it stops counting.
const TILT: [f32; 2] = [0.65, 0.4];

#[derive(Clone, Copy)]
enum Part {
    Push(GamepadButton),
    /// The D-pad's button, or the left stick.
    Way(GamepadButton, Vec2),
    RightStick(Vec2),
}

/// Each with its name, its control on the board, and what it does in a menu.
#[rustfmt::skip]
const PARTS: [(Part, &str, Control, Option<Steer>); 16] = {
    use GamepadButton::*;
    [
        (Way(DPadUp, Vec2::Y), "↑", Control::Up, Some(Steer::Toward(Dir::Up))),
        (Way(DPadLeft, Vec2::NEG_X), "←", Control::Left, Some(Steer::Toward(Dir::Left))),
        (Way(DPadDown, Vec2::NEG_Y), "↓", Control::Down, Some(Steer::Toward(Dir::Down))),
        (Way(DPadRight, Vec2::X), "→", Control::Right, Some(Steer::Toward(Dir::Right))),
        (Push(South), "A", Control::Grab, Some(Steer::Confirm)),
        (Push(East), "B", Control::Undo, None),
        (Push(West), "X", Control::Wait, None),
        (Push(North), "Y", Control::Hint, None),
        (Push(LeftTrigger), "LB", Control::SwingLeft, Some(Steer::Page(-1))),
        (Push(RightTrigger), "RB", Control::SwingRight, Some(Steer::Page(1))),
        (Push(LeftTrigger2), "LT", Control::Together, None),
        (Push(RightTrigger2), "RT", Control::Redo, None),
        (Push(LeftThumb), "L3", Control::NextPlayer, None),
        (Push(RightThumb), "R3", Control::Solution, None),
        (Push(GamepadButton::Select), "Select", Control::Restart, None),
        (Push(Start), "Start", Control::Back, None),
    ]
};

/// For a game's first four actions of its own.
const OWN_ACTIONS: [(Vec2, &str); 4] = [
    (Vec2::Y, "R↑"),
    (Vec2::X, "R→"),
    (Vec2::NEG_Y, "R↓"),
    (Vec2::NEG_X, "R←"),
];

/// The name of the button for a control of either seat. `letters` are those of the game's own actions.
pub fn button_name(control: Control, letters: &[char]) -> Option<&'static str> {
    let control = in_seat(control, 0);
    let mut named = parts(letters).filter(|(_, _, own, _)| *own == control);
    named.next().map(|(_, name, ..)| name)
}

fn parts(letters: &[char]) -> impl Iterator<Item = (Part, &'static str, Control, Option<Steer>)> {
    let own = OWN_ACTIONS.into_iter().zip(letters);
    let own = own.map(|((way, name), &letter)| (RightStick(way), name, Control::Own(letter), None));
    PARTS.into_iter().chain(own)
}

fn in_seat(control: Control, seat: u8) -> Control {
    match control.key_action() {
        Some(KeyAction::Play { input, .. }) => Control::of(seat, input).unwrap_or(control),
        _ => control,
    }
}

impl Part {
    fn is_down(self, pad: &Gamepad, was_down: bool) -> bool {
        let is_pressed = |button| pad.pressed(button) || pad.just_pressed(button);
        // A stick on the diagonal starts one way only.
        let leans = |stick: Vec2, way: Vec2| {
            stick.dot(way) > TILT[usize::from(was_down)]
                && (was_down || stick.dot(way) > stick.perp_dot(way).abs() * 1.5)
        };
        match self {
            Push(button) => is_pressed(button),
            Way(button, way) => is_pressed(button) || leans(pad.left_stick(), way),
            RightStick(way) => leans(pad.right_stick(), way),
        }
    }
}

pub fn read(
    In(is_playing): In<bool>,
    pads: Query<(Entity, &Gamepad)>,
    // By its pad and its place, each part that is down.
    mut held: Local<HashMap<(Entity, usize), Press>>,
    board: SimBoard,
    mut queue: ResMut<PressQueue>,
    mut settings: ResMut<Settings>,
) {
    let (mut before, letters) = (std::mem::take(&mut *held), settings.own_letters.clone());
    for ((entity, pad), seat) in pads.iter().sort::<Entity>().zip([0, 1].into_iter().cycle()) {
        for (place, (part, _, control, steer)) in parts(&letters).enumerate() {
            if !part.is_down(pad, before.contains_key(&(entity, place))) {
                continue;
            }
            let press = before.remove(&(entity, place)).unwrap_or_else(|| {
                let (control, steer) = match control {
                    Control::Undo | Control::Back if !is_playing => (Some(Control::Back), None),
                    _ if !is_playing => (None, steer),
                    Control::Grab if board.is_won() => (None, steer),
                    _ => (Some(in_seat(control, seat)), None),
                };
                let press = Press {
                    control,
                    steer,
                    key: None,
                    is_down: true,
                };
                settings.hands = Hands::Pad;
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
