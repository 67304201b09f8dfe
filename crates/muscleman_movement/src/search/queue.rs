//! The frontier of a search with costs.

use std::mem;

/// A radix heap: a priority queue for costs that never fall below the last one taken.
///
/// Equal costs leave in the order they came, which is what makes ties follow neighbour order.
/// Binary heaps and the radix heaps on crates.io don't promise that.
#[derive(Default)]
pub(super) struct Queue {
    /// Entries at the cost `last`, of which `taken` have left.
    ready: Vec<u32>,
    taken: usize,
    last: u64,
    /// Bucket `b` holds the costs whose highest bit that differs from `last` is `b`.
    buckets: Vec<Vec<(u64, u32)>>,
    /// One bit for each bucket in use.
    filled: u64,
}

impl Queue {
    pub fn reset(&mut self) {
        self.ready.clear();
        self.buckets.resize_with(u64::BITS as usize, Vec::new);
        self.buckets.iter_mut().for_each(Vec::clear);
        (self.taken, self.last, self.filled) = (0, 0, 0);
    }

    #[inline]
    pub fn push(&mut self, cost: u64, node: u32) {
        match (cost ^ self.last).checked_ilog2() {
            None => self.ready.push(node),
            Some(bucket) => {
                self.buckets[bucket as usize].push((cost, node));
                self.filled |= 1 << bucket;
            }
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(u64, u32)> {
        if self.taken == self.ready.len() {
            self.advance()?;
        }
        self.taken += 1;
        Some((self.last, self.ready[self.taken - 1]))
    }

    /// Moves on to the least cost, and spreads its bucket over the lower ones.
    fn advance(&mut self) -> Option<()> {
        let lowest = self.filled.trailing_zeros() as usize;
        let mut entries = mem::take(self.buckets.get_mut(lowest)?);
        self.filled &= self.filled - 1;
        self.ready.clear();
        self.taken = 0;
        self.last = entries.iter().map(|&(cost, _)| cost).min()?;
        for (cost, node) in entries.drain(..) {
            self.push(cost, node);
        }
        self.buckets[lowest] = entries;
        Some(())
    }
}
