//! The strip of keys under the board. It shows those that this level has a use for.

use bevy::prelude::*;
use muscleman_core::{Command, Dir, Input, Turn};
use muscleman_play::{Play, glossary::Uses};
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

/// What the level has a use for, the rank that each set of keys moves, and whether a solution that
/// is being shown is paused.
type Controls = (Uses, [usize; 2], Option<bool>);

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
    let seats = [0, 1].map(|seat| keyboard.player_of(seat, session.uses.players));
    let paused = session.replay.as_ref().map(|replay| replay.is_paused);
    let controls = (session.uses.clone(), seats, paused);
    view.show(commands.entity(entity), controls, |parent, (uses, ..)| {
        let button = |control, does, action| ui::key_button(settings.key(control), does, action);
        if let Some(paused) = paused {
            replay(parent, paused);
            parent.spawn(button(Control::Back, "Back to your game", Action::Back));
            return;
        }
        if uses.players > 1 {
            for (rank, seat) in seats.into_iter().zip(0..) {
                let line = Node {
                    width: percent(100),
                    justify_content: JustifyContent::Center,
                    ..ui::row(6)
                };
                parent.spawn(line).with_children(|parent| {
                    let color = player_color(rank).lighter(0.1);
                    parent.spawn(ui::label(format!("Player {}", rank + 1), color));
                    moves(parent, &settings, (seat, rank), uses);
                });
            }
            parent.spawn(ui::key_tip(settings.key(Control::Together), "Together"));
            parent.spawn(ui::key_tip(settings.key(Control::NextPlayer), "Switch"));
        } else {
            moves(parent, &settings, (0, 0), uses);
        }
        for (control, does, action) in [
            (Control::Undo, "Undo", Action::Sim(Command::Undo)),
            (Control::Redo, "Redo", Action::Sim(Command::Redo)),
            (Control::Restart, "Restart", Action::Sim(Command::Restart)),
            (Control::Hint, "Hint", Action::Hint),
            (Control::Solution, "Solution", Action::Solution),
            (Control::Edit, "Edit", Action::OpenEditor),
            (Control::Help, "Help", Action::Go(Screen::Help)),
            (Control::Back, "Levels", Action::Back),
        ] {
            parent.spawn(button(control, does, action));
        }
    });
}

/// The keys of a solution that is being shown.
pub fn replay(parent: &mut ChildSpawnerCommands, is_paused: bool) {
    let scrub = |forward| Action::Scrub { forward };
    let toggle = if is_paused { "Play" } else { "Pause" };
    parent.spawn(ui::key_button("Space", toggle, Action::Pause));
    parent.spawn(ui::key_button("←", "Step back", scrub(false)));
    parent.spawn(ui::key_button("→", "Step", scrub(true)));
}

/// The keys of one seat, which moves the player of that rank.
pub fn moves(
    parent: &mut ChildSpawnerCommands,
    settings: &Settings,
    (seat, rank): (u8, usize),
    uses: &Uses,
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
    if uses.lifting {
        parent.spawn(button(Input::Grab, "Grab"));
        parent.spawn(button(Input::Swing(Turn::Left), "↺"));
        parent.spawn(button(Input::Swing(Turn::Right), "↻ Swing"));
    }
    if uses.waiting {
        parent.spawn(button(Input::Wait, "Wait"));
    }
    for &(letter, does) in uses.actions.iter().filter(|_| seat == 0) {
        let step = Inputs::for_player(rank as u16, Input::Custom(letter));
        parent.spawn(ui::key_button(
            letter.to_ascii_uppercase().to_string(),
            does,
            Action::Sim(step.into()),
        ));
    }
}
