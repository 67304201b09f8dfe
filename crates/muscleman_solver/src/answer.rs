//! What a search finds.

use std::fmt;

use muscleman_core::{Mechanics, Moves};

use crate::impossible::Impossibility;

/// The result of one search, and what it took.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// What is proved.
    pub outcome: Outcome,
    /// The shortest solution that was found. Unless the [aim](crate::Aim) is the shortest, there may be
    /// one although a limit left the `outcome` open. It has been replayed in the ECS.
    pub best: Option<Moves>,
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
}

impl Answer {
    /// Whether there is a [`best`](Self::best) solution, and none is shorter.
    pub fn proved_shortest(&self) -> bool {
        self.outcome.moves().is_some()
    }

    pub(crate) fn open(limit: Limit) -> Self {
        Self {
            outcome: Outcome::Limit(limit),
            best: None,
            at_least: 0,
            reason: None,
            mechanics: Mechanics::NONE,
            states: 0,
            bytes: 0,
            fallback: None,
        }
    }
}

/// Whether a level can be won.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// These moves win, and none win in fewer steps. They have been replayed in the ECS.
    Solved(Moves),
    /// No moves win.
    Unsolvable,
    /// The search was stopped, so there may or may not be a solution.
    Limit(Limit),
}

impl Outcome {
    /// The solution, if one was found.
    pub fn moves(&self) -> Option<&Moves> {
        match self {
            Self::Solved(moves) => Some(moves),
            _ => None,
        }
    }

    /// The number of steps in the solution, if one was found.
    pub fn steps(&self) -> Option<usize> {
        self.moves().map(Moves::len)
    }

    /// What stopped the search, if anything did.
    pub fn limit(&self) -> Option<Limit> {
        match self {
            Self::Limit(limit) => Some(*limit),
            _ => None,
        }
    }
}

/// What stopped a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
