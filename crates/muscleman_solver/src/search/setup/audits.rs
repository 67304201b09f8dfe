//! Testing a search under own rules as it runs: its steps against the ECS, and the rules' estimates against
//! a search without pruning.

use muscleman_core::Moves;

use crate::{
    error::SolveError,
    search::{estimates::test_estimates, setup::SearchSetup},
    solver::Solver,
    space::{packed::miss::LayoutMiss, packed_space::soundness::Pruning},
    stop::Stop,
    task::{Task, TaskResult},
};

/// Before a proof that rests on an estimate, testing the estimate gets one unit of work for this
/// many of the search.
const ESTIMATE_SHARE: u64 = 20;
/// An estimate gets at least this many steps for each that is compared with the ECS, which cost about as much.
const TESTED_PER_AUDITED_STEP: u64 = 50;
const MAX_TESTED: u64 = 500_000;

impl SearchSetup {
    /// Does the tests that are due after a turn of `task` that gave `result`, when the search has done that much `work`.
    /// Gives what a rule did that the packed state has no room for, if anything.
    pub fn audit_turn(
        &mut self,
        task: &mut dyn Task,
        result: &TaskResult,
        best: Option<&Moves>,
        solver: &Solver,
        work: u64,
    ) -> Result<Option<LayoutMiss>, Stop> {
        let mut audit = || {
            let TaskResult::Proof(outcome) = result else {
                return self.audit_task(task, work, 0);
            };
            let trusts_a_rule = task.trusted_rule().is_some();
            let miss = self.audit_task(task, work, solver.audited_steps)?;
            if miss.is_none() && trusts_a_rule {
                let steps =
                    (solver.audited_steps * TESTED_PER_AUDITED_STEP).max(work / ESTIMATE_SHARE);
                self.test_estimates(
                    outcome.moves().or(best),
                    task,
                    solver,
                    steps.min(MAX_TESTED),
                )?;
            }
            Ok(miss)
        };
        // Sampling opens states that the search has not, where rules may do something new.
        audit().or_else(|stop| task.miss().map(Some).ok_or(stop))
    }

    /// [Follows](crate::space::audit::Audit::follow) `route` from the start, if there is an audit.
    pub fn audit_route(&mut self, route: &Moves) -> Result<Option<LayoutMiss>, Stop> {
        let Some(audit) = &mut self.audit else {
            return Ok(None);
        };
        let mut sim = self.worker.sim.get();
        sim.restore(&self.start).map_err(SolveError::from)?;
        audit.follow(&mut sim, route)
    }

    /// Audits states of `task` for as long as that is [due](crate::space::audit::Audit::is_due).
    fn audit_task(
        &mut self,
        task: &mut dyn Task,
        work: u64,
        steps: u64,
    ) -> Result<Option<LayoutMiss>, Stop> {
        while let Some(audit) = self
            .audit
            .as_mut()
            .filter(|audit| audit.is_due(work, steps))
            && let Some(route) = task.sample(audit.samples, &mut audit.budget)?
        {
            audit.samples += 1;
            if let Some(miss) = self.audit_route(&route)? {
                return Ok(Some(miss));
            }
        }
        Ok(None)
    }

    /// [Tests](test_estimates) the estimates of the game's own rules round the `best` solution and some states of `task`,
    /// for about that many `steps`.
    fn test_estimates(
        &self,
        best: Option<&Moves>,
        task: &mut dyn Task,
        solver: &Solver,
        steps: u64,
    ) -> Result<(), Stop> {
        const SAMPLES: u32 = 8;
        let Some(packing) = &self.packing else {
            return Ok(());
        };
        let mut budget = solver
            .clone()
            .on_progress(|_| {})
            .memory_limit(Solver::DEFAULT_MEMORY_LIMIT)
            .budget(self.deadline);
        let mut routes = Vec::from_iter(best.cloned());
        for number in 1..=SAMPLES {
            routes.extend(task.sample(number, &mut budget)?);
        }
        let mut free = solver.clone();
        free.avoided_idea = None;
        test_estimates(
            self.packed(packing, &free, Pruning::default()),
            &routes,
            steps,
            &mut budget,
        )
    }
}
