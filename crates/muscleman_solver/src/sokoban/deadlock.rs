//! Proofs that a position is lost, and that some of its pushes can wait.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::{
    answer::Limit,
    budget::Budget,
    space::sokoban_room::{Cell, FAR, Position, PushOrPull, Regions, Room, WALL},
};

/// Of a corral's search. More finds few more deadlocks.
const MOST_POSITIONS: usize = 30;

/// Some boxes in order, and then the lowest cell of the player's region.
type Key = SmallVec<[Cell; 12]>;

#[derive(Debug)]
pub(super) struct Deadlocks {
    /// Whether these boxes are lost on their own.
    known: FxHashMap<Key, bool>,
    seen: FxHashSet<Key>,
    regions: Regions,
    /// By cell: the wall, and the boxes that may be frozen.
    held: Vec<bool>,
    pile: Vec<Cell>,
    in_corral: Vec<bool>,
    corral: Vec<Cell>,
    /// After [`is_lost`](Self::is_lost): the only boxes worth pushing, or none if all are.
    pub urgent: Vec<Cell>,
}

impl Deadlocks {
    pub fn new(room: &Room) -> Self {
        let mut held = Vec::new();
        room.block(&[], &mut held);
        Self {
            known: FxHashMap::default(),
            seen: FxHashSet::default(),
            regions: Regions::default(),
            held,
            pile: Vec::new(),
            in_corral: Vec::new(),
            corral: Vec::new(),
            urgent: Vec::new(),
        }
    }

