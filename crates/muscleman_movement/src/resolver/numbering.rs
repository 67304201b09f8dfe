//! Finding cells by arithmetic rather than by hashing.

use crate::Cell;

/// Gives some cells a number, which finds them in an array. Cells without one are hashed.
pub(super) trait Numbering<C>: Copy {
    /// One more than the highest number.
    fn count(self) -> usize;

    fn number(self, cell: &C) -> Option<usize>;

    /// The numbering for a call with this many entries, whose movers start at these anchors.
    fn fit<'a>(self, _entries: usize, _anchors: impl Iterator<Item = &'a C>) -> Self
    where
        C: 'a,
    {
        self
    }
}

#[derive(Clone, Copy)]
pub(super) struct Unnumbered;

impl<C> Numbering<C> for Unnumbered {
    fn count(self) -> usize {
        0
    }

    fn number(self, _: &C) -> Option<usize> {
        None
    }
}

/// A rectangle of cells, numbered row by row. The default one is empty.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Window {
    corner: Cell,
    width: u32,
    height: u32,
}

impl Window {
    /// At 8 bytes a cell, this limits the array to 512 MiB.
    const MAX_AREA: u64 = 1 << 26;

    /// Without bounds, movers get a window of their own if it has at most this many cells for
    /// each entry. That keeps memory in proportion to the input.
    const CELLS_PER_ENTRY: u64 = 8;

    /// A window that is empty if the area would be over [`Self::MAX_AREA`].
    pub fn new(corner: Cell, width: u32, height: u32) -> Self {
        if u64::from(width) * u64::from(height) > Self::MAX_AREA {
            return Self::default();
        }
        Self {
            corner,
            width,
            height,
        }
    }
}

impl Numbering<Cell> for Window {
    #[inline]
    fn count(self) -> usize {
        (self.width * self.height) as usize
    }

    #[inline]
    fn number(self, cell: &Cell) -> Option<usize> {
        // A cell before the corner wraps round to a huge offset.
        let x = cell[0].wrapping_sub(self.corner[0]).cast_unsigned();
        let y = cell[1].wrapping_sub(self.corner[1]).cast_unsigned();
        (x < self.width && y < self.height).then(|| (y * self.width + x) as usize)
    }

    #[inline]
    fn fit<'a>(self, entries: usize, anchors: impl Iterator<Item = &'a Cell>) -> Self {
        if self.count() > 0 {
            return self;
        }
        let (mut low, mut high) = ([i32::MAX; 2], [i32::MIN; 2]);
        for &[x, y] in anchors {
            low = [low[0].min(x), low[1].min(y)];
            high = [high[0].max(x), high[1].max(y)];
        }
        // A border of one cell takes in the targets of ordinary steps.
        let [width, height] = [0, 1].map(|axis| high[axis].abs_diff(low[axis]).saturating_add(3));
        if u64::from(width) * u64::from(height) > Self::CELLS_PER_ENTRY * entries as u64 {
            return self;
        }
        Self::new(low.map(|at| at.wrapping_sub(1)), width, height)
    }
}
