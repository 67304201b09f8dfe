//! Movers that go together or not at all.

use std::{iter, mem};

use super::stops::{StopCause, Stops};
use crate::Mover;
use crate::first_index::FirstIndexByKey;

#[derive(Default)]
pub(super) struct Groups {
    /// Each group is a ring of its members. A mover with no group, or whose group has been stopped,
    /// is a ring of one.
    next: Vec<u32>,
    first_indices: FirstIndexByKey,
}

impl Groups {
    pub fn link<Id, C, F>(&mut self, movers: &[Mover<Id, C, F>]) {
        self.first_indices.reset(movers.len());
        self.next.clear();
        self.next.extend(0..movers.len() as u32);
        for (index, mover) in movers.iter().enumerate() {
            let earlier_member = match index.checked_sub(1) {
                _ if mover.group.is_none() => continue,
                Some(previous) if movers[previous].group == mover.group => previous,
                _ => self
                    .first_indices
                    .offer(index, |member| movers[member].group),
            };
            self.next.swap(index, earlier_member);
        }
    }

    /// Stops the groups of the movers stopped in this wave, which start at `stopped[first]`.
    pub fn follow(&mut self, stops: &mut Stops, first: usize) {
        for position in first..stops.stopped.len() {
            let start = stops.stopped.at(position);
            if self.next[start] as usize == start {
                continue;
            }
            let after =
                |&member: &usize| Some(self.next[member] as usize).filter(|&next| next != start);
            let culprit = iter::successors(Some(start), after)
                .filter(|&member| stops.stopped_in_this_wave(member))
                .fold(start, usize::min);
            let mut member = start;
            loop {
                stops.stop(member, StopCause::Group, culprit);
                member = mem::replace(&mut self.next[member], member as u32) as usize;
                if member == start {
                    break;
                }
            }
        }
    }
}