    /// `regions` has the player's.
    pub fn is_lost(
        &mut self,
        room: &Room,
        at: &Position,
        regions: &Regions,
        budget: &mut Budget,
    ) -> Result<bool, Limit> {
        self.urgent.clear();
        if self.is_walled_off(room, at, budget)? {
            return Ok(true);
        }
        let mut is_done = vec![false; room.len()];
        let mut fewest = usize::MAX;
        for cell in 1..room.len() {
            if is_done[cell] || matches!(regions.of[cell], 1 | Regions::BLOCKED) {
                continue;
            }
            self.find_corral(room, regions, cell as Cell);
            self.corral
                .iter()
                .for_each(|&it| is_done[usize::from(it)] = true);
            let is_box = |it: Cell| regions.of[usize::from(it)] == Regions::BLOCKED;
            if self
                .corral
                .iter()
                .all(|&it| is_box(it) == room.is_goal[usize::from(it)])
            {
                continue;
            }
            if let Some(boxes) = self.only_ways_in(room, regions) {
                if boxes.is_empty() {
                    return Ok(true);
                }
                if boxes.len() < fewest {
                    (fewest, self.urgent) = (boxes.len(), boxes);
                }
            }
            if self.is_corral_lost(room, at, regions, budget)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether frozen boxes are off their goals, or part a box from all goals or a goal from all boxes.
    fn is_walled_off(
        &mut self,
        room: &Room,
        at: &Position,
        budget: &mut Budget,
    ) -> Result<bool, Limit> {
        room.block(&at.boxes, &mut self.held);
        self.pile.clone_from(&at.boxes);
        loop {
            let count = self.pile.len();
            self.pile.retain(|&cell| {
                let is_alive = |to: Cell| !room.is_dead[usize::from(to)];
                let is_held = !(0..4).any(|side| {
                    room.moved(PushOrPull::Push, cell, side, &self.held)
                        .is_some_and(is_alive)
                });
                self.held[usize::from(cell)] = is_held;
                is_held
            });
            match self.pile.len() {
                0 => return Ok(false),
                left if left == count => break,
                _ => {}
            }
        }
        if self.pile.iter().any(|&it| !room.is_goal[usize::from(it)]) {
            return Ok(true);
        }
        budget.spend(room.len() / 32)?;
        let is_loose = |cell: &Cell| !self.held[usize::from(*cell)];
        let misses = |gear, from: &[Cell], to: &[Cell]| {
            let ways = room.spread(gear, from.iter().copied().filter(is_loose), &self.held);
            to.iter()
                .any(|it| is_loose(it) && ways[usize::from(*it)] == FAR)
        };
        Ok(misses(PushOrPull::Push, &at.boxes, &room.goals)
            || misses(PushOrPull::Pull, &room.goals, &at.boxes))
    }

    /// A corral is floor out of the player's reach, with the boxes in it and those that fence it.
    fn find_corral(&mut self, room: &Room, regions: &Regions, seed: Cell) {
        room.block(&[seed], &mut self.in_corral);
        self.corral.clear();
        self.corral.push(seed);
        let mut done = 0;
        while let Some(&cell) = self.corral.get(done) {
            done += 1;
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
    /// made now. One of those has to come, and it can't get in the way of any other push.
    fn only_ways_in(&self, room: &Room, regions: &Regions) -> Option<Vec<Cell>> {
        let is_blocked = |it: Cell| regions.of[usize::from(it)] == Regions::BLOCKED;
        let mut boxes = Vec::new();
        for &cell in self.corral.iter().filter(|&&it| is_blocked(it)) {
            for side in 0..4 {
                let (stand, to) = (room.next(cell, side), room.next(cell, side ^ 1));
                let goes_in = self.in_corral[usize::from(to)];
                if self.in_corral[usize::from(stand)]
                    || room.is_dead[usize::from(to)]
                    || (goes_in && is_blocked(to))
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
    fn is_corral_lost(
        &mut self,
        room: &Room,
        at: &Position,
        regions: &Regions,
        budget: &mut Budget,
    ) -> Result<bool, Limit> {
        let is_box = |it: &Cell| regions.of[usize::from(*it)] == Regions::BLOCKED;
        let mut start: Key = self.corral.iter().copied().filter(is_box).collect();
        start.sort_unstable();
        start.push(self.regions.start(room, &start, at.player));
        if let Some(&is_lost) = self.known.get(&start) {
            return Ok(is_lost);
        }
        budget.take(4 * size_of::<Key>() + size_of_val(&start[..]))?;
        let is_lost = self.search(room, start.clone(), budget)?;
        self.known.insert(start, is_lost);
        Ok(is_lost)
    }

    /// A box that leaves the corral is taken away, which only makes it easier.
    fn search(&mut self, room: &Room, start: Key, budget: &mut Budget) -> Result<bool, Limit> {
        self.seen.clear();
        let mut pending = vec![start];
        let mut blocked = std::mem::take(&mut self.held);
        let mut is_lost = true;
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
                .all(|&it| self.regions.of[usize::from(it)] != 0);
            if is_open
                || self.seen.len() > MOST_POSITIONS
                || boxes.iter().all(|&it| room.is_goal[usize::from(it)])
            {
                is_lost = false;
                break;
            }
            room.block(&boxes, &mut blocked);
            let (earlier, mut leaving) = (pending.len(), None);
            for (place, &cell) in boxes.iter().enumerate() {
                for side in (0..4).filter(|&side| self.regions.is_reached(room.next(cell, side))) {
                    let Some(to) = room
                        .moved(PushOrPull::Push, cell, side, &blocked)
                        .filter(|&to| !room.is_dead[usize::from(to)])
                    else {
                        continue;
                    };
                    blocked.swap(cell.into(), to.into());
                    if !room.freezes(to, &|cell| blocked[usize::from(cell)]) {
                        let mut next = boxes.clone();
                        next.remove(place);
                        let stays = self.in_corral[usize::from(to)];
                        if stays {
                            next.insert(next.partition_point(|&it| it < to), to);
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
            // The same with a box less is no harder, so the other pushes needn't be tried.
            if let Some(next) = leaving {
                pending.truncate(earlier);
                pending.push(next);
            }
        }
        self.held = blocked;
        Ok(is_lost)
    }
}
