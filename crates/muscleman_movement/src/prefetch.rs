//! Fetching scattered memory ahead of the loop that needs it.

use std::{hint::black_box, ops::BitXor};

/// Makes all these `reads` and discards them, which brings their memory into the cache.
///
/// A loop that acts on what it reads waits out its cache misses one by one. A loop that only
/// reads has many under way at once.
#[inline(always)]
pub(crate) fn read_ahead<T: BitXor<Output = T> + Default>(reads: impl Iterator<Item = T>) {
    black_box(reads.fold(T::default(), |all, one| all ^ one));
}

/// With fewer entries than this, a resolver's buffers stay in the cache and reading ahead only
/// costs time.
const WORTHWHILE: usize = 1 << 19;

/// How many items are read together. A `u64` holds a bit for each.
pub(crate) const BATCH: usize = u64::BITS as usize;

/// Whether a call of the resolver is big enough to [`read_ahead`], which changes no answer.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Prefetch(bool);

impl Prefetch {
    pub const OFF: Self = Self(false);

    pub fn for_entries(entries: usize) -> Self {
        Self(entries >= WORTHWHILE)
    }

    /// At the start of each batch of positions, calls `read` for those of them before `end`.
    #[inline]
    pub fn at(self, position: usize, end: usize, read: impl Fn(usize) -> usize) {
        if self.0 && position.is_multiple_of(BATCH) {
            let batch = position..end.min(position + BATCH);
            read_ahead(batch.map(read));
        }
    }
}
