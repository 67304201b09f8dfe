//! The layout of a gamepad.

use bevy::prelude::*;
use muscleman_core::Dir;
use muscleman_presenter::KeyAction;

use self::PadInput::*;
use super::control::{Control, MenuInput};

#[derive(Clone, Copy)]
pub enum PadInput {
    Push(GamepadButton),
    /// The D-pad's button, or the left stick.
    Way(GamepadButton, Vec2),
    RightStick(Vec2),
}

/// What a part of the gamepad is called, and what it does.
pub struct PadBinding {
    pub input: PadInput,
    name: &'static str,
    /// What it does on the board.
    pub control: Control,
    /// What it does in a menu.
    pub menu_input: Option<MenuInput>,
}

const fn bind(
    input: PadInput,
    name: &'static str,
    control: Control,
    menu_input: Option<MenuInput>,
) -> PadBinding {
    PadBinding {
        input,
        name,
        control,
        menu_input,
    }
}

#[rustfmt::skip]
const BINDINGS: [PadBinding; 16] = {
    use GamepadButton::*;
    [
        bind(Way(DPadUp, Vec2::Y), "↑", Control::Up, Some(MenuInput::Toward(Dir::Up))),
        bind(Way(DPadLeft, Vec2::NEG_X), "←", Control::Left, Some(MenuInput::Toward(Dir::Left))),
        bind(Way(DPadDown, Vec2::NEG_Y), "↓", Control::Down, Some(MenuInput::Toward(Dir::Down))),
        bind(Way(DPadRight, Vec2::X), "→", Control::Right, Some(MenuInput::Toward(Dir::Right))),
        bind(Push(South), "A", Control::Grab, Some(MenuInput::Confirm)),
        bind(Push(East), "B", Control::Undo, None),
        bind(Push(West), "X", Control::Wait, None),
        bind(Push(North), "Y", Control::Hint, None),
        bind(Push(LeftTrigger), "LB", Control::SwingLeft, Some(MenuInput::Page(-1))),
        bind(Push(RightTrigger), "RB", Control::SwingRight, Some(MenuInput::Page(1))),
        bind(Push(LeftTrigger2), "LT", Control::Together, None),
        bind(Push(RightTrigger2), "RT", Control::Redo, None),
        bind(Push(LeftThumb), "L3", Control::NextPlayer, None),
        bind(Push(RightThumb), "R3", Control::Solution, None),
        bind(Push(GamepadButton::Select), "Select", Control::Restart, None),
        bind(Push(Start), "Start", Control::Back, None),
    ]
};

/// The ways of the right stick and their names, for a game's first four actions of its own.
const OWN_ACTIONS: [(Vec2, &str); 4] = [
    (Vec2::Y, "R↑"),
    (Vec2::X, "R→"),
    (Vec2::NEG_Y, "R↓"),
    (Vec2::NEG_X, "R←"),
];

/// The name of the button for a control of either seat. `letters` are those of the game's own actions.
pub fn button_name(control: Control, letters: &[char]) -> Option<&'static str> {
    let control = in_seat(control, 0);
    bindings(letters)
        .find(|binding| binding.control == control)
        .map(|binding| binding.name)
}

/// The fixed bindings, and then those for the game's own actions, which have these `letters`.
pub fn bindings(letters: &[char]) -> impl Iterator<Item = PadBinding> {
    let own = OWN_ACTIONS.into_iter().zip(letters);
    let own =
        own.map(|((way, name), &letter)| bind(RightStick(way), name, Control::Own(letter), None));
    BINDINGS.into_iter().chain(own)
}

/// The control that gives the same input as `control` from `seat`, or `control` itself if there is
/// none.
pub fn in_seat(control: Control, seat: u8) -> Control {
    match control.key_action() {
        Some(KeyAction::Play { input, .. }) => Control::of(seat, input).unwrap_or(control),
        _ => control,
    }
}
