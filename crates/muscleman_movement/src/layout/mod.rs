//! The geometry of a board, apart from what stands on it.

mod graph;
mod hex;
mod square;

use std::hash::Hash;

pub use graph::GraphLayout;
pub use hex::HexLayout;
pub use square::SquareLayout;

/// Which cells a board has and how they connect. Searches, sight and fields work on any layout.
///
/// Each method must give the same answer every time.
///
/// ```
/// use muscleman_movement::{Layout, Search};
///
/// /// A one-way race track of twelve spaces.
/// struct Track;
///
/// impl Layout for Track {
///     type Cell = u8;
///
///     fn contains(&self, &space: &u8) -> bool {
///         space < 12
///     }
///     fn neighbors(&self, space: &u8) -> impl Iterator<Item = u8> {
///         self.contains(space).then(|| (space + 1) % 12).into_iter()
///     }
///     fn distance(&self, from: &u8, to: &u8) -> Option<u64> {
///         (self.contains(from) && self.contains(to)).then(|| u64::from((to + 12 - from) % 12))
///     }
///     fn line(&self, from: &u8, to: &u8) -> impl Iterator<Item = u8> {
///         (1..=self.distance(from, to).unwrap_or(0)).map(move |step| (from + step as u8) % 12)
///     }
///     fn key(&self, space: &u8) -> String {
///         space.to_string()
///     }
/// }
///
/// assert_eq!(Search::new(&Track, 10).path_to(&1)?.cells, [11, 0, 1]);
/// # Ok::<(), muscleman_movement::SearchError>(())
/// ```
#[doc(alias("grid", "topology"))]
pub trait Layout {
    /// A place on the board. Searches clone cells freely, so keep them cheap.
    type Cell: Clone + Eq + Hash;

    /// Whether the board has this cell.
    fn contains(&self, cell: &Self::Cell) -> bool;

    /// The cells of the board one step from `cell`. Their order decides between equal paths.
    #[doc(alias("neighbours", "adjacent"))]
    fn neighbors(&self, cell: &Self::Cell) -> impl Iterator<Item = Self::Cell>;

    /// How far `to` is from `from`, whatever stands between them. `None` if nothing leads there.
    fn distance(&self, from: &Self::Cell, to: &Self::Cell) -> Option<u64>;

    /// The cells of the straight way after `from`, ending with `to`. Empty if the two are equal
    /// or nothing leads there.
    fn line(&self, from: &Self::Cell, to: &Self::Cell) -> impl Iterator<Item = Self::Cell>;

    /// Stable text for a cell, different for each cell of the board.
    fn key(&self, cell: &Self::Cell) -> String;

    /// One more than the highest [`index`](Self::index), or 0 if cells have none.
    fn index_count(&self) -> usize {
        0
    }

    /// A number below [`index_count`](Self::index_count) that no other cell has.
    ///
    /// Optional: searches keep numbered cells in an array, and hash the others.
    fn index(&self, _cell: &Self::Cell) -> Option<usize> {
        None
    }
}

/// Why a layout can't be made. Nodes are named by their keys.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LayoutError {
    /// A side of a square layout is zero, or longer than `i32::MAX`.
    #[error(
        "a board of {width} × {height}: each side must be from 1 to {}",
        i32::MAX
    )]
    BadSize {
        /// The width asked for.
        width: u32,
        /// The height asked for.
        height: u32,
    },
    /// A graph declares a node twice.
    #[error("the node {node:?} is declared twice")]
    RepeatedNode {
        /// The node.
        node: String,
    },
    /// A graph lists an edge twice.
    #[error("the edge from {from:?} to {to:?} is listed twice")]
    RepeatedEdge {
        /// Where the edge starts.
        from: String,
        /// Where the edge ends.
        to: String,
    },
    /// An edge of a graph starts or ends at a node that is not declared.
    #[error("the edge from {from:?} to {to:?} names the undeclared node {node:?}")]
    UndeclaredNode {
        /// The undeclared one of the two.
        node: String,
        /// Where the edge starts.
        from: String,
        /// Where the edge ends.
        to: String,
    },
}
