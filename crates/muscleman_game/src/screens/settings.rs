//! The settings screen.

use bevy::{input::keyboard::KeyboardInput, prelude::*};

use crate::{
    Phase, Screen,
    action::Action,
    hands::Hands,
    notices::Notices,
    settings::{Change, Control, Settings, key_name},
    ui::{self, View, menu::MenuItem, palette},
};

const SPEEDS: [f32; 6] = [0.5, 1.0, 1.5, 2.0, 4.0, 1000.0];
const VOLUMES: [f32; 6] = [0.0, 0.2, 0.4, 0.6, 0.8, 1.0];
const HAS_SOUND: bool = cfg!(any(feature = "audio", not(target_os = "linux")));

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Settings), spawn)
        .add_systems(Update, take_key.before(Phase::Keys))
        .add_systems(Update, act.in_set(Phase::Act))
        .add_systems(Update, show.in_set(Phase::Show));
}

/// With the control that waits for its key.
#[derive(Component)]
struct List(Option<Control>);

/// What each row does, its name and its value.
type Rows = Vec<(Change, String, String)>;

fn spawn(mut commands: Commands, settings: Res<Settings>) {
    let list = Node {
        width: px(260),
        max_width: percent(96),
        align_self: AlignSelf::Center,
        margin: UiRect::vertical(px(6)),
        ..ui::column(2)
    };
    commands.spawn((
        ui::screen(Screen::Settings),
        children![
            ui::title_bar("Settings"),
            (List(None), View::<Rows>::new(), ui::scrolling(list, true)),
            (
                ui::key_bar(),
                children![
                    ui::key_tip(settings.confirm("Enter"), "Change"),
                    ui::back_button(&settings)
                ]
            ),
        ],
    ));
}

/// The key is for no one else.
fn take_key(
    mut list: Single<&mut List>,
    mut keys: ResMut<Messages<KeyboardInput>>,
    mut settings: ResMut<Settings>,
    mut notices: ResMut<Notices>,
) {
    let Some(control) = list.0 else { return };
    if let Some(key) = keys.drain().find(|it| it.state.is_pressed() && !it.repeat) {
        list.0 = None;
        let is_real =
            !matches!(key.key_code, KeyCode::Unidentified(_)) && settings.hands == Hands::Keys;
        if is_real && (key.key_code != KeyCode::Escape || control == Control::Back) {
            settings.rebind(control, key.key_code);
            settings.save().unwrap_or_else(|it| notices.show(it));
        }
    }
}

fn act(
    mut list: Single<&mut List>,
    mut actions: MessageReader<Action>,
    mut settings: ResMut<Settings>,
    mut notices: ResMut<Notices>,
    mut screen: ResMut<NextState<Screen>>,
) {
    let next = |all: [f32; 6], now| all.into_iter().find(|&it| it > now).unwrap_or(all[0]);
    for action in actions.read() {
        list.0 = None;
        match *action {
            Action::Back => screen.set(Screen::Title),
            Action::Change(Change::Key(control)) => list.0 = Some(control),
            Action::Change(change) => {
                match change {
                    Change::Speed => settings.speed = next(SPEEDS, settings.speed),
                    Change::Volume => settings.volume = next(VOLUMES, settings.volume),
                    Change::ReducedMotion => settings.reduced_motion = Some(!settings.is_calm()),
                    _ => settings.reset_keys(),
                }
                settings.save().unwrap_or_else(|it| notices.show(it));
            }
            _ => {}
        }
    }
}

fn rows(settings: &Settings, waiting: Option<Control>) -> Rows {
    let speed = if settings.speed < 1000.0 {
        format!("{}×", settings.speed)
    } else {
        "at once".into()
    };
    let volume = if HAS_SOUND {
        format!("{:.0}%", settings.volume * 100.0)
    } else {
        "built without sound".into()
    };
    let mut rows = vec![
        (Change::Speed, "Speed".into(), speed),
        (Change::Volume, "Volume".into(), volume),
        (
            Change::ReducedMotion,
            "Reduced motion".into(),
            if settings.is_calm() { "on" } else { "off" }.into(),
        ),
    ];
    if settings.hands == Hands::Keys {
        rows.extend(Control::ALL.iter().map(|&control| {
            let names: Vec<_> = settings
                .keys(control)
                .iter()
                .map(|&it| key_name(it))
                .collect();
            let value = if waiting == Some(control) {
                "Press a key…".into()
            } else {
                names.join(", ")
            };
            (Change::Key(control), control.name(), value)
        }));
        rows.push((
            Change::UsualKeys,
            "Go back to the usual keys".into(),
            String::new(),
        ));
    }
    rows
}

fn show(
    mut commands: Commands,
    node: Single<(Entity, &List, &mut View<Rows>)>,
    settings: Res<Settings>,
) {
    let (entity, list, mut view) = node.into_inner();
    view.show(
        commands.entity(entity),
        rows(&settings, list.0),
        |parent, rows| {
            for (place, (change, name, value)) in rows.iter().enumerate() {
                let node = Node {
                    padding: UiRect::axes(px(6), px(2)),
                    flex_shrink: 0.0,
                    ..ui::row(6)
                };
                parent.spawn((
                    (Button, MenuItem(place), Action::Change(*change), node),
                    children![
                        ui::clipped(ui::label(name.clone(), palette::TEXT)),
                        ui::label(value.clone(), palette::GOLD)
                    ],
                ));
            }
        },
    );
}
