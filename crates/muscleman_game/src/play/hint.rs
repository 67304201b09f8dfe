//! Hints: the next step of a solution, or how far to undo. Asking again takes the advice.

use bevy::prelude::*;
use muscleman_presenter::{Keyboard, Playback, Skin, Tile, cell_center};
use muscleman_sim::prelude::*;
use muscleman_solver::{Hint, SolveError};

use super::{
    Replay, Session,
    hud::{Advice, describe},
    is_playing, stored,
};
use crate::{
    Phase, Screen,
    action::Action,
    idle::Waker,
    job::Job,
    settings::{Control, Settings},
    ui::{self, palette},
};

const MARK_DEPTH: f32 = 41.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, ask.in_set(Phase::Act).run_if(is_playing))
        .add_systems(Update, (withdraw, announce).chain().in_set(Phase::React));
}

/// A hint that has been asked for. Its children mark it on the board.
#[derive(Component)]
#[require(Transform, Visibility)]
struct Request {
    job: Job<Result<Hint, SolveError>>,
    /// What it advises, once that is known.
    commands: Vec<PlayCommand>,
}

fn ask(
    mut commands: Commands,
    mut actions: MessageReader<Action>,
    request: Option<Single<&Request>>,
    mut sim: MessageWriter<SimCommand>,
) {
    if actions.read().any(|action| *action == Action::Hint) {
        match request {
            Some(request) => _ = sim.write_batch(request.commands.iter().cloned().map(Into::into)),
            None => commands.queue(start),
        }
    }
}

fn start(world: &mut World) {
    let (board, played) = (world.sim_picture(), world.resource::<History>().moves());
    let Some(session) = world.get_resource::<Session>().filter(|_| !board.won) else {
        return;
    };
    let level = session.level.clone();
    let job = Job::start(world.resource::<Waker>(), move |solver, report| {
        report(match stored::next_step(&level, &board) {
            Some((inputs, steps_left)) => Ok(Hint::Step { inputs, steps_left }),
            None => solver.hint(&level, &played),
        });
    });
    world.spawn(Request {
        job,
        commands: Vec::new(),
    });
    world.insert_resource(Advice::news("Thinking…"));
}

/// A hint is for one board, and goes when that changes.
fn withdraw(
    mut commands: Commands,
    mut batches: MessageReader<SimBatch>,
    requests: Query<Entity, With<Request>>,
    replay: Option<Res<Replay>>,
    screen: Res<State<Screen>>,
    mut advice: ResMut<Advice>,
) {
    let (mut loaded, mut played) = (false, false);
    for SimBatch { batch, picture, .. } in batches.read() {
        loaded |= picture.is_some();
        played |= picture.is_none() && !batch.is_empty();
    }
    if loaded || played {
        requests
            .iter()
            .for_each(|request| commands.entity(request).despawn());
    }
    if played && replay.is_none() && *screen == Screen::Play {
        *advice = Advice::default();
    }
}

fn announce(
    mut commands: Commands,
    request: Single<(Entity, &mut Request)>,
    board: SimBoard,
    playback: Res<Playback>,
    (settings, keyboard, skin): (Res<Settings>, Res<Keyboard>, Res<Skin>),
    mut advice: ResMut<Advice>,
) {
    let (entity, mut request) = request.into_inner();
    let Some(hint) = (!playback.is_busy())
        .then(|| request.job.take_news())
        .flatten()
    else {
        return;
    };
    let (again, solution) = (settings.key(Control::Hint), settings.key(Control::Solution));
    *advice = Advice::news(match hint {
        Ok(Hint::Step { inputs, steps_left }) => {
            let picture = board.picture();
            let players: Vec<_> = picture.tagged(Tags::PLAYER).collect();
            for (player, &input) in players.iter().zip(inputs.iter()) {
                if let Some(cell) = target(&picture, player, input) {
                    let at = |depth| Transform::from_translation(cell_center(cell).extend(depth));
                    commands.spawn((skin.sprite(Tile::Frame), at(MARK_DEPTH), ChildOf(entity)));
                    commands.spawn((
                        skin.dye(Tile::Frame, palette::GOOD),
                        at(MARK_DEPTH + 0.1),
                        ChildOf(entity),
                    ));
                }
            }
            let order = order(&inputs, players.len(), &settings, &keyboard);
            request.commands = vec![inputs.into()];
            format!(
                "{order}: {} to go. {again} again does it.",
                ui::steps(steps_left)
            )
        }
        Ok(Hint::Undo(count)) => {
            request.commands = vec![PlayCommand::Undo; count];
            format!(
                "It can't be won from here. Undo {}. {again} again does it.",
                ui::steps(count)
            )
        }
        Ok(Hint::Unwinnable) => "This level can't be won.".into(),
        Ok(Hint::Limit(limit)) => {
            format!(
                "The solver reached its {limit}. Undo or restart and ask again, or press {solution} for a solution."
            )
        }
        Ok(_) => String::new(),
        Err(error) => format!("No hint: {error}"),
    });
}

/// `Swing left (Q)`, or `With Shift held, player 1 should go up (W) and player 2...`.
fn order(inputs: &[Input], players: usize, settings: &Settings, keyboard: &Keyboard) -> String {
    let all_wait = inputs.iter().all(|&input| input == Input::Wait);
    let acting = (inputs.iter().enumerate())
        .filter(|&(rank, &input)| input != Input::Wait || (all_wait && rank == 0));
    let parts: Vec<_> = acting
        .map(|(rank, &input)| {
            let seat = (0..2).find(|&seat| keyboard.player_of(seat, players) == rank);
            let key = seat
                .and_then(|seat| Control::of(seat, input))
                .map(|it| format!(" ({})", settings.key(it)));
            let who = if players > 1 {
                format!("player {} should ", rank + 1)
            } else {
                String::new()
            };
            format!("{who}{}{}", describe(input), key.unwrap_or_default())
        })
        .collect();
    match parts.join(" and ") {
        order if parts.len() > 1 => {
            format!("With {} held, {order}", settings.key(Control::Together))
        }
        order => ui::capitalized(order),
    }
}

/// The cell that an input is aimed at.
fn target(board: &Picture, player: &Thing, input: Input) -> Option<Pos> {
    let held = player
        .holding
        .and_then(|id| board.thing(id))
        .map(|piece| piece.pos);
    match input {
        Input::Move(dir) => Some(player.pos + dir),
        Input::Grab | Input::Drop => held.or(Some(player.pos + player.facing?)),
        Input::Swing(turn) => Some(player.pos + player.pos.dir_to(held?)?.turned(turn)),
        _ => None,
    }
}
