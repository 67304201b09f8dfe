//! Shortening a solution, by plan neighbourhood graph search (after Nakhost and Müller).
//!
//! 1. A round replays the best solution, and marks its states.
//! 2. Dijkstra's algorithm runs from the start, over the states within `radius` moves of a marked one.
//! 3. A shorter win becomes the best solution, and the radius is halved. Each round then widens it by a third.

use std::{cmp::Reverse, collections::BinaryHeap};

use muscleman_core::{Command, Inputs, Moves};
use rustc_hash::FxHashMap;

use crate::{
    answer::Limit,
    budget::Budget,
    search::a_star::retrace,
    space::{Next, Node, Space, StateId, packed::miss::LayoutMiss},
    stop::Stop,
    task::{Task, TaskResult},
};

/// Roughly what a state takes here, besides its record in the space.
const BYTES_PER_STATE: usize = 24;
/// The search gives up at this radius, so that it ends on a level whose states it has all seen.
const MAX_RADIUS: u16 = 1 << 10;

/// When a state was last reached, and how far from the solution.
#[derive(Clone, Copy, Default)]
struct Reached {
    round: u16,
    /// The fewest moves to the state from a state of the solution.
    distance: u16,
}

pub(crate) struct Shorten<S> {
    space: S,
    best: Option<Moves>,
    /// The solution's step out of each of its states.
    path: FxHashMap<StateId, Inputs>,
    /// Indexed by state.
    reached: Vec<Reached>,
    round: u16,
    radius: u16,
    /// Dijkstra's queue of states, by their steps from the start.
    queue: BinaryHeap<Reverse<(u32, StateId)>>,
    /// The best win of this round: its length, and its last state.
    win: Option<(u32, StateId)>,
}

impl<S: Space> Shorten<S> {
    pub fn new(mut space: S, budget: &mut Budget) -> Result<Self, Limit> {
        space.keep(Node::default(), budget)?;
        Ok(Self {
            space,
            best: None,
            path: FxHashMap::default(),
            reached: vec![Reached::default()],
            round: 0,
            radius: 0,
            queue: BinaryHeap::new(),
            win: None,
        })
    }

    /// The number of the current state. Its node is reset if this round has not reached it before.
    #[inline]
    fn number(&mut self, budget: &mut Budget) -> Result<StateId, Limit> {
        let unreached = Node::new(0, u32::MAX >> 1);
        let state = match self.space.find() {
            Some(state) => state,
            None => {
                budget.count_state()?;
                budget.reserve_bytes(BYTES_PER_STATE)?;
                self.reached.push(Reached::default());
                self.space.keep(unreached, budget)?
            }
        };
        if self.reached[state as usize].round != self.round {
            self.reached[state as usize] = Reached {
                round: self.round,
                distance: u16::MAX,
            };
            self.space.set_node(state, unreached);
        }
        Ok(state)
    }

    fn begin_round(&mut self, best: &Moves, budget: &mut Budget) -> Result<(), Stop> {
        (self.round, self.radius) = (self.round + 1, self.radius + 1 + self.radius / 3);
        self.path.clear();
        self.reached[0] = Reached {
            round: self.round,
            distance: 0,
        };
        let mut state = 0;
        for command in best.iter() {
            let Command::Step(inputs) = command else {
                continue;
            };
            budget.tick()?;
            self.space.open(state)?;
            let next = self.space.play(&inputs)?;
            self.path.insert(state, inputs);
            if !matches!(next, Next::State { .. }) {
                break;
            }
            state = self.number(budget)?;
            self.reached[state as usize].distance = 0;
        }
        self.queue.push(Reverse((0, 0)));
        Ok(())
    }

    fn expand(
        &mut self,
        parent: StateId,
        so_far: u32,
        cutoff: u32,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let distance = self.reached[parent as usize].distance + 1;
        self.space.open(parent)?;
        let mut known = self.path.get(&parent).cloned();
        loop {
            budget.tick()?;
            let next = match known.take() {
                Some(inputs) => self.space.play(&inputs)?,
                None => self.space.next()?,
            };
            match next {
                Next::Done => return Ok(()),
                Next::Win { steps }
                    if so_far + steps < self.win.map_or(cutoff, |(length, _)| length) =>
                {
                    self.win = Some((so_far + steps, parent))
                }
                Next::State { steps }
                    if distance <= self.radius
                        || self
                            .space
                            .find()
                            .is_some_and(|state| self.path.contains_key(&state)) =>
                {
                    let (state, steps) = (self.number(budget)?, so_far + steps);
                    let nearest = &mut self.reached[state as usize].distance;
                    *nearest = distance.min(*nearest);
                    if steps < self.space.node(state).steps {
                        self.space.set_node(state, Node::new(parent, steps));
                        self.queue.push(Reverse((steps, state)));
                    }
                }
                _ => {}
            }
        }
    }
}

impl<S: Space + Send> Task for Shorten<S> {
    fn work(&mut self, cutoff: u32, budget: &mut Budget) -> Result<TaskResult, Stop> {
        budget.set_tick_cost(self.space.successor_cost());
        if let Some(Reverse((steps, state))) = self.queue.pop() {
            if steps == self.space.node(state).steps && steps + 1 < cutoff {
                self.expand(state, steps, cutoff, budget)?;
            }
            return Ok(TaskResult::None);
        }
        if let Some((length, last)) = self.win.take() {
            let known = |state| self.path.get(&state).cloned();
            return Ok(TaskResult::Solution(retrace(
                &mut self.space,
                last,
                Some(length),
                known,
                budget,
            )?));
        }
        match self
            .best
            .clone()
            .filter(|_| self.radius < MAX_RADIUS && self.round < u16::MAX)
        {
            Some(best) => self.begin_round(&best, budget).map(|()| TaskResult::None),
            None => Ok(TaskResult::Exhausted),
        }
    }

    fn on_new_best(&mut self, best: &Moves) {
        (self.best, self.radius, self.win) = (Some(best.clone()), self.radius / 2, None);
        self.queue.clear();
    }

    fn miss(&self) -> Option<LayoutMiss> {
        self.space.miss()
    }
}
