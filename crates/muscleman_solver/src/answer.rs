//! What a search finds.

mod impossibility;

use std::fmt;

use muscleman_core::{Mechanics, Moves};

pub use self::impossibility::Impossibility;

/// The result of one search, and the states and memory that it took.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The solution, the proof that there is none, or the limit that stopped the search.
    pub outcome: Outcome,
    /// A lower bound: no solution has fewer steps than this.
    #[doc(alias = "lower_bound")]
    pub at_least: usize,
    /// Why there is no solution, if that is plain without a search.
    pub reason: Option<Impossibility>,
    /// The mechanics that the solution uses; none without one.
    pub mechanics: Mechanics,
    /// The distinct states that the search kept.
    pub states: usize,
    /// The search's peak memory, in bytes.
    pub bytes: usize,
    /// Why the search fell back to the ECS, which is far slower than the packed state. `None` if it
    /// didn't, or if the ECS was asked for.
    pub fallback: Option<String>,
    /// The name of a rule whose [estimate](muscleman_rules::Rule::estimate) the search used as a
    /// heuristic. The proof holds only if that estimate is never too high, which is tested on a
    /// sample.
    pub trusted_rule: Option<&'static str>,
}

impl Answer {
    /// Whether there is a solution, and none is shorter.
    #[doc(alias = "is_optimal")]
    pub fn proved_shortest(&self) -> bool {
        matches!(self.outcome, Outcome::Solved(_))
    }

    /// Keeps `moves`, which win by using `mechanics`, if they are shorter than the current
    /// solution.
    pub(crate) fn offer(&mut self, moves: &Moves, mechanics: &Mechanics) {
        if self.outcome.steps().is_none_or(|steps| moves.len() < steps) {
            self.outcome = Outcome::Unproved {
                moves: moves.clone(),
                limit: self.outcome.limit().unwrap_or(Limit::Effort),
            };
            self.mechanics.clone_from(mechanics);
        }
    }

    /// An answer with no findings, left open by `limit`.
    pub(crate) fn open(limit: Limit) -> Self {
        Self {
            outcome: Outcome::Limit(limit),
            at_least: 0,
            reason: None,
            mechanics: Mechanics::NONE,
            states: 0,
            bytes: 0,
            fallback: None,
            trusted_rule: None,
        }
    }
}

/// Whether a level can be won.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// These moves win, and none win in fewer steps. They have been replayed in the ECS.
    Solved(Moves),
    /// These moves win, and have been replayed, but fewer might. [`solve`](crate::Solver::solve) gives this only
    /// with another [aim](crate::Aim) than the shortest.
    Unproved {
        /// The shortest solution that was found.
        moves: Moves,
        /// What stopped the search for a shorter one.
        limit: Limit,
    },
    /// No moves win.
    Unsolvable,
    /// The search was stopped before it found a solution, so there may or may not be one.
    Limit(Limit),
}

impl Outcome {
    /// The solution, if one was found, whether or not it is proved shortest.
    pub fn moves(&self) -> Option<&Moves> {
        match self {
            Self::Solved(moves) | Self::Unproved { moves, .. } => Some(moves),
            Self::Unsolvable | Self::Limit(_) => None,
        }
    }

    /// The number of steps in the solution, if one was found.
    pub fn steps(&self) -> Option<usize> {
        self.moves().map(Moves::len)
    }

    /// The number of steps in the solution, if it is proved shortest.
    pub fn fewest_steps(&self) -> Option<usize> {
        self.steps().filter(|_| self.limit().is_none())
    }

    /// What stopped the search, if anything did.
    pub fn limit(&self) -> Option<Limit> {
        match self {
            Self::Limit(limit) | Self::Unproved { limit, .. } => Some(*limit),
            Self::Solved(_) | Self::Unsolvable => None,
        }
    }

    /// Marks the solution, if there is one, as the shortest.
    pub(crate) fn prove_shortest(&mut self) {
        if let Self::Unproved { moves, .. } = self {
            *self = Self::Solved(std::mem::take(moves));
        }
    }

    /// Records that the search stopped at `limit`, and keeps any solution.
    pub(crate) fn stop_at(&mut self, limit: Limit) {
        *self = match self.moves().cloned() {
            Some(moves) => Self::Unproved { moves, limit },
            None => Self::Limit(limit),
        };
    }
}

/// What stopped a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Limit {
    /// The [time limit](crate::Solver::time_limit) ran out.
    Time,
    /// The search needed more than its [memory limit](crate::Solver::memory_limit).
    Memory,
    /// There is no solution within [`max_steps`](crate::Solver::max_steps).
    Steps,
    /// The search was [cancelled](crate::Cancel).
    Cancelled,
    /// No solution was found, but a step that never ends hid what lies beyond it.
    EndlessStep,
    /// The search has done the work that its [aim](crate::Aim) asks for, which is less than a
    /// proof.
    Effort,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Time => "time limit",
            Self::Memory => "memory limit",
            Self::Steps => "step limit",
            Self::Cancelled => "cancelled",
            Self::EndlessStep => "endless step",
            Self::Effort => "effort limit",
        })
    }
}
