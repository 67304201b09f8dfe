//! For each cell, the entries that stand on it and the entries that want it.

use std::iter;

/// The two lists of a cell.
#[derive(Clone, Copy)]
pub(super) enum Side {
    Origins,
    Targets,
}

#[derive(Clone, Copy)]
struct Link {
    slot: u32,
    /// The next entry in the same list; out of range at the end.
    next: u32,
}

/// Linked lists of entries, headed in one slot per cell.
///
/// A head is stored as `base + entry`, and `base` rises with each call. Old heads thus fall out
/// of range by themselves, and a call never pays for the slots that it doesn't touch.
#[derive(Default)]
pub(super) struct Claims {
    heads: Vec<[u32; 2]>,
    links: Vec<Link>,
    base: u32,
}

impl Claims {
    pub fn reset(&mut self, slots: usize, entries: usize) {
        self.base += self.links.len() as u32;
        if self.heads.len() < slots {
            // Fresh zeroed memory, unlike a resize, costs nothing until it is touched.
            self.heads = vec![[0; 2]; slots + entries];
            self.base = 1;
        } else if self.base.checked_add(entries as u32).is_none() {
            self.heads.fill([0; 2]);
            self.base = 1;
        }
        // Each link is written before it is read.
        self.links.resize(entries, Link { slot: 0, next: 0 });
    }

    /// Puts `entry` at the head of a list, and returns the entry that was there.
    #[inline]
    pub fn add(&mut self, side: Side, slot: usize, entry: usize) -> Option<usize> {
        let head = &mut self.heads[slot][side as usize];
        let next = head.wrapping_sub(self.base);
        *head = self.base + entry as u32;
        self.links[entry] = Link {
            slot: slot as u32,
            next,
        };
        self.in_range(next)
    }

    #[inline]
    pub fn slot(&self, entry: usize) -> usize {
        self.links[entry].slot as usize
    }

    #[inline]
    pub fn first(&self, side: Side, slot: usize) -> Option<usize> {
        self.in_range(self.heads[slot][side as usize].wrapping_sub(self.base))
    }

    #[inline]
    pub fn next(&self, entry: usize) -> Option<usize> {
        self.in_range(self.links[entry].next)
    }

    /// The entries of a list, latest first.
    #[inline]
    pub fn list(&self, side: Side, slot: usize) -> impl Iterator<Item = usize> {
        iter::successors(self.first(side, slot), |&entry| self.next(entry))
    }

    #[inline]
    pub fn empty(&mut self, side: Side, slot: usize) {
        self.heads[slot][side as usize] = 0;
    }

    #[inline]
    fn in_range(&self, entry: u32) -> Option<usize> {
        Some(entry as usize).filter(|&entry| entry < self.links.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn old_heads_stay_out_of_sight_when_the_base_wraps() {
        let mut claims = Claims::default();
        claims.reset(4, 3);
        claims.add(Side::Origins, 3, 0);
        claims.base = u32::MAX - 20;
        for call in 0..12 {
            claims.reset(4, 3);
            assert!((0..4).all(|slot| claims.first(Side::Origins, slot).is_none()));
            claims.add(Side::Origins, call % 3, 0);
            claims.add(Side::Origins, call % 3, 2);
            assert_eq!(
                claims.list(Side::Origins, call % 3).collect::<Vec<_>>(),
                [2, 0]
            );
        }
        assert!(claims.base < 100);
    }
}
