//! The layout of a gamepad.

use bevy::prelude::*;
use muscleman_core::Dir;
use muscleman_presenter::KeyAction;

use self::Part::*;
use super::control::{Control, Steer};

#[derive(Clone, Copy)]
pub enum Part {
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

pub fn parts(
    letters: &[char],
) -> impl Iterator<Item = (Part, &'static str, Control, Option<Steer>)> {
    let own = OWN_ACTIONS.into_iter().zip(letters);
    let own = own.map(|((way, name), &letter)| (RightStick(way), name, Control::Own(letter), None));
    PARTS.into_iter().chain(own)
}

pub fn in_seat(control: Control, seat: u8) -> Control {
    match control.key_action() {
        Some(KeyAction::Play { input, .. }) => Control::of(seat, input).unwrap_or(control),
        _ => control,
    }
}
