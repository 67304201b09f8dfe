//! Watching a solution. The player's own game waits, and counts no win.

use std::time::Duration;

use muscleman_core::{Command, Moves};
use muscleman_solver::Hint;
use web_time::Instant;

use crate::{
    hint::Advice,
    job::{Job, Reply},
    language::Language,
    say,
    wake::Waker,
};

/// The pauses let the player take in the board before the first step, and each step before the next.
const FIRST_PAUSE: Duration = Duration::from_millis(700);
const PAUSE: Duration = Duration::from_millis(130);

/// A solution that is being shown. Its calls give the command for the front end to play.
#[derive(Default)]
pub struct Replay {
    /// Why the search has found no solution.
    failure: Option<Advice>,
    search: Option<Job>,
    steps: Vec<Command>,
    shown: usize,
    /// Whether the replay waits for a key.
    pub is_paused: bool,
    next_at: Option<Instant>,
}

impl Replay {
    /// Shows these moves, on a board that is at its start.
    pub fn of(moves: &Moves) -> Self {
        Self {
            steps: moves.iter().collect(),
            ..Self::default()
        }
    }

    pub(crate) fn seeking(search: Job) -> Self {
        Self {
            search: Some(search),
            ..Self::default()
        }
    }

    pub(crate) fn words(&self, language: &Language) -> String {
        match (&self.failure, &self.search) {
            (Some(advice), _) => advice.status_text(language),
            (None, Some(_)) => language.say("solution-seeking"),
            (None, None) => say!(language, "solution-found", count = self.steps.len()),
        }
    }

    /// Pauses or goes on, or at the end starts again.
    pub fn toggle(&mut self) -> Option<Command> {
        self.is_paused ^= true;
        let is_over = !self.is_paused && self.shown == self.steps.len();
        is_over
            .then_some(Command::Restart)
            .inspect(|_| self.shown = 0)
    }

    /// Pauses, and shows one step forward or back.
    pub fn scrub(&mut self, forward: bool) -> Option<Command> {
        self.is_paused = true;
        if forward {
            self.steps
                .get(self.shown)
                .cloned()
                .inspect(|_| self.shown += 1)
        } else {
            self.shown = self.shown.checked_sub(1)?;
            Some(Command::Undo)
        }
    }

    /// The next step, if it is due.
    pub fn tick(&mut self, is_animating: bool, waker: &Waker) -> Option<Command> {
        match self
            .search
            .as_ref()
            .and_then(|search| search.replies.take())
        {
            Some(Reply::Hint(Advice::Given(Hint::Way { moves, .. }))) => {
                (self.steps, self.search) = (moves.iter().collect(), None);
            }
            Some(Reply::Hint(advice)) => self.failure = Some(advice),
            _ => {}
        }
        if self.is_paused || self.steps.is_empty() || is_animating {
            self.next_at = None;
            return None;
        }
        let pause = if self.shown == 0 { FIRST_PAUSE } else { PAUSE };
        self.next_at.get_or_insert_with(|| waker.wake_after(pause));
        self.next_at.take_if(|time| *time <= Instant::now())?;
        let step = self.scrub(true);
        self.is_paused = self.shown == self.steps.len();
        waker.wake();
        step
    }
}
