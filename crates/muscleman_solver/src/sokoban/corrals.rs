//! Corrals: floor that is out of the player's reach, with the boxes that fence it.
//!
//! - If all the pushes of a corral's boxes go into it and can be made now, no other push is tried (PI-corral pruning).
//! - A short search tries to open each corral with no other boxes on the board. One that keeps coming back is searched for longer.
//! - A corral that is lost is cut down to the boxes that it takes, which become a [pattern](Patterns).

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::patterns::Patterns;
use crate::{
    answer::Limit,
    budget::Budget,
    space::sokoban_room::{Cell, Position, PushOrPull, Regions, Room, WALL},
};

/// The most positions that a corral's first search may visit.
const FIRST_LIMIT: usize = 30;
/// Each later search of a corral may visit this many times as many positions as the one before.
const LIMIT_GROWTH: usize = 3;
/// A search without one of a deadlock's boxes may visit this many more positions than the deadlock's own did.
const PATTERN_SLACK: usize = 5;
/// An undecided corral earns this much credit each time that it recurs. It is searched again once
/// its credit reaches the last limit.
const CREDIT_PER_VISIT: usize = 4;

/// Some boxes in order, and then the lowest cell of the player's region.
type Key = SmallVec<[Cell; 12]>;

/// What a search has shown about a corral's boxes, with no others on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum CorralResult {
    Deadlock,
    Opens,
    /// A search of that many positions didn't tell.
    Unknown {
        limit: usize,
        credit: usize,
    },
}

#[derive(Debug)]
pub(super) struct Corrals {
    pub patterns: Patterns,
    known: FxHashMap<Key, CorralResult>,
    seen: FxHashSet<Key>,
    regions: Regions,
    blocked: Vec<bool>,
    /// By cell: whether it is the wall or in the current corral.
    in_corral: Vec<bool>,
    corral: Vec<Cell>,
    /// The only boxes worth pushing, or none if all are.
    urgent: Vec<Cell>,
}

impl Corrals {
    pub fn new(room: &Room) -> Self {
        Self {
            patterns: Patterns::new(room),
            known: FxHashMap::default(),
            seen: FxHashSet::default(),
            regions: Regions::default(),
            blocked: Vec::new(),
            in_corral: Vec::new(),
            corral: Vec::new(),
            urgent: Vec::new(),
        }
    }

    /// Whether PI-corral pruning skips the box in `cell`, in the last position that was found to be
    /// no deadlock.
    pub fn can_wait(&self, cell: Cell) -> bool {
        !self.urgent.is_empty() && !self.urgent.contains(&cell)
    }

