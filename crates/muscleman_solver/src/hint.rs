//! What a player who is stuck is told.

use muscleman_core::Moves;
use serde::{Deserialize, Serialize};

use crate::answer::Limit;

/// Advice for a game in progress.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Hint {
    /// The level can be won from here.
    Way {
        /// Moves that win. Unless they are the shortest, keep following them, as the next hint may
        /// start on a different solution.
        moves: Moves,
        /// Whether no shorter win exists. That always holds with the default
        /// [aim](crate::Solver::aim) and no [known ways](crate::Solver::knowing).
        is_shortest: bool,
    },
    /// The level can't be won from here, but can after this many undos. Fewer won't do, unless a
    /// limit cut the search short.
    Undo(usize),
    /// The search found no win from here, but this many undos lead back to a [known
    /// way](crate::Solver::knowing).
    Rejoin(usize),
    /// The level can't be won from here, and a limit stopped the search for how far to undo.
    Stuck(Limit),
    /// The level is already won.
    Won,
    /// The level can't be won even from its start.
    Unwinnable,
    /// The search was stopped before it had any advice.
    Limit(Limit),
}

impl Hint {
    pub(crate) fn way(moves: Moves, is_proved: bool) -> Self {
        let is_shortest = is_proved || moves.len() <= 1;
        Self::Way { moves, is_shortest }
    }
}

/// Moves that may win a level from its start, such as its stored solution or an earlier hint.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KnownWay {
    /// The moves from the level's start. They are ignored if they don't win.
    pub moves: Moves,
    /// The length of the final part of `moves` that is known to be a shortest way to win.
    pub proved: usize,
}
