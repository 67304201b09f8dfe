//! Rectangular boards of square cells.

use std::{borrow::Cow, iter, slice};

use crate::{Cell, Layout, LayoutError, footprint::offset};

/// A rectangle of square cells from `[0, 0]`, with y growing downward.
///
/// Distance is Manhattan and lines are Bresenham's, whatever the steps. Both are defined for
/// cells outside the board too. A key is `"x,y"`.
///
/// ```
/// use muscleman_movement::{Layout, SquareLayout};
///
/// let board = SquareLayout::new(8, 8)?;
/// assert!(board.neighbors(&[0, 3]).eq([[0, 2], [0, 4], [1, 3]]));
/// assert!(board.line(&[0, 0], &[3, 1]).eq([[1, 0], [2, 1], [3, 1]]));
///
/// let with_diagonals = board.with_steps(SquareLayout::KING_STEPS);
/// assert_eq!(with_diagonals.neighbors(&[4, 4]).count(), 8);
/// # Ok::<(), muscleman_movement::LayoutError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[doc(alias("grid", "tile", "tilemap"))]
pub struct SquareLayout {
    width: u32,
    height: u32,
    steps: Cow<'static, [Cell]>,
}

impl SquareLayout {
    /// Up, down, left, right: the default steps.
    pub const CARDINAL_STEPS: [Cell; 4] = [[0, -1], [0, 1], [-1, 0], [1, 0]];

    /// The cardinal steps, then up-left, up-right, down-left, down-right.
    #[doc(alias = "diagonal")]
    pub const KING_STEPS: [Cell; 8] = [
        [0, -1],
        [0, 1],
        [-1, 0],
        [1, 0],
        [-1, -1],
        [1, -1],
        [-1, 1],
        [1, 1],
    ];

    /// A board with the cardinal steps.
    ///
    /// # Errors
    ///
    /// If a side is zero or longer than `i32::MAX`.
    pub fn new(width: u32, height: u32) -> Result<Self, LayoutError> {
        if [width, height].iter().any(|side| side.cast_signed() <= 0) {
            return Err(LayoutError::BadSize { width, height });
        }
        Ok(Self {
            width,
            height,
            steps: Cow::Borrowed(&Self::CARDINAL_STEPS),
        })
    }

    /// Replaces the steps that lead to neighbours. They may have any length, and are tried in
    /// this order.
    #[must_use]
    pub fn with_steps(self, steps: impl IntoIterator<Item = Cell>) -> Self {
        Self {
            steps: steps.into_iter().collect(),
            ..self
        }
    }

    /// Cells along x.
    pub const fn width(&self) -> u32 {
        self.width
    }

    /// Cells along y.
    pub const fn height(&self) -> u32 {
        self.height
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width.cast_signed();
        (0..self.height.cast_signed()).flat_map(move |y| (0..width).map(move |x| [x, y]))
    }
}

impl Layout for SquareLayout {
    type Cell = Cell;

    #[inline]
    fn contains(&self, &[x, y]: &Cell) -> bool {
        // A negative coordinate becomes a huge one.
        x.cast_unsigned() < self.width && y.cast_unsigned() < self.height
    }

    #[inline]
    fn neighbors(&self, &cell: &Cell) -> impl Iterator<Item = Cell> {
        Neighbors {
            board: self,
            cell,
            steps: self.steps.iter(),
        }
    }

    #[inline]
    fn distance(&self, from: &Cell, to: &Cell) -> Option<u64> {
        Some(u64::from(from[0].abs_diff(to[0])) + u64::from(from[1].abs_diff(to[1])))
    }

    #[inline]
    fn line(&self, &from: &Cell, &to: &Cell) -> impl Iterator<Item = Cell> {
        let [dx, dy] = [0, 1].map(|axis| i64::from(from[axis].abs_diff(to[axis])));
        let [step_x, step_y] = [0, 1].map(|axis| if from[axis] < to[axis] { 1 } else { -1 });
        let (mut at, mut error) = (from, dx - dy);
        iter::from_fn(move || {
            if at == to {
                return None;
            }
            let doubled = 2 * error;
            if doubled > -dy {
                error -= dy;
                at[0] += step_x;
            }
            if doubled < dx {
                error += dx;
                at[1] += step_y;
            }
            Some(at)
        })
    }

    fn key(&self, &[x, y]: &Cell) -> String {
        format!("{x},{y}")
    }

    #[inline]
    fn index_count(&self) -> usize {
        (self.width as usize).saturating_mul(self.height as usize)
    }

    #[inline]
    fn index(&self, cell: &Cell) -> Option<usize> {
        let [x, y] = cell.map(|at| u64::from(at.cast_unsigned()));
        usize::try_from(y * u64::from(self.width) + x)
            .ok()
            .filter(|_| self.contains(cell))
    }
}

struct Neighbors<'a> {
    board: &'a SquareLayout,
    cell: Cell,
    steps: slice::Iter<'a, Cell>,
}

impl Iterator for Neighbors<'_> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        self.steps
            .find_map(|&step| offset(self.cell, step).filter(|next| self.board.contains(next)))
    }

    /// Spells out the usual four steps, so that each has branches of its own to predict.
    #[inline]
    fn fold<T, F: FnMut(T, Cell) -> T>(mut self, mut value: T, mut f: F) -> T {
        let Self {
            board,
            cell: [x, y],
            ..
        } = self;
        if self.steps.as_slice() != SquareLayout::CARDINAL_STEPS || !board.contains(&[x, y]) {
            for next in &mut self {
                value = f(value, next);
            }
            return value;
        }
        if board.contains(&[x, y - 1]) {
            value = f(value, [x, y - 1]);
        }
        if board.contains(&[x, y + 1]) {
            value = f(value, [x, y + 1]);
        }
        if board.contains(&[x - 1, y]) {
            value = f(value, [x - 1, y]);
        }
        if board.contains(&[x + 1, y]) {
            value = f(value, [x + 1, y]);
        }
        value
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for SquareLayout {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        #[serde(rename = "SquareLayout", deny_unknown_fields)]
        struct Unchecked {
            width: u32,
            height: u32,
            #[serde(default = "cardinal_steps")]
            steps: Vec<Cell>,
        }
        fn cardinal_steps() -> Vec<Cell> {
            SquareLayout::CARDINAL_STEPS.into()
        }

        let Unchecked {
            width,
            height,
            steps,
        } = Unchecked::deserialize(deserializer)?;
        Ok(Self::new(width, height)
            .map_err(serde::de::Error::custom)?
            .with_steps(steps))
    }
}
