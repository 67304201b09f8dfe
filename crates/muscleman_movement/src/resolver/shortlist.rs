//! Filtering without branches.

use std::{iter, mem};

use crate::prefetch::BATCH;

/// A list that takes or leaves each item without a branch.
///
/// On a crowded board, whether an item is wanted is a coin toss, and a wrongly
/// guessed branch costs more than all the rest of the work on it.
pub(super) struct Shortlist<'a> {
    items: &'a mut [u32],
    len: usize,
}

impl<'a> Shortlist<'a> {
    /// An empty list in `buffer`, which will keep at most `capacity` items.
    #[inline]
    pub fn new(buffer: &'a mut Vec<u32>, capacity: usize) -> Self {
        Self {
            items: scratch(buffer, capacity + 1),
            len: 0,
        }
    }

    #[inline]
    pub fn push_if(&mut self, wanted: bool, item: usize) {
        self.items[self.len] = item as u32;
        self.len += usize::from(wanted);
    }

    /// Asks about a batch of items before it moves any, so that the cache misses of `wanted`
    /// overlap.
    #[inline]
    pub fn retain(&mut self, wanted: impl Fn(usize) -> bool) {
        let len = mem::take(&mut self.len);
        for first in (0..len).step_by(BATCH) {
            let batch = self.items[first..len.min(first + BATCH)].iter().rev();
            let kept = batch.fold(0, |kept, &item| {
                kept << 1 | u64::from(wanted(item as usize))
            });
            for bit in set_bits(kept) {
                self.push_if(true, self.at(first + bit));
            }
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn at(&self, position: usize) -> usize {
        self.items[position] as usize
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.items[..self.len].iter().map(|&item| item as usize)
    }

    #[inline]
    pub fn as_slice(&self) -> &[u32] {
        &self.items[..self.len]
    }

    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
    }
}

/// The positions of the ones in `bits`, lowest first.
#[inline]
pub(super) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}

/// The first `len` items of `buffer`, holding whatever an earlier use left there.
#[inline]
pub(super) fn scratch<T: Copy + Default>(buffer: &mut Vec<T>, len: usize) -> &mut [T] {
    if buffer.len() < len {
        buffer.resize(len, T::default());
    }
    &mut buffer[..len]
}
