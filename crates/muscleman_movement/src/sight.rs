//! What can be seen from where.

use std::fmt;

use rustc_hash::FxHashSet;

use crate::Layout;

/// Whether no cell strictly between the ends of [`line(from, to)`](Layout::line) blocks sight.
/// False if nothing leads from one to the other.
///
/// The line back may take other cells, so `to` need not see `from`. Where that would be unfair,
/// use [`symmetric_line_of_sight`].
#[doc(alias("line of sight", "LOS", "raycast", "visibility"))]
pub fn line_of_sight<L: Layout>(
    layout: &L,
    from: &L::Cell,
    to: &L::Cell,
    mut blocks_sight: impl FnMut(&L::Cell) -> bool,
) -> bool {
    if from == to {
        return layout.distance(from, to).is_some();
    }
    layout
        .line(from, to)
        .find(|cell| cell == to || blocks_sight(cell))
        .is_some_and(|cell| cell == *to)
}

/// Whether there is a [`line_of_sight`] in either direction, so that the answer is the same for
/// both cells.
pub fn symmetric_line_of_sight<L: Layout>(
    layout: &L,
    a: &L::Cell,
    b: &L::Cell,
    mut blocks_sight: impl FnMut(&L::Cell) -> bool,
) -> bool {
    line_of_sight(layout, a, b, &mut blocks_sight) || line_of_sight(layout, b, a, blocks_sight)
}

/// A field of view or of fire: it picks from a list of cells those that can be seen from one cell.
///
/// ```
/// use muscleman_movement::{Field, SquareLayout};
///
/// let corridor = SquareLayout::new(9, 1)?;
/// let seen = Field::new(&corridor, [4, 0])
///     .range(3)
///     .blocks_sight(|&cell| cell == [5, 0])
///     .among(corridor.cells());
/// assert_eq!(seen, [[1, 0], [2, 0], [3, 0], [5, 0]]);
/// # Ok::<(), muscleman_movement::LayoutError>(())
/// ```
#[must_use = "a field is only computed by `among`"]
#[doc(alias("field of view", "FOV", "fog of war"))]
pub struct Field<
    'a,
    L: Layout,
    B = fn(&<L as Layout>::Cell) -> bool,
    I = fn(&<L as Layout>::Cell, u64) -> bool,
> {
    layout: &'a L,
    from: L::Cell,
    range: u64,
    symmetric: bool,
    blocks_sight: B,
    includes: I,
}

impl<'a, L: Layout> Field<'a, L> {
    /// The field from `from`, with endless range and nothing in the way.
    pub fn new(layout: &'a L, from: L::Cell) -> Self {
        Self {
            layout,
            from,
            range: u64::MAX,
            symmetric: false,
            blocks_sight: |_| false,
            includes: |_, _| true,
        }
    }
}

impl<'a, L: Layout, B: FnMut(&L::Cell) -> bool, I: FnMut(&L::Cell, u64) -> bool>
    Field<'a, L, B, I>
{
    /// Leaves out cells at a greater [distance](Layout::distance) than this.
    pub fn range(self, range: u64) -> Self {
        Self { range, ..self }
    }

    /// Judges sight by [`symmetric_line_of_sight`].
    pub fn symmetric(self) -> Self {
        Self {
            symmetric: true,
            ..self
        }
    }

    /// Says which cells hide those behind them. They can be seen themselves.
    pub fn blocks_sight<N: FnMut(&L::Cell) -> bool>(self, blocks_sight: N) -> Field<'a, L, N, I> {
        Field {
            layout: self.layout,
            from: self.from,
            range: self.range,
            symmetric: self.symmetric,
            includes: self.includes,
            blocks_sight,
        }
    }

    /// Gives the field a shape, such as a cone, by a test of each cell and its distance.
    pub fn includes<N: FnMut(&L::Cell, u64) -> bool>(self, includes: N) -> Field<'a, L, B, N> {
        Field {
            layout: self.layout,
            from: self.from,
            range: self.range,
            symmetric: self.symmetric,
            blocks_sight: self.blocks_sight,
            includes,
        }
    }

    /// The candidates that are in the field, in their order and each once. The viewer's own cell
    /// and cells outside the layout never are.
    pub fn among(mut self, candidates: impl IntoIterator<Item = L::Cell>) -> Vec<L::Cell> {
        let mut seen = FxHashSet::from_iter([self.from.clone()]);
        let mut cells = Vec::new();
        for cell in candidates {
            if self.layout.contains(&cell)
                && let Some(distance) = self.layout.distance(&self.from, &cell)
                && distance <= self.range
                && seen.insert(cell.clone())
                && (self.includes)(&cell, distance)
                && self.sees(&cell)
            {
                cells.push(cell);
            }
        }
        cells
    }

    fn sees(&mut self, cell: &L::Cell) -> bool {
        let sees = if self.symmetric {
            symmetric_line_of_sight
        } else {
            line_of_sight
        };
        sees(self.layout, &self.from, cell, &mut self.blocks_sight)
    }
}

impl<L: Layout<Cell: fmt::Debug>, B, I> fmt::Debug for Field<'_, L, B, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Field")
            .field("from", &self.from)
            .field("range", &self.range)
            .field("symmetric", &self.symmetric)
            .finish_non_exhaustive()
    }
}
