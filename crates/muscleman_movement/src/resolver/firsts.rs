//! Finding equal keys in a list, without copying them.

use std::hash::{BuildHasher, Hash};

use hashbrown::{HashTable, hash_table::Entry};
use rustc_hash::FxBuildHasher;

/// Up to this many keys, comparing beats hashing.
const SCAN_LIMIT: usize = 16;

/// Maps each key to the first index that it was offered under. Keys are read through `key_of`.
#[derive(Default)]
pub(super) struct Firsts {
    table: HashTable<u32>,
    /// The indices held, if there will be few or the table is far too big for them.
    held: Vec<(u64, u32)>,
    mode: Mode,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Mode {
    #[default]
    Scan,
    /// Wiping the table would cost its capacity, so entries are removed one by one.
    Sparse,
    Full,
}

impl Firsts {
    /// Forgets everything, and prepares for at most `keys` keys.
    pub fn reset(&mut self, keys: usize) {
        match self.mode {
            Mode::Scan => {}
            Mode::Full => self.table.clear(),
            Mode::Sparse => {
                for &(hash, index) in &self.held {
                    if let Ok(entry) = self.table.find_entry(hash, |&held| held == index) {
                        entry.remove();
                    }
                }
            }
        }
        self.held.clear();
        self.mode = match keys {
            ..=SCAN_LIMIT => Mode::Scan,
            _ if keys < self.table.capacity() / 256 => Mode::Sparse,
            _ => Mode::Full,
        };
    }

    /// The first index offered with the key of `index`.
    #[inline]
    pub fn offer<K: Eq + Hash>(&mut self, index: usize, key_of: impl Fn(usize) -> K) -> usize {
        let key = key_of(index);
        if self.mode == Mode::Scan {
            return self.find(&key, key_of).unwrap_or_else(|| {
                self.held.push((0, index as u32));
                index
            });
        }
        let hash = FxBuildHasher.hash_one(&key);
        let rehash = |&held: &u32| FxBuildHasher.hash_one(key_of(held as usize));
        match self
            .table
            .entry(hash, |&held| key_of(held as usize) == key, rehash)
        {
            Entry::Occupied(entry) => *entry.get() as usize,
            Entry::Vacant(entry) => {
                entry.insert(index as u32);
                if self.mode == Mode::Sparse {
                    self.held.push((hash, index as u32));
                }
                index
            }
        }
    }

    /// The first index offered with `key`, if any was.
    #[inline]
    pub fn find<K: Eq + Hash>(&self, key: &K, key_of: impl Fn(usize) -> K) -> Option<usize> {
        let matches = |&held: &u32| key_of(held as usize) == *key;
        let found = match self.mode {
            Mode::Scan => self.held.iter().map(|&(_, held)| held).find(matches),
            _ => self
                .table
                .find(FxBuildHasher.hash_one(key), matches)
                .copied(),
        };
        found.map(|index| index as usize)
    }
}
