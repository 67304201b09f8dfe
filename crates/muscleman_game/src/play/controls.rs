//! The strip of keys under the board. It shows those that this level has a use for.

use bevy::prelude::*;
use muscleman_core::{Command, Dir, Input, Turn};
use muscleman_play::{Language, Play, glossary::Uses, say};
use muscleman_presenter::{Keyboard, player_color};

use crate::{
    action::Action,
    frame::{Phase, Screen},
    press::MenuInputs,
    settings::{Control, HAS_SOUND, InputDevice, MenuInput, SettingChange, Settings},
    ui::{self, View, palette},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, show.in_set(Phase::Show))
        .add_systems(Update, control_replay.in_set(Phase::Input));
}

/// Turns presses into the actions that control a replay, which are ignored unless a solution is
/// being shown.
fn control_replay(mut menu_inputs: MenuInputs, mut actions: MessageWriter<Action>) {
    actions.write_batch(
        menu_inputs
            .read()
            .filter_map(|menu_input| match menu_input {
                MenuInput::Confirm => Some(Action::Pause),
                MenuInput::Toward(Dir::Left) => Some(Action::Scrub { forward: false }),
                MenuInput::Toward(Dir::Right) => Some(Action::Scrub { forward: true }),
                _ => None,
            }),
    );
}

/// The node for the keys: a strip under the board, or a block if it `is_beside` the board.
pub fn strip(is_beside: bool) -> impl Bundle {
    let node = Node {
        width: if is_beside { px(146) } else { Val::Auto },
        align_content: AlignContent::Center,
        row_gap: px(3),
        ..ui::centred(4)
    };
    (View::<Controls>::new(), ui::bar(node))
}

#[derive(PartialEq)]
struct Controls {
    uses: Uses,
    /// The rank of the player whom each seat moves.
    ranks: [usize; 2],
    is_gathering: bool,
    /// Whether the replay is paused, or `None` unless a solution is being shown.
    is_paused: Option<bool>,
    is_muted: bool,
    keys: Vec<String>,
}

fn show(
    mut commands: Commands,
    node: Single<(Entity, &mut View<Controls>)>,
    keyboard: Res<Keyboard>,
    play: Res<Play>,
    settings: Res<Settings>,
) {
    let (entity, mut view) = node.into_inner();
    let Some(session) = &play.session else {
        return;
    };
    let controls = Controls {
        uses: session.uses.clone(),
        ranks: [0, 1].map(|seat| keyboard.player_of(seat, session.uses.players)),
        is_gathering: keyboard.is_gathering(),
        is_paused: session.replay.as_ref().map(|replay| replay.is_paused),
        is_muted: settings.muted,
        keys: Control::ALL
            .iter()
            .map(|&control| settings.key(control))
            .collect(),
    };
    view.show(
        commands.entity(entity),
        controls,
        |parent,
         Controls {
             uses, is_paused, ..
         }| {
            let language = &play.language;
            let button = |control, id, action| {
                ui::key_button(settings.key(control), language.say(id), action)
            };
            if let Some(is_paused) = *is_paused {
                replay(parent, &settings, is_paused, language);
                parent.spawn(button(Control::Back, "button-to-your-game", Action::Back));
                return;
            }
            players(parent, &settings, &keyboard, uses, language);
            for (control, does, action) in [
                (Control::Undo, "control-undo", Action::Sim(Command::Undo)),
                (Control::Redo, "control-redo", Action::Sim(Command::Redo)),
                (
                    Control::Restart,
                    "control-restart",
                    Action::Sim(Command::Restart),
                ),
                (Control::Hint, "control-hint", Action::Hint),
                (Control::Solution, "control-solution", Action::Solution),
                (Control::Edit, "control-edit", Action::OpenEditor),
                (
                    Control::Share,
                    "control-share",
                    Action::Share {
                        with_solution: false,
                    },
                ),
                (Control::Help, "button-help", Action::Go(Screen::Help)),
                (Control::Back, "menu-levels", Action::Back),
            ] {
                parent.spawn(button(control, does, action));
            }
            if HAS_SOUND {
                let does = if settings.muted {
                    "button-unmute"
                } else {
                    "control-mute"
                };
                parent.spawn(button(
                    Control::Mute,
                    does,
                    Action::Change(SettingChange::Mute),
                ));
            }
        },
    );
}

/// The keys of a solution that is being shown.
pub fn replay(
    parent: &mut ChildSpawnerCommands,
    settings: &Settings,
    is_paused: bool,
    language: &Language,
) {
    let scrub = |forward| Action::Scrub { forward };
    let toggle = if is_paused {
        "button-resume"
    } else {
        "button-pause"
    };
    parent.spawn(ui::key_button(
        settings.confirm(&language.say("key-space")),
        language.say(toggle),
        Action::Pause,
    ));
    parent.spawn(ui::key_button(
        "←",
        language.say("button-step-back"),
        scrub(false),
    ));
    parent.spawn(ui::key_button(
        "→",
        language.say("button-step"),
        scrub(true),
    ));
}