    /// Whether some corral of the position is a deadlock. `regions` must already hold the player's
    /// region.
    pub fn is_deadlocked(
        &mut self,
        room: &Room,
        at: &Position,
        regions: &Regions,
        budget: &mut Budget,
    ) -> Result<bool, Limit> {
        self.urgent.clear();
        // First each region alone, which finds the small deadlocks, and then with all that it touches.
        for is_combined in [false, true] {
            let mut is_done = vec![false; room.len()];
            for seed in WALL + 1..room.len() as Cell {
                if is_done[usize::from(seed)]
                    || regions.is_reached(seed)
                    || regions.is_blocked(seed)
                {
                    continue;
                }
                self.find_corral(room, regions, seed, is_combined);
                (self.corral.iter()).for_each(|&cell| is_done[usize::from(cell)] = true);
                if (self.corral.iter())
                    .all(|&cell| regions.is_blocked(cell) == room.is_goal[usize::from(cell)])
                {
                    continue;
                }
                if is_combined && let Some(boxes) = self.pi_corral_boxes(room, regions) {
                    if boxes.is_empty() {
                        return Ok(true);
                    } else if self.urgent.is_empty() || boxes.len() < self.urgent.len() {
                        self.urgent = boxes;
                    }
                }
                if self.is_corral_deadlocked(room, at, regions, budget)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Makes the corral of `seed` the current one. A combined corral extends through its boxes to
    /// all else that is out of reach.
    fn find_corral(&mut self, room: &Room, regions: &Regions, seed: Cell, is_combined: bool) {
        room.block(&[seed], &mut self.in_corral);
        self.corral.clear();
        self.corral.push(seed);
        let mut done = 0;
        while let Some(&cell) = self.corral.get(done) {
            done += 1;
            if !is_combined && regions.is_blocked(cell) {
                continue;
            }
            for next in room.beside[usize::from(cell)] {
                if !regions.is_reached(next)
                    && !std::mem::replace(&mut self.in_corral[usize::from(next)], true)
                {
                    self.corral.push(next);
                }
            }
        }
    }

    /// The boxes that can be the corral's first to move, if all their pushes go into it and can be
    /// made now. One of those pushes has to be made, and it can't get in the way of any other.
    fn pi_corral_boxes(&self, room: &Room, regions: &Regions) -> Option<Vec<Cell>> {
        let mut boxes = Vec::new();
        for &cell in self.corral.iter().filter(|&&cell| regions.is_blocked(cell)) {
            for side in 0..4 {
                let (stand, to) = (room.next(cell, side), room.next(cell, side ^ 1));
                let goes_in = self.in_corral[usize::from(to)];
                if self.in_corral[usize::from(stand)]
                    || room.is_dead[usize::from(to)]
                    || (goes_in && regions.is_blocked(to))
                {
                    continue;
                }
                if !goes_in || !regions.is_reached(stand) {
                    return None;
                }
                boxes.push(cell);
            }
        }
        Some(boxes)
    }

    /// Whether a short search shows that the corral's boxes are lost with no others on the board.
    fn is_corral_deadlocked(
        &mut self,
        room: &Room,
        at: &Position,
        regions: &Regions,
        budget: &mut Budget,
    ) -> Result<bool, Limit> {
        let is_box = |&cell: &Cell| regions.is_blocked(cell);
        let mut start: Key = self.corral.iter().copied().filter(is_box).collect();
        start.sort_unstable();
        start.push(self.regions.start(room, &start, at.player));
        let limit = match self.known.get_mut(&start) {
            Some(CorralResult::Unknown { limit, credit }) => {
                *credit += CREDIT_PER_VISIT;
                if credit < limit {
                    return Ok(false);
                }
                LIMIT_GROWTH * *limit
            }
            Some(result) => return Ok(*result == CorralResult::Deadlock),
            None => {
                budget.reserve_bytes(
                    4 * size_of::<(Key, CorralResult)>() + size_of_val(&start[..]),
                )?;
                FIRST_LIMIT
            }
        };
        let result = self.search(room, start.clone(), limit, budget)?;
        self.known.insert(start.clone(), result);
        if result == CorralResult::Deadlock {
            self.add_pattern(room, start, budget)?;
        }
        Ok(result == CorralResult::Deadlock)
    }

    /// Shrinks the deadlock that the last search found, by dropping each box that it doesn't need,
    /// and stores it as a pattern.
    fn add_pattern(
        &mut self,
        room: &Room,
        mut lost: Key,
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        let (limit, mut place) = (self.seen.len() + PATTERN_SLACK, 0);
        while place + 1 < lost.len() {
            let mut fewer = lost.clone();
            fewer.remove(place);
            match self.search(room, fewer.clone(), limit, budget)? {
                CorralResult::Deadlock => lost = fewer,
                _ => place += 1,
            }
        }
        let player = lost.pop().unwrap_or(WALL);
        self.regions.start(room, &lost, player);
        self.patterns.add(&lost, &self.regions, budget)
    }

    /// Searches up to `limit` positions for a way to open the corral. A box that leaves the corral
    /// is removed, which only makes that easier.
    fn search(
        &mut self,
        room: &Room,
        start: Key,
        limit: usize,
        budget: &mut Budget,
    ) -> Result<CorralResult, Limit> {
        self.seen.clear();
        let mut pending = vec![start];
        let blocked = &mut self.blocked;
        while let Some(mut boxes) = pending.pop() {
            budget.spend(1 + room.len() / 64)?;
            let player = boxes.pop().unwrap_or(WALL);
            let mut key = boxes.clone();
            key.push(self.regions.start(room, &boxes, player));
            if !self.seen.insert(key.clone()) {
                continue;
            }
            let is_open = self
                .corral
                .iter()
                .all(|&cell| self.regions.of[usize::from(cell)] != 0);
            if is_open || boxes.iter().all(|&cell| room.is_goal[usize::from(cell)]) {
                return Ok(CorralResult::Opens);
            } else if self.seen.len() > limit {
                return Ok(CorralResult::Unknown { limit, credit: 0 });
            }
            room.block(&boxes, blocked);
            let (earlier, mut leaving) = (pending.len(), None);
            for (place, &cell) in boxes.iter().enumerate() {
                for side in (0..4).filter(|&side| self.regions.is_reached(room.next(cell, side))) {
                    let Some(to) = room
                        .moved(PushOrPull::Push, cell, side, blocked)
                        .filter(|&to| !room.is_dead[usize::from(to)])
                    else {
                        continue;
                    };
                    blocked.swap(cell.into(), to.into());
                    let is_blocked = |cell| blocked[usize::from(cell)];
                    if !room.freezes(to, &is_blocked) && !self.patterns.has(to, cell, is_blocked) {
                        let mut next = boxes.clone();
                        next.remove(place);
                        let stays = self.in_corral[usize::from(to)];
                        if stays {
                            next.insert(next.partition_point(|&other| other < to), to);
                        }
                        next.push(cell);
                        match stays {
                            true => pending.push(next),
                            false => leaving = Some(next),
                        }
                    }
                    blocked.swap(cell.into(), to.into());
                }
            }
            // A position with one box fewer is no harder, so the other pushes needn't be tried.
            if let Some(next) = leaving {
                pending.truncate(earlier);
                pending.push(next);
            }
        }
        Ok(CorralResult::Deadlock)
    }
}
