//! The transposition table: the packed states that a search has seen.

use std::hash::Hasher;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

use crate::{
    answer::Limit,
    budget::Budget,
    space::{Node, StateId},
};

/// The most words in a page, unless one record is longer.
const PAGE_WORDS: usize = 1 << 12;

/// Records of a [`Node`] and a state, numbered in order of arrival, with an index by state.
///
/// Records lie in pages, so growing copies nothing and little is allocated ahead.
#[derive(Debug)]
pub(crate) struct TranspositionTable {
    pages: Vec<Vec<u32>>,
    /// Words in a record.
    width: usize,
    /// A page has `1 << shift` records.
    shift: u32,
    index: HashTable<StateId>,
}

impl TranspositionTable {
    pub fn new(state_words: usize) -> Self {
        let width = Node::WORDS + state_words;
        Self {
            pages: Vec::new(),
            width,
            shift: (PAGE_WORDS / width).max(1).ilog2(),
            index: HashTable::new(),
        }
    }

    pub fn count(&self) -> usize {
        self.index.len()
    }

    #[inline]
    fn locate(&self, id: StateId) -> (usize, usize) {
        let place = id as usize & ((1 << self.shift) - 1);
        ((id >> self.shift) as usize, place * self.width)
    }

    #[inline]
    pub fn state(&self, id: StateId) -> &[u32] {
        let (page, start) = self.locate(id);
        &self.pages[page][start + Node::WORDS..start + self.width]
    }

    #[inline]
    pub fn node(&self, id: StateId) -> Node {
        let (page, start) = self.locate(id);
        let record = &self.pages[page];
        Node::from_words([record[start], record[start + 1]])
    }

    #[inline]
    pub fn set_node(&mut self, id: StateId, node: Node) {
        let (page, start) = self.locate(id);
        self.pages[page][start..start + Node::WORDS].copy_from_slice(&node.words());
    }

    #[inline]
    pub fn find(&self, state: &[u32]) -> Option<StateId> {
        // Word by word, since a call of `memcmp` would cost more than these few words.
        let is_same = |&id: &StateId| self.state(id).iter().zip(state).all(|(a, b)| a == b);
        self.index.find(hash(state), is_same).copied()
    }

    /// Adds a state that is not yet there.
    #[inline]
    pub fn add(
        &mut self,
        state: &[u32],
        node: Node,
        budget: &mut Budget,
    ) -> Result<StateId, Limit> {
        if self.index.len() == self.index.capacity() {
            self.grow_index(budget)?;
        }
        let id = self.index.len() as StateId;
        let (page, _) = self.locate(id);
        if page == self.pages.len() {
            let words = self.width << self.shift;
            budget.reserve_bytes(4 * words + 2 * size_of::<Vec<u32>>())?;
            self.pages.push(Vec::with_capacity(words));
        }
        let page = &mut self.pages[page];
        page.extend(node.words());
        page.extend(state.iter().copied());
        self.enter(id, hash(state));
        Ok(id)
    }

    #[inline]
    fn enter(&mut self, id: StateId, hash: u64) {
        let never_called = |_: &StateId| unreachable!("the index is grown before it is full");
        self.index.insert_unique(hash, id, never_called);
    }

    /// Builds a larger index from the records. That reads memory in order, never holds two indexes,
    /// and can be interrupted, after which the table is of no more use.
    #[cold]
    fn grow_index(&mut self, budget: &mut Budget) -> Result<(), Limit> {
        /// A number and a control byte for each bucket, of which seven in eight can be used.
        const fn bytes(capacity: usize) -> usize {
            capacity / 7 * 8 * (size_of::<StateId>() + 1)
        }
        let len = self.index.len();
        let capacity = (2 * len).max(7 * 32);
        budget.reserve_bytes(bytes(capacity) - bytes(len))?;
        self.index = HashTable::new();
        self.index = HashTable::with_capacity(capacity);
        for id in 0..len as StateId {
            if id % (1 << 14) == 0 {
                budget.poll()?;
            }
            self.enter(id, hash(self.state(id)));
        }
        Ok(())
    }
}

#[inline]
fn hash(state: &[u32]) -> u64 {
    let mut hasher = FxHasher::default();
    state.iter().for_each(|&word| hasher.write_u32(word));
    hasher.finish()
}
