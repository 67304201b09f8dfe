//! What a layout had no room for.

use muscleman_core::{Kind, Picture};

use crate::error::SolveError;

/// Something that a rule did, and that the state had no room for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LayoutMiss {
    /// A rule removed a fixture of this kind. Each such fixture gets a bit.
    Removed(Kind),
    /// A rule set a variable of a fixture of this kind. Each such fixture gets a bit, and room for
    /// its variables.
    Changed(Kind),
    /// A rule added a thing of this kind. A plain fixture gets a bit in every cell, and anything
    /// else a class.
    Added(Kind),
    /// A rule did anything else to a thing of this kind, such as move a fixture. All things of the
    /// kind join the pieces.
    Loosened(Kind),
    /// A rule changed a thing into this kind, which gets a class.
    Made(Kind),
    /// A rule added more pieces than there were spare slots for.
    Full,
    /// A rule asked which way an actor faces.
    Facing,
    /// A rule could tell which of two things is the older, so the pieces can't be sorted.
    Order,
}

impl LayoutMiss {
    /// Adds this miss to those that the next layout makes room for. A miss that recurs asks for
    /// more room, or fails.
    pub fn add_to(self, known_misses: &mut Vec<Self>) -> Result<(), SolveError> {
        let miss = match self {
            Self::Removed(kind) | Self::Changed(kind) | Self::Added(kind)
                if known_misses.contains(&self) =>
            {
                Self::Loosened(kind)
            }
            _ => self,
        };
        if miss != Self::Full && known_misses.contains(&miss) {
            return Err(SolveError::Unpackable(format!(
                "no layout has room for {miss:?}"
            )));
        }
        known_misses.push(miss);
        Ok(())
    }

    /// The misses that make room for whatever rules may do from `picture` on, up to two new things
    /// in each cell.
    pub fn everything(picture: &Picture) -> Vec<Self> {
        let own = picture.catalog.kinds.iter().map(|own| own.kind);
        let kinds = own.chain(Kind::BUILT_IN.iter().copied());
        let doublings = picture
            .bounds
            .map_or(0, |map| map.area().next_power_of_two().ilog2() + 1);
        (kinds.flat_map(|kind| [Self::Loosened(kind), Self::Made(kind)]))
            .chain([Self::Facing, Self::Order])
            .chain((0..doublings.min(MAX_DOUBLINGS)).map(|_| Self::Full))
            .collect()
    }
}

/// Past 2 to this power of spare slots, a state is no better than the ECS's.
pub(crate) const MAX_DOUBLINGS: u32 = 11;
