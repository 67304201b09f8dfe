//! What a search finds.

mod impossibility;

use std::fmt;

use muscleman_core::{Mechanics, Moves};

pub use self::impossibility::Impossibility;

/// The result of one search, and what it took.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// What was found, and what is proved.
    pub outcome: Outcome,
    /// No solution has fewer steps than this.
    pub at_least: usize,
    /// Why there is no solution, if that is plain without a search.
    pub reason: Option<Impossibility>,
    /// The mechanics that the solution uses; none without one.
    pub mechanics: Mechanics,
    /// The distinct states that the search kept.
    pub states: usize,
    /// The most memory that it held, in bytes.
    pub bytes: usize,
    /// Why the search ran in the ECS, which is far slower than the packed state, if it did so unasked.
    pub fallback: Option<String>,
    /// The name of a rule whose [estimate](muscleman_rules::Rule::estimate) the search has gone by. What is proved
    /// holds only if that is right, which is tested on a sample.
    pub trusted_rule: Option<&'static str>,
}

impl Answer {
    /// Whether there is a solution, and none is shorter.
    pub fn proved_shortest(&self) -> bool {
        matches!(self.outcome, Outcome::Solved(_))
    }

    /// Takes `moves`, which win by those `mechanics`, unless it has as short a solution.
    pub(crate) fn offer(&mut self, moves: &Moves, mechanics: &Mechanics) {
        if self.outcome.steps().is_none_or(|steps| moves.len() < steps) {
            self.outcome = Outcome::Unproved {
                moves: moves.clone(),
                limit: self.outcome.limit().unwrap_or(Limit::Effort),
            };
            self.mechanics.clone_from(mechanics);
        }
    }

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

    /// The number of steps in that solution.
    pub fn steps(&self) -> Option<usize> {
        self.moves().map(Moves::len)
    }

    /// The same, if no solution is shorter.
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

    /// Marks its solution, if it has one, as the shortest.
    pub(crate) fn prove_shortest(&mut self) {
        if let Self::Unproved { moves, .. } = self {
            *self = Self::Solved(std::mem::take(moves));
        }
    }

    /// Has it end at `limit`, with any solution that it has.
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
    /// Its time ran out.
    Time,
    /// It needed more memory than it may have.
    Memory,
    /// There is no solution within the steps that it may take.
    Steps,
    /// It was [cancelled](crate::Cancel).
    Cancelled,
    /// No solution was found, but a step that never ends hid what lies beyond it.
    EndlessStep,
    /// It had done what its [aim](crate::Aim) asks, which is less than a proof.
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
