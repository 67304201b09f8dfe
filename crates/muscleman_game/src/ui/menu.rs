//! Buttons, by mouse and by keyboard.

use bevy::{input::keyboard::KeyboardInput, prelude::*};
use muscleman_core::Dir;

use super::palette;
use crate::{Phase, Screen, action::Action, hands::Hands, settings::Settings};

pub fn plugin(app: &mut App) {
    app.init_resource::<Focus>()
        .add_message::<Steer>()
        .add_systems(Update, read_steering.in_set(Phase::Keys))
        .add_systems(Update, (work_menu, click).chain().in_set(Phase::Input))
        .add_systems(Update, highlight.after(Phase::Show));
}

/// A button's place in the one menu that is on the screen.
#[derive(Component, Clone, Copy)]
pub struct MenuItem(pub usize);

/// The [`MenuItem`] that Enter would press.
#[derive(Resource, Default)]
pub struct Focus(pub usize);

/// A key press as a menu sees it. These repeat as typing does.
#[derive(Message, Clone, Copy, PartialEq)]
pub enum Steer {
    Toward(Dir),
    Page(isize),
    Confirm,
}

fn read_steering(
    mut keys: MessageReader<KeyboardInput>,
    settings: Res<Settings>,
    mut steers: MessageWriter<Steer>,
) {
    let presses = keys.read().filter(|key| key.state.is_pressed());
    steers.write_batch(presses.filter_map(|key| match key.key_code {
        KeyCode::Enter | KeyCode::NumpadEnter | KeyCode::Space => {
            (!key.repeat).then_some(Steer::Confirm)
        }
        KeyCode::ArrowUp => Some(Steer::Toward(Dir::Up)),
        KeyCode::ArrowDown => Some(Steer::Toward(Dir::Down)),
        KeyCode::ArrowLeft => Some(Steer::Toward(Dir::Left)),
        KeyCode::ArrowRight => Some(Steer::Toward(Dir::Right)),
        KeyCode::PageUp => Some(Steer::Page(-1)),
        KeyCode::PageDown => Some(Steer::Page(1)),
        KeyCode::Home => Some(Steer::Page(isize::MIN)),
        KeyCode::End => Some(Steer::Page(isize::MAX)),
        other => settings.direction(other).map(Steer::Toward),
    }));
}

fn work_menu(
    mut steers: MessageReader<Steer>,
    mut pointer_moves: MessageReader<CursorMoved>,
    items: Query<(&MenuItem, &Action, &Interaction)>,
    screen: Res<State<Screen>>,
    mut shown_on: Local<Screen>,
    mut focus: ResMut<Focus>,
    mut actions: MessageWriter<Action>,
) {
    let pointing = pointer_moves.read().count() > 0;
    let count = items.iter().count().max(1);
    if std::mem::replace(&mut *shown_on, **screen) != **screen || focus.0 >= count {
        focus.0 = 0;
    }
    for (item, _, interaction) in &items {
        if pointing && *interaction != Interaction::None && focus.0 != item.0 {
            focus.0 = item.0;
        }
    }
    for steer in steers.read() {
        match steer {
            Steer::Toward(Dir::Up | Dir::Left) => focus.0 = (focus.0 + count - 1) % count,
            Steer::Toward(Dir::Down | Dir::Right) => focus.0 = (focus.0 + 1) % count,
            Steer::Page(_) => {}
            Steer::Confirm => {
                let focused = items.iter().filter(|(item, ..)| item.0 == focus.0);
                actions.write_batch(focused.map(|(_, action, _)| action.clone()));
            }
        }
    }
}

fn click(
    mouse: Res<ButtonInput<MouseButton>>,
    buttons: Query<(&Interaction, &Action)>,
    mut actions: MessageWriter<Action>,
) {
    if mouse.just_pressed(MouseButton::Left) {
        let pressed = buttons
            .iter()
            .filter(|(interaction, _)| **interaction == Interaction::Pressed);
        actions.write_batch(pressed.map(|(_, action)| action.clone()));
    }
}

/// A button that colours itself.
#[derive(Component)]
pub struct OwnColor;

fn highlight(
    (focus, settings): (Res<Focus>, Res<Settings>),
    mut buttons: Query<
        (&Interaction, Option<&MenuItem>, &mut BackgroundColor),
        (With<Action>, Without<OwnColor>),
    >,
) {
    for (interaction, item, mut background) in &mut buttons {
        background.set_if_neq(BackgroundColor(match (item, interaction) {
            (_, Interaction::Pressed) if settings.hands == Hands::Touch => palette::ACCENT,
            _ if settings.hands == Hands::Touch => palette::RAISED,
            (Some(item), _) if item.0 == focus.0 => palette::ACCENT,
            (None, Interaction::None) => Color::NONE,
            _ => palette::RAISED,
        }));
    }
}
