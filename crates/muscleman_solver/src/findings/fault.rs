//! What can be wrong with a level.

use std::fmt;

use muscleman_core::{Kind, Moves, Need, Pos};

/// A problem that a check has found in a level. `Display` says it in a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// The level can't be won.
    Unsolvable,
    /// The stored solution doesn't win.
    SolutionFails,
    /// The level can be won without something that its `needs` has.
    #[doc(alias("cheat", "unintended_solution"))]
    Bypass {
        /// The mechanic or the idea.
        need: Need,
        /// The shortest win that was found without the need.
        moves: Moves,
    },
    /// The stored solution wins, but is not the shortest. A warning.
    SolutionTooLong {
        /// The number of steps in the stored solution.
        stored: usize,
        /// The shortest solution that was found.
        shortest: Moves,
    },
    /// The shortest solution is just as long without this piece. A warning.
    SparePiece {
        /// The piece's kind.
        kind: Kind,
        /// The cell where the piece starts.
        pos: Pos,
    },
}

impl Fault {
    /// Whether the fault is only a warning: the level still does all that its file claims.
    pub fn is_warning(&self) -> bool {
        matches!(self, Self::SolutionTooLong { .. } | Self::SparePiece { .. })
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unsolvable => f.write_str("the level can't be won"),
            Self::SolutionFails => f.write_str("the stored solution doesn't win"),
            Self::Bypass { need, moves } => {
                write!(f, "`needs` names {need}, but \"{moves}\" wins without it")
            }
            Self::SolutionTooLong { stored, shortest } => write!(
                f,
                "the stored solution takes {stored} steps, and \"{shortest}\" takes {}",
                shortest.len()
            ),
            Self::SparePiece { kind, pos } => write!(
                f,
                "the {kind} at {pos} is spare: the shortest solution is just as long without it"
            ),
        }
    }
}
