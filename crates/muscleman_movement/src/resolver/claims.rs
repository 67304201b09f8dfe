//! For each cell, the entries that stand on it and the entries that want it.

use std::{iter, mem};

use super::shortlist::scratch;

/// The two lists of a cell.
#[derive(Clone, Copy)]
pub(super) enum Side {
    Origins,
    Targets,
}

#[derive(Clone, Copy, Default)]
struct Link {
    slot: u32,
    next: u32,
}

#[derive(Default)]
pub(super) struct ClaimBuffers {
    heads: Vec<[u32; 2]>,
    links: Vec<Link>,
    next_base: u32,
}

impl ClaimBuffers {
    /// Starts a call, with every list empty.
    #[inline]
    pub fn start(&mut self, slots: usize, entries: usize) -> Claims<'_> {
        if self.heads.len() < slots {
            // Fresh zeroed memory, unlike a resize, costs nothing until it is touched.
            self.heads = vec![[0; 2]; slots + entries];
            self.next_base = 1;
        } else if self.next_base.checked_add(entries as u32).is_none() {
            self.heads.fill([0; 2]);
            self.next_base = 1;
        }
        let base = self.next_base;
        self.next_base += entries as u32;
        Claims {
            heads: &mut self.heads,
            links: scratch(&mut self.links, entries),
            base,
        }
    }
}

/// Linked lists of entries, headed in one slot per cell. A list ends with any number that is not
/// an entry.
///
/// A head is stored as `base + entry`, and `base` rises with each call. Old heads thus fall out
/// of range by themselves, and a call never pays for the slots that it doesn't touch.
pub(super) struct Claims<'a> {
    heads: &'a mut [[u32; 2]],
    links: &'a mut [Link],
    base: u32,
}

impl Claims<'_> {
    #[inline]
    pub fn set_slot(&mut self, entry: usize, slot: usize) {
        self.links[entry].slot = slot as u32;
    }

    #[inline]
    pub fn slot(&self, entry: usize) -> usize {
        self.links[entry].slot as usize
    }

    /// Puts `entry` at the head of a list of its slot, and returns what was there.
    #[inline]
    pub fn add(&mut self, side: Side, entry: usize) -> usize {
        let link = &mut self.links[entry];
        let head = &mut self.heads[link.slot as usize][side as usize];
        link.next = head.wrapping_sub(self.base);
        *head = self.base + entry as u32;
        link.next as usize
    }

    #[inline]
    pub fn first(&self, side: Side, slot: usize) -> usize {
        self.heads[slot][side as usize].wrapping_sub(self.base) as usize
    }

    #[inline]
    pub fn next(&self, entry: usize) -> usize {
        self.links[entry].next as usize
    }

    #[inline]
    pub fn is_entry(&self, entry: usize) -> bool {
        entry < self.links.len()
    }

    /// The entries of a list, latest first.
    #[inline]
    pub fn list(&self, side: Side, slot: usize) -> impl Iterator<Item = usize> {
        self.list_from(self.first(side, slot))
    }

    #[inline]
    pub fn list_from(&self, mut entry: usize) -> impl Iterator<Item = usize> {
        iter::from_fn(move || {
            let next = self.links.get(entry)?.next as usize;
            Some(mem::replace(&mut entry, next))
        })
    }

    #[inline]
    pub fn empty(&mut self, side: Side, slot: usize) {
        self.heads[slot][side as usize] = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn old_heads_stay_out_of_sight_when_the_base_wraps() {
        let mut buffers = ClaimBuffers::default();
        for call in 0..12 {
            let mut claims = buffers.start(4, 3);
            assert!((0..4).all(|slot| claims.list(Side::Origins, slot).count() == 0));
            let slot = if call == 0 { 3 } else { call % 3 };
            for entry in [0, 2] {
                claims.set_slot(entry, slot);
                claims.add(Side::Origins, entry);
            }
            assert!(claims.list(Side::Origins, slot).eq([2, 0]));
            if call == 0 {
                buffers.next_base = u32::MAX - 20;
            }
        }
        assert!(buffers.next_base < 100);
    }
}
