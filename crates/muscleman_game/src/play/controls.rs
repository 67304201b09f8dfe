//! The strip of keys under the board. It shows those that this level has a use for.

use bevy::prelude::*;
use muscleman_core::{Command, Dir, Input, Turn};
use muscleman_play::Play;
use muscleman_presenter::{Keyboard, player_color};

use crate::{
    Phase, Screen,
    action::Action,
    settings::{Control, Settings},
    ui::{self, View, menu::Steer},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, show.in_set(Phase::Show))
        .add_systems(Update, steer_replay.in_set(Phase::Input));
}

/// These actions mean nothing unless a solution is being shown.
fn steer_replay(mut steers: MessageReader<Steer>, mut actions: MessageWriter<Action>) {
    actions.write_batch(steers.read().filter_map(|steer| match steer {
        Steer::Confirm => Some(Action::Pause),
        Steer::Toward(Dir::Left) => Some(Action::Scrub { forward: false }),
        Steer::Toward(Dir::Right) => Some(Action::Scrub { forward: true }),
        _ => None,
    }));
}

pub fn strip() -> impl Bundle {
    let node = Node {
        flex_wrap: FlexWrap::Wrap,
        justify_content: JustifyContent::Center,
        ..ui::row(4)
    };
    (View::<Controls>::new(), ui::bar(node))
}

#[derive(PartialEq)]
enum Controls {
    Game {
        /// The rank that each set of keys moves. Empty with one player.
        seats: Vec<usize>,
        players: usize,
        can_grab: bool,
        worth_waiting: bool,
    },
    Replay {
        paused: bool,
    },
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
    let players = session.uses.players;
    let controls = match &session.replay {
        Some(replay) => Controls::Replay {
            paused: replay.is_paused(),
        },
        None => Controls::Game {
            seats: (0..2)
                .filter(|_| players > 1)
                .map(|seat| keyboard.player_of(seat, players))
                .collect(),
            players,
            can_grab: session.uses.lifting,
            worth_waiting: session.uses.waiting,
        },
    };
    view.show(commands.entity(entity), controls, |parent, controls| {
        let button = |control, does, action| ui::key_button(settings.key(control), does, action);
        match *controls {
            Controls::Replay { paused } => {
                parent.spawn(ui::key_button(
                    "Space",
                    if paused { "Play" } else { "Pause" },
                    Action::Pause,
                ));
                parent.spawn(ui::key_button(
                    "←",
                    "Step back",
                    Action::Scrub { forward: false },
                ));
                parent.spawn(ui::key_button("→", "Step", Action::Scrub { forward: true }));
                parent.spawn(button(Control::Back, "Back to your game", Action::Back));
            }
            Controls::Game {
                ref seats,
                players,
                can_grab,
                worth_waiting,
            } => {
                if seats.is_empty() {
                    moves(parent, &settings, 0, 0, can_grab, worth_waiting);
                }
                for (&rank, seat) in seats.iter().zip(0..) {
                    let line = Node {
                        width: percent(100),
                        justify_content: JustifyContent::Center,
                        ..ui::row(6)
                    };
                    parent.spawn(line).with_children(|parent| {
                        parent.spawn(ui::label(
                            format!("Player {}", rank + 1),
                            player_color(rank).lighter(0.1),
                        ));
                        moves(parent, &settings, seat, rank, can_grab, worth_waiting);
                    });
                }
                if players > 1 {
                    parent.spawn(ui::key_tip(settings.key(Control::Together), "Together"));
                    parent.spawn(ui::key_tip(settings.key(Control::NextPlayer), "Switch"));
                }
                parent.spawn(button(Control::Undo, "Undo", Action::Sim(Command::Undo)));
                parent.spawn(button(Control::Redo, "Redo", Action::Sim(Command::Redo)));
                parent.spawn(button(
                    Control::Restart,
                    "Restart",
                    Action::Sim(Command::Restart),
                ));
                parent.spawn(button(Control::Hint, "Hint", Action::Hint));
                parent.spawn(button(Control::Solution, "Solution", Action::Solution));
                parent.spawn(button(Control::Help, "Help", Action::Go(Screen::Help)));
                parent.spawn(button(Control::Back, "Levels", Action::Back));
            }
        }
    });
}

/// The keys of one seat, which moves the player of that rank.
fn moves(
    parent: &mut ChildSpawnerCommands,
    settings: &Settings,
    seat: u8,
    rank: usize,
    can_grab: bool,
    worth_waiting: bool,
) {
    use muscleman_core::{Dir::*, Inputs};
    let key = |input| {
        Control::of(seat, input)
            .map(|control| settings.key(control))
            .unwrap_or_default()
    };
    let button = |input, does| {
        ui::key_button(
            key(input),
            does,
            Action::Sim(Inputs::for_player(rank as u16, input).into()),
        )
    };
    let walk = [Up, Left, Down, Right].map(|dir| key(Input::Move(dir)));
    let separator = if walk.iter().all(|name| name.chars().count() == 1) {
        ""
    } else {
        " "
    };
    parent.spawn(ui::key_tip(walk.join(separator), "Walk"));
    if can_grab {
        parent.spawn(button(Input::Grab, "Grab"));
        parent.spawn(button(Input::Swing(Turn::Left), "↺"));
        parent.spawn(button(Input::Swing(Turn::Right), "↻ Swing"));
    }
    if worth_waiting {
        parent.spawn(button(Input::Wait, "Wait"));
    }
}
