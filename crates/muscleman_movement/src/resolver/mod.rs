//! Resolving a snapshot of moves all at once.

mod call;
mod claims;
mod cover;
mod engine;
mod groups;
mod mover;
mod numbering;
mod resolution;
mod shortlist;
mod stops;
mod swaps;

use std::{fmt, hash::Hash};

use call::Buffers;
pub use mover::{Mover, MoverId, ResolveError};
use numbering::{Unnumbered, Window};
pub use resolution::{Resolution, Stop};

use crate::{Cell, Footprint};

/// Decides which of a batch of simultaneous moves happen, on a board of `[x, y]` cells.
///
/// Every mover starts out at its target. Then, for as long as one of these rules stops anyone,
/// the first that does is applied to all movers at once:
///
/// 1. A mover stops if its target is statically blocked, or overlaps a mover that stays put.
/// 2. Two movers stop if they would swap places, unless they are permitted to.
/// 3. A mover stops if its target overlaps that of a rival which outranks it.
///
/// A stopped mover stays at its origin, and so does the rest of its group. Queues advance
/// together, and rings of three or more rotate. The time is linear in the cells covered.
///
/// Keep the value between calls: once its buffers have grown, a call allocates nothing. A clone
/// has the same bounds and no buffers.
///
/// ```
/// use muscleman_movement::{Mover, Resolver, Stop};
///
/// let movers = [
///     Mover::new("cart", [0, 0], [1, 0]).with_priority(1),
///     Mover::new("horse", [1, 1], [1, 0]),
///     Mover::new("rider", [1, 2], [1, 1]),
/// ];
/// let mut resolver = Resolver::new();
/// let resolution = resolver.resolve(&movers, |&[x, y], _mover| x < 0 || y < 0)?;
///
/// assert_eq!(resolution.stop(0), Some(Stop::Outranked { cell: [1, 0], by: 1 }));
/// assert!(resolution.moved(1));
/// assert_eq!(resolution.end(2), Some(&[1, 1]));
/// # Ok::<(), muscleman_movement::ResolveError<&str>>(())
/// ```
#[derive(Default)]
#[doc(alias("collision", "simultaneous movement"))]
pub struct Resolver {
    bounds: Window,
    buffers: Buffers<Cell>,
}

impl Resolver {
    /// A resolver for a board of any size.
    pub fn new() -> Self {
        Self::default()
    }

    /// A resolver with [bounds](Self::set_bounds).
    pub fn with_bounds(width: u32, height: u32) -> Self {
        let mut resolver = Self::new();
        resolver.set_bounds(width, height);
        resolver
    }

    /// Says that movers keep to the cells from `[0, 0]` to `[width - 1, height - 1]`, which can
    /// then be found in an array. Without bounds, cells are hashed unless the movers are crowded.
    ///
    /// Bounds change no answer and block nothing: cells outside them are hashed, and an area over
    /// 2²⁶ is ignored. The array takes 8 bytes a cell, and a call touches only the cells of its
    /// movers. Setting bounds is free, so it may be done before each call.
    pub fn set_bounds(&mut self, width: u32, height: u32) {
        self.bounds = Window::new([0, 0], width, height);
    }

    /// Resolves `movers`, with no swaps but those within a group.
    ///
    /// `blocked` says whether a cell is closed to a mover by terrain, the board's edge or a
    /// piece that is not among `movers`. It is asked at most once about each target cell of each
    /// mover with `from != to`.
    ///
    /// # Errors
    ///
    /// If an id is repeated or a footprint is unusable. Overlapping origins are accepted.
    #[inline(always)]
    pub fn resolve<'a, Id: MoverId, F: Footprint<Cell>>(
        &'a mut self,
        movers: &'a [Mover<Id, Cell, F>],
        blocked: impl FnMut(&Cell, &Mover<Id, Cell, F>) -> bool,
    ) -> Result<Resolution<'a, Id, Cell, F>, ResolveError<Id>> {
        self.resolve_with_swaps(movers, &[], blocked)
    }

    /// Like [`resolve`](Self::resolve), and lets each pair of ids in `swaps` pass head on.
    ///
    /// The order within a pair doesn't matter. Ids that are not among `movers` are ignored.
    ///
    /// # Errors
    ///
    /// As for [`resolve`](Self::resolve).
    #[inline(always)]
    pub fn resolve_with_swaps<'a, Id: MoverId, F: Footprint<Cell>>(
        &'a mut self,
        movers: &'a [Mover<Id, Cell, F>],
        swaps: &[(Id, Id)],
        blocked: impl FnMut(&Cell, &Mover<Id, Cell, F>) -> bool,
    ) -> Result<Resolution<'a, Id, Cell, F>, ResolveError<Id>> {
        self.buffers.resolve(movers, swaps, self.bounds, blocked)
    }
}

impl Clone for Resolver {
    fn clone(&self) -> Self {
        Self {
            bounds: self.bounds,
            buffers: Buffers::default(),
        }
    }
}

impl fmt::Debug for Resolver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Resolver")
            .field("bounds", &self.bounds)
            .finish_non_exhaustive()
    }
}

/// A [`Resolver`] for any type of cell: hexes, the nodes of a graph, places in several
/// containers. The rules are the same.
///
/// ```
/// use muscleman_movement::{KeyedResolver, Mover, Stop};
///
/// let movers = [Mover::keyed(1, "ford", "mill"), Mover::keyed(2, "mill", "marsh")];
/// let mut resolver = KeyedResolver::new();
/// let resolution = resolver.resolve(&movers, |&place, _mover| place == "marsh")?;
///
/// assert_eq!(resolution.stop(0), Some(Stop::Occupied { cell: "mill", by: 1 }));
/// # Ok::<(), muscleman_movement::ResolveError<i32>>(())
/// ```
pub struct KeyedResolver<C> {
    buffers: Buffers<C>,
}

impl<C> KeyedResolver<C> {
    /// A resolver with empty buffers.
    pub fn new() -> Self {
        Self {
            buffers: Buffers::default(),
        }
    }
}

impl<C: Clone + Eq + Hash> KeyedResolver<C> {
    /// See [`Resolver::resolve`].
    ///
    /// # Errors
    ///
    /// If an id is repeated or a footprint is unusable.
    pub fn resolve<'a, Id: MoverId, F: Footprint<C>>(
        &'a mut self,
        movers: &'a [Mover<Id, C, F>],
        blocked: impl FnMut(&C, &Mover<Id, C, F>) -> bool,
    ) -> Result<Resolution<'a, Id, C, F>, ResolveError<Id>> {
        self.resolve_with_swaps(movers, &[], blocked)
    }

    /// See [`Resolver::resolve_with_swaps`].
    ///
    /// # Errors
    ///
    /// If an id is repeated or a footprint is unusable.
    pub fn resolve_with_swaps<'a, Id: MoverId, F: Footprint<C>>(
        &'a mut self,
        movers: &'a [Mover<Id, C, F>],
        swaps: &[(Id, Id)],
        blocked: impl FnMut(&C, &Mover<Id, C, F>) -> bool,
    ) -> Result<Resolution<'a, Id, C, F>, ResolveError<Id>> {
        self.buffers.resolve(movers, swaps, Unnumbered, blocked)
    }
}

impl<C> Default for KeyedResolver<C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C> Clone for KeyedResolver<C> {
    fn clone(&self) -> Self {
        Self::new()
    }
}

impl<C> fmt::Debug for KeyedResolver<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("KeyedResolver").finish_non_exhaustive()
    }
}
