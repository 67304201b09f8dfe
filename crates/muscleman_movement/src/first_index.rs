//! Finding equal keys in a list, without copying them.
//!
//! The table is our own because its size follows each use, so that emptying it costs no more than
//! that use did, and because it can be read ahead.

use std::hash::{BuildHasher, Hash};
use std::mem;

use rustc_hash::FxBuildHasher;

use crate::prefetch::read_ahead;

/// How many keys are hashed, and their slots fetched, before any is offered.
const BATCH: usize = 32;

/// A table with fewer slots stays in the cache, so reading ahead would only cost time.
const WORTH_FETCHING: usize = 1 << 14;

#[derive(Clone, Copy, Default)]
struct Slot {
    /// The key's hash, which is zero only in an empty slot.
    hash: u32,
    index: u32,
}

/// Maps each key to the first index that it was offered under. Keys are read through `key_of`.
#[derive(Default)]
pub(crate) struct FirstIndexByKey {
    /// The slots are probed linearly, and are at most half full.
    slots: Vec<Slot>,
    used: usize,
    /// Holds the old slots while the table grows, so that a warm table doesn't allocate.
    spare: Vec<Slot>,
}

impl FirstIndexByKey {
    /// Forgets everything, and prepares for about that many keys.
    #[inline]
    pub fn reset(&mut self, keys: usize) {
        self.slots.clear();
        self.slots.resize(2 * keys + 1, Slot::default());
        self.used = 0;
    }

    /// The first index offered with the key of `index`.
    #[inline]
    pub fn offer<K: Eq + Hash>(&mut self, index: usize, key_of: impl Fn(usize) -> K) -> usize {
        self.offer_hashed(index, hash_of(&key_of(index)), &key_of)
    }

    /// [Offers](Self::offer) each of `indices` in turn, and calls `found` with it and the answer.
    #[inline]
    pub fn offer_all<K: Eq + Hash>(
        &mut self,
        indices: &[u32],
        key_of: impl Fn(usize) -> K,
        mut found: impl FnMut(usize, usize),
    ) {
        let mut hashes = [0; BATCH];
        for batch in indices.chunks(BATCH) {
            for (hash, &index) in hashes.iter_mut().zip(batch) {
                *hash = hash_of(&key_of(index as usize));
            }
            if self.slots.len() >= WORTH_FETCHING {
                read_ahead(hashes.iter().map(|&hash| self.slots[self.home(hash)].hash));
            }
            for (&hash, &index) in hashes.iter().zip(batch) {
                found(
                    index as usize,
                    self.offer_hashed(index as usize, hash, &key_of),
                );
            }
        }
    }

    /// The first index offered with `key`, if any was.
    #[inline]
    pub fn find<K: Eq + Hash>(&self, key: &K, key_of: impl Fn(usize) -> K) -> Option<usize> {
        self.probe(hash_of(key), |held| key_of(held) == *key).ok()
    }

    #[inline(always)]
    fn offer_hashed<K: Eq>(
        &mut self,
        index: usize,
        hash: u32,
        key_of: impl Fn(usize) -> K,
    ) -> usize {
        self.probe(hash, |held| key_of(held) == key_of(index))
            .unwrap_or_else(|free| {
                self.slots[free] = Slot {
                    hash,
                    index: index as u32,
                };
                self.used += 1;
                if 2 * self.used > self.slots.len() {
                    self.grow();
                }
                index
            })
    }

    #[inline(always)]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    /// The index that `matches`, or else the place of the free slot for it.
    #[inline(always)]
    fn probe(&self, hash: u32, matches: impl Fn(usize) -> bool) -> Result<usize, usize> {
        let mut place = self.home(hash);
        loop {
            let slot = self.slots[place];
            if slot.hash == 0 {
                return Err(place);
            } else if slot.hash == hash && matches(slot.index as usize) {
                return Ok(slot.index as usize);
            }
            place = if place + 1 == self.slots.len() {
                0
            } else {
                place + 1
            };
        }
    }

    #[cold]
    fn grow(&mut self) {
        self.spare.clone_from(&self.slots);
        let (old, used) = (mem::take(&mut self.spare), self.used);
        self.reset(used.saturating_mul(2).min(i32::MAX as usize));
        for &slot in old.iter().filter(|slot| slot.hash != 0) {
            if let Err(free) = self.probe(slot.hash, |_| false) {
                self.slots[free] = slot;
            }
        }
        (self.spare, self.used) = (old, used);
    }
}

#[inline(always)]
fn hash_of(key: &impl Hash) -> u32 {
    /// 2⁶⁴ over the golden ratio, as in Fibonacci hashing. Multiplying by it mixes every bit into
    /// the highest ones, which choose the slot.
    const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
    let mixed = FxBuildHasher.hash_one(key).wrapping_mul(MIXER);
    // The lowest bit is set because zero marks an empty slot.
    (mixed >> 32) as u32 | 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn first_indices_are_kept_as_the_table_grows() {
        let key_of = |index: usize| index % 700 * 4096;
        let mut table = FirstIndexByKey::default();
        for expected in [0, 3, 5000] {
            table.reset(expected);
            assert_eq!(table.find(&0, key_of), None);
            table.offer_all(&Vec::from_iter(0..2000), key_of, |index, first| {
                assert_eq!(first, index % 700);
            });
            assert_eq!(table.find(&8192, key_of), Some(2));
            assert_eq!(table.find(&1, key_of), None);
        }
    }
}
