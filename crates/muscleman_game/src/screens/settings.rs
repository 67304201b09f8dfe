//! The settings screen.

use bevy::prelude::*;

use crate::{
    Phase, Screen,
    action::Action,
    input::{Hands, Press},
    notices::Notices,
    settings::{Change, Control, HAS_SOUND, Settings},
    ui::{self, View, menu::MenuItem, palette},
};

const SPEEDS: [f32; 6] = [0.5, 1.0, 1.5, 2.0, 4.0, 1000.0];
const VOLUMES: [f32; 6] = [0.0, 0.2, 0.4, 0.6, 0.8, 1.0];

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Settings), spawn)
        .add_systems(Update, take_key.in_set(Phase::Keys))
        .add_systems(Update, act.in_set(Phase::Act))
        .add_systems(Update, show.in_set(Phase::Show));
}

/// With the control that waits for its key.
#[derive(Component)]
struct List(Option<Control>);

/// What each row does, its name and its value.
type Rows = Vec<(Action, String, String)>;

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
    mut presses: ResMut<Messages<Press>>,
    mut settings: ResMut<Settings>,
    mut notices: ResMut<Notices>,
) {
    let Some(control) = list.0 else { return };
    let Some(press) = presses.drain().find(Press::is_new) else {
        return;
    };
    list.0 = None;
    let key = match press.key.map(|key| key.key) {
        None | Some(KeyCode::Unidentified(_)) => return,
        Some(KeyCode::Escape) if control != Control::Back => return,
        Some(key) => key,
    };
    let mark = settings.mark(key);
    if let Some(Control::Own(_)) = settings.control(key) {
        return notices.show(format!("{mark} is for an action of this game's own."));
    }
    if let Some(other) = settings.rebind(control, key) {
        let left = match settings.keys(other) {
            [] => "now has no key".into(),
            [first, ..] => format!("keeps {}", settings.mark(*first)),
        };
        notices.tell(format!(
            "{mark} was for \"{}\", which {left}.",
            other.name()
        ));
    }
    settings.save().unwrap_or_else(|why| notices.show(why));
}

fn act(
    mut list: Option<Single<&mut List>>,
    mut actions: MessageReader<Action>,
    mut settings: ResMut<Settings>,
    mut notices: ResMut<Notices>,
) {
    let next = |all: [f32; 6], now| all.into_iter().find(|&value| value > now).unwrap_or(all[0]);
    for action in actions.read() {
        if let Some(list) = &mut list {
            list.0 = match *action {
                Action::Change(Change::Key(control)) => Some(control),
                _ => None,
            };
        }
        match *action {
            Action::Change(Change::Speed) => settings.speed = next(SPEEDS, settings.speed),
            Action::Change(Change::Volume) => settings.volume = next(VOLUMES, settings.volume),
            Action::Change(Change::Mute) => settings.muted = !settings.muted,
            Action::Change(Change::ReducedMotion) => {
                settings.reduced_motion = Some(!settings.is_calm())
            }
            Action::Change(Change::UsualKeys) => settings.reset_keys(),
            _ => continue,
        }
        settings.save().unwrap_or_else(|why| notices.show(why));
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
    let change = |change, name: &str, value: String| (Action::Change(change), name.into(), value);
    let switch = |is_on| if is_on { "on" } else { "off" }.into();
    let mut rows = vec![
        change(Change::Speed, "Speed", speed),
        change(Change::Volume, "Volume", volume),
        change(Change::Mute, "Mute", switch(settings.muted)),
        change(
            Change::ReducedMotion,
            "Reduced motion",
            switch(settings.is_calm()),
        ),
        (
            Action::Backup,
            "Save a backup of everything".into(),
            String::new(),
        ),
        (
            Action::choose_file(std::env::current_dir().unwrap_or_default()),
            "Put a backup back…".into(),
            String::new(),
        ),
    ];
    if settings.hands == Hands::Keys {
        rows.extend(Control::ALL.iter().map(|&control| {
            let value = match settings.keys(control) {
                _ if waiting == Some(control) => "Press a key…".into(),
                [] => "no key".into(),
                keys => Vec::from_iter(keys.iter().map(|&key| settings.mark(key))).join(", "),
            };
            change(Change::Key(control), &control.name(), value)
        }));
        rows.push(change(
            Change::UsualKeys,
            "Go back to the usual keys",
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
            for (row, (action, name, value)) in rows.iter().enumerate() {
                let node = Node {
                    padding: UiRect::axes(px(6), px(2)),
                    flex_shrink: 0.0,
                    ..ui::row(6)
                };
                parent.spawn((
                    (Button, MenuItem { row, column: 0 }, action.clone(), node),
                    children![
                        ui::clipped(ui::label(name.clone(), palette::TEXT)),
                        ui::label(value.clone(), palette::GOLD)
                    ],
                ));
            }
        },
    );
}
