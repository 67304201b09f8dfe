//! One level in play.

use std::{
    path::PathBuf,
    sync::Arc,
    time::{Duration, Instant},
};

use bevy_ecs::world::World;
use muscleman_level::Entry;
use muscleman_sim::{SaveDraft, prelude::*};

use crate::{
    glossary::Uses,
    hint::Advice,
    job::{Job, Reply, Request},
    replay::Replay,
    store::{Change, Store},
    verdict::{Lines, Tone},
    wake::Waker,
};

/// How much play a crash or a power cut can cost, unless the game is huge.
const KEEP_AFTER: Duration = Duration::from_millis(500);

/// The level that is up, and what goes with it.
pub struct Session {
    /// Its place in the collection.
    pub entry: Entry,
    /// The level.
    pub level: Level,
    /// What it has a use for.
    pub uses: Uses,
    /// Whether the game goes on from an earlier one, and has not changed since.
    pub(crate) is_resumed: bool,
    /// The solution that is being shown in place of the player's game.
    pub replay: Option<Replay>,
    /// The level's id, with its board.
    pub(crate) id: String,
    /// The player's best before the win that is on the board.
    pub(crate) best_before: Option<usize>,
    /// Where the profile keeps the game, unless that would replace another.
    pub(crate) profile_file: Option<PathBuf>,
    /// The file that the player named for it.
    pub(crate) named_file: Option<PathBuf>,
    pub(crate) is_changed: bool,
    /// When the game is to be kept, if it has changed since it was.
    pub(crate) keep_at: Option<Instant>,
    keep_after: Duration,
    /// The advice for the board as it is, with the steps that lead here, and its search.
    hint: Option<(Advice, Moves, Job)>,
    /// The latest way to win from the start that a hint has found.
    hinted_way: Option<Moves>,
    pub(crate) verdict: Option<(Lines, Job)>,
    pub(crate) shortest: Option<Moves>,
}

impl Session {
    pub(crate) fn new(entry: Entry, level: Level, id: String) -> Self {
        Self {
            uses: Uses::of(&level.picture()),
            entry,
            level,
            id,
            is_resumed: false,
            replay: None,
            best_before: None,
            profile_file: None,
            named_file: None,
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
        self.hint.as_ref().map(|(advice, ..)| advice)
    }

    /// What the solver makes of the level so far. Empty unless that was asked for.
    pub fn verdict(&self) -> &[(Tone, String)] {
        self.verdict.as_ref().map_or(&[], |(lines, _)| lines)
    }

    /// Moves that may win from the start.
    pub(crate) fn known_ways(&self) -> Vec<Moves> {
        let ways = [
            self.shortest.as_ref(),
            self.hinted_way.as_ref(),
            self.level.solution(),
        ];
        ways.into_iter().flatten().cloned().collect()
    }

    pub(crate) fn ask_hint(&mut self, world: &World, waker: &Waker) {
        if self.hint.is_none() && self.replay.is_none() && !is_won(world) {
            let played = world.resource::<History>().moves();
            let request = Request::Hint {
                played: played.clone(),
                known: self.known_ways(),
            };
            self.hint = Some((
                Advice::Thinking,
                played,
                Job::start(&self.level, request, waker),
            ));
        }
    }

    pub(crate) fn forget_hint(&mut self) {
        self.hint = None;
    }

    /// Takes in what the searches have found.
    pub(crate) fn take_replies(&mut self) {
        if let Some((advice, played, job)) = &mut self.hint
            && let Some(Reply::Hint(reply)) = job.replies.take()
        {
            if let Advice::Onward(rest) = &reply {
                self.hinted_way = Some(played.iter().chain(rest.iter()).collect());
            }
            *advice = reply;
        }
        if let Some((lines, job)) = &mut self.verdict
            && let Some(Reply::Verdict(reply)) = job.replies.take()
        {
            (*lines, self.shortest) = (reply.lines, reply.shortest);
        }
    }

    /// Notes what the player's step, undo or restart did.
    pub(crate) fn note(
        &mut self,
        batch: &EventBatch,
        world: &World,
        store: &mut Store,
        waker: &Waker,
    ) {
        (self.hint, self.is_resumed, self.is_changed) = (None, false, true);
        self.keep_at
            .get_or_insert_with(|| waker.wake_after(self.keep_after));
        if batch.contains(&SimEvent::Won) && is_won(world) {
            self.best_before = store.progress.best_steps(&self.id);
            store.change(Change::Win(
                self.id.clone(),
                world.resource::<History>().steps(),
            ));
            self.keep(world, store);
        } else if batch.contains(&SimEvent::WinUndone) && !is_won(world) {
            store.change(Change::Visit(self.id.clone()));
        }
    }

    /// Hands the game to the store, if it has changed. The profile keeps none that is won.
    pub(crate) fn keep(&mut self, world: &World, store: &mut Store) {
        let files = [(&self.profile_file, false), (&self.named_file, true)];
        if self.keep_at.take().is_none() || files.iter().all(|(file, _)| file.is_none()) {
            return;
        }
        let start = Instant::now();
        let draft = match SaveDraft::of(world) {
            Ok(draft) => Arc::new(draft),
            Err(error) => return store.warn(error),
        };
        // A huge game is copied less often, so that it stays playable.
        self.keep_after = KEEP_AFTER + 100 * start.elapsed();
        for (file, is_named) in files {
            let game = (is_named || !is_won(world)).then(|| draft.clone());
            file.clone().into_iter().for_each(|file| {
                store.change(Change::Game {
                    file,
                    game: game.clone(),
                    is_named,
                })
            });
        }
    }
}

fn is_won(world: &World) -> bool {
    world.sim_board().is_some_and(|board| board.is_won())
}
