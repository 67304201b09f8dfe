//! The fast search's open list: several priority queues that take turns.

use std::{cmp::Reverse, collections::BinaryHeap};

use rustc_hash::FxHashMap;

use crate::{answer::Limit, budget::Budget, space::StateId};

const BYTES_PER_QUEUE: usize = 128;

/// An entry of the open list: a state, and perhaps the move to try from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Candidate {
    /// The priority within a queue. The lowest goes first.
    pub rank: u64,
    pub state: StateId,
    /// The packed move, in the Sokoban search. The other search expands whole states, and leaves it
    /// 0.
    pub move_bits: u32,
}

/// A queue of candidates for each sort of progress. The queues take turns, so that no one measure
/// can trap the search.
#[derive(Default)]
pub(super) struct Frontier {
    queue_of_key: FxHashMap<u64, usize>,
    queues: Vec<BinaryHeap<Reverse<Candidate>>>,
    /// The queues that have candidates, or had some at their last turn.
    waiting: Vec<usize>,
    is_waiting: Vec<bool>,
    turn: usize,
}

impl Frontier {
    /// The index of the queue for `key`, which is created if it is new.
    pub fn queue(&mut self, key: u64, budget: &mut Budget) -> Result<usize, Limit> {
        let queue = *self.queue_of_key.entry(key).or_insert(self.queues.len());
        if queue == self.queues.len() {
            budget.reserve_bytes(BYTES_PER_QUEUE)?;
            self.queues.push(BinaryHeap::new());
            self.is_waiting.push(false);
        }
        Ok(queue)
    }

    #[inline]
    pub fn push(
        &mut self,
        queue: usize,
        candidate: Candidate,
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        let candidates = &mut self.queues[queue];
        if candidates.len() == candidates.capacity() {
            let more = (candidates.len() / 2).max(16);
            budget.reserve_bytes(more * size_of::<Candidate>())?;
            candidates.reserve_exact(more);
        }
        candidates.push(Reverse(candidate));
        if !std::mem::replace(&mut self.is_waiting[queue], true) {
            self.waiting.push(queue);
        }
        Ok(())
    }

    /// Pops the best candidate of the queue whose turn it is.
    #[inline]
    pub fn take(&mut self) -> Option<Candidate> {
        loop {
            if self.turn >= self.waiting.len() {
                self.turn = 0;
            }
            if let Some(Reverse(candidate)) = self.queues[*self.waiting.get(self.turn)?].pop() {
                self.turn += 1;
                return Some(candidate);
            }
            self.is_waiting[self.waiting.swap_remove(self.turn)] = false;
        }
    }

    /// The bytes that the frontier has reserved from the budget.
    pub fn bytes(&self) -> usize {
        (self
            .queues
            .iter()
            .map(|candidates| BYTES_PER_QUEUE + candidates.capacity() * size_of::<Candidate>()))
        .sum()
    }

    /// Gives the last queue another turn, as its candidate led nowhere.
    pub fn repeat_turn(&mut self) {
        self.turn = self.turn.saturating_sub(1);
    }
}
