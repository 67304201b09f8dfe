//! What comes out of a call.

use std::fmt;

use super::stops::{PackedStop, StopCause};
use crate::{Cell, Mover, Rect};

/// Why a mover was stopped, and stays at its origin. Other movers are named by their index in the
/// input.
///
/// Where several causes arise at once, terrain comes before a mover and a mover's own trouble
/// before its group's; then the first cell of the footprint, and then the lowest index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Stop<C = Cell> {
    /// The `blocked` callback refused a cell of the mover's target.
    Static {
        /// The blocked cell.
        cell: C,
    },
    /// A cell of its target is held by a mover that stood still or was itself stopped.
    Occupied {
        /// The held cell.
        cell: C,
        /// The mover there.
        by: usize,
    },
    /// The mover met another head on, without permission to swap.
    Swap {
        /// The other mover.
        with: usize,
    },
    /// A rival that outranks it wanted a cell of its target.
    Outranked {
        /// The contested cell.
        cell: C,
        /// The best-ranked rival for that cell, which may have been stopped in its turn.
        by: usize,
    },
    /// Another member of its group was stopped.
    Group {
        /// That member. Its own stop is never `Group`.
        member: usize,
    },
}

impl<C> Stop<C> {
    /// The cell that the mover could not have, if the stop names one.
    pub const fn cell(&self) -> Option<&C> {
        match self {
            Self::Static { cell } | Self::Occupied { cell, .. } | Self::Outranked { cell, .. } => {
                Some(cell)
            }
            Self::Swap { .. } | Self::Group { .. } => None,
        }
    }

    /// The index of the other mover, if the stop names one.
    pub const fn mover(&self) -> Option<usize> {
        match *self {
            Self::Static { .. } => None,
            Self::Occupied { by: other, .. }
            | Self::Swap { with: other }
            | Self::Outranked { by: other, .. }
            | Self::Group { member: other } => Some(other),
        }
    }
}

/// Which movers moved and what stopped the others, by index in the input. It borrows the resolver
/// and the movers.
pub struct Resolution<'a, Id, C = Cell, F = Rect> {
    pub(super) movers: &'a [Mover<Id, C, F>],
    /// Each mover's stop, or nothing if every mover moved.
    pub(super) packed_stops: &'a [PackedStop],
    /// The cells that stops refer to; empty if every mover is one cell.
    pub(super) cells: &'a [C],
    /// The other mover of each stop that refers to a cell.
    pub(super) others: &'a [u32],
}

impl<'a, Id, C: Clone, F> Resolution<'a, Id, C, F> {
    /// Whether the mover at `index` changes its place. False if it was stopped, never asked to
    /// move, or is not in the input.
    #[inline]
    pub fn moved(&self, index: usize) -> bool {
        match self.packed_stops.get(index) {
            Some(packed) => *packed == PackedStop::MOVING,
            None => index < self.movers.len(),
        }
    }

    /// What stopped the mover at `index`. `None` if it moved, never asked to, or is not in the
    /// input.
    #[inline]
    pub fn stop(&self, index: usize) -> Option<Stop<C>> {
        let packed = self.packed_stops.get(index)?;
        let place = || match self.cells.get(packed.detail()) {
            Some(cell) => (cell.clone(), self.others[index] as usize),
            None => (self.movers[index].to.clone(), packed.detail()),
        };
        Some(match packed.cause()? {
            StopCause::Static => Stop::Static { cell: place().0 },
            StopCause::Occupied => {
                let (cell, by) = place();
                Stop::Occupied { cell, by }
            }
            StopCause::Swap => Stop::Swap {
                with: packed.detail(),
            },
            StopCause::Outranked => {
                let (cell, by) = place();
                Stop::Outranked { cell, by }
            }
            StopCause::Group => Stop::Group {
                member: packed.detail(),
            },
        })
    }

    /// Where the anchor of the mover at `index` ends. `None` if it is not in the input.
    #[inline]
    pub fn end(&self, index: usize) -> Option<&'a C> {
        let mover = self.movers.get(index)?;
        Some(if self.moved(index) {
            &mover.to
        } else {
            &mover.from
        })
    }

    /// Each mover's id and final anchor, in input order. Collect it for a map by id.
    pub fn ends(self) -> impl ExactSizeIterator<Item = (&'a Id, &'a C)> {
        self.movers.iter().enumerate().map(move |(index, mover)| {
            (
                &mover.id,
                if self.moved(index) {
                    &mover.to
                } else {
                    &mover.from
                },
            )
        })
    }

    /// The index of each mover that was stopped, and why, in input order.
    pub fn stops(self) -> impl Iterator<Item = (usize, Stop<C>)> {
        (0..self.packed_stops.len()).filter_map(move |index| Some((index, self.stop(index)?)))
    }
}

impl<Id, C, F> Clone for Resolution<'_, Id, C, F> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Id, C, F> Copy for Resolution<'_, Id, C, F> {}

impl<Id: fmt::Debug, C: Clone + fmt::Debug, F> fmt::Debug for Resolution<'_, Id, C, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ends = self.ends().enumerate();
        f.debug_map()
            .entries(ends.map(|(index, (id, end))| (id, (end, self.stop(index)))))
            .finish()
    }
}
