//! The calls that solve levels.

use std::ops::ControlFlow;

use muscleman_core::Picture;
use muscleman_level::{Entry, Level};
use muscleman_sim::Snapshot;

use crate::{
    answer::Answer,
    error::SolveError,
    parallel::in_order,
    solver::Solver,
    worker::{Start, Worker},
};

impl Solver {
    /// Finds a shortest solution of `level`.
    ///
    /// # Errors
    ///
    /// If the game refuses the level or fails in a step, or the [`Method`](crate::Method) doesn't fit the game.
    pub fn solve(&self, level: &Level) -> Result<Answer, SolveError> {
        Worker::new(self).solve(self, Start::Level(level), self.deadline())
    }

    /// Finds a shortest way to win from `picture`, which may be of any moment in a game.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn solve_picture(&self, picture: &Picture) -> Result<Answer, SolveError> {
        Worker::new(self).solve(self, Start::Picture(picture), self.deadline())
    }

    /// Finds a shortest way to win from `snapshot` of a game of `level`. Unlike a picture, a snapshot
    /// has your own components.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn solve_snapshot(&self, level: &Level, snapshot: &Snapshot) -> Result<Answer, SolveError> {
        Worker::new(self).solve(self, Start::Snapshot(level, snapshot), self.deadline())
    }

    /// Solves `levels` on all the solver's threads, and gives the answers in order.
    pub fn solve_all(&self, levels: &[Level]) -> Vec<Result<Answer, SolveError>> {
        let mut answers = Vec::with_capacity(levels.len());
        in_order(
            levels.iter(),
            self.thread_count(),
            || Worker::new(self),
            |worker, level| worker.solve(self, Start::Level(level), self.deadline()),
            |answer| {
                answers.push(answer);
                ControlFlow::Continue(())
            },
        );
        answers
    }

    /// Solves the [entries](muscleman_level::Collection::entries) of a collection on all the
    /// solver's threads. `take` gets each answer as soon as those before it are in, and for a broken
    /// level [`SolveError::Level`]. If it breaks, the call returns once the running searches have
    /// ended or been cancelled.
    pub fn solve_each(
        &self,
        entries: impl IntoIterator<Item = Entry, IntoIter: Send>,
        mut take: impl FnMut(Entry, Result<Answer, SolveError>) -> ControlFlow<()>,
    ) {
        let solve = |worker: &mut Worker, entry: &Entry| {
            worker.solve(self, Start::Level(&entry.level()?), self.deadline())
        };
        in_order(
            entries.into_iter(),
            self.thread_count(),
            || Worker::new(self),
            |worker, entry| (solve(worker, &entry), entry),
            |(answer, entry)| take(entry, answer),
        );
    }
}
