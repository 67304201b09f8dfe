//! Finding equal keys in a list, without copying them.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// Up to this many keys, comparing beats hashing.
const SCAN_LIMIT: usize = 16;

/// Maps each key to the first index that it was offered under. Keys are read through `key_of`.
#[derive(Default)]
pub(crate) struct FirstIndexByKey {
    table: HashTable<u32>,
    /// Hashes and indices, noted while they are few. Wiping the table costs its capacity, which
    /// a small use after a big one should not pay.
    few: Vec<(u64, u32)>,
    scanning: bool,
}

impl FirstIndexByKey {
    /// Forgets everything, and prepares for at most `keys` keys.
    #[inline]
    pub fn reset(&mut self, keys: usize) {
        if !self.table.is_empty() {
            self.empty_table();
        }
        self.few.clear();
        self.scanning = keys <= SCAN_LIMIT;
    }

    fn empty_table(&mut self) {
        if self.few.len() < self.table.len() {
            return self.table.clear();
        }
        for &(hash, index) in &self.few {
            if let Ok(entry) = self.table.find_entry(hash, |&held| held == index) {
                entry.remove();
            }
        }
    }

    /// The first index offered with the key of `index`.
    #[inline]
    pub fn offer<K: Eq + Hash>(&mut self, index: usize, key_of: impl Fn(usize) -> K) -> usize {
        let key = key_of(index);
        if self.scanning {
            return self.find(&key, key_of).unwrap_or_else(|| {
                self.few.push((0, index as u32));
                index
            });
        }
        let hash = FxBuildHasher.hash_one(&key);
        // Measured faster than `HashTable::entry`.
        if let Some(&first) = self.table.find(hash, |&held| key_of(held as usize) == key) {
            return first as usize;
        }
        let rehash = |&held: &u32| FxBuildHasher.hash_one(key_of(held as usize));
        self.table.insert_unique(hash, index as u32, rehash);
        if self.few.len() < self.table.capacity() / 256 {
            self.few.push((hash, index as u32));
        }
        index
    }

    /// The first index offered with `key`, if any was.
    #[inline]
    pub fn find<K: Eq + Hash>(&self, key: &K, key_of: impl Fn(usize) -> K) -> Option<usize> {
        let matches = |&held: &u32| key_of(held as usize) == *key;
        let found = if self.scanning {
            self.few.iter().map(|&(_, held)| held).find(matches)
        } else {
            self.table
                .find(FxBuildHasher.hash_one(key), matches)
                .copied()
        };
        found.map(|index| index as usize)
    }
}
