//! The origin and target cells of a call's movers, numbered as one list of entries.

use std::ops::Range;

use crate::{Footprint, FootprintError, Mover, ResolveError};

/// The most entries in a call. It keeps every index well inside a `u32`.
pub(super) const MAX_ENTRIES: usize = 1 << 28;

/// The cells that a call's movers cover. An *entry* is one cell of one mover's origin or target.
pub(super) trait Cover: Copy {
    type Cell;

    /// Whether each origin and each target is known to be one entry.
    const ONE_CELL: bool;

    fn entries(self) -> usize;
    fn origin(self, mover: usize) -> Range<usize>;
    fn target(self, mover: usize) -> Range<usize>;
    fn owner(self, entry: usize) -> usize;
    fn cell(&self, entry: usize) -> &Self::Cell;
}

/// The cover of one-cell movers, read straight from the input.
impl<Id, C, F> Cover for &[Mover<Id, C, F>] {
    type Cell = C;
    const ONE_CELL: bool = true;

    fn entries(self) -> usize {
        2 * self.len()
    }

    fn origin(self, mover: usize) -> Range<usize> {
        2 * mover..2 * mover + 1
    }

    fn target(self, mover: usize) -> Range<usize> {
        2 * mover + 1..2 * mover + 2
    }

    fn owner(self, entry: usize) -> usize {
        entry / 2
    }

    fn cell(&self, entry: usize) -> &C {
        let mover = &self[entry / 2];
        if entry.is_multiple_of(2) {
            &mover.from
        } else {
            &mover.to
        }
    }
}

/// The cover of movers with footprints, spelled out.
pub(super) struct Shapes<C> {
    pub cells: Vec<C>,
    owners: Vec<u32>,
    /// Where each mover's origin starts, then its target; and the end of the last.
    starts: Vec<u32>,
}

impl<C> Default for Shapes<C> {
    fn default() -> Self {
        Self {
            cells: Vec::new(),
            owners: Vec::new(),
            starts: Vec::new(),
        }
    }
}

impl<C> Shapes<C> {
    pub fn spell_out<Id: Clone, F: Footprint<C>>(
        &mut self,
        movers: &[Mover<Id, C, F>],
    ) -> Result<(), ResolveError<Id>> {
        self.cells.clear();
        self.owners.clear();
        self.starts.clear();
        self.starts.push(0);
        for (index, mover) in movers.iter().enumerate() {
            for anchor in [&mover.from, &mover.to] {
                let fail = |problem| ResolveError::footprint(movers, index, problem);
                mover
                    .footprint
                    .cover(anchor, &mut self.cells)
                    .map_err(fail)?;
                if self.cells.len() <= self.owners.len() {
                    return Err(fail(FootprintError::Empty));
                }
                if self.cells.len() > MAX_ENTRIES {
                    return Err(ResolveError::TooLarge { limit: MAX_ENTRIES });
                }
                self.owners.resize(self.cells.len(), index as u32);
                self.starts.push(self.cells.len() as u32);
            }
        }
        Ok(())
    }

    fn span(&self, span: usize) -> Range<usize> {
        self.starts[span] as usize..self.starts[span + 1] as usize
    }
}

impl<C> Cover for &Shapes<C> {
    type Cell = C;
    const ONE_CELL: bool = false;

    fn entries(self) -> usize {
        self.cells.len()
    }

    fn origin(self, mover: usize) -> Range<usize> {
        self.span(2 * mover)
    }

    fn target(self, mover: usize) -> Range<usize> {
        self.span(2 * mover + 1)
    }

    fn owner(self, entry: usize) -> usize {
        self.owners[entry] as usize
    }

    fn cell(&self, entry: usize) -> &C {
        &self.cells[entry]
    }
}
