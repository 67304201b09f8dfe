//! One search of a Sokoban room: forward from the start, or backward from the goals.

mod children;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{
    advisors::Advisor,
    corrals::Corrals,
    distances::Distances,
    features::{Features, RANK_BITS},
    moves::{Child, MacroMove},
    plan::{Lateness, Plan},
    store::{MeetingFilter, Store},
    strategy::Strategy,
    trips::Trips,
};
use crate::{
    answer::Limit,
    budget::Budget,
    frontier::{Candidate, Frontier},
    space::{
        StateId,
        sokoban_room::{Cell, Position, PushOrPull, Regions, Room, WALL},
    },
};

/// How many moves that turn out lost or known an advisor may suggest before it gives up.
const MAX_SUGGESTIONS: usize = 4;
/// The weight that a move gains each time that its tries in a cell of the feature space double.
const REPEAT_WEIGHT: u32 = 2;
const MAX_WEIGHT: u32 = (1 << (u64::BITS - RANK_BITS)) - 1;

/// What the searches of one room share.
#[derive(Debug)]
pub(super) struct Shared {
    pub room: Arc<Room>,
    pub corrals: Corrals,
    pub meetings: MeetingFilter,
    pub regions: Regions,
    pub trips: Trips,
    pub blocked: Vec<bool>,
}

impl Shared {
    pub fn new(room: Arc<Room>, budget: &mut Budget) -> Result<Self, Limit> {
        budget.reserve_bytes(MeetingFilter::BYTES + 512 * room.len())?;
        Ok(Self {
            corrals: Corrals::new(&room),
            meetings: MeetingFilter::new(),
            regions: Regions::default(),
            trips: Trips::default(),
            blocked: Vec::new(),
            room,
        })
    }
}

/// What came of one turn.
#[derive(Clone, Copy)]
pub(super) enum TurnResult {
    Kept(StateId),
    /// The move led to a known position or a deadlock, or was deferred.
    Nothing,
    /// The search has no more moves.
    Exhausted,
}

/// What is known of a kept position.
#[derive(Clone, Default)]
struct Record {
    /// The best cell of the feature space on the path to the position. Its moves queue there, so
    /// that a setback on the way to a gain keeps its share of the work.
    cell: u32,
    weight: u32,
    /// The sinks that have taken a box, by their places among the start's boxes.
    used_sinks: Box<[u16]>,
}

/// The end of a plan. Plans are compared by `boxes_left` first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct PlanEnd {
    /// The boxes that the plan doesn't account for. A whole plan has none.
    boxes_left: usize,
    state: StateId,
}

pub(super) struct FeatureSearch {
    pub strategy: Strategy,
    pub store: Store,
    /// The position that was last reached.
    pub at: Position,
    /// The sinks that the current position has used.
    used_sinks: Vec<u16>,
    /// Indexed by state.
    records: Vec<Record>,
    frontier: Frontier,
    plan: Plan,
    distances: Distances,
    /// The moves from the position that was last kept.
    children: Vec<Child>,
    /// How often a cell of the feature space has tried moves of some sort.
    tries: FxHashMap<(u32, u32), u32>,
    /// The best plan that a planning search has found.
    best: PlanEnd,
    seed: u64,
}

impl FeatureSearch {
    /// Starts a search. `plan` is empty unless the strategy follows one.
    pub fn new(
        shared: &mut Shared,
        strategy: Strategy,
        plan: &[Position],
        seed: u64,
        budget: &mut Budget,
    ) -> Result<Self, Limit> {
        let room = shared.room.clone();
        let (targets, roots) = match strategy.direction() {
            PushOrPull::Push => (&room.goals, vec![room.start.clone()]),
            PushOrPull::Pull => (&room.start.boxes, won_positions(&room, &mut shared.regions)),
        };
        let plan = match strategy {
            Strategy::Following(lateness) => Plan::new(&room, plan, lateness),
            // One stage counts the boxes that have yet to leave their goals.
            _ => {
                let mut goals = room.start.clone();
                goals.boxes = (room
                    .goals
                    .iter()
                    .copied()
                    .filter(|goal| !room.start.boxes.contains(goal)))
                .collect();
                Plan::new(&room, &[goals], Lateness::AtOnce)
            }
        };
        let mut side = Self {
            strategy,
            store: Store::new(&room),
            at: Position::default(),
            used_sinks: Vec::new(),
            records: Vec::new(),
            frontier: Frontier::default(),
            plan,
            distances: Distances::new(&room, strategy.direction(), targets, budget)?,
            children: Vec::new(),
            tries: FxHashMap::default(),
            best: PlanEnd {
                boxes_left: usize::MAX,
                state: 0,
            },
            seed,
        };
        let queue = side.frontier.queue(u64::MAX, budget)?;
        for root in roots {
            let player = shared.regions.start(&room, &root.boxes, root.player);
            side.store.pack(&root.boxes, player);
            side.at = root;
            let state = side.keep(shared, None, budget)?;
            (side.frontier).push(
                queue,
                Candidate {
                    rank: 0,
                    state,
                    move_bits: MacroMove::NONE.bits(),
                },
                budget,
            )?;
        }
        Ok(side)
    }

