//! Gamepads. The first takes the first player's seat, and the second the other.

use bevy::{platform::collections::HashMap, prelude::*};
use muscleman_play::Play;
use muscleman_presenter::KeyAction;
use muscleman_sim::{Board, SimBoard};

use self::Part::*;
use crate::{
    Phase,
    hands::{Hands, VirtualKeys},
    play::is_playing,
    settings::{Control, Settings, letter_key},
};

/// How far a stick is pushed to count, and how far it may come back before it stops counting.
const TILT: [f32; 2] = [0.65, 0.4];

#[derive(Clone, Copy)]
enum Part {
    Press(GamepadButton),
    /// The D-pad's button, or the left stick.
    Way(GamepadButton, Vec2),
    RightStick(Vec2),
}

/// Each with its name, its control on the board, and its key anywhere else.
#[rustfmt::skip]
const PARTS: [(Part, &str, Control, Option<KeyCode>); 16] = {
    use {GamepadButton::*, KeyCode::*};
    [
        (Way(DPadUp, Vec2::Y), "↑", Control::Up, Some(ArrowUp)),
        (Way(DPadLeft, Vec2::NEG_X), "←", Control::Left, Some(ArrowLeft)),
        (Way(DPadDown, Vec2::NEG_Y), "↓", Control::Down, Some(ArrowDown)),
        (Way(DPadRight, Vec2::X), "→", Control::Right, Some(ArrowRight)),
        (Press(South), "A", Control::Grab, Some(Space)),
        (Press(East), "B", Control::Undo, Some(Control::Back.virtual_key())),
        (Press(West), "X", Control::Wait, None),
        (Press(North), "Y", Control::Hint, None),
        (Press(LeftTrigger), "LB", Control::SwingLeft, Some(PageUp)),
        (Press(RightTrigger), "RB", Control::SwingRight, Some(PageDown)),
        (Press(LeftTrigger2), "LT", Control::Together, None),
        (Press(RightTrigger2), "RT", Control::Redo, None),
        (Press(LeftThumb), "L3", Control::NextPlayer, None),
        (Press(RightThumb), "R3", Control::Solution, None),
        (Press(GamepadButton::Select), "Select", Control::Restart, None),
        (Press(Start), "Start", Control::Back, Some(Control::Back.virtual_key())),
    ]
};

/// For a game's first four actions of its own.
pub const OWN_ACTIONS: [(Vec2, &str); 4] = [
    (Vec2::Y, "R↑"),
    (Vec2::X, "R→"),
    (Vec2::NEG_Y, "R↓"),
    (Vec2::NEG_X, "R←"),
];

pub fn plugin(app: &mut App) {
    app.add_systems(Update, is_playing.pipe(read).in_set(Phase::Keys));
}

/// The name of the button for a control of either seat.
pub fn button_name(control: Control) -> Option<&'static str> {
    PARTS
        .iter()
        .find(|it| it.2 == in_seat(control, 0))
        .map(|it| it.1)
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
            Press(button) => is_pressed(button),
            Way(button, way) => is_pressed(button) || leans(pad.left_stick(), way),
            RightStick(way) => leans(pad.right_stick(), way),
        }
    }
}

fn read(
    In(is_playing): In<bool>,
    pads: Query<(Entity, &Gamepad)>,
    // The key that each part of each pad holds down.
    mut held: Local<HashMap<(Entity, usize), KeyCode>>,
    (play, board): (Res<Play>, SimBoard),
    (mut keys, mut settings): (ResMut<VirtualKeys>, ResMut<Settings>),
) {
    let mut before = std::mem::take(&mut *held);
    for ((entity, pad), seat) in pads.iter().sort::<Entity>().zip([0, 1].into_iter().cycle()) {
        let usual = PARTS.map(|(part, _, control, elsewhere)| match control {
            _ if !is_playing => (part, elsewhere),
            Control::Grab if board.is_won() => (part, Some(KeyCode::Enter)),
            _ => (part, Some(in_seat(control, seat).virtual_key())),
        });
        let letters = play
            .library
            .game
            .catalog()
            .into_iter()
            .flat_map(|it| &it.actions);
        let own = OWN_ACTIONS.iter().zip(letters).map(|(it, action)| {
            (
                RightStick(it.0),
                letter_key(action.0).filter(|_| is_playing),
            )
        });
        for (place, (part, key)) in usual.into_iter().chain(own).enumerate() {
            if !part.is_down(pad, before.contains_key(&(entity, place))) {
                continue;
            }
            let press = || {
                settings.hands = Hands::Pad;
                key.inspect(|&key| keys.set(key, true))
            };
            held.extend(
                before
                    .remove(&(entity, place))
                    .or_else(press)
                    .map(|key| ((entity, place), key)),
            );
        }
    }
    before.into_values().for_each(|key| keys.set(key, false));
}
