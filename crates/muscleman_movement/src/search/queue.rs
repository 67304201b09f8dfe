//! The frontier of a search with costs.

use std::{hint::select_unpredictable, mem};

/// Buckets at each of the two levels, so that a `u64` can say which are in use.
const BUCKETS: u64 = u64::BITS as u64;

/// A radix heap: a priority queue for costs that never fall below the last one taken.
///
/// Equal costs leave in the order they came, which is what makes ties follow neighbour order.
/// Binary heaps and the radix heaps on crates.io don't promise that.
#[derive(Default)]
pub(super) struct Queue {
    last: u64,
    /// How many have left the bucket of `last`.
    taken: usize,
    /// A bucket for each cost in the block of 64 that `last` is in. With the small costs of most
    /// games, few entries ever need sorting.
    near: Vec<Vec<u32>>,
    near_in_use: u64,
    /// Bucket `b` holds the other costs whose highest bit that differs from `last` is `b`.
    far: Vec<Vec<(u64, u32)>>,
    far_in_use: u64,
}

impl Queue {
    pub fn reset(&mut self) {
        self.near.resize_with(BUCKETS as usize, Vec::new);
        self.near.iter_mut().for_each(Vec::clear);
        self.far.resize_with(BUCKETS as usize, Vec::new);
        self.far.iter_mut().for_each(Vec::clear);
        (self.last, self.taken, self.near_in_use, self.far_in_use) = (0, 0, 0, 0);
    }

    #[inline]
    pub fn push(&mut self, cost: u64, node: u32) {
        let differing = cost ^ self.last;
        if differing < BUCKETS {
            self.near[(cost % BUCKETS) as usize].push(node);
            self.near_in_use |= 1 << (cost % BUCKETS);
        } else {
            self.far[differing.ilog2() as usize].push((cost, node));
            self.far_in_use |= 1 << differing.ilog2();
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(u64, u32)> {
        if self.near_in_use == 0 {
            self.bring_near()?;
        }
        let lowest = self.near_in_use.trailing_zeros();
        self.last = self.last / BUCKETS * BUCKETS + u64::from(lowest);
        let bucket = &mut self.near[lowest as usize];
        let node = bucket[self.taken];
        self.taken += 1;
        // Whether a bucket has run out can't be predicted, so this is written without a branch.
        let done = self.taken == bucket.len();
        bucket.truncate(select_unpredictable(done, 0, bucket.len()));
        self.taken = select_unpredictable(done, 0, self.taken);
        self.near_in_use ^= u64::from(done) << lowest;
        Some((self.last, node))
    }

    /// Moves on to the least of the far costs, and spreads its bucket over the lower ones.
    fn bring_near(&mut self) -> Option<()> {
        let lowest = self.far_in_use.trailing_zeros() as usize;
        let mut entries = mem::take(self.far.get_mut(lowest)?);
        self.far_in_use &= self.far_in_use - 1;
        self.last = entries.iter().map(|&(cost, _)| cost).min()?;
        for (cost, node) in entries.drain(..) {
            self.push(cost, node);
        }
        self.far[lowest] = entries;
        Some(())
    }
}
