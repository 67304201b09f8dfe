//! What goes into a call, and how it can be wrong.

use std::hash::Hash;

use crate::{Cell, FootprintError, OneCell, Rect};

/// What a mover's id must offer. Integers, strings and entity handles all do.
///
/// The order has no effect on a result. It lets a call whose ids ascend prove them distinct
/// without hashing.
pub trait MoverId: Clone + Ord + Hash {}

impl<T: Clone + Ord + Hash> MoverId for T {}

/// One piece's request to move from a cell to another, at any distance.
///
/// A mover with `from == to` stands still and blocks others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Mover<Id, C = Cell, F = Rect> {
    /// The mover's id, which no other mover of the call may have.
    pub id: Id,
    /// Where its anchor is.
    pub from: C,
    /// Where its anchor is to go.
    pub to: C,
    /// The lower value wins a contested cell; between equals, the mover earlier in the input.
    pub priority: i32,
    /// Movers of one group go together or not at all, and may swap places with each other.
    pub group: Option<u32>,
    /// The cells it covers around its anchor.
    pub footprint: F,
}

impl<Id> Mover<Id> {
    /// A 1 × 1 mover on a square board, with priority 0 and no group.
    pub const fn new(id: Id, from: Cell, to: Cell) -> Self {
        Self::with_defaults(id, from, to, Rect::ONE)
    }

    /// Makes the mover a rectangle that extends right and down from its anchor.
    #[must_use]
    pub const fn with_size(mut self, width: u16, height: u16) -> Self {
        self.footprint = Rect::new(width, height);
        self
    }
}

impl<Id, C> Mover<Id, C, OneCell> {
    /// A one-cell mover on any kind of board, with priority 0 and no group.
    pub const fn keyed(id: Id, from: C, to: C) -> Self {
        Self::with_defaults(id, from, to, OneCell)
    }
}

impl<Id, C, F> Mover<Id, C, F> {
    const fn with_defaults(id: Id, from: C, to: C, footprint: F) -> Self {
        Self {
            id,
            from,
            to,
            priority: 0,
            group: None,
            footprint,
        }
    }

    /// Sets the [priority](Self::priority).
    #[must_use]
    pub const fn with_priority(mut self, priority: i32) -> Self {
        self.priority = priority;
        self
    }

    /// Puts the mover in a [group](Self::group).
    #[must_use]
    pub const fn with_group(mut self, group: u32) -> Self {
        self.group = Some(group);
        self
    }

    /// Gives the mover any [`Footprint`](crate::Footprint).
    #[must_use]
    pub fn with_footprint<G>(self, footprint: G) -> Mover<Id, C, G> {
        let Self {
            id,
            from,
            to,
            priority,
            group,
            ..
        } = self;
        Mover {
            id,
            from,
            to,
            priority,
            group,
            footprint,
        }
    }

    pub(super) fn shares_group_with(&self, other: &Self) -> bool {
        self.group.is_some() && self.group == other.group
    }
}

/// Why a resolver refused its input. Indices count from 0 in the slice of movers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ResolveError<Id> {
    /// Two movers have the same id.
    #[error("movers {first} and {second} both have the id {id:?}")]
    RepeatedId {
        /// The id.
        id: Id,
        /// The index of its first use.
        first: usize,
        /// The index of its second use.
        second: usize,
    },
    /// A mover's footprint is unusable at its origin or its target.
    #[error("mover {index} (id {id:?}): {problem}")]
    Footprint {
        /// The mover's id.
        id: Id,
        /// The mover's index.
        index: usize,
        /// What is wrong.
        problem: FootprintError,
    },
    /// The call has more than `limit` origin and target cells, or permitted swaps.
    #[error("one call takes at most {limit} origin and target cells, and as many permitted swaps")]
    TooLarge {
        /// The most that a call takes.
        limit: usize,
    },
}

impl<Id: Clone> ResolveError<Id> {
    pub(super) fn footprint<C, F>(
        movers: &[Mover<Id, C, F>],
        index: usize,
        problem: FootprintError,
    ) -> Self {
        Self::Footprint {
            id: movers[index].id.clone(),
            index,
            problem,
        }
    }
}
