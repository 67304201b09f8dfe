//! The tests that a game's own rules get once, before a level is searched under them.

use muscleman_core::{Mechanics, Moves};
use muscleman_rules::Board;
use web_time::Instant;

use crate::{
    error::SolveError,
    search::{scheduler::Hunt, setup::SearchSetup, worker::Worker},
    solver::{Aim, Method, Solver},
    stop::Stop,
};

/// The work of the unpruned search that tests the rules' promises: a fixed part, and a part for
/// each cell.
const PROBE_EFFORT: u64 = 2_000;
const PROBE_EFFORT_PER_CELL: u64 = 16;
const PROBE_BYTES: usize = 16 << 20;

impl Solver {
    /// Tests a game's own rules from the current state of the worker's game, and returns the game
    /// to that state. Gives the steps of the `stored` solution, if it was played.
    pub(crate) fn vet(
        &self,
        worker: &Worker,
        stored: Option<&Moves>,
        deadline: Option<Instant>,
    ) -> Result<Option<Moves>, SolveError> {
        let has_steps_to_test = {
            let sim = worker.sim.get();
            sim.board().catalog().named().is_some() && !sim.is_won() && !sim.is_lost()
        };
        if self.method == Method::World || !has_steps_to_test {
            return Ok(None);
        }
        let mut setup = SearchSetup::new(worker, self, deadline)?;
        let mut vet = || -> Result<Option<Moves>, Stop> {
            let steps = match stored {
                Some(stored) => Some(worker.steps_of(stored, &mut self.budget(deadline))?),
                None => None,
            };
            if let Some(steps) = &steps {
                while let Some(miss) = setup.audit_route(steps)? {
                    setup.make_room_for(self, miss)?;
                }
                // A replay tests the rules' estimates.
                setup.return_to_start()?;
                worker.replay(steps, &[], &self.forbidden, &mut self.budget(deadline))?;
            }
            Ok(steps)
        };
        let steps = match vet() {
            Ok(steps) => steps,
            Err(Stop::Limit(_)) => None,
            Err(Stop::Error(error)) => return Err(error),
        };
        if setup.pruning(self).is_by_standard_rules() {
            setup.return_to_start()?;
            self.probe(worker, setup.area(), deadline)?;
        }
        setup.return_to_start()?;
        Ok(steps)
    }

    /// Runs a short search without pruning, as pruning skips the very steps in which a false
    /// promise shows.
    fn probe(
        &self,
        worker: &Worker,
        area: usize,
        deadline: Option<Instant>,
    ) -> Result<(), SolveError> {
        let mut probe = (self.clone().method(Method::Unpruned).aim(Aim::Short))
            .max_steps(usize::MAX)
            .memory_limit(PROBE_BYTES)
            .on_progress(|_| {});
        (probe.forbidden, probe.avoided_idea) = (Mechanics::NONE, None);
        (probe.effort, probe.audited_steps) =
            (PROBE_EFFORT + PROBE_EFFORT_PER_CELL * area as u64, 0);
        match Hunt::new(worker, &probe, deadline)?.in_lane(1).finish() {
            Ok(_) | Err(SolveError::Unpackable(_)) => Ok(()),
            Err(error) => Err(error),
        }
    }
}
