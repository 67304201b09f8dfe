//! Watching a solution. The player's own game waits, and counts no win.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use muscleman_presenter::Playback;
use muscleman_sim::prelude::*;
use muscleman_solver::{Outcome, SolveError, Solver};

use super::{Session, hud::Advice, put_on_board, session, stored};
use crate::{
    Phase, Screen,
    action::Action,
    idle::Waker,
    job::Job,
    shelf::Shelf,
    ui::{self, menu::Steer},
};

/// Time to take in the board before the first step, and each step before the next.
const FIRST_PAUSE: Duration = Duration::from_millis(700);
const PAUSE: Duration = Duration::from_millis(130);

pub fn plugin(app: &mut App) {
    let here = || in_state(Screen::Play);
    app.add_systems(
        Update,
        steer
            .in_set(Phase::Input)
            .run_if(here().and_then(resource_exists::<Replay>)),
    )
    .add_systems(
        Update,
        (begin, run)
            .chain()
            .after(session::act)
            .in_set(Phase::Act)
            .run_if(here()),
    );
}

#[derive(Resource)]
pub struct Replay {
    pub paused: bool,
    own_game: Save,
    search: Job<Result<Outcome, SolveError>>,
    steps: Vec<PlayCommand>,
    shown: usize,
    /// When the next step is due, once the last one has been shown.
    next_at: Option<Instant>,
    wait: Duration,
}

fn steer(mut steers: MessageReader<Steer>, mut actions: MessageWriter<Action>) {
    actions.write_batch(steers.read().filter_map(|steer| match steer {
        Steer::Confirm => Some(Action::Pause),
        Steer::Toward(Dir::Left) => Some(Action::Scrub { forward: false }),
        Steer::Toward(Dir::Right) => Some(Action::Scrub { forward: true }),
        _ => None,
    }));
}

fn begin(mut commands: Commands, mut actions: MessageReader<Action>, replay: Option<Res<Replay>>) {
    if actions.read().any(|action| *action == Action::Solution) && replay.is_none() {
        commands.queue(start);
    }
}

fn start(world: &mut World) {
    session::keep(world);
    let (Some(session), Some(shelf), Ok(own_game)) = (
        world.get_resource::<Session>(),
        world.get_resource::<Shelf>(),
        world.sim_save(),
    ) else {
        return;
    };
    let (level, shortest) = (
        session.level.clone(),
        shelf.shortest.get(&session.entry.number()).cloned(),
    );
    let load = SimCommand::load(level.clone());
    let search = Job::start(world.resource::<Waker>(), move |solver, report| {
        report(find(solver, &level, shortest))
    });
    put_on_board(world, load);
    world.insert_resource(Advice::news("Looking for a solution…"));
    world.insert_resource(Replay {
        paused: false,
        own_game,
        search,
        steps: Vec::new(),
        shown: 0,
        next_at: None,
        wait: FIRST_PAUSE,
    });
}

fn find(solver: &Solver, level: &Level, shortest: Option<Moves>) -> Result<Outcome, SolveError> {
    match shortest.or_else(|| stored::solution(level)) {
        Some(moves) => Ok(Outcome::Solved(moves)),
        None => Ok(solver.solve(level)?.outcome),
    }
}

fn run(
    mut commands: Commands,
    mut actions: MessageReader<Action>,
    mut replay: If<ResMut<Replay>>,
    playback: Res<Playback>,
    waker: Res<Waker>,
    mut advice: ResMut<Advice>,
    mut sim: MessageWriter<SimCommand>,
) {
    match replay.search.take_news() {
        Some(Ok(Outcome::Solved(moves))) => {
            *advice = Advice::news(format!("A solution in {}.", ui::steps(moves.len())));
            replay.steps = moves.iter().collect();
        }
        Some(Ok(Outcome::Unsolvable)) => *advice = Advice::news("This level can't be won."),
        Some(Ok(Outcome::Limit(limit))) => {
            *advice = Advice::news(format!(
                "The solver reached its {limit}, and has no solution."
            ))
        }
        Some(Err(error)) => *advice = Advice::news(format!("No solution: {error}")),
        None => {}
    }
    for action in actions.read() {
        match *action {
            Action::Back => return commands.queue(leave),
            Action::Pause if replay.paused && replay.shown == replay.steps.len() => {
                sim.write(PlayCommand::Restart.into());
                (replay.paused, replay.shown, replay.wait) = (false, 0, FIRST_PAUSE);
            }
            Action::Pause => replay.paused ^= true,
            Action::Scrub { forward } => {
                replay.paused = true;
                sim.write_batch(replay.advance(forward));
            }
            _ => {}
        }
    }

    if replay.paused || replay.steps.is_empty() || playback.is_busy() {
        replay.next_at = None;
        return;
    }
    match replay.next_at {
        None => {
            replay.next_at = Some(Instant::now() + replay.wait);
            waker.wake_after(replay.wait);
        }
        Some(time) if time <= Instant::now() => {
            sim.write_batch(replay.advance(true));
            (replay.next_at, replay.wait) = (None, PAUSE);
            replay.paused = replay.shown == replay.steps.len();
        }
        Some(_) => {}
    }
}

impl Replay {
    fn advance(&mut self, forward: bool) -> Option<SimCommand> {
        if forward {
            let step = self.steps.get(self.shown)?.clone();
            self.shown += 1;
            Some(step.into())
        } else {
            self.shown = self.shown.checked_sub(1)?;
            Some(PlayCommand::Undo.into())
        }
    }
}

fn leave(world: &mut World) {
    if let Some(replay) = world.remove_resource::<Replay>() {
        put_on_board(world, SimCommand::load_save(replay.own_game));
        world.insert_resource(Advice::default());
    }
}
