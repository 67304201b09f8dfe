//! Running a search to its end, with spare threads racing it for a first solution.

use std::{
    sync::{Mutex, PoisonError},
    thread,
};

use web_time::Instant;

use crate::{
    answer::{Answer, Limit, Outcome},
    budget::Cancel,
    error::SolveError,
    search::{
        scheduler::Hunt,
        worker::{Start, Worker},
    },
    solver::{Aim, Solver},
};

/// The work after which a level is hard enough for more threads.
const WORK_BEFORE_RACING: u64 = 100_000;
/// The work between checks of what the other threads have found.
const WORK_BETWEEN_POLLS: u64 = 5_000;
/// With [`Aim::ShortestOrBest`], one part in this many of the time is kept for the fast search.
pub(super) const FAST_SHARE: u32 = 6;

impl Solver {
    /// Runs a whole search from `start`, as the solver's aim asks.
    pub(crate) fn run(
        &self,
        worker: &Worker,
        start: Start,
        deadline: Option<Instant>,
    ) -> Result<Answer, SolveError> {
        worker.catching_panics(self, || match self.aim {
            Aim::ShortestOrBest => self.shortest_or_best(worker, start, deadline),
            Aim::Shortest => self.clone().threads(1).race(worker, start, deadline),
            _ => self.race(worker, start, deadline),
        })
    }

    /// Runs A* for most of the time, and then the fast search if A* hit a limit.
    fn shortest_or_best(
        &self,
        worker: &Worker,
        start: Start,
        deadline: Option<Instant>,
    ) -> Result<Answer, SolveError> {
        let now = Instant::now();
        let earlier = deadline.map(|end| end - end.saturating_duration_since(now) / FAST_SHARE);
        let exact = self
            .clone()
            .aim(Aim::Shortest)
            .run(worker, start, earlier)?;
        if !matches!(exact.outcome, Outcome::Limit(Limit::Time | Limit::Memory)) {
            return Ok(exact);
        }
        worker.load(start)?;
        let mut hunt = Hunt::new(worker, &self.clone().aim(Aim::Short).threads(1), deadline)?;
        if let Some(stored) = start.stored_solution() {
            hunt.adopt_stored(stored)?;
        }
        let mut fast = hunt.finish()?;
        let at_least = exact.at_least.max(fast.at_least);
        if fast.outcome.steps().is_some_and(|steps| steps <= at_least) {
            fast.outcome.prove_shortest();
        } else if let (Some(_), Some(limit)) = (fast.outcome.limit(), exact.outcome.limit()) {
            fast.outcome.stop_at(limit);
        }
        Ok(Answer {
            at_least,
            states: exact.states.max(fast.states),
            bytes: exact.bytes.max(fast.bytes),
            fallback: exact.fallback.or(fast.fallback),
            trusted_rule: exact.trusted_rule.or(fast.trusted_rule),
            ..fast
        })
    }

    /// Searches on this thread. If the level proves hard, spare threads join in until there is a
    /// first solution.
    fn race(
        &self,
        worker: &Worker,
        start: Start,
        deadline: Option<Instant>,
    ) -> Result<Answer, SolveError> {
        worker.load(start)?;
        let stored = self.vet(worker, start.stored_solution(), deadline)?;
        let mut hunt = Hunt::new(worker, self, deadline)?;
        if self.aim == Aim::Shortest || hunt.advance(WORK_BEFORE_RACING)? || hunt.has_solution() {
            return hunt.finish_against(stored.as_ref());
        }
        let stop = Cancel::new();
        let rival = self
            .clone()
            .aim(Aim::First)
            .cancel_with(stop.clone())
            .on_progress(|_| {});
        let race = |lane| {
            let worker = Worker::new(&rival);
            worker.catching_panics(&rival, || {
                worker.load(start)?;
                Hunt::new(&worker, &rival, deadline)?.in_lane(lane).finish()
            })
        };
        let answers = Mutex::new(Vec::new());
        let lock = || answers.lock().unwrap_or_else(PoisonError::into_inner);
        thread::scope(|scope| {
            for lane in 1..self.thread_count() {
                let run = move || {
                    let answer = race(lane);
                    lock().push(answer);
                };
                // Make do with the threads that the system grants.
                _ = thread::Builder::new().spawn_scoped(scope, run);
            }
            let lead = || {
                while !hunt.advance(WORK_BETWEEN_POLLS)? && !hunt.has_solution() {
                    let answers = std::mem::take(&mut *lock());
                    answers
                        .into_iter()
                        .try_for_each(|answer| hunt.adopt(&answer?))?;
                }
                Ok::<_, SolveError>(())
            };
            let result = worker.catching_panics(self, lead);
            stop.cancel();
            result
        })?;
        hunt.finish_against(stored.as_ref())
    }
}
