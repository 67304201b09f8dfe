//! Keys, as the settings bind them.

use bevy::{
    input::keyboard::{KeyboardFocusLost, KeyboardInput},
    prelude::*,
};
use muscleman_core::Dir;
use muscleman_presenter::{KeyAction, KeyPress, KeyReader};

use crate::{
    press::{Press, PressQueue},
    settings::{Control, InputDevice, MenuInput, Settings},
};

pub fn plugin(app: &mut App) {
    app.add_message::<KeyboardFocusLost>();
}

pub fn read(
    mut inputs: MessageReader<KeyboardInput>,
    mut focus_lost: MessageReader<KeyboardFocusLost>,
    mut reader: Local<KeyReader>,
    mut settings: ResMut<Settings>,
    mut queue: ResMut<PressQueue>,
) {
    let mut keys: Vec<_> = inputs.read().flat_map(|input| reader.read(input)).collect();
    if focus_lost.read().count() > 0 {
        keys.extend(reader.release_all());
    }
    for key in keys {
        if key.is_down {
            settings.input_device = InputDevice::Keys;
            settings.learn_mark(&key);
        }
        queue.push(Press {
            control: control(&key, &settings),
            menu_input: menu_input(key.key, &settings).filter(|_| key.is_plain()),
            is_down: key.is_down,
            key: Some(key),
        });
    }
}

fn control(key: &KeyPress, settings: &Settings) -> Option<Control> {
    match key.shortcut() {
        Some(KeyAction::Undo) => Some(Control::Undo),
        Some(KeyAction::Redo) => Some(Control::Redo),
        _ if !key.is_plain() => None,
        // An unbound Escape still goes back, so that there is always a way out.
        _ => settings
            .control(key.key)
            .or((key.key == KeyCode::Escape).then_some(Control::Back)),
    }
}

fn menu_input(key: KeyCode, settings: &Settings) -> Option<MenuInput> {
    Some(match key {
        KeyCode::Enter | KeyCode::NumpadEnter | KeyCode::Space => MenuInput::Confirm,
        KeyCode::ArrowUp => MenuInput::Toward(Dir::Up),
        KeyCode::ArrowDown => MenuInput::Toward(Dir::Down),
        KeyCode::ArrowLeft => MenuInput::Toward(Dir::Left),
        KeyCode::ArrowRight => MenuInput::Toward(Dir::Right),
        KeyCode::PageUp => MenuInput::Page(-1),
        KeyCode::PageDown => MenuInput::Page(1),
        KeyCode::Home => MenuInput::Page(isize::MIN),
        KeyCode::End => MenuInput::Page(isize::MAX),
        other => MenuInput::Toward(settings.direction(other)?),
    })
}
