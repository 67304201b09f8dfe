//! The cells that a piece covers.

use crate::Cell;

/// The shape of a piece: the cells it covers when its *anchor*, the cell that stands for its
/// position, is at a given cell.
///
/// All movers of one call have the same footprint type. To mix kinds of shape, implement this
/// trait for an enum of your own.
#[doc(alias("shape", "multi-tile"))]
pub trait Footprint<C> {
    /// Appends to `cells` the cells covered from `anchor`: at least one, and each once.
    ///
    /// # Errors
    ///
    /// If the shape has no such list of cells at this anchor.
    fn cover(&self, anchor: &C, cells: &mut Vec<C>) -> Result<(), FootprintError>;

    /// Whether the shape is its anchor alone, wherever that is. Saying so only saves time.
    fn is_one_cell(&self) -> bool {
        false
    }
}

/// Why a [`Footprint`] can't be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FootprintError {
    /// The footprint has no cells, or a side of zero.
    #[error("the footprint covers no cell")]
    Empty,
    /// The footprint names a cell twice.
    #[error("the footprint covers a cell twice")]
    RepeatedCell,
    /// One of its cells has a coordinate beyond the range of `i32`.
    #[error("the footprint reaches beyond the range of coordinates")]
    Overflow,
    /// The footprint is a rectangle of more than [`Rect::MAX_CELLS`] cells.
    #[error("the footprint covers more than {} cells", Rect::MAX_CELLS)]
    TooLarge,
}

/// The anchor alone, on any kind of board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct OneCell;

impl<C: Clone> Footprint<C> for OneCell {
    fn cover(&self, anchor: &C, cells: &mut Vec<C>) -> Result<(), FootprintError> {
        cells.push(anchor.clone());
        Ok(())
    }

    fn is_one_cell(&self) -> bool {
        true
    }
}

/// A rectangle whose top left cell is the anchor. Its cells come row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rect {
    /// Cells along x.
    pub width: u16,
    /// Cells along y.
    pub height: u16,
}

impl Rect {
    /// The 1 × 1 rectangle.
    pub const ONE: Self = Self::new(1, 1);

    /// The most cells that a rectangle may cover: those of 1,024 × 1,024.
    pub const MAX_CELLS: u32 = 1 << 20;

    /// A rectangle of the given size. A side of zero is reported where the rectangle is used.
    pub const fn new(width: u16, height: u16) -> Self {
        Self { width, height }
    }
}

impl Default for Rect {
    fn default() -> Self {
        Self::ONE
    }
}

impl Footprint<Cell> for Rect {
    #[inline]
    fn cover(&self, &[left, top]: &Cell, cells: &mut Vec<Cell>) -> Result<(), FootprintError> {
        match u32::from(self.width) * u32::from(self.height) {
            0 => return Err(FootprintError::Empty),
            1..=Self::MAX_CELLS => {}
            _ => return Err(FootprintError::TooLarge),
        }
        let reach = [i32::from(self.width) - 1, i32::from(self.height) - 1];
        let [right, bottom] = offset([left, top], reach).ok_or(FootprintError::Overflow)?;
        for y in top..=bottom {
            cells.extend((left..=right).map(|x| [x, y]));
        }
        Ok(())
    }

    #[inline]
    fn is_one_cell(&self) -> bool {
        *self == Self::ONE
    }
}

/// Any shape on a square or hex board, as a slice, array or `Vec` of offsets from the anchor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Offsets<T>(pub T);

impl<T: AsRef<[Cell]>> Footprint<Cell> for Offsets<T> {
    fn cover(&self, anchor: &Cell, cells: &mut Vec<Cell>) -> Result<(), FootprintError> {
        if self.0.as_ref().is_empty() {
            return Err(FootprintError::Empty);
        }
        for &step in self.0.as_ref() {
            cells.push(offset(*anchor, step).ok_or(FootprintError::Overflow)?);
        }
        Ok(())
    }

    fn is_one_cell(&self) -> bool {
        self.0.as_ref() == [[0, 0]]
    }
}

/// A shape given by a function from the anchor to its cells, for graphs and other boards that
/// have no offsets.
#[derive(Clone, Copy, Debug)]
pub struct Occupies<F>(pub F);

impl<C, I: IntoIterator<Item = C>, F: Fn(&C) -> I> Footprint<C> for Occupies<F> {
    fn cover(&self, anchor: &C, cells: &mut Vec<C>) -> Result<(), FootprintError> {
        cells.extend(self.0(anchor));
        Ok(())
    }
}

impl<C, F: Footprint<C> + ?Sized> Footprint<C> for &F {
    fn cover(&self, anchor: &C, cells: &mut Vec<C>) -> Result<(), FootprintError> {
        (**self).cover(anchor, cells)
    }

    fn is_one_cell(&self) -> bool {
        (**self).is_one_cell()
    }
}

/// `cell + step`, if that can be represented.
#[inline]
pub(crate) fn offset(cell: Cell, step: Cell) -> Option<Cell> {
    Some([cell[0].checked_add(step[0])?, cell[1].checked_add(step[1])?])
}
