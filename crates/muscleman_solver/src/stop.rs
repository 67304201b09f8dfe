//! How a search ends early.

use muscleman_sim::SimError;

use crate::{answer::Limit, error::SolveError};

/// Why a search ends early.
pub(crate) enum Stop {
    Limit(Limit),
    Error(SolveError),
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

impl From<SolveError> for Stop {
    fn from(error: SolveError) -> Self {
        Self::Error(error)
    }
}

impl From<SimError> for Stop {
    fn from(error: SimError) -> Self {
        Self::Error(error.into())
    }
}
