//! The memory that searches work in.

use std::fmt;

use super::{queue::Queue, tree::Tree};
use crate::{Cell, first_index::FirstIndexByKey};

/// Working memory for [`Search::reusing`](crate::Search::reusing). It may serve different layouts
/// in turn. A clone is empty.
pub struct SearchBuffers<C = Cell> {
    pub(super) tree: Tree<C>,
    pub(super) queue: Queue,
    pub(super) costs: Vec<u64>,
    pub(super) covered: Vec<C>,
    pub(super) distinct: FirstIndexByKey,
}

impl<C> SearchBuffers<C> {
    /// Buffers that hold no memory yet.
    pub fn new() -> Self {
        Self {
            tree: Tree::default(),
            queue: Queue::default(),
            costs: Vec::new(),
            covered: Vec::new(),
            distinct: FirstIndexByKey::default(),
        }
    }
}

impl<C> Default for SearchBuffers<C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C> Clone for SearchBuffers<C> {
    fn clone(&self) -> Self {
        Self::new()
    }
}

impl<C> fmt::Debug for SearchBuffers<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SearchBuffers").finish_non_exhaustive()
    }
}
