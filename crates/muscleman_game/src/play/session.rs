//! The player's game on one level: opening it, noting wins, and keeping it for next time.

use std::time::{Duration, Instant};

use bevy::{prelude::*, window::ExitSystems};
use muscleman_level::Entry;
use muscleman_sim::prelude::*;

use super::{Replay, hud::Advice, put_on_board};
use crate::{
    Phase, Screen,
    action::Action,
    idle::Waker,
    progress::Progress,
    settings::{Control, Settings},
    shelf::{self, Shelf},
    trouble::Trouble,
};

/// How long a step may go without being saved.
const KEEP_AFTER: Duration = Duration::from_secs(1);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, act.in_set(Phase::Act))
        .add_systems(Update, (note_batches, report_failures).in_set(Phase::React))
        .add_systems(OnEnter(Screen::Title), close)
        .add_systems(OnEnter(Screen::Levels), close)
        .add_systems(Last, keep_when_due.after(ExitSystems));
}

#[derive(Resource)]
pub struct Session {
    pub entry: Entry,
    pub level: Level,
    /// The player's best before the win that is on the board.
    pub best_before: Option<usize>,
    /// False where that would replace a saved game that can't be used.
    is_kept: bool,
    /// When the game is to be saved, if it has changed.
    keep_at: Option<Instant>,
    keep_after: Duration,
}

pub fn act(
    mut commands: Commands,
    mut actions: MessageReader<Action>,
    screen: Res<State<Screen>>,
    mut next: ResMut<NextState<Screen>>,
    shelf: Option<Res<Shelf>>,
    replay: Option<Res<Replay>>,
    mut sim: MessageWriter<SimCommand>,
) {
    let on_board = *screen == Screen::Play && replay.is_none();
    for action in actions.read() {
        match (action, &shelf) {
            (&Action::Play(number), _) => commands.run_system_cached_with(open, number),
            (&Action::Skip(by), Some(shelf)) => {
                let number = shelf.current.saturating_add_signed(by);
                commands.run_system_cached_with(open, number);
            }
            (Action::Sim(command), _) if on_board => _ = sim.write(command.clone().into()),
            (Action::Back, Some(_)) if on_board => next.set(Screen::Levels),
            _ => {}
        }
    }
}

/// Plays the level with that number from where it was left. If it is broken, the error is shown
/// and the board stays as it is.
pub fn open(In(number): In<usize>, world: &mut World) {
    let Some(mut shelf) = world.get_resource_mut::<Shelf>() else {
        return;
    };
    let Some(entry) = shelf.collection.entry(number) else {
        return;
    };
    shelf.current = number;
    let level = shelf::playable(&entry);
    world.resource_mut::<Trouble>().level = level.as_ref().err().cloned();
    let Ok(level) = level else {
        return;
    };
    end(world);

    let mut progress = world.resource_mut::<Progress>();
    progress.record_visit(&entry);
    let unusable = |error| {
        format!(
            "the unfinished game on {} can't be used: {error}",
            entry.id()
        )
    };
    // Tried out first, since a load that fails would leave the last level on the board.
    let (save, mut trial) = (progress.game(&entry, &level), Sim::new());
    let is_kept = (save.iter()).all(|save| {
        progress
            .heed(trial.load_save(save).map_err(unusable))
            .is_some()
    });
    let save = save.filter(|_| is_kept);
    if save.is_some() && trial.steps() > 0 {
        let restart = world.resource::<Settings>().key(Control::Restart);
        world.insert_resource(Advice::news(format!(
            "You are back where you left off. {restart} starts afresh."
        )));
    }
    put_on_board(
        world,
        save.map_or_else(|| SimCommand::load(level.clone()), SimCommand::load_save),
    );
    world.insert_resource(Session {
        entry,
        level,
        best_before: None,
        is_kept,
        keep_at: None,
        keep_after: KEEP_AFTER,
    });
    NextState::set_if_neq(&mut world.resource_mut(), Screen::Play);
}

fn end(world: &mut World) {
    keep(world);
    world.remove_resource::<Session>();
    world.remove_resource::<Replay>();
    world.insert_resource(Advice::default());
}

fn close(world: &mut World) {
    end(world);
    world.resource_mut::<Trouble>().level = None;
}

/// Saves the game now, if it has changed. Call it before anything else is put on the board.
pub fn keep(world: &mut World) {
    let start = Instant::now();
    let Some(mut session) = world.get_resource_mut::<Session>() else {
        return;
    };
    if session.keep_at.take().is_none() || !session.is_kept {
        return;
    }
    let entry = session.entry.clone();
    let is_won = world.sim_board().is_some_and(|board| board.is_won());
    let save = (!is_won).then(|| world.sim_save());
    world.resource_scope(|world, mut progress: Mut<Progress>| {
        match save.map(|save| progress.heed(save)) {
            Some(Some(save)) => progress.keep_game(&entry, &save),
            Some(None) => {}
            None => progress.forget_game(&entry),
        }
        progress.report(&mut world.resource_mut());
    });
    // A huge game is saved less often, so that it stays playable.
    world.resource_mut::<Session>().keep_after = KEEP_AFTER + 20 * start.elapsed();
}

fn keep_when_due(world: &mut World) {
    let keep_at = world
        .get_resource::<Session>()
        .and_then(|session| session.keep_at);
    let is_leaving = !world.resource::<Messages<AppExit>>().is_empty();
    if is_leaving || keep_at.is_some_and(|time| time <= Instant::now()) {
        keep(world);
    }
}

fn note_batches(
    mut batches: MessageReader<SimBatch>,
    session: Option<ResMut<Session>>,
    replay: Option<Res<Replay>>,
    history: Res<History>,
    board: SimBoard,
    mut progress: ResMut<Progress>,
    waker: Res<Waker>,
) {
    let Some(mut session) = session.filter(|_| replay.is_none()) else {
        return batches.clear();
    };
    for SimBatch { batch, .. } in batches.read() {
        if batch.origin() == Origin::Load || batch.is_empty() {
            continue;
        }
        if batch.contains(&SimEvent::Won) && board.is_won() {
            session.best_before = progress.best(&session.entry);
            progress.record_win(&session.entry, history.steps());
            session.keep_at = Some(Instant::now());
        } else if batch.contains(&SimEvent::WinUndone) {
            progress.record_visit(&session.entry);
        }
        if session.keep_at.is_none() {
            session.keep_at = Some(Instant::now() + session.keep_after);
            waker.wake_after(session.keep_after);
        }
    }
}

fn report_failures(mut failures: MessageReader<SimFailed>, mut trouble: ResMut<Trouble>) {
    for SimFailed(error) in failures.read() {
        trouble.notify(error.to_string());
    }
}
