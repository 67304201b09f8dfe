//! One level in play.

use std::{sync::Arc, time::Duration};

use bevy_ecs::world::World;
use muscleman_level::Entry;
use muscleman_sim::{Save, SaveDraft, prelude::*};
use muscleman_solver::{Hint, KnownWay};
use web_time::Instant;

use crate::{
    game::Game,
    glossary::Uses,
    hint::Advice,
    job::{Job, Reply, Request},
    level_report::{Finding, LevelReport},
    replay::Replay,
    store::{SaveLocation, Store, StoreChange, profile::is_same_board},
    wake::Waker,
};

/// The delay of an autosave, and so how much play a crash can cost. It is shorter in a browser, where a
/// page closes without notice.
const KEEP_AFTER: Duration = Duration::from_millis(if cfg!(target_family = "wasm") {
    50
} else {
    500
});

/// After a game has been copied for saving, the next copy waits this many times as long as that took.
const COPY_BACKOFF: u32 = 100;

/// A hint that the player has asked for.
pub(crate) struct HintSearch {
    pub advice: Advice,
    /// The steps that lead to the board that the hint is for.
    pub played: Moves,
    pub job: Job,
}

/// How far the player has come with the level's nudge, which comes before the solver's hints.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Nudge {
    NotAsked,
    Showing,
    /// The player has seen the nudge, and has played since.
    Dismissed,
}

/// The level that is up, and what goes with it.
pub struct Session {
    /// The level's entry in the collection.
    pub entry: Entry,
    /// The level.
    pub level: Level,
    /// The controls and things that the level has a use for.
    pub uses: Uses,
    /// Whether the game goes on from an earlier one, and has not changed since.
    pub(crate) is_resumed: bool,
    /// Why the game is lost, if it is.
    pub(crate) lost: Option<String>,
    /// The solution that is being shown in place of the player's game.
    pub replay: Option<Replay>,
    /// The player's game, which is put aside while a solution is shown.
    pub(crate) own_game: Option<Save>,
    pub(crate) nudge: Nudge,
    /// The level's id, with its board.
    pub(crate) id: String,
    /// The player's best before the win that is on the board.
    pub(crate) best_before: Option<usize>,
    /// Where the game is kept: in the profile, unless that would replace another, and in the file
    /// that the player named.
    pub(crate) save_locations: Vec<SaveLocation>,
    pub(crate) is_changed: bool,
    /// When the game is to be kept, if it has changed since it was.
    pub(crate) keep_at: Option<Instant>,
    keep_after: Duration,
    /// The hint for the board as it is, if one has been asked for.
    pub(crate) hint: Option<HintSearch>,
    /// The latest way to win from the start that a hint has found.
    hinted_way: Option<KnownWay>,
    pub(crate) verdict: Option<(LevelReport, Job)>,
    pub(crate) shortest: Option<Moves>,
}

impl Session {
    pub(crate) fn new(entry: Entry, level: Level, id: String) -> Self {
        Self {
            uses: Uses::of(&level.picture()),
            lost: None,
            entry,
            level,
            id,
            is_resumed: false,
            replay: None,
            own_game: None,
            nudge: Nudge::NotAsked,
            best_before: None,
            save_locations: Vec::new(),
            is_changed: false,
            keep_at: None,
            keep_after: KEEP_AFTER,
            hint: None,
            hinted_way: None,
            verdict: None,
            shortest: None,
        }
    }

    /// The advice that was asked for, until the board changes.
    pub fn advice(&self) -> Option<&Advice> {
        self.hint.as_ref().map(|hint| &hint.advice)
    }

    /// The solver's findings so far. There are none unless
    /// [`Play::wants_verdicts`](crate::Play::wants_verdicts) is set.
    pub fn verdict(&self) -> &[Finding] {
        self.verdict
            .as_ref()
            .map_or(&[], |(verdict, _)| &verdict.findings)
    }

    /// Starts the search for advice in the game of `save`, or else at the level's start.
    pub(crate) fn seek(&self, game: &Game, save: Option<&Save>, waker: &Waker) -> Job {
        let way = |moves: &Moves, is_shortest| KnownWay {
            moves: moves.clone(),
            proved: if is_shortest { moves.len() } else { 0 },
        };
        let is_ours = |entry: Entry| entry.level().is_ok_and(|level| level == self.level);
        let is_built_in = game.has_shortest_solutions
            && game.campaign().find(&self.entry.id()).is_some_and(is_ours);
        let known = (self.shortest.iter().map(|moves| way(moves, true)))
            .chain(self.level.solution().map(|moves| way(moves, is_built_in)))
            .chain(self.hinted_way.clone())
            .collect();
        let save = save.map(Save::to_ron);
        Job::start(game, &self.level, Request::Hint { save, known }, waker)
    }

    /// Takes in what the searches have found.
    pub(crate) fn take_replies(&mut self) {
        if let Some(HintSearch {
            advice,
            played,
            job,
        }) = &mut self.hint
            && let Some(Reply::Hint(reply)) = job.replies.take()
        {
            if let Advice::Given(Hint::Way {
                moves: rest,
                is_shortest,
            }) = &reply
                && !played.leaves_out_edits()
            {
                let moves = played.iter().chain(rest.iter()).collect();
                let proved = if *is_shortest { rest.len() } else { 0 };
                self.hinted_way = Some(KnownWay { moves, proved });
            }
            *advice = reply;
        }
        if let Some((verdict, job)) = &mut self.verdict
            && let Some(Reply::Verdict(reply)) = job.replies.take()
        {
            self.shortest = reply.best.clone().filter(|_| reply.is_shortest);
            *verdict = reply;
        }
    }

    /// Notes what the player's step, undo or restart did.
    pub(crate) fn record_batch(
        &mut self,
        batch: &EventBatch,
        steps: usize,
        world: &World,
        store: &mut Store,
    ) {
        (self.hint, self.is_resumed, self.is_changed) = (None, false, true);
        if self.nudge == Nudge::Showing {
            self.nudge = Nudge::Dismissed;
        }
        let due = || store.writer.waker.wake_after(self.keep_after);
        self.keep_at.get_or_insert_with(due);
        if batch.contains(&SimEvent::Won) {
            self.best_before = store.progress.best_steps(&self.id);
            store.change(StoreChange::Win(self.id.clone(), steps));
            self.autosave_now(world, store);
        } else if batch.contains(&SimEvent::WinUndone) && !is_won(world) {
            store.change(StoreChange::Visit(self.id.clone()));
        }
    }

    /// Whether the game in `world` is on this level's board.
    pub(crate) fn is_on(&self, world: &World) -> bool {
        (world.sim_level())
            .is_some_and(|level| *level == self.level || is_same_board(level, &self.level))
    }

    /// Hands the game to the store, if it has changed. The profile keeps none that is won.
    pub(crate) fn autosave_now(&mut self, world: &World, store: &mut Store) {
        if self.keep_at.take().is_none() || self.save_locations.is_empty() || !self.is_on(world) {
            return;
        }
        let start = Instant::now();
        let draft = match SaveDraft::of(world) {
            Ok(draft) => Arc::new(draft),
            Err(error) => return store.writer.warn(error),
        };
        // A huge game is copied less often, so that it stays playable.
        self.keep_after = KEEP_AFTER + COPY_BACKOFF * start.elapsed();
        for location in &self.save_locations {
            let game = (location.is_named || !is_won(world)).then(|| draft.clone());
            store.change(StoreChange::Game(location.clone(), game));
        }
    }
}

pub(crate) fn is_won(world: &World) -> bool {
    world.sim_board().is_some_and(|board| board.is_won())
}
