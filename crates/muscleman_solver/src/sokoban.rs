//! The fast search for plain Sokoban, after Shoham and Schaeffer's feature-space search (FESS).
//!
//! 1. A move is a macro move: one box's [trip](trips) to any cell that it can reach.
//! 2. Several [searches](side) take turns, and a solution is a position that a forward and a backward one both have.
//!    Two are greedy for the [distance](distances) to their ends. The others follow a packing [plan], which a backward
//!    search of an easier game has made.
//! 3. A search sorts its positions into cells by their [features], and the cells take turns. Each expands its move of
//!    least accumulated weight. A move that an [advisor](advisors) suggests weighs 0, and one that the cell has often
//!    tried weighs more.
//! 4. Only deadlocks are dropped: frozen boxes, no bipartite matching, and [corrals] that can't be opened. So a search
//!    that runs out of moves has proved the level unsolvable.
//! 5. The time to a solution has a heavy tail, so a search restarts after a while, with other noise and another plan.
//!    The deadlocks that it has found, and its positions, stay for the others to use.

mod advisors;
mod corrals;
mod distances;
mod features;
mod moves;
mod patterns;
mod plan;
mod side;
mod store;
mod strategy;
mod to_moves;
mod trips;

use std::sync::Arc;

use self::{
    plan::Lateness,
    side::{Progress, Shared, Side},
    store::{Meetings, Store},
    strategy::Strategy,
};
use crate::{
    answer::{Limit, Outcome},
    budget::Budget,
    space::{
        StateId,
        facts::scramble,
        sokoban_room::{Position, PushOrPull, Room},
    },
    stop::Stop,
    task::{Task, TaskResult},
};

/// What each of the searches that take turns begins with.
const SEATS: [Strategy; 4] = [
    Strategy::Greedy(PushOrPull::Push),
    Strategy::Greedy(PushOrPull::Pull),
    Strategy::Planning(Lateness::AtOnce),
    Strategy::Planning(Lateness::ByDeadline),
];

/// The work after which a search first restarts, or after which the best plan so far will do.
const fn first_span(strategy: Strategy) -> u64 {
    match strategy {
        Strategy::Greedy(_) => 4_000_000,
        Strategy::Planning(_) => 100_000,
        Strategy::Following(_) => 500_000,
    }
}

struct Seat {
    side: Side,
    work: u64,
    /// The work at which its search is replaced.
    until: u64,
    restarts: u64,
}

pub(crate) struct Sokoban {
    shared: Shared,
    seats: Vec<Seat>,
    /// The positions of the searches that have been replaced.
    retired: Vec<(PushOrPull, Store)>,
    /// For the noise of the next search. Each thread that races on a level has its own.
    seed: u64,
}

impl Sokoban {
    pub fn new(room: Arc<Room>, lane: usize, budget: &mut Budget) -> Result<Self, Limit> {
        let mut this = Self {
            shared: Shared::new(room, budget)?,
            seats: Vec::new(),
            retired: Vec::new(),
            seed: lane as u64,
        };
        for strategy in SEATS {
            let side = this.begin(strategy, &[], budget)?;
            this.seats.push(Seat {
                side,
                work: 0,
                until: first_span(strategy),
                restarts: 0,
            });
        }
        Ok(this)
    }

    fn begin(
        &mut self,
        strategy: Strategy,
        plan: &[Position],
        budget: &mut Budget,
    ) -> Result<Side, Limit> {
        self.seed = scramble(self.seed);
        Side::new(&mut self.shared, strategy, plan, self.seed, budget)
    }

    /// Replaces the search in that seat: one that has made a plan by one that follows it, and any other by a new first one.
    fn replace(&mut self, turn: usize, budget: &mut Budget) -> Result<(), Limit> {
        let (strategy, plan) = match self.seats[turn].side.strategy {
            Strategy::Planning(lateness) => (
                Strategy::Following(lateness),
                self.seats[turn].side.best_plan(),
            ),
            _ => (SEATS[turn], Vec::new()),
        };
        let side = self.begin(strategy, &plan, budget)?;
        let seat = &mut self.seats[turn];
        let old = std::mem::replace(&mut seat.side, side);
        let (gear, has_planned) = (
            old.strategy.gear(),
            matches!(old.strategy, Strategy::Planning(_)),
        );
        let store = old.retire(budget);
        if !has_planned {
            self.retired.push((gear, store));
            seat.restarts += 1;
        }
        // Spans grow without end, so that some search gets through any level.
        seat.until = seat.work + first_span(strategy) * (4 + seat.restarts) / 4;
        Ok(())
    }

    /// The positions from the start to a win, if a search in the other gear has the position that `side` has just kept, as `state`.
    fn way_through(&self, side: &Side, state: StateId) -> Option<Vec<Position>> {
        let gear = side.strategy.gear();
        if !self
            .shared
            .meetings
            .may_meet(gear, Meetings::key(&side.at.boxes))
        {
            return None;
        }
        let running = (self.seats.iter().map(|seat| &seat.side))
            .filter(|other| !matches!(other.strategy, Strategy::Planning(_)))
            .map(|other| (other.strategy.gear(), &other.store));
        let (other, there) = (running
            .chain(self.retired.iter().map(|(gear, store)| (*gear, store))))
        .filter(|&(other_gear, _)| other_gear != gear)
        .find_map(|(_, store)| Some((store, store.find_from(&side.store, state)?)))?;
        let mut way = side.store.trail(state);
        way.reverse();
        way.extend(other.trail(there).into_iter().skip(1));
        if gear == PushOrPull::Pull {
            way.reverse();
        }
        Some(way)
    }
}

impl Task for Sokoban {
    fn work(&mut self, _: u32, budget: &mut Budget) -> Result<TaskResult, Stop> {
        let turn = (0..self.seats.len())
            .min_by_key(|&turn| self.seats[turn].work)
            .unwrap_or(0);
        let (seat, before) = (&mut self.seats[turn], budget.work);
        let progress = seat.side.advance(&mut self.shared, budget)?;
        seat.work += budget.work - before;
        let (seat, is_planning) = (
            &self.seats[turn],
            matches!(self.seats[turn].side.strategy, Strategy::Planning(_)),
        );
        let is_done = match progress {
            Progress::Exhausted if is_planning => true,
            Progress::Exhausted => return Ok(TaskResult::Proof(Outcome::Unsolvable)),
            Progress::Kept(_) if is_planning => seat.side.has_whole_plan(),
            Progress::Kept(state) => match self.way_through(&seat.side, state) {
                Some(way) => {
                    return Ok(TaskResult::Solution(to_moves::to_moves(
                        &mut self.shared,
                        &way,
                        budget,
                    )?));
                }
                None => false,
            },
            Progress::Nothing => false,
        };
        if is_done || seat.work >= seat.until {
            self.replace(turn, budget)?;
        }
        Ok(TaskResult::None)
    }
}
