//! Boards of hexagons in axial coordinates.

use std::fmt;

use crate::{Cell, Layout, footprint::offset};

/// Hexagons in axial coordinates `[q, r]`.
///
/// ```text
///      0,-1   1,-1
///  -1,0    0,0    1,0
///      -1,1    0,1
/// ```
///
/// Distance is the number of steps on an endless board. A line takes the hex nearest to each of
/// that many evenly spaced points, in exact arithmetic; of two that are equally near, the one
/// whose key `"q,r"` is first in byte order. Neither depends on which cells the board has.
///
/// ```
/// use muscleman_movement::{HexLayout, Layout};
///
/// let ring = HexLayout::with_radius(2).filter(|&hex| hex != [0, 0]);
/// assert!(ring.neighbors(&[1, 0]).eq([[2, 0], [2, -1], [1, -1], [0, 1], [1, 1]]));
/// assert_eq!(ring.distance(&[-2, 0], &[1, 1]), Some(4));
/// ```
#[derive(Clone, Copy)]
#[doc(alias("hexagon", "axial"))]
pub struct HexLayout<F = fn(&Cell) -> bool> {
    radius: Option<u32>,
    filter: Option<F>,
}

impl HexLayout {
    /// The steps to a hex's neighbours, in order: anticlockwise from east in the picture above.
    pub const STEPS: [Cell; 6] = [[1, 0], [1, -1], [0, -1], [-1, 0], [-1, 1], [0, 1]];

    /// The hexes at most `radius` steps from `[0, 0]`.
    pub const fn with_radius(radius: u32) -> Self {
        Self {
            radius: Some(radius),
            filter: None,
        }
    }

    /// Every hex whose coordinates fit in `i32`. Bound searches on it with
    /// [`max_cost`](crate::Search::max_cost) or [`max_cells`](crate::Search::max_cells).
    pub const fn unbounded() -> Self {
        Self {
            radius: None,
            filter: None,
        }
    }
}

impl<F: Fn(&Cell) -> bool> HexLayout<F> {
    /// Keeps only the hexes for which `keep` is true, to make a board of any shape.
    ///
    /// Searches are faster if the board began with a radius, however generous.
    pub fn filter(self, keep: impl Fn(&Cell) -> bool) -> HexLayout<impl Fn(&Cell) -> bool> {
        let Self { radius, filter } = self;
        let both =
            move |hex: &Cell| filter.as_ref().is_none_or(|earlier| earlier(hex)) && keep(hex);
        HexLayout {
            radius,
            filter: Some(both),
        }
    }
}

impl<F> fmt::Debug for HexLayout<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HexLayout")
            .field("radius", &self.radius)
            .field("filtered", &self.filter.is_some())
            .finish()
    }
}

impl<F: Fn(&Cell) -> bool> Layout for HexLayout<F> {
    type Cell = Cell;

    #[inline]
    fn contains(&self, hex: &Cell) -> bool {
        self.radius
            .is_none_or(|radius| length(hex.map(i64::from)) <= i64::from(radius))
            && self.filter.as_ref().is_none_or(|keep| keep(hex))
    }

    #[inline]
    fn neighbors(&self, &hex: &Cell) -> impl Iterator<Item = Cell> {
        HexLayout::STEPS
            .iter()
            .filter_map(move |&step| offset(hex, step))
            .filter(|next| self.contains(next))
    }

    #[inline]
    fn distance(&self, from: &Cell, to: &Cell) -> Option<u64> {
        Some(length(difference(from, to)).cast_unsigned())
    }

    #[inline]
    fn line(&self, from: &Cell, to: &Cell) -> impl Iterator<Item = Cell> {
        let delta = difference(from, to);
        let steps = length(delta);
        // The exact point is `whole + part / steps`, with each part from 0 to below `steps`.
        let (mut whole, mut part) = (*from, [0; 2]);
        (0..steps).map(move |_| {
            for axis in 0..2 {
                part[axis] += delta[axis];
                let carry = i32::from(part[axis] >= steps) - i32::from(part[axis] < 0);
                part[axis] -= i64::from(carry) * steps;
                whole[axis] += carry;
            }
            nearest_hex(whole, part, steps)
        })
    }

    fn key(&self, &[q, r]: &Cell) -> String {
        format!("{q},{r}")
    }

    #[inline]
    fn index_count(&self) -> usize {
        self.indexed_radius()
            .map_or(0, |radius| (2 * radius as usize + 1).pow(2))
    }

    #[inline]
    fn index(&self, hex: &Cell) -> Option<usize> {
        let radius = self.indexed_radius()?;
        let side = 2 * radius + 1;
        let [column, row] = hex.map(|coordinate| coordinate.cast_unsigned().wrapping_add(radius));
        (column < side && row < side).then(|| (row * side + column) as usize)
    }
}

impl<F> HexLayout<F> {
    /// The radius, if the hexes of the rhombus around the board can be numbered in a `u32`.
    fn indexed_radius(&self) -> Option<u32> {
        self.radius.filter(|&radius| radius < 1 << 15)
    }
}

#[inline]
fn difference(from: &Cell, to: &Cell) -> [i64; 2] {
    [0, 1].map(|axis| i64::from(to[axis]) - i64::from(from[axis]))
}

#[inline]
fn length([q, r]: [i64; 2]) -> i64 {
    q.abs().max(r.abs()).max((q + r).abs())
}

/// The hex nearest to `[q + a / n, r + b / n]`, which is a corner of the rhombus around it.
#[inline]
fn nearest_hex([q, r]: Cell, [a, b]: [i64; 2], n: i64) -> Cell {
    // Squared distances to the corners, less that to the first, times n.
    let gaps = [0, n - 2 * a - b, n - a - 2 * b, 3 * (n - a - b)];
    let least = gaps[0].min(gaps[1]).min(gaps[2].min(gaps[3]));
    let nearest = (0..4).fold(0_u32, |set, corner| {
        set | u32::from(gaps[corner] == least) << corner
    });
    let hex_at = |corner: u32| {
        [
            q + (corner & 1).cast_signed(),
            r + (corner >> 1).cast_signed(),
        ]
    };
    let first = hex_at(nearest.trailing_zeros());
    if nearest.is_power_of_two() {
        return first;
    }
    let tied = (0..4)
        .filter(|corner| nearest >> corner & 1 == 1)
        .map(hex_at);
    tied.min_by_key(|hex| hex.map(text_order)).unwrap_or(first)
}

/// Orders numbers as their decimal text is ordered. The comma of a key sorts before a minus sign
/// and every digit, so keys are ordered by q and then by r.
fn text_order(number: i32) -> (bool, u64, u32) {
    let digits = number.unsigned_abs().checked_ilog10().unwrap_or(0);
    (
        number >= 0,
        u64::from(number.unsigned_abs()) * 10_u64.pow(9 - digits),
        digits,
    )
}
