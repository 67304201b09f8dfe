//! A designer's questions about a level.

mod case;
mod notes;
mod run;
mod turns;
mod without;

use std::ops::ControlFlow;

use muscleman_level::{Entry, Level};

use crate::{
    design::check::run::CheckRun,
    error::SolveError,
    findings::Check,
    parallel::in_order,
    search::worker::Worker,
    solver::{Aim, Solver},
};

/// The work for a question that gets only a short try, as when the level has already failed.
pub(crate) const BRIEF_EFFORT: u64 = 250_000;

impl Solver {
    /// Checks the design of `level`. The check plays the stored solution, and looks for a solution,
    /// and for one without each mechanic and each idea. Then it tries to prove what it has found,
    /// and solves the level without each piece. With another [aim](Self::aim) than the shortest, it
    /// spends little on the proofs for a large level that has failed.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    #[doc(alias("lint", "validate"))]
    pub fn check(&self, level: &Level) -> Result<Check, SolveError> {
        self.check_with(&Worker::new(self), level)
    }

    /// Checks the entries of a collection, as [`solve_each`](Self::solve_each) solves them.
    pub fn check_each(
        &self,
        entries: impl IntoIterator<Item = Entry, IntoIter: Send>,
        mut take: impl FnMut(Entry, Result<Check, SolveError>) -> ControlFlow<()>,
    ) {
        let (entries, threads, each) = self.share_out(entries.into_iter());
        let check = |worker: &Worker, entry: &Entry| each.check_with(worker, &entry.level()?);
        in_order(
            entries,
            threads,
            || Worker::new(self),
            |worker, entry| (check(worker, &entry), entry),
            |(check, entry)| take(entry, check),
        );
    }

    pub(crate) fn check_with(&self, worker: &Worker, level: &Level) -> Result<Check, SolveError> {
        worker.catching_panics(self, || self.run_check(worker, level))
    }

    fn run_check(&self, worker: &Worker, level: &Level) -> Result<Check, SolveError> {
        let mut run = CheckRun::new(self, worker, level)?;
        run.quick_pass(Aim::Shortest)?;
        run.quick_pass(Aim::Short)?;
        run.start_reporting();
        let is_brief = |run: &CheckRun| {
            let has_failed = run.check().faults().iter().any(|fault| !fault.is_warning());
            let is_hopeless =
                self.aim != Aim::Shortest && has_failed && !run.shortest().proved_shortest();
            is_hopeless || self.effort <= BRIEF_EFFORT
        };
        run.run_long_searches(is_brief)?;
        if is_brief(&run) {
            return Ok(run.check());
        }
        Ok(Check {
            notes: notes::find(&run)?,
            ..run.check()
        })
    }
}