/// The keys of each seat. Fingers have one seat, and a button to change players.
pub fn players(
    parent: &mut ChildSpawnerCommands,
    settings: &Settings,
    keyboard: &Keyboard,
    uses: &Uses,
    language: &Language,
) {
    let by_touch = settings.input_device == InputDevice::Touch;
    if uses.players < 2 && !by_touch {
        return moves(parent, settings, 0, uses, language);
    }
    let swipe = if uses.walking {
        "tip-swipe-or-tap"
    } else {
        "tip-swipe"
    };
    let tips = [(swipe, uses.moves), ("tip-tap", uses.cell_inputs)].into_iter();
    let tips =
        tips.filter_map(|(id, does)| Some(say!(language, id, does = language.translate(does?))));
    let tip = tips.reduce(|swipes, taps| format!("{swipes}. {taps}"));
    if let Some(tip) = tip.filter(|_| by_touch) {
        let line = Node {
            width: percent(100),
            ..ui::centred(0)
        };
        parent.spawn((line, children![ui::label(tip, palette::FAINT)]));
    }
    let name = |seat| {
        let rank = keyboard.player_of(seat, uses.players);
        ui::label(
            say!(language, "player", number = rank + 1),
            palette::Shade::Fixed(player_color(rank).lighter(0.1)),
        )
    };
    for seat in 0..if by_touch { 1 } else { 2 } {
        let line = Node {
            width: percent(100),
            ..ui::centred(4)
        };
        parent.spawn(line).with_children(|parent| {
            if !by_touch {
                parent.spawn(name(seat));
            }
            moves(parent, settings, seat, uses, language);
        });
    }
    if by_touch && uses.players > 1 {
        parent.spawn(name(0));
    }
    let together = if keyboard.is_gathering() && by_touch {
        language.say("control-together") + " ✓"
    } else {
        language.say("control-together")
    };
    for (control, does) in [
        (Control::Together, together),
        (Control::NextPlayer, language.say("button-switch")),
    ] {
        if uses.players > 1 {
            parent.spawn(ui::key_button(
                settings.key(control),
                does,
                Action::Press(control),
            ));
        }
    }
}

/// The keys of one seat.
fn moves(
    parent: &mut ChildSpawnerCommands,
    settings: &Settings,
    seat: u8,
    uses: &Uses,
    language: &Language,
) {
    use Dir::*;
    let controls = [Up, Left, Down, Right].map(|dir| Control::of(seat, Input::Move(dir)));
    let walk: Vec<_> = controls
        .into_iter()
        .flatten()
        .map(|control| settings.key(control))
        .collect();
    let separator = if walk.iter().all(|name| name.chars().count() == 1) {
        ""
    } else {
        " "
    };
    if let Some(does) = uses.moves {
        parent.spawn(ui::key_tip(walk.join(separator), language.label(does)));
    }
    if let Some(does) = uses
        .cell_inputs
        .filter(|_| seat == 0 && settings.input_device != InputDevice::Touch)
    {
        if uses.moves.is_none() {
            parent.spawn(ui::key_tip(
                walk.join(separator),
                language.say("button-cursor"),
            ));
        }
        parent.spawn(ui::key_tip(
            settings.cursor_key(uses.grabbing),
            language.label(does),
        ));
    }

    let [left, right] = [Turn::Left, Turn::Right].map(Input::Swing);
    let by_touch = settings.input_device == InputDevice::Touch;
    let lifting = match by_touch {
        true => [
            (left, "↺".into()),
            (Input::Grab, language.say("control-grab")),
            (right, "↻".into()),
        ],
        false => [
            (Input::Grab, language.say("control-grab")),
            (left, "↺".into()),
            (right, format!("↻ {}", language.say("button-swing"))),
        ],
    };
    let inputs = lifting
        .into_iter()
        .filter(|&(input, _)| {
            if input == Input::Grab {
                uses.grabbing
            } else {
                uses.swinging
            }
        })
        .chain(
            uses.waiting
                .then_some((Input::Wait, language.say("control-wait"))),
        );
    for (input, control, does) in
        inputs.filter_map(|(input, does)| Some((input, Control::of(seat, input)?, does)))
    {
        if by_touch {
            let color = [left, right]
                .iter()
                .position(|&swing| swing == input)
                .map_or(palette::TEXT, |side| palette::SWING[side]);
            let node = Node {
                min_height: px(38),
                min_width: px(40),
                flex_grow: 1.0,
                ..ui::centred(0)
            };
            parent.spawn((
                Button,
                Action::Press(control),
                Node {
                    align_content: AlignContent::Center,
                    ..node
                },
                children![ui::heading(does, color)],
            ));
        } else {
            parent.spawn(ui::key_button(
                settings.key(control),
                does,
                Action::Press(control),
            ));
        }
    }
    for (control, does) in uses
        .actions
        .iter()
        .filter_map(|&(input, does)| Some((Control::of(seat, input)?, does)))
    {
        parent.spawn(ui::key_button(
            settings.key(control),
            language.label(does),
            Action::Press(control),
        ));
    }
}
