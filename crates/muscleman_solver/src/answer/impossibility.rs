//! Plain reasons why a level can't be won.

use std::fmt;

use muscleman_core::Pos;

/// Why a level can't be won. `Display` says it in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Impossibility {
    /// The level has neither a goal nor an exit.
    NothingToWin,
    /// The level's pieces can't cover all its goals.
    TooFewPieces {
        /// The most cells that the pieces can cover.
        pieces: usize,
        /// The number of goals.
        goals: usize,
    },
    /// The player who starts here can reach no exit, whatever opens.
    ExitShutOff(Pos),
    /// Every way to an exit has more locks than there can be keys.
    TooFewKeys {
        /// The fewest locks on a way.
        locks: usize,
        /// The most keys that the level can yield.
        keys: usize,
        /// The key halves that are left over.
        halves: usize,
    },
    /// Every way to an exit has more water than can be bridged.
    TooMuchWater {
        /// The fewest cells of water on a way.
        water: usize,
        /// The pieces that can sink.
        bridges: usize,
    },
    /// No piece can get to this goal.
    GoalShutOff(Pos),
}

impl fmt::Display for Impossibility {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let some = |count: usize, one: &str, many: &str| match count {
            0 => format!("no {one}"),
            1 => format!("1 {one}"),
            _ => format!("{count} {many}"),
        };
        match *self {
            Self::NothingToWin => f.write_str("it has no goal and no exit"),
            Self::TooFewPieces { pieces, goals } => write!(
                f,
                "it has {}, and {} to spare",
                some(goals, "goal", "goals"),
                some(pieces, "piece", "pieces")
            ),
            Self::ExitShutOff(player) => write!(f, "the player at {player} can't get to an exit"),
            Self::TooFewKeys {
                locks,
                keys,
                halves,
            } => {
                let (locks, keys) = (some(locks, "lock", "locks"), some(keys, "key", "keys"));
                write!(
                    f,
                    "the way to the exit has {locks}, and there can be {keys}"
                )?;
                match halves {
                    0 => Ok(()),
                    1 => f.write_str(": half a key has no other half"),
                    _ => f.write_str(": nothing can join the key halves"),
                }
            }
            Self::TooMuchWater { water, bridges } => write!(
                f,
                "the way to the exit has {} of water, and there can be {}",
                some(water, "cell", "cells"),
                some(bridges, "bridge", "bridges")
            ),
            Self::GoalShutOff(goal) => write!(f, "no piece can get to the goal at {goal}"),
        }
    }
}
