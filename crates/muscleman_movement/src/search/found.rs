//! The answers of searches.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::tree::{self, Node};
use super::walk::Arrival;
use crate::{Cell, FootprintError};

/// A way from the start of a search to a goal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Path<C = Cell> {
    /// The cells after the start, ending with the goal. Empty if the start is the goal.
    pub cells: Vec<C>,
    /// The cell at which the path ends.
    pub goal: C,
    /// The sum of its steps' costs: their number, unless the search was given costs.
    pub cost: u64,
}

/// Why a search has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// No path leads to a goal, or none within [`max_cost`](crate::Search::max_cost).
    #[error("no path leads to the goal")]
    NoPath,
    /// The layout doesn't contain the start.
    #[error("the start of the search is outside the layout")]
    StartOutside,
    /// The search found [`max_cells`](crate::Search::max_cells) cells and was not done.
    #[error("the search gave up after {limit} cells")]
    TooManyCells {
        /// The limit.
        limit: usize,
    },
    /// The footprint is unusable at the start.
    #[error(transparent)]
    Footprint(#[from] FootprintError),
}

/// The cells within a budget of a start, with the cheapest path to each.
#[derive(Clone, Debug)]
pub struct Reach<C = Cell> {
    nodes: Vec<Node<C>>,
    arrivals: Vec<Arrival>,
    by_cell: FxHashMap<C, Arrival>,
}

impl<C: Clone + Eq + Hash> Reach<C> {
    pub(super) fn new(nodes: &[Node<C>], arrivals: Vec<Arrival>) -> Self {
        let by_cell = arrivals
            .iter()
            .map(|&(node, cost)| (nodes[node].cell.clone(), (node, cost)))
            .collect();
        Self {
            nodes: nodes.to_vec(),
            arrivals,
            by_cell,
        }
    }

    /// Each cell and the cost of getting there: the start, then the others from the cheapest up.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&C, u64)> {
        self.arrivals
            .iter()
            .map(|&(node, cost)| (&self.nodes[node].cell, cost))
    }

    /// Whether `cell` is within reach. The start is.
    pub fn contains(&self, cell: &C) -> bool {
        self.by_cell.contains_key(cell)
    }

    /// The cost of getting to `cell`, if it is within reach.
    pub fn cost_to(&self, cell: &C) -> Option<u64> {
        self.by_cell.get(cell).map(|&(_, cost)| cost)
    }

    /// The cheapest path to `cell`, if it is within reach.
    pub fn path_to(&self, cell: &C) -> Option<Path<C>> {
        self.by_cell
            .get(cell)
            .map(|&(node, cost)| tree::path_to(&self.nodes, node, cost))
    }
}