    /// Ends the search, and releases all its memory but its positions, which other searches may
    /// still meet.
    pub fn retire(self, budget: &mut Budget) -> Store {
        budget.release_bytes(
            self.frontier.bytes() + self.distances.bytes() + self.records.len() * BYTES_PER_RECORD,
        );
        self.store
    }

    pub fn has_whole_plan(&self) -> bool {
        self.best.boxes_left == 0
    }

    /// The stages of the best plan that a planning search has found.
    pub fn best_plan(&self) -> Vec<Position> {
        self.store.trail(self.best.state)
    }

    /// Tries the best move of the cell whose turn it is.
    pub fn advance(
        &mut self,
        shared: &mut Shared,
        budget: &mut Budget,
    ) -> Result<TurnResult, Limit> {
        let Some(candidate) = self.frontier.take() else {
            return Ok(TurnResult::Exhausted);
        };
        let step = MacroMove::from_bits(candidate.move_bits);
        let distance = match self.defer_if_repeated(candidate, budget)? {
            true => None,
            false => self.apply_move(shared, candidate.state, step, budget)?,
        };
        let Some(distance) = distance else {
            self.frontier.repeat_turn();
            return Ok(TurnResult::Nothing);
        };
        let state = match step == MacroMove::NONE {
            true => candidate.state,
            false => self.keep(shared, Some(candidate.state), budget)?,
        };
        let features = self.list_children(shared, step.to, distance, budget)?;
        let Record { cell, weight, .. } = self.records[candidate.state as usize];
        let record = &mut self.records[state as usize];
        record.cell = features.cell(self.strategy);
        if step != MacroMove::NONE {
            record.weight = weight + Self::weight_of(self.strategy, step);
            if !matches!(self.strategy, Strategy::Planning(_)) {
                record.cell = record.cell.min(cell);
            }
        }
        self.ask_advisors(shared, state, features, budget)?;
        self.queue_children(state, budget)?;
        self.store.unpack(state, &mut self.at);
        Ok(TurnResult::Kept(state))
    }

    fn weight_of(strategy: Strategy, step: MacroMove) -> u32 {
        u32::from(!step.is_advised && !Advisor::all_of(strategy).is_empty())
    }

    /// Count-based novelty: requeues `candidate` with more weight if its cell has tried similar
    /// moves more often than its weight counts, and says if it did. On a plateau, the search would
    /// otherwise try the same few moves in every order.
    fn defer_if_repeated(
        &mut self,
        candidate: Candidate,
        budget: &mut Budget,
    ) -> Result<bool, Limit> {
        let step = MacroMove::from_bits(candidate.move_bits);
        if candidate.rank == 0 {
            return Ok(false);
        }
        let cell = self.records[candidate.state as usize].cell;
        let sort = match self.strategy {
            Strategy::Greedy(_) => step.trip_bits(),
            _ => step.to.into(),
        };
        let tries = self.tries.entry((cell, sort)).or_default();
        let repeats = (*tries + 1).ilog2();
        let weight = (candidate.rank >> RANK_BITS) as u32
            + REPEAT_WEIGHT * repeats.saturating_sub(step.repeats);
        if step.is_advised || repeats <= step.repeats || weight > MAX_WEIGHT {
            *tries += 1;
            return Ok(false);
        }
        let rank = u64::from(weight) << RANK_BITS | candidate.rank & ((1 << RANK_BITS) - 1);
        let (queue, move_bits) = (
            self.frontier.queue(cell.into(), budget)?,
            MacroMove { repeats, ..step }.bits(),
        );
        budget.spend(1)?;
        self.frontier.push(
            queue,
            Candidate {
                rank,
                move_bits,
                ..candidate
            },
            budget,
        )?;
        Ok(true)
    }

