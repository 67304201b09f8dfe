//! The settings screen.

use bevy::prelude::*;
use muscleman_play::{Language, Play, say};

use crate::{
    action::Action,
    frame::{Phase, Screen},
    notices::Notices,
    press::Press,
    settings::{Control, HAS_SOUND, INSTANT_SPEED, InputDevice, SettingChange, Settings},
    ui::{self, View, menu::MenuItem, palette},
};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Settings), spawn)
        .add_systems(Update, take_key.in_set(Phase::Keys))
        .add_systems(Update, act.in_set(Phase::Act))
        .add_systems(Update, show.in_set(Phase::Show));
}

#[derive(Component)]
struct List {
    /// The control that waits for its key.
    waiting: Option<Control>,
    has_languages: bool,
}

/// A button in the list of settings.
#[derive(PartialEq)]
struct Row {
    action: Action,
    name: String,
    value: String,
}

type Rows = Vec<Row>;

fn spawn(mut commands: Commands, settings: Res<Settings>, play: Res<Play>) {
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
            ui::title_bar(play.language.say("menu-settings")),
            (
                List {
                    waiting: None,
                    has_languages: play.library.game.languages().len() > 1
                },
                View::<Rows>::new(),
                ui::scrolling(list, true)
            ),
            (
                ui::key_bar(),
                children![
                    ui::key_tip(settings.confirm("Enter"), play.language.say("menu-change")),
                    ui::back_button(&settings, &play.language)
                ]
            ),
        ],
    ));
}

/// Binds the next key to the control that waits for one, and keeps that press from all other
/// systems.
fn take_key(
    mut list: Single<&mut List>,
    mut presses: ResMut<Messages<Press>>,
    mut settings: ResMut<Settings>,
    mut notices: ResMut<Notices>,
    play: Res<Play>,
) {
    let Some(control) = list.waiting else { return };
    let Some(press) = presses.drain().find(Press::is_new) else {
        return;
    };
    list.waiting = None;
    let key = match press.key.map(|key| key.key) {
        None | Some(KeyCode::Unidentified(_)) => return,
        Some(KeyCode::Escape) if control != Control::Back => return,
        Some(key) => key,
    };
    let mark = settings.mark(key);
    if let Some(Control::Own(_)) = settings.control(key) {
        return notices.show_error(say!(play.language, "key-is-taken", key = mark));
    }
    if let Some(other) = settings.rebind(control, key) {
        let name = other.name(&play.language);
        notices.show_info(match settings.keys(other) {
            [] => say!(play.language, "key-moved-last", key = mark, control = name),
            [first, ..] => say!(
                play.language,
                "key-moved",
                key = mark,
                control = name,
                other = settings.mark(*first)
            ),
        });
    }
    settings
        .save()
        .unwrap_or_else(|why| notices.show_error(why));
}

fn act(mut list: Single<&mut List>, mut actions: MessageReader<Action>) {
    for action in actions.read() {
        list.waiting = match *action {
            Action::Change(SettingChange::Key(control)) => Some(control),
            _ => None,
        };
    }
}

fn rows(
    settings: &Settings,
    waiting: Option<Control>,
    language: &Language,
    has_languages: bool,
) -> Rows {
    let say = |id| language.say(id);
    let speed = if settings.speed < INSTANT_SPEED {
        format!("{}×", settings.speed)
    } else {
        say("setting-at-once")
    };
    let volume = if HAS_SOUND {
        format!("{:.0}%", settings.volume * 100.0)
    } else {
        say("setting-no-sound")
    };
    let row = |action, name, value| Row {
        action,
        name,
        value,
    };
    let change = |change, name, value| row(Action::Change(change), name, value);
    let switch = |is_on| say(if is_on { "setting-on" } else { "setting-off" });
    let mut rows = vec![
        change(SettingChange::Speed, say("setting-speed"), speed),
        change(SettingChange::Volume, say("setting-volume"), volume),
        change(
            SettingChange::Mute,
            say("control-mute"),
            switch(settings.muted),
        ),
        change(
            SettingChange::ReducedMotion,
            say("setting-calm"),
            switch(settings.is_motion_reduced()),
        ),
        row(Action::Backup, say("setting-backup"), String::new()),
        row(
            Action::choose_file(std::env::current_dir().unwrap_or_default()),
            say("setting-restore"),
            String::new(),
        ),
    ];
    if has_languages {
        rows.insert(
            0,
            change(
                SettingChange::Language,
                say("setting-language"),
                language.name(),
            ),
        );
    }
    if settings.input_device == InputDevice::Keys {
        rows.extend(Control::ALL.iter().map(|&control| {
            let value = match settings.keys(control) {
                _ if waiting == Some(control) => say("setting-press-key"),
                [] => say("setting-no-key"),
                keys => Vec::from_iter(keys.iter().map(|&key| settings.mark(key))).join(", "),
            };
            change(SettingChange::Key(control), control.name(language), value)
        }));
        rows.push(change(
            SettingChange::UsualKeys,
            say("setting-usual-keys"),
            String::new(),
        ));
    }
    rows
}

fn show(
    mut commands: Commands,
    node: Single<(Entity, &List, &mut View<Rows>)>,
    (settings, play): (Res<Settings>, Res<Play>),
) {
    let (entity, list, mut view) = node.into_inner();
    view.show(
        commands.entity(entity),
        rows(&settings, list.waiting, &play.language, list.has_languages),
        |parent, rows| {
            for (
                row,
                Row {
                    action,
                    name,
                    value,
                },
            ) in rows.iter().enumerate()
            {
                let node = Node {
                    padding: UiRect::axes(px(6), px(2)),
                    flex_shrink: 0.0,
                    ..ui::row(6)
                };
                parent.spawn((
                    (Button, MenuItem { row, column: 0 }, action.clone(), node),
                    children![
                        ui::clipped(ui::label(name.clone(), palette::TEXT)),
                        ui::label(value.clone(), palette::HIGHLIGHT)
                    ],
                ));
            }
        },
    );
}
