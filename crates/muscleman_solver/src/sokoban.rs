//! The guide for plain Sokoban. A move takes one box anywhere, and searches from both ends meet.

mod deadlock;
mod features;
mod plan;
mod side;
mod store;
mod to_moves;
mod trips;

use std::sync::Arc;

use self::{
    deadlock::Deadlocks,
    side::{Shared, Side},
    store::Meetings,
    trips::Trips,
};
use crate::{
    answer::{Limit, Outcome},
    budget::Budget,
    frontier::Frontier,
    space::StateId,
    space::sokoban_room::{Cell, Position, PushOrPull, Regions, Room},
    stop::Stop,
    task::{Task, TaskResult},
};

/// The work after which the best plan so far will do.
const PLANNING: u64 = 300_000;

struct Runner {
    side: Side,
    frontier: Frontier,
    work: u64,
    /// While it looks for a plan: the fewest boxes that it has left, and where.
    planning: Option<(usize, StateId)>,
}

pub(crate) struct Sokoban {
    shared: Shared,
    runners: Vec<Runner>,
    lane: u64,
}

impl Sokoban {
    pub fn new(room: Arc<Room>, lane: usize, budget: &mut Budget) -> Result<Self, Limit> {
        budget.take(Meetings::BYTES + 64 * room.len())?;

        let mut this = Self {
            shared: Shared {
                deadlocks: Deadlocks::new(&room),
                meetings: Meetings::new(),
                regions: Regions::default(),
                trips: Trips::default(),
                blocked: Vec::new(),
                room: room.clone(),
            },
            runners: Vec::new(),
            lane: lane as u64,
        };
        this.add(
            PushOrPull::Push,
            std::slice::from_ref(&room.goals),
            None,
            budget,
        )?;

        this.add(
            PushOrPull::Pull,
            std::slice::from_ref(&room.start.boxes),
            None,
            budget,
        )?;
        let sinks = this.sinks();
        this.add(
            PushOrPull::Pull,
            std::slice::from_ref(&room.goals),
            Some(&sinks),
            budget,
        )?;
        Ok(this)
    }

    /// Where boxes may come from, for a plan: the part of the floor between the goals that has most.
    fn sinks(&mut self) -> Vec<Cell> {
        let Shared { room, regions, .. } = &mut self.shared;
        let all: Vec<_> = room
            .start
            .boxes
            .iter()
            .copied()
            .filter(|&it| !room.is_goal[usize::from(it)])
            .collect();
        regions.start(room, &room.goals, all[0]);
        regions.finish(room);
        let within = |region| {
            Vec::from_iter(
                all.iter()
                    .copied()
                    .filter(|&it| regions.of[usize::from(it)] == region),
            )
        };
        (1..=regions.count)
            .map(within)
            .max_by_key(Vec::len)
            .unwrap_or_default()
    }

    fn add(
        &mut self,
        gear: PushOrPull,
        stages: &[Vec<Cell>],
        sinks: Option<&[Cell]>,
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        let room = self.shared.room.clone();
        // A search that has a plan ranks as the next lane would, which puts the plan first.
        let lane = self.lane + u64::from(stages.len() > 1);
        let mut side = Side::new(&room, gear, stages, sinks, lane, budget)?;
        let mut roots = vec![room.start.clone()];
        if gear == PushOrPull::Pull {
            let mut seen = room.is_goal.clone();
            roots.clear();
            for player in 1..room.len() as Cell {
                if !seen[usize::from(player)] {
                    self.shared.regions.start(&room, &room.goals, player);
                    self.shared
                        .regions
                        .filled()
                        .iter()
                        .for_each(|&it| seen[usize::from(it)] = true);
                    roots.push(Position {
                        boxes: room.goals.clone(),
                        player,
                    });
                }
            }
        }
        let mut frontier = Frontier::default();
        let queue = frontier.queue(u64::MAX, budget)?;
        for root in &roots {
            frontier.push(queue, side.root(&mut self.shared, root, budget)?, budget)?;
        }
        let work = self.runners.iter().map(|it| it.work).min().unwrap_or(0);
        self.runners.push(Runner {
            side,
            frontier,
            work,
            planning: sinks.map(|_| (usize::MAX, 0)),
        });
        Ok(())
    }

    /// The positions from the start to a win, if the runner's `state` is on such a way.
    fn way_through(&self, runner: usize, state: StateId) -> Option<Vec<Position>> {
        let side = &self.runners[runner].side;
        let others = self
            .runners
            .iter()
            .filter(|it| it.side.gear != side.gear && it.planning.is_none());
        let (other, there) = others
            .map(|it| &it.side.store)
            .find_map(|it| Some((it, it.find_from(&side.store, state)?)))?;
        let mut way = side.store.trail(state);
        way.reverse();
        way.extend(other.trail(there).into_iter().skip(1));
        if side.gear == PushOrPull::Pull {
            way.reverse();
        }
        Some(way)
    }

    /// Replaces a runner that looked for a plan with one that follows it.
    fn adopt_plan(
        &mut self,
        runner: usize,
        state: StateId,
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        let trail = self.runners[runner].side.store.trail(state);
        let stages: Vec<_> = trail.into_iter().map(|it| it.boxes).collect();
        if stages.len() > 1 {
            self.add(PushOrPull::Push, &stages, None, budget)?;
        }
        self.runners.remove(runner);
        Ok(())
    }
}

impl Task for Sokoban {
    fn work(&mut self, _: u32, budget: &mut Budget) -> Result<TaskResult, Stop> {
        let turn = (0..self.runners.len())
            .min_by_key(|&it| self.runners[it].work)
            .unwrap_or(0);
        let Runner {
            side,
            frontier,
            work,
            planning,
        } = &mut self.runners[turn];
        let (before, lead) = (budget.work, frontier.take());
        let reached = lead.map_or(Ok(None), |it| {
            side.follow(&mut self.shared, frontier, it, budget)
        })?;
        if reached.is_none() {
            frontier.repeat_turn();
        }
        *work += budget.work - before;
        let is_exhausted = lead.is_none();
        if let Some(best) = planning {
            *best = reached.map_or(*best, |state| (*best).min((side.at.boxes.len(), state)));
            if let (left, state) = *best
                && (left == 0 || is_exhausted || *work > PLANNING)
            {
                self.adopt_plan(turn, state, budget)?;
            }
            return Ok(TaskResult::None);
        }

        let Some(state) = reached else {
            // Only lost positions are left out, and pushes that can wait.
            return Ok(if is_exhausted {
                TaskResult::Proof(Outcome::Unsolvable)
            } else {
                TaskResult::None
            });
        };
        let way = self.way_through(turn, state);
        Ok(match way {
            Some(way) => TaskResult::Solution(to_moves::to_moves(&mut self.shared, &way, budget)?),
            None => TaskResult::None,
        })
    }
}