    /// Makes the position that `step` leads to the current one. Gives its distance, unless it is
    /// known or a deadlock.
    fn apply_move(
        &mut self,
        shared: &mut Shared,
        state: StateId,
        step: MacroMove,
        budget: &mut Budget,
    ) -> Result<Option<i32>, Limit> {
        let Shared {
            room,
            corrals,
            regions,
            ..
        } = shared;
        budget.spend(2 + room.len() / 64)?;
        self.store.unpack(state, &mut self.at);
        self.used_sinks.clear();
        self.used_sinks
            .extend(&self.records[state as usize].used_sinks);
        if step != MacroMove::NONE {
            self.at.player = room.next(step.to, step.side.into());
            self.at.boxes.retain(|&cell| cell != step.from);
            match self.free_sink(room, step.to) {
                Some(sink) => self.used_sinks.push(sink),
                None => self.at.boxes.push(step.to),
            }
        }
        let player = regions.start(room, &self.at.boxes, self.at.player);
        self.store.pack(&self.at.boxes, player);
        let is_pushing = self.strategy.direction() == PushOrPull::Push;
        if step != MacroMove::NONE && self.store.find().is_some()
            || is_pushing
                && corrals
                    .patterns
                    .has(step.to, player, |cell| regions.is_blocked(cell))
        {
            return Ok(None);
        }
        let distance = self
            .distances
            .measure(room, &self.at.boxes, &self.used_sinks, budget)?;
        let is_deadlocked = distance.is_some()
            && is_pushing
            && corrals.is_deadlocked(room, &self.at, regions, budget)?;
        Ok(distance.filter(|_| !is_deadlocked))
    }

    /// The index of the sink in `cell`, if there is one that the current position has not used.
    #[inline]
    fn free_sink(&self, room: &Room, cell: Cell) -> Option<u16> {
        if !matches!(self.strategy, Strategy::Planning(_)) || room.is_goal[usize::from(cell)] {
            return None;
        }
        let place = room.start.boxes.iter().position(|&start| start == cell)? as u16;
        (!self.used_sinks.contains(&place)).then_some(place)
    }

    /// Keeps the current position, which has been packed.
    fn keep(
        &mut self,
        shared: &mut Shared,
        parent: Option<StateId>,
        budget: &mut Budget,
    ) -> Result<StateId, Limit> {
        budget.reserve_bytes(BYTES_PER_RECORD)?;
        let state = self.store.keep(parent, budget)?;
        self.records.push(Record {
            used_sinks: self.used_sinks[..].into(),
            ..Record::default()
        });
        if let Strategy::Planning(_) = self.strategy {
            let room = &shared.room;
            let is_home =
                |cell: &&Cell| room.is_goal[usize::from(**cell)] && room.start.boxes.contains(cell);
            self.best = self.best.min(PlanEnd {
                boxes_left: self.at.boxes.iter().filter(|cell| !is_home(cell)).count(),
                state,
            });
        } else {
            shared.meetings.add(
                self.strategy.direction(),
                MeetingFilter::key(&self.at.boxes),
            );
        }
        Ok(state)
    }

    /// Marks the move that each advisor suggests, which is tested now so that it is not wasted on a deadlock.
    fn ask_advisors(
        &mut self,
        shared: &mut Shared,
        state: StateId,
        now: Features,
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        for advisor in Advisor::all_of(self.strategy) {
            for _ in 0..MAX_SUGGESTIONS {
                let Some(place) = advisor.choose(self.strategy, now, &self.children) else {
                    break;
                };
                let step = self.children[place].step;
                if step.is_advised || self.apply_move(shared, state, step, budget)?.is_some() {
                    self.children[place].step.is_advised = true;
                    break;
                }
                self.children.swap_remove(place);
            }
        }
        Ok(())
    }

    fn queue_children(&mut self, state: StateId, budget: &mut Budget) -> Result<(), Limit> {
        let Record { cell, weight, .. } = self.records[state as usize];
        let queue = self.frontier.queue(cell.into(), budget)?;
        for child in &self.children {
            let weight = (weight + Self::weight_of(self.strategy, child.step)).min(MAX_WEIGHT);
            let rank = if child.may_meet {
                0
            } else {
                u64::from(weight) << RANK_BITS | child.rank
            };
            (self.frontier).push(
                queue,
                Candidate {
                    rank,
                    state,
                    move_bits: child.step.bits(),
                },
                budget,
            )?;
        }
        Ok(())
    }
}

/// A [`Record`] in a list that may be half empty, and an entry among the tries.
const BYTES_PER_RECORD: usize = 2 * size_of::<Record>() + 32;

/// The won positions: the goals covered, with the player in each region that is left.
fn won_positions(room: &Room, regions: &mut Regions) -> Vec<Position> {
    let (mut is_seen, mut won_positions) = (room.is_goal.clone(), Vec::new());
    for player in WALL + 1..room.len() as Cell {
        if !is_seen[usize::from(player)] {
            regions.start(room, &room.goals, player);
            regions
                .filled()
                .iter()
                .for_each(|&cell| is_seen[usize::from(cell)] = true);
            won_positions.push(Position {
                boxes: room.goals.clone(),
                player,
            });
        }
    }
    won_positions
}
