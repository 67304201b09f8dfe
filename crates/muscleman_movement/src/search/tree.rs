//! The cells that a search has found, and the way back from each.

use std::{hash::Hash, iter};

use crate::firsts::Firsts;
use crate::{Layout, Path};

/// The most nodes in a tree. It keeps every index well inside a `u32`.
pub(super) const MAX_NODES: usize = 1 << 31;

/// A search takes an array for the whole board once it has found one cell in this many.
const WORTH_AN_ARRAY: usize = 256;

/// The start is node 0.
#[derive(Clone, Debug)]
pub(super) struct Node<C> {
    pub cell: C,
    pub parent: u32,
    pub cost: u64,
}

pub(super) fn path_to<C: Clone>(nodes: &[Node<C>], end: usize) -> Path<C> {
    let way_back = || {
        iter::successors(Some(end), |&node| Some(nodes[node].parent as usize))
            .take_while(|&node| node != 0)
    };
    let mut cells = Vec::with_capacity(way_back().count());
    cells.extend(way_back().map(|node| nodes[node].cell.clone()));
    cells.reverse();
    Path {
        cells,
        goal: nodes[end].cell.clone(),
        cost: nodes[end].cost,
    }
}

pub(super) struct Tree<C> {
    pub nodes: Vec<Node<C>>,
    /// `base + node` for the cells whose index is within it. `base` rises with each search, so
    /// old values fall out of range without being wiped.
    by_index: Vec<u32>,
    base: u32,
    /// All other cells.
    by_hash: Firsts,
}

impl<C> Default for Tree<C> {
    fn default() -> Self {
        Self {
            nodes: Vec::new(),
            by_index: Vec::new(),
            base: 1,
            by_hash: Firsts::default(),
        }
    }
}

impl<C: Eq + Hash> Tree<C> {
    pub fn reset(&mut self) {
        self.base += self.nodes.len() as u32;
        if self.base.checked_add(MAX_NODES as u32).is_none() {
            self.by_index.fill(0);
            self.base = 1;
        }
        self.nodes.clear();
        self.by_hash.reset(MAX_NODES);
    }

    #[inline]
    pub fn find(&self, layout: &impl Layout<Cell = C>, cell: &C) -> Option<usize> {
        match layout
            .index(cell)
            .and_then(|index| self.by_index.get(index))
        {
            Some(stamp) => {
                Some(stamp.wrapping_sub(self.base) as usize).filter(|&node| node < self.nodes.len())
            }
            None => self.find_by_hash(cell),
        }
    }

    #[inline(never)]
    fn find_by_hash(&self, cell: &C) -> Option<usize> {
        self.by_hash.find(&cell, |node| &self.nodes[node].cell)
    }

    /// Adds a node whose cell is not in the tree, and returns its number.
    #[inline]
    pub fn add(&mut self, layout: &impl Layout<Cell = C>, node: Node<C>) -> usize {
        let number = self.nodes.len();
        let stamp = layout
            .index(&node.cell)
            .and_then(|index| self.by_index.get_mut(index));
        self.nodes.push(node);
        match stamp {
            Some(stamp) => *stamp = self.base + number as u32,
            None => self.add_by_hash(layout, number),
        }
        number
    }

    #[inline(never)]
    fn add_by_hash(&mut self, layout: &impl Layout<Cell = C>, number: usize) {
        self.by_hash.offer(number, |node| &self.nodes[node].cell);
        let count = layout.index_count();
        if self.by_index.len() < count && number >= count / WORTH_AN_ARRAY {
            self.by_index = vec![0; count];
            for (number, node) in self.nodes.iter().enumerate() {
                if let Some(stamp) = layout
                    .index(&node.cell)
                    .and_then(|index| self.by_index.get_mut(index))
                {
                    *stamp = self.base + number as u32;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::SquareLayout;

    #[test]
    fn old_cells_stay_out_of_sight_when_the_base_wraps() {
        let board = SquareLayout::new(3, 1).unwrap();
        let mut tree = Tree::default();
        tree.add(
            &board,
            Node {
                cell: [2, 0],
                parent: 0,
                cost: 0,
            },
        );
        tree.base = u32::MAX - MAX_NODES as u32 - 4;
        for search in 0..8 {
            tree.reset();
            tree.add(
                &board,
                Node {
                    cell: [search % 2, 0],
                    parent: 0,
                    cost: 0,
                },
            );
            let found: Vec<_> = board
                .cells()
                .filter(|cell| tree.find(&board, cell).is_some())
                .collect();
            assert_eq!(found, [[search % 2, 0]]);
        }
        assert!(tree.base < 100);
    }
}
