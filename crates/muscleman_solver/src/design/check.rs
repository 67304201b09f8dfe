//! A designer's questions about a level.

mod notes;
mod run;
mod without;

use std::ops::ControlFlow;

use muscleman_level::{Entry, Level};

use crate::{
    design::check::run::{CheckRun, Pass},
    error::SolveError,
    findings::Check,
    parallel::in_order,
    search::worker::Worker,
    solver::{Aim, Solver},
};

/// Enough for all of a small level.
const GLANCE: u64 = 60_000;
/// What a question gets when the level has failed already.
pub(crate) const IN_PASSING: u64 = 250_000;
/// What a question gets before any other may take all the time that is left.
const FAIR_SHARE: u64 = 4_000_000;

impl Solver {
    /// Plays the stored solution of `level`, and looks for a solution, and for one without each
    /// mechanic and each idea. Then it tries to prove what it has found, and solves the level without
    /// each piece. With another [aim](Self::aim) than the shortest, it spends little on the proofs for
    /// a large level that has failed.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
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
        worker.guarded(self, || self.run_check(worker, level))
    }

    fn run_check(&self, worker: &Worker, level: &Level) -> Result<Check, SolveError> {
        let mut run = CheckRun::new(self, worker, level)?;
        run.ask(Pass::Prove(GLANCE))?;
        run.ask(Pass::Find(GLANCE))?;
        run.start_telling();
        let has_failed = |run: &CheckRun| {
            self.aim != Aim::Shortest
                && run.check().faults().iter().any(|fault| !fault.is_warning())
        };
        let passes = [
            Pass::Find(IN_PASSING),
            Pass::Prove(IN_PASSING),
            Pass::Find(FAIR_SHARE),
            Pass::Prove(FAIR_SHARE),
            Pass::Both,
        ];
        for (done, pass) in passes.into_iter().enumerate() {
            let is_hopeless = has_failed(&run) && !run.shortest().proved_shortest();
            if done >= 2 && (is_hopeless || self.effort <= IN_PASSING) {
                return Ok(run.check());
            }
            run.ask(pass)?;
        }
        Ok(Check {
            notes: notes::find(&run)?,
            ..run.check()
        })
    }
}
