//! Why a rule refuses a level.

use std::fmt;

use muscleman_core::Pos;

/// What is wrong with a level, as [`Rule::validate`](crate::Rule::validate) finds it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{why}")]
#[non_exhaustive]
pub struct Flaw {
    /// What the designer is told.
    pub why: String,
    /// The cell to blame, if there is one.
    pub cell: Option<Pos>,
}

impl Flaw {
    /// A flaw of the level as a whole.
    pub fn new(why: impl fmt::Display) -> Self {
        Self {
            why: why.to_string(),
            cell: None,
        }
    }

    /// A flaw in `cell`. An error shows its line and column, and the editor marks it.
    pub fn at(cell: Pos, why: impl fmt::Display) -> Self {
        Self {
            cell: Some(cell),
            ..Self::new(why)
        }
    }
}
