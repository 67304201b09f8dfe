//! Running a search to its end, with spare threads racing it for a first solution.

use std::{sync::mpsc, thread};

use web_time::Instant;

use crate::{
    answer::Answer,
    budget::Cancel,
    error::SolveError,
    hunt::Hunt,
    solver::{Aim, Solver},
    worker::{Start, Worker},
};

/// The work after which a level is hard enough for more threads.
const ALONE: u64 = 100_000;
/// The work between looks at what the others have found.
const LAP: u64 = 5_000;

impl Solver {
    pub(crate) fn run(
        &self,
        worker: &Worker,
        start: Start,
        deadline: Option<Instant>,
    ) -> Result<Answer, SolveError> {
        worker.guarded(self, || self.race(worker, start, deadline))
    }

    fn race(
        &self,
        worker: &Worker,
        start: Start,
        deadline: Option<Instant>,
    ) -> Result<Answer, SolveError> {
        worker.load(start)?;
        let mut hunt = Hunt::new(worker, self, deadline)?;
        if self.aim == Aim::Shortest || hunt.advance(ALONE)? || hunt.has_solution() {
            return hunt.finish();
        }
        let stop = Cancel::new();
        let rival = self
            .clone()
            .aim(Aim::First)
            .cancel_with(stop.clone())
            .on_progress(|_| {});
        let race = |lane| {
            let worker = Worker::new(&rival);
            worker.guarded(&rival, || {
                worker.load(start)?;
                Hunt::new(&worker, &rival, deadline)?.in_lane(lane).finish()
            })
        };
        thread::scope(|scope| {
            let (sender, answers) = mpsc::channel();
            for lane in 1..self.thread_count() {
                let sender = sender.clone();
                // Make do with the threads that the system grants.
                _ = thread::Builder::new().spawn_scoped(scope, move || _ = sender.send(race(lane)));
            }
            let lead = || {
                while !hunt.advance(LAP)? && !hunt.has_solution() {
                    answers
                        .try_iter()
                        .try_for_each(|answer| hunt.adopt(&answer?))?;
                }
                Ok::<_, SolveError>(())
            };
            let result = worker.guarded(self, lead);
            stop.cancel();
            result
        })?;
        hunt.finish()
    }
}
