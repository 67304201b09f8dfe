//! How a search ends early.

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
