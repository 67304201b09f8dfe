//! The calls that solve levels.

use std::ops::ControlFlow;

use muscleman_core::Picture;
use muscleman_level::{Entry, Level};
use muscleman_sim::Snapshot;

use crate::{
    answer::Answer,
    error::SolveError,
    parallel::in_order,
    search::{
        scheduler::Hunt,
        worker::{Start, Worker},
    },
    solver::{Aim, Solver},
};

impl Solver {
    /// Finds a shortest solution of `level`, unless the solver has another [aim](Self::aim).
    ///
    /// # Errors
    ///
    /// If the game refuses the level or fails in a step, or the [`Method`](crate::Method) doesn't fit the game.
    #[doc(alias("a_star", "astar"))]
    pub fn solve(&self, level: &Level) -> Result<Answer, SolveError> {
        self.run(&Worker::new(self), Start::Level(level), self.deadline())
    }

    /// Finds some solution of `level` fast, and shortens it. This is
    /// [`solve`](Self::solve) with [`Aim::Short`].
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn solve_any(&self, level: &Level) -> Result<Answer, SolveError> {
        self.clone().aim(Aim::Short).solve(level)
    }

    /// Sets up a search of `level` that can be paused and resumed. The time limit doesn't apply to
    /// that search.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn begin(&self, level: &Level) -> Result<Hunt, SolveError> {
        let worker = Worker::new(self);
        worker.load(Start::Level(level))?;
        self.vet(&worker, level.solution(), None)?;
        Hunt::new(&worker, self, None)
    }

    /// Splits the threads among `jobs`. Gives the jobs back, with how many run at once and the
    /// solver for each. Threads with no job of their own help with the others.
    pub(crate) fn share_out<J>(
        &self,
        jobs: impl Iterator<Item = J>,
    ) -> (impl Iterator<Item = J>, usize, Self) {
        let (mut jobs, threads) = (jobs.fuse(), self.thread_count());
        let first: Vec<_> = jobs.by_ref().take(threads).collect();
        let busy = first.len().max(1);
        (first.into_iter().chain(jobs), busy, self.for_each_of(busy))
    }

    /// Finds a shortest way to win from `picture`, which may be of any moment in a game.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn solve_picture(&self, picture: &Picture) -> Result<Answer, SolveError> {
        self.run(&Worker::new(self), Start::Picture(picture), self.deadline())
    }

    /// Finds a shortest way to win from `snapshot` of a game of `level`. Unlike a picture, a snapshot
    /// has your own components.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn solve_snapshot(&self, level: &Level, snapshot: &Snapshot) -> Result<Answer, SolveError> {
        self.run(
            &Worker::new(self),
            Start::Snapshot(level, snapshot),
            self.deadline(),
        )
    }

    /// Solves `levels` on all the solver's threads, and gives the answers in order.
    pub fn solve_all(&self, levels: &[Level]) -> Vec<Result<Answer, SolveError>> {
        let (levels, threads, each) = self.share_out(levels.iter());
        let mut answers = Vec::new();
        in_order(
            levels,
            threads,
            || Worker::new(self),
            |worker, level| each.run(worker, Start::Level(level), self.deadline()),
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
        let (entries, threads, each) = self.share_out(entries.into_iter());
        let solve = |worker: &mut Worker, entry: &Entry| {
            each.run(worker, Start::Level(&entry.level()?), self.deadline())
        };
        in_order(
            entries,
            threads,
            || Worker::new(self),
            |worker, entry| (solve(worker, &entry), entry),
            |(answer, entry)| take(entry, answer),
        );
    }
}
