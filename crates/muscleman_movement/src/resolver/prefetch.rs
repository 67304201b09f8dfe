//! Fetching scattered memory ahead of the loop that needs it.

use std::hint::black_box;

/// With fewer entries, a call's buffers stay in the cache and reading ahead only costs time.
const WORTHWHILE: usize = 1 << 19;

/// How many items are read together. A `u64` holds a bit for each.
pub(super) const BATCH: usize = u64::BITS as usize;

/// Reads ahead in big calls. It changes no answer.
///
/// A loop that acts on what it reads waits out its cache misses one by one. A loop that only
/// reads has many under way at once.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Prefetch(bool);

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
            black_box(batch.map(read).fold(0, |all, one| all ^ one));
        }
    }
}
