//! The cells that a search has found, and the way back from each.

use std::{hash::Hash, mem};

use crate::first_index::FirstIndexByKey;
use crate::{Layout, Path};

/// The most nodes in a tree. It keeps every index well inside a `u32`.
pub(super) const MAX_NODES: usize = 1 << 31;

/// A search takes arrays for the whole board once it has found one cell in this many.
const WORTH_AN_ARRAY: usize = 1024;

/// A search starts with room for this many cells, since growing costs a short one most of its time.
const SHORT_SEARCH: usize = 256;

/// Larger boards are hashed throughout: even untouched, their arrays could be refused by the
/// system.
const MAX_ARRAY: usize = 1 << 28;

/// Up to this many words of `seen` for each node, clearing them all is quicker than finding each
/// node's own.
const WORDS_CLEARED_PER_NODE: usize = 8;

/// A cell that a search has found, with the node that it was reached from. The start is node 0.
#[derive(Clone, Debug)]
pub(super) struct Node<C> {
    pub cell: C,
    pub parent: u32,
}

pub(super) fn path_to<C: Clone>(nodes: &[Node<C>], end: usize, cost: u64) -> Path<C> {
    // Without step costs, this is the exact length.
    let mut cells = Vec::with_capacity(cost.min(end as u64) as usize);
    let mut node = end;
    while node != 0 {
        cells.push(nodes[node].cell.clone());
        node = nodes[node].parent as usize;
    }
    cells.reverse();
    Path {
        cells,
        goal: nodes[end].cell.clone(),
        cost,
    }
}

/// A cell's place in the tree's arrays, if it has one. Good until the next cell is added.
#[derive(Clone, Copy)]
pub(super) struct ArrayIndex(Option<usize>);

pub(super) struct Tree<C> {
    pub nodes: Vec<Node<C>>,
    /// A bit for each cell whose index is within it. Unlike `numbers`, it stays in the cache.
    seen: Vec<u64>,
    /// The node of each cell in `seen`, if the search needs to know.
    numbers: Vec<u32>,
    numbered: bool,
    /// Finds the cells that have no bit in `seen`.
    by_hash: FirstIndexByKey,
    /// Set while `seen` may hold bits, which outlasts a search only if a callback panicked.
    in_use: bool,
}

impl<C> Default for Tree<C> {
    fn default() -> Self {
        Self {
            nodes: Vec::new(),
            seen: Vec::new(),
            numbers: Vec::new(),
            numbered: false,
            by_hash: FirstIndexByKey::default(),
            in_use: false,
        }
    }
}

impl<C: Eq + Hash> Tree<C> {
    /// Begins a search. Only a `numbered` one may use `find`.
    pub fn start(&mut self, layout: &impl Layout<Cell = C>, cell: C, numbered: bool) {
        if mem::replace(&mut self.in_use, true) {
            self.seen.fill(0);
        }
        self.numbered = numbered;
        self.make_room_for_numbers();
        self.nodes.clear();
        self.nodes.reserve(SHORT_SEARCH);
        self.by_hash.reset(if self.seen.is_empty() {
            SHORT_SEARCH
        } else {
            0
        });
        self.add(layout, self.array_index(layout, &cell), cell, 0);
    }

    /// Ends a search, in a time that follows its size and not the board's. The nodes remain.
    pub fn finish(&mut self, layout: &impl Layout<Cell = C>) {
        if self.seen.len() <= WORDS_CLEARED_PER_NODE * self.nodes.len() {
            self.seen.fill(0);
        } else {
            for index in self
                .nodes
                .iter()
                .filter_map(|node| layout.index(&node.cell))
            {
                if let Some(word) = self.seen.get_mut(index / 64) {
                    *word = 0;
                }
            }
        }
        self.in_use = false;
    }

    #[inline]
    pub fn array_index(&self, layout: &impl Layout<Cell = C>, cell: &C) -> ArrayIndex {
        let index = layout.index(cell);
        ArrayIndex(index.filter(|index| index / 64 < self.seen.len()))
    }

    #[inline]
    pub fn contains(&self, array_index: ArrayIndex, cell: &C) -> bool {
        match array_index.0 {
            Some(index) => self.has_bit(index),
            None => self.find_by_hash(cell).is_some(),
        }
    }

    #[inline]
    pub fn find(&self, array_index: ArrayIndex, cell: &C) -> Option<usize> {
        match array_index.0 {
            Some(index) => self.has_bit(index).then(|| self.numbers[index] as usize),
            None => self.find_by_hash(cell),
        }
    }

    /// Adds a cell that is not in the tree, and returns its node.
    #[inline(always)]
    pub fn add(
        &mut self,
        layout: &impl Layout<Cell = C>,
        array_index: ArrayIndex,
        cell: C,
        parent: u32,
    ) -> usize {
        let number = self.nodes.len();
        match array_index.0 {
            Some(index) => {
                self.mark(index, number);
                self.nodes.push(Node { cell, parent });
            }
            None => self.add_by_hash(layout, Node { cell, parent }),
        }
        number
    }

    #[inline]
    fn has_bit(&self, index: usize) -> bool {
        self.seen[index / 64] >> (index % 64) & 1 == 1
    }

    #[inline]
    fn mark(&mut self, index: usize, number: usize) {
        self.seen[index / 64] |= 1 << (index % 64);
        if self.numbered {
            self.numbers[index] = number as u32;
        }
    }

    #[inline(never)]
    fn find_by_hash(&self, cell: &C) -> Option<usize> {
        self.by_hash.find(&cell, |node| &self.nodes[node].cell)
    }

    #[inline(never)]
    fn add_by_hash(&mut self, layout: &impl Layout<Cell = C>, node: Node<C>) {
        self.nodes.push(node);
        self.by_hash
            .offer(self.nodes.len() - 1, |node| &self.nodes[node].cell);
        let count = layout.index_count();
        if count <= MAX_ARRAY
            && self.seen.len() < count.div_ceil(64)
            && self.nodes.len() >= count / WORTH_AN_ARRAY
        {
            self.seen = vec![0; count.div_ceil(64)];
            self.make_room_for_numbers();
            for number in 0..self.nodes.len() {
                if let Some(index) = self.array_index(layout, &self.nodes[number].cell).0 {
                    self.mark(index, number);
                }
            }
        }
    }

    fn make_room_for_numbers(&mut self) {
        if self.numbered && self.numbers.len() < 64 * self.seen.len() {
            // Fresh zeroed memory, unlike a resize, costs nothing until it is touched.
            self.numbers = vec![0; 64 * self.seen.len()];
        }
    }
}
