//! The ways in which a Sokoban room is searched.

use super::plan::Lateness;
use crate::space::sokoban_room::PushOrPull;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Strategy {
    /// Greedy for a low distance, and for keeping the floor in one region.
    Greedy(PushOrPull),
    /// Backward in an easier game, where a box is taken away when it comes to a *sink*: a cell where
    /// one starts, that is no goal and has not taken one yet. Its way, in reverse, is a plan.
    Planning(Lateness),
    /// Forward along a plan.
    Following(Lateness),
}

impl Strategy {
    pub fn direction(self) -> PushOrPull {
        match self {
            Self::Greedy(direction) => direction,
            Self::Planning(_) => PushOrPull::Pull,
            Self::Following(_) => PushOrPull::Push,
        }
    }
}
