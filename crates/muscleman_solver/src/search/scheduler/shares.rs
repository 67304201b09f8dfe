//! How the tasks of a search share its work.
//!
//! A task's weight is how many times its work counts, so a heavier task gets fewer turns.

use crate::{
    search::{race::FAST_SHARE, scheduler::Hunt, setup::Job},
    solver::Aim,
};

/// The work that A* gets before any other task starts, which is enough for a small level.
pub(super) const HEAD_START: u64 = 20_000;
/// The work that goes into shortening a solution.
pub(crate) const SHORTENING_EFFORT: u64 = 2_000_000;
/// For this much work, a search for a proof favours finding some solution, as the editor waits for
/// one.
const EARLY: u64 = 2_000_000;

const FULL_SHARE: u64 = 1;
/// The weight of A* beside the fast search, which is the likelier to finish.
const EXACT_WEIGHT: u64 = 8;
/// The weight of A* on a Sokoban level with no solution yet, as it has no chance on a large one.
const EXACT_WEIGHT_IN_SOKOBAN: u64 = 100;
/// The weight of the fast search beside a proof, [early](EARLY) on and with no solution yet.
const EARLY_WEIGHT: u64 = 2;
/// The further weight of the fast search in which several players act at once, as most levels are
/// won by taking turns.
const ALL_AT_ONCE_WEIGHT: u64 = 6;

impl Hunt {
    pub(super) fn weight(&self, job: Job) -> u64 {
        match job {
            Job::Exact if self.wants_proof => FULL_SHARE,
            Job::Exact if self.is_sokoban && !self.has_solution() => EXACT_WEIGHT_IN_SOKOBAN,
            Job::Exact => EXACT_WEIGHT,
            Job::Greedy { take_turns: false } if self.setup.seats > 1 => {
                ALL_AT_ONCE_WEIGHT * self.fast_weight()
            }
            Job::Greedy { .. } | Job::Shorten => self.fast_weight(),
        }
    }

    /// Beside a proof, the fast search and shortening together get the share that [`Aim::ShortestOrBest`] gives them.
    /// So a check proves what `solve` does in about the same time.
    fn fast_weight(&self) -> u64 {
        let alone = u64::from(FAST_SHARE) - 1;
        match (self.wants_proof, self.has_solution()) {
            (false, _) => FULL_SHARE,
            (true, false) if self.budget.work < EARLY => EARLY_WEIGHT,
            (true, false) => alone,
            (true, true) => 2 * alone,
        }
    }

    /// The work of all the tasks, from the first solution until shortening ends.
    pub(super) fn work_for_shortening(&self) -> u64 {
        match self.solver.aim {
            Aim::First => 0,
            _ if self.wants_proof => SHORTENING_EFFORT * u64::from(FAST_SHARE),
            _ => SHORTENING_EFFORT,
        }
    }
}
