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
        /// Moves that win. Unless they are the shortest, keep to them: the next hint may start on another way.
        moves: Moves,
        /// Whether no fewer do, as is so with the default [aim](crate::Solver::aim) and no [known ways](crate::Solver::knowing).
        is_shortest: bool,
    },
    /// It can't be won from here, but can after this many undos. Fewer won't do, unless a limit cut
    /// the search short.
    Undo(usize),
    /// The search found no way on, but this many undos lead back to a [known way](crate::Solver::knowing).
    Rejoin(usize),
    /// It can't be won from here, and a limit stopped the search for how far to undo.
    Stuck(Limit),
    /// It is won already.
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
    /// The moves. If they don't win, they are passed over.
    pub moves: Moves,
    /// How many of the last steps are known to be the shortest way.
    pub proved: usize,
}
