//! What the player plays with. Buttons, swipes and gamepads press keys that no keyboard has, so that they
//! repeat, queue and take seats as keys do.

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
    },
    prelude::*,
    window::RequestRedraw,
};
use muscleman_presenter::Keyboard;

use crate::{Phase, action::Action, settings::Control};

pub fn plugin(app: &mut App) {
    app.init_resource::<VirtualKeys>()
        .add_systems(Update, press.in_set(Phase::Act))
        .add_systems(Last, stay_awake);
}

/// What was used last. The screen names its keys, or has buttons for fingers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Hands {
    #[default]
    Keys,
    Touch,
    Pad,
}

/// Those that have yet to join the real ones.
#[derive(Resource, Default)]
pub struct VirtualKeys(pub Vec<KeyboardInput>);

impl VirtualKeys {
    pub fn set(&mut self, key_code: KeyCode, is_down: bool) {
        self.0.push(KeyboardInput {
            key_code,
            logical_key: Key::Dead(None),
            state: if is_down {
                ButtonState::Pressed
            } else {
                ButtonState::Released
            },
            text: None,
            repeat: false,
            window: Entity::PLACEHOLDER,
        });
    }

    pub fn tap(&mut self, control: Control) {
        self.set(control.virtual_key(), true);
        self.set(control.virtual_key(), false);
    }
}

pub fn has_control(keys: &ButtonInput<KeyCode>) -> bool {
    use KeyCode::*;
    // It may have been let go in the same slow frame.
    let all = [ControlLeft, ControlRight, SuperLeft, SuperRight];
    keys.any_pressed(all) || keys.any_just_released(all)
}

fn press(
    mut actions: MessageReader<Action>,
    keyboard: Res<Keyboard>,
    mut keys: ResMut<VirtualKeys>,
) {
    for action in actions.read() {
        match *action {
            Action::Press(Control::Together) => {
                keys.set(Control::Together.virtual_key(), !keyboard.is_gathering())
            }
            Action::Press(control) => keys.tap(control),
            _ => {}
        }
    }
}

fn stay_awake(keys: Res<VirtualKeys>, mut redraw: MessageWriter<RequestRedraw>) {
    if !keys.0.is_empty() {
        redraw.write(RequestRedraw);
    }
}
