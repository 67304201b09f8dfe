//! The fast search for plain Sokoban, after Shoham and Schaeffer's feature-space search (FESS).
//!
//! 1. A move is a macro move: one box's [trip](trips) to any cell that it can reach.
//! 2. Several [searches](feature_search) take turns, and a solution is a position that a forward and a backward one both have.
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
mod feature_search;
mod features;
mod moves;
mod patterns;
mod plan;
mod store;
mod strategy;
mod to_moves;
mod trips;

use std::sync::Arc;

use self::{
    feature_search::{FeatureSearch, Shared, TurnResult},
    plan::Lateness,
    store::{MeetingFilter, Store},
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

/// The strategy that each of the searches that take turns begins with.
const FIRST_STRATEGIES: [Strategy; 4] = [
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

/// One of the searches that take turns, with its work and its restarts so far.
struct Runner {
    search: FeatureSearch,
    work: u64,
    /// The work at which its search is replaced.
    until: u64,
    restarts: u64,
}

pub(crate) struct SokobanSearch {
    shared: Shared,
    runners: Vec<Runner>,
    /// The positions of the searches that have been replaced.
    retired: Vec<(PushOrPull, Store)>,
    /// The seed for the noise of the next search. Each thread that races on a level has its own.
    seed: u64,
}

impl SokobanSearch {
    pub fn new(room: Arc<Room>, lane: usize, budget: &mut Budget) -> Result<Self, Limit> {
        let mut this = Self {
            shared: Shared::new(room, budget)?,
            runners: Vec::new(),
            retired: Vec::new(),
            seed: lane as u64,
        };
        for strategy in FIRST_STRATEGIES {
            let search = this.begin(strategy, &[], budget)?;
            this.runners.push(Runner {
                search,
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
    ) -> Result<FeatureSearch, Limit> {
        self.seed = scramble(self.seed);
        FeatureSearch::new(&mut self.shared, strategy, plan, self.seed, budget)
    }

    /// Restarts the runner at index `turn`. A search that has made a plan gives way to one that
    /// follows it, and any other to the runner's first strategy.
    fn replace(&mut self, turn: usize, budget: &mut Budget) -> Result<(), Limit> {
        let (strategy, plan) = match self.runners[turn].search.strategy {
            Strategy::Planning(lateness) => (
                Strategy::Following(lateness),
                self.runners[turn].search.best_plan(),
            ),
            _ => (FIRST_STRATEGIES[turn], Vec::new()),
        };
        let search = self.begin(strategy, &plan, budget)?;
        let runner = &mut self.runners[turn];
        let old = std::mem::replace(&mut runner.search, search);
        let (direction, has_planned) = (
            old.strategy.direction(),
            matches!(old.strategy, Strategy::Planning(_)),
        );
        let store = old.retire(budget);
        if !has_planned {
            self.retired.push((direction, store));
            runner.restarts += 1;
        }
        // Spans grow without end, so that some search gets through any level.
        runner.until = runner.work + first_span(strategy) * (4 + runner.restarts) / 4;
        Ok(())
    }

    /// The positions from the start to a win, if a search in the other direction has also reached
    /// `state`, which `search` has just kept.
    fn joined_path(&self, search: &FeatureSearch, state: StateId) -> Option<Vec<Position>> {
        let direction = search.strategy.direction();
        if !self
            .shared
            .meetings
            .may_meet(direction, MeetingFilter::key(&search.at.boxes))
        {
            return None;
        }
        let running = (self.runners.iter().map(|runner| &runner.search))
            .filter(|other| !matches!(other.strategy, Strategy::Planning(_)))
            .map(|other| (other.strategy.direction(), &other.store));
        let (other, there) = (running.chain(
            self.retired
                .iter()
                .map(|(direction, store)| (*direction, store)),
        ))
        .filter(|&(other_direction, _)| other_direction != direction)
        .find_map(|(_, store)| Some((store, store.find_from(&search.store, state)?)))?;
        let mut path = search.store.trail(state);
        path.reverse();
        path.extend(other.trail(there).into_iter().skip(1));
        if direction == PushOrPull::Pull {
            path.reverse();
        }
        Some(path)
    }
}

impl Task for SokobanSearch {
    fn work(&mut self, _: u32, budget: &mut Budget) -> Result<TaskResult, Stop> {
        let turn = (0..self.runners.len())
            .min_by_key(|&turn| self.runners[turn].work)
            .unwrap_or(0);
        let (runner, before) = (&mut self.runners[turn], budget.work);
        let result = runner.search.advance(&mut self.shared, budget)?;
        runner.work += budget.work - before;
        let (runner, is_planning) = (
            &self.runners[turn],
            matches!(self.runners[turn].search.strategy, Strategy::Planning(_)),
        );
        let is_done = match result {
            TurnResult::Exhausted if is_planning => true,
            TurnResult::Exhausted => return Ok(TaskResult::Proof(Outcome::Unsolvable)),
            TurnResult::Kept(_) if is_planning => runner.search.has_whole_plan(),
            TurnResult::Kept(state) => match self.joined_path(&runner.search, state) {
                Some(path) => {
                    return Ok(TaskResult::Solution(to_moves::to_moves(
                        &mut self.shared,
                        &path,
                        budget,
                    )?));
                }
                None => false,
            },
            TurnResult::Nothing => false,
        };
        if is_done || runner.work >= runner.until {
            self.replace(turn, budget)?;
        }
        Ok(TaskResult::None)
    }
}
