//! Cells, directions and sizes.

use std::{cmp::Ordering, fmt, ops};

use serde::{Deserialize, Serialize};

/// The coordinates of a cell of the grid. `x` grows to the right and `y` grows down, unlike `y` in
/// Bevy's world space.
///
/// Cells sort in reading order, and are serialised as `[x, y]`. Arithmetic wraps rather than
/// panics.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[serde(from = "(i32, i32)", into = "(i32, i32)")]
#[doc(alias("tile", "cell", "coordinate", "IVec2"))]
pub struct Pos {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Pos {
    /// The cell in column `x` of row `y`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The Manhattan distance to `other`: the steps that it takes with nothing in the way.
    #[inline]
    #[doc(alias = "manhattan")]
    pub const fn distance(self, other: Self) -> u32 {
        self.x
            .abs_diff(other.x)
            .saturating_add(self.y.abs_diff(other.y))
    }

    /// The direction of `other`, if it is one of the four cells beside this one.
    #[inline]
    pub fn dir_to(self, other: Self) -> Option<Dir> {
        match (other - self).into() {
            (0, -1) => Some(Dir::Up),
            (0, 1) => Some(Dir::Down),
            (-1, 0) => Some(Dir::Left),
            (1, 0) => Some(Dir::Right),
            _ => None,
        }
    }
}

impl Ord for Pos {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Pos {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<(i32, i32)> for Pos {
    #[inline]
    fn from((x, y): (i32, i32)) -> Self {
        Self { x, y }
    }
}

impl From<Pos> for (i32, i32) {
    #[inline]
    fn from(pos: Pos) -> Self {
        (pos.x, pos.y)
    }
}

impl ops::Add for Pos {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x.wrapping_add(other.x), self.y.wrapping_add(other.y))
    }
}

impl ops::Sub for Pos {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x.wrapping_sub(other.x), self.y.wrapping_sub(other.y))
    }
}

impl ops::Add<Dir> for Pos {
    type Output = Self;

    #[inline]
    fn add(self, dir: Dir) -> Self {
        self + dir.offset()
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

impl fmt::Debug for Pos {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// One of the four directions, as seen on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[doc(alias = "direction")]
pub enum Dir {
    /// Toward smaller `y`.
    Up,
    /// Toward larger `y`.
    Down,
    /// Toward smaller `x`.
    Left,
    /// Toward larger `x`.
    Right,
}

impl Dir {
    /// All four directions, in the order in which the rules visit a cell's neighbours.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The change in coordinates of one step in this direction.
    #[inline]
    pub const fn offset(self) -> Pos {
        match self {
            Self::Up => Pos::new(0, -1),
            Self::Down => Pos::new(0, 1),
            Self::Left => Pos::new(-1, 0),
            Self::Right => Pos::new(1, 0),
        }
    }

    /// The opposite direction.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        self.turned(Turn::Right).turned(Turn::Right)
    }

    /// This direction after a quarter turn.
    #[inline]
    #[must_use]
    #[doc(alias = "rotate")]
    pub const fn turned(self, turn: Turn) -> Self {
        match (self, turn) {
            (Self::Left, Turn::Right) | (Self::Right, Turn::Left) => Self::Up,
            (Self::Right, Turn::Right) | (Self::Left, Turn::Left) => Self::Down,
            (Self::Down, Turn::Right) | (Self::Up, Turn::Left) => Self::Left,
            (Self::Up, Turn::Right) | (Self::Down, Turn::Left) => Self::Right,
        }
    }
}

/// A quarter turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[doc(alias = "rotation")]
pub enum Turn {
    /// Counter-clockwise on screen.
    Left,
    /// Clockwise on screen.
    Right,
}

/// The extent of a map or of a piece, in cells. Serialised as `[width, height]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[serde(from = "(u16, u16)", into = "(u16, u16)")]
pub struct Size {
    /// Columns.
    pub width: u16,
    /// Rows.
    pub height: u16,
}

impl Size {
    /// A single cell.
    pub const ONE: Self = Self::new(1, 1);

    /// The largest map, and so the largest piece.
    pub const MAX: Self = Self::new(1024, 1024);

    /// `width` columns by `height` rows.
    #[inline]
    pub const fn new(width: u16, height: u16) -> Self {
        Self { width, height }
    }

    /// The number of cells.
    #[inline]
    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Whether a rectangle of this size, with its top left at `(0, 0)`, holds `cell`.
    #[inline]
    pub const fn contains(self, cell: Pos) -> bool {
        (cell.x as u32) < self.width as u32 && (cell.y as u32) < self.height as u32
    }

    /// The row-major index of `cell` in a rectangle of this size, if it is inside.
    #[inline]
    pub const fn index_of(self, cell: Pos) -> Option<usize> {
        if self.contains(cell) {
            Some(cell.y as usize * self.width as usize + cell.x as usize)
        } else {
            None
        }
    }

    /// The cells of a rectangle of this size with its top left at `anchor`, in reading order.
    #[inline]
    pub fn cells(self, anchor: Pos) -> impl Iterator<Item = Pos> + Clone {
        let (width, height) = (i32::from(self.width), i32::from(self.height));
        let mut next = Pos::default();
        std::iter::from_fn(move || {
            let offset = next;
            if width == 0 || offset.y >= height {
                return None;
            }
            next.x += 1;
            if next.x == width {
                next = Pos::new(0, offset.y + 1);
            }
            Some(anchor + offset)
        })
    }
}

impl From<(u16, u16)> for Size {
    fn from((width, height): (u16, u16)) -> Self {
        Self { width, height }
    }
}

impl From<Size> for (u16, u16) {
    fn from(size: Size) -> Self {
        (size.width, size.height)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} × {}", self.width, self.height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turns_cancel_and_right_is_clockwise() {
        assert_eq!(Dir::Right.turned(Turn::Right), Dir::Down);
        for dir in Dir::ALL {
            assert_eq!(dir.turned(Turn::Left).turned(Turn::Right), dir);
            assert_eq!(dir.offset() + dir.opposite(), Pos::new(0, 0));
            assert_eq!(Pos::new(3, 4).dir_to(Pos::new(3, 4) + dir), Some(dir));
        }
    }

    #[test]
    fn a_rectangle_lists_its_cells_in_reading_order() {
        let cells: Vec<_> = Size::new(2, 2).cells(Pos::new(5, 1)).collect();
        assert_eq!(cells, [(5, 1), (6, 1), (5, 2), (6, 2)].map(Pos::from));
        assert!(cells.is_sorted());
        assert_eq!(Size::new(0, 3).cells(Pos::default()).count(), 0);
    }
}
