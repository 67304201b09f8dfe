//! Buttons, by mouse and by keyboard.

use std::time::Duration;

use bevy::{platform::time::Instant, prelude::*};
use muscleman_core::Dir;

use super::{Reveal, palette};
use crate::{
    action::Action,
    frame::{Phase, Screen},
    press::MenuInputs,
    settings::{InputDevice, MenuInput, Settings},
};

/// Two clicks are a double click if they are within this time and this many logical pixels.
const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(500);
const DOUBLE_CLICK_DISTANCE: f32 = 8.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Focus>()
        .init_resource::<LastClick>()
        .register_required_components_with::<Action, _>(|| palette::Fill(palette::BUTTON))
        .add_systems(Update, (navigate_menu, click).chain().in_set(Phase::Input))
        .add_systems(Update, highlight.after(Phase::Show));
}

/// A button's place in the one menu that is on the screen.
#[derive(Component, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct MenuItem {
    pub row: usize,
    pub column: usize,
}

/// The [`MenuItem`] that Enter would press.
#[derive(Resource, Default)]
pub struct Focus(pub MenuItem);

/// The last click or tap on a button. What a button does may put another under the pointer, or the board,
/// and the second half of a double click is meant for neither.
#[derive(Resource, Default)]
pub struct LastClick(Option<Click>);

struct Click {
    action: Action,
    /// The pointer's place in logical pixels.
    at: Vec2,
    when: Instant,
}

impl LastClick {
    /// Whether a click at that logical pixel is the second half of a double click on a button.
    pub fn is_second_click(&self, at: Vec2) -> bool {
        self.0.as_ref().is_some_and(|last| {
            last.when.elapsed() < DOUBLE_CLICK_TIME && last.at.distance(at) < DOUBLE_CLICK_DISTANCE
        })
    }

    /// Notes a click on the button for `action`, or on none, and says whether it counts.
    pub fn accept(&mut self, at: Vec2, action: Option<&Action>) -> bool {
        let counts =
            !self.is_second_click(at) || self.0.as_ref().map(|last| &last.action) == action;
        if counts {
            self.0 = action.map(|action| Click {
                action: action.clone(),
                at,
                when: Instant::now(),
            });
        }
        counts
    }
}

/// The item that is next to `from` that way, among `items`, which are in order.
fn neighbour(items: &[MenuItem], from: MenuItem, way: Dir) -> Option<MenuItem> {
    let row = match way {
        Dir::Left => {
            return items
                .iter()
                .rfind(|&&item| item < from)
                .or(items.last())
                .copied();
        }
        Dir::Right => {
            return items
                .iter()
                .find(|&&item| item > from)
                .or(items.first())
                .copied();
        }
        Dir::Up => {
            items
                .iter()
                .rfind(|item| item.row < from.row)
                .or(items.last())?
                .row
        }
        Dir::Down => {
            items
                .iter()
                .find(|item| item.row > from.row)
                .or(items.first())?
                .row
        }
    };
    let in_row = items.iter().filter(|item| item.row == row);
    in_row
        .min_by_key(|item| item.column.abs_diff(from.column))
        .copied()
}

fn navigate_menu(
    mut commands: Commands,
    mut menu_inputs: MenuInputs,
    mut pointer_moves: MessageReader<CursorMoved>,
    buttons: Query<(Entity, &MenuItem, &Action, &Interaction)>,
    screen: Res<State<Screen>>,
    mut shown_on: Local<Screen>,
    mut focus: ResMut<Focus>,
    mut actions: MessageWriter<Action>,
) {
    let mut items = Vec::from_iter(buttons.iter().map(|(_, &item, ..)| item));
    items.sort();
    if std::mem::replace(&mut *shown_on, **screen) != **screen {
        focus.0 = default();
    } else if !items.is_empty() && !items.contains(&focus.0) {
        let first_of_row = items.iter().find(|item| item.row >= focus.0.row);
        focus.0 = *first_of_row.unwrap_or(&items[0]);
    }
    if pointer_moves.read().count() > 0
        && let Some((_, &item, ..)) = buttons
            .iter()
            .find(|(.., state)| **state != Interaction::None)
    {
        focus.0 = item;
    }
    for menu_input in menu_inputs.read() {
        if let MenuInput::Toward(way) = menu_input {
            focus.0 = neighbour(&items, focus.0, way).unwrap_or_default();
        }
        if let Some((button, _, action, _)) = buttons.iter().find(|(_, item, ..)| **item == focus.0)
        {
            commands.entity(button).try_insert(Reveal);
            actions.write_batch((menu_input == MenuInput::Confirm).then(|| action.clone()));
        }
    }
}

fn click(
    mouse: Res<ButtonInput<MouseButton>>,
    window: Single<&Window>,
    buttons: Query<(&Interaction, &Action)>,
    mut last_click: ResMut<LastClick>,
    mut actions: MessageWriter<Action>,
) {
    if mouse.just_pressed(MouseButton::Left)
        && let Some((_, action)) = buttons
            .iter()
            .find(|(state, _)| **state == Interaction::Pressed)
        && last_click.accept(window.cursor_position().unwrap_or_default(), Some(action))
    {
        actions.write(action.clone());
    }
}

/// A button that colours itself.
#[derive(Component)]
pub struct OwnColor;

fn highlight(
    (focus, settings): (Res<Focus>, Res<Settings>),
    mut buttons: Query<
        (&Interaction, Option<&MenuItem>, &mut palette::Fill),
        (With<Action>, Without<OwnColor>),
    >,
) {
    for (interaction, item, mut background) in &mut buttons {
        background.set_if_neq(palette::Fill(match (item, interaction) {
            (_, Interaction::Pressed) if settings.input_device == InputDevice::Touch => {
                palette::ACCENT
            }
            _ if settings.input_device == InputDevice::Touch => palette::BUTTON,
            (Some(item), _) if *item == focus.0 => palette::ACCENT,
            (None, Interaction::Hovered | Interaction::Pressed) => palette::HOVERED,
            _ => palette::BUTTON,
        }));
    }
}
