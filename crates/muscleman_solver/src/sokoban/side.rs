//! One search of a Sokoban room: forward from the start, or backward from the goals.

use std::sync::Arc;

use super::{
    deadlock::Deadlocks,
    features::{Features, is_doorway},
    plan::Plan,
    store::{Meetings, Store},
    trips::Trips,
};
use crate::{
    answer::Limit,
    budget::Budget,
    frontier::{Frontier, Lead},
    space::sokoban_room::{Cell, FAR, Position, PushOrPull, Regions, Room, WALL, flags},
    space::{StateId, heuristic::matching::Matching},
};

/// A box's trip as a lead has it. A box that goes to the wall is taken away.
fn way(from: Cell, to: Cell, player_side: u8) -> u32 {
    u32::from(from) << 14 | u32::from(to) << 2 | u32::from(player_side)
}

const ROOT: u32 = 0;

/// What the searches of one room share.
#[derive(Debug)]
pub(super) struct Shared {
    pub room: Arc<Room>,
    pub deadlocks: Deadlocks,
    pub meetings: Meetings,
    pub regions: Regions,
    pub trips: Trips,
    pub blocked: Vec<bool>,
}

pub(super) struct Side {
    pub gear: PushOrPull,
    pub store: Store,
    /// The position that was last reached.
    pub at: Position,
    plan: Plan,
    /// Where a box is taken away, in the easier game that finds a plan.
    sinks: Option<Vec<bool>>,
    /// By cell and then by target: the moves that a lone box needs.
    costs: Vec<u32>,
    is_dead: Vec<bool>,
    is_doorway: Vec<bool>,
    matching: Matching,
    /// By cell: how far a box there is from the target that it would be given.
    nearness: Vec<i32>,
    /// The ranks and the ways of the current position's trips.
    children: Vec<(u64, u32)>,
    lane: u64,
}

impl Side {
    pub fn new(
        room: &Room,
        gear: PushOrPull,
        stages: &[Vec<Cell>],
        sinks: Option<&[Cell]>,
        lane: u64,
        budget: &mut Budget,
    ) -> Result<Self, Limit> {
        let (targets, back) = match gear {
            PushOrPull::Push => (&stages[stages.len() - 1][..], PushOrPull::Pull),
            PushOrPull::Pull => (sinks.unwrap_or(&stages[0]), PushOrPull::Push),
        };
        budget.take(room.len() * (4 * targets.len() + 64))?;
        let mut trips = Trips::default();
        let mut costs = vec![0; room.len() * targets.len()];
        for (column, &target) in targets.iter().enumerate() {
            budget.spend(room.len() / 4)?;
            for (row, way) in costs
                .chunks_mut(targets.len())
                .zip(trips.lone_ways(room, back, target))
            {
                row[column] = if way == FAR {
                    crate::space::heuristic::relaxed::FAR
                } else {
                    way.into()
                };
            }
        }
        let nearest: Vec<_> = costs
            .chunks(targets.len())
            .map(|row| row.iter().copied().fold(FAR.into(), u32::min))
            .collect();
        Ok(Self {
            gear,
            store: Store::new(room),
            at: Position::default(),
            plan: Plan::new(room, stages),
            sinks: sinks.map(|it| flags(room.len(), it)),
            is_dead: nearest.iter().map(|&way| way == u32::from(FAR)).collect(),
            is_doorway: (0..room.len() as Cell)
                .map(|it| is_doorway(room, it) && !targets.contains(&it))
                .collect(),
            matching: Matching::new(targets.len()),
            nearness: nearest.iter().map(|&way| way as i32).collect(),
            costs,
            children: Vec::new(),
            lane,
        })
    }

    /// Keeps a position to start from, and gives the lead to it.
    pub fn root(
        &mut self,
        shared: &mut Shared,
        at: &Position,
        budget: &mut Budget,
    ) -> Result<Lead, Limit> {
        let player = shared.regions.start(&shared.room, &at.boxes, at.player);
        self.store.pack(&at.boxes, player);
        let state = self.store.keep(None, budget)?;

        if self.sinks.is_none() {
            shared.meetings.add(self.gear, Meetings::key(&at.boxes));
        }
        Ok(Lead {
            rank: 0,
            state,
            way: ROOT,
        })
    }

    /// Makes the position that `way` leads to the current one, and says if it is new.
    fn go(&mut self, shared: &mut Shared, state: StateId, way: u32) -> bool {
        let (from, to) = ((way >> 14) as Cell, (way >> 2 & 0xfff) as Cell);
        self.store.unpack(state, &mut self.at);
        if way != ROOT {
            self.at.player = shared.room.next(to, way as usize & 3);
            self.at.boxes.retain(|&it| it != from);
            if !self.is_sink(to) {
                self.at.boxes.push(to);
            }
        }
        let player = shared
            .regions
            .start(&shared.room, &self.at.boxes, self.at.player);
        self.store.pack(&self.at.boxes, player);
        way == ROOT || self.store.find().is_none()
    }

    fn is_sink(&self, cell: Cell) -> bool {
        self.sinks.as_ref().is_some_and(|it| it[usize::from(cell)])
    }

    fn is_lost(&self, shared: &mut Shared, budget: &mut Budget) -> Result<bool, Limit> {
        match self.gear {
            PushOrPull::Push => {
                shared
                    .deadlocks
                    .is_lost(&shared.room, &self.at, &shared.regions, budget)
            }
            PushOrPull::Pull => Ok(false),
        }
    }

    /// Keeps the position that `lead` leads to and queues the ways on, unless it is known or lost.
    pub fn follow(
        &mut self,
        shared: &mut Shared,
        frontier: &mut Frontier,
        lead: Lead,
        budget: &mut Budget,
    ) -> Result<Option<StateId>, Limit> {
        budget.spend(2 + shared.room.len() / 64)?;
        if !self.go(shared, lead.state, lead.way) || self.is_lost(shared, budget)? {
            return Ok(None);
        }
        let Some(distance) = self.distance(budget)? else {
            return Ok(None);
        };
        let state = match lead.way {
            ROOT => lead.state,
            _ => self.store.keep(Some(lead.state), budget)?,
        };
        let features = self.list_children(shared, distance, budget)?;
        let queue = frontier.queue(features.sort(), budget)?;
        for &(rank, way) in &self.children {
            frontier.push(queue, Lead { rank, state, way }, budget)?;
        }
        Ok(Some(state))
    }

    /// The moves that the boxes need at least, unless they can't each have a target.
    fn distance(&mut self, budget: &mut Budget) -> Result<Option<i32>, Limit> {
        let boxes = &self.at.boxes;
        if self.sinks.is_some() {
            return Ok(Some(
                boxes.iter().map(|&it| self.nearness[usize::from(it)]).sum(),
            ));
        }
        let (cost, moved) = self.matching.cost_in_any_order(boxes, &self.costs);
        budget.spend(moved * boxes.len() / 16)?;
        self.nearness.fill(i32::MIN);
        Ok((cost < crate::space::heuristic::relaxed::FAR.into()).then_some(cost as i32))
    }

    #[inline]
    fn nearness(&mut self, cell: Cell) -> i32 {
        let known = &mut self.nearness[usize::from(cell)];
        if *known == i32::MIN {
            *known = self.matching.price_of(cell.into(), &self.costs);
        }
        *known
    }

    /// Lists the current position's trips, and gives its own features.
    fn list_children(
        &mut self,
        shared: &mut Shared,
        distance: i32,
        budget: &mut Budget,
    ) -> Result<Features, Limit> {
        let Shared {
            room,
            deadlocks,
            meetings,
            regions,
            trips,
            blocked,
        } = shared;
        let reach = regions.filled().len() as u16;
        regions.finish(room);
        room.block(&self.at.boxes, blocked);
        let standing = self.plan.standing(&self.at.boxes, blocked);
        let key = Meetings::key(&self.at.boxes);
        if self.sinks.is_none() {
            meetings.add(self.gear, key);
        }
        let doorways = self
            .at
            .boxes
            .iter()
            .filter(|&&it| self.is_doorway[usize::from(it)])
            .count() as u16;
        let count = self.at.boxes.len() as u16;
        let has_sinks = self.sinks.is_some();
        let features = |(done, astray): (u16, u16),
                        left: u16,
                        regions,
                        in_doorways,
                        distance: i32,
                        reach: u16| Features {
            to_do: if has_sinks {
                2 * left + done
            } else {
                1023 - done
            },
            astray,
            regions,
            in_doorways,
            distance: distance.clamp(0, 0xffff) as u16,
            out_of_reach: room.len() as u16 - reach,
        };
        let own = self.at.boxes.first().map_or((0, 0), |&it| {
            self.plan.put(self.plan.lift(standing, it), it)
        });
        self.children.clear();
        for place in 0..self.at.boxes.len() {
            let from = self.at.boxes[place];
            let can_go = |&side: &usize| {
                regions.is_reached(room.next(from, side))
                    && room
                        .moved(self.gear, from, side, blocked)
                        .is_some_and(|to| !self.is_dead[usize::from(to)])
            };
            let can_wait = self.gear == PushOrPull::Push
                && !deadlocks.urgent.is_empty()
                && !deadlocks.urgent.contains(&from);
            let Some(side) = (0..4).find(can_go).filter(|_| !can_wait) else {
                continue;
            };
            blocked[usize::from(from)] = false;
            let cells = trips.list(room, self.gear, (from, side), blocked, &self.is_dead);
            budget.spend(cells / 24 + trips.all.len() / 4)?;
            let lifted = self.plan.lift(standing, from);
            let others = regions.count - u16::from(trips.all[0].parts);
            let doorways = doorways - u16::from(self.is_doorway[usize::from(from)]);
            let distance = distance - self.nearness(from);
            let first = self.children.len();
            for trip in &trips.all[1..] {
                let (to, way) = (trip.to, way(from, trip.to, trip.side));
                if self.is_sink(to) {
                    // With a box less, nothing is harder.
                    let features = features(
                        self.plan.put(lifted, WALL),
                        count - 1,
                        others + 1,
                        doorways,
                        distance,
                        cells as u16,
                    );
                    let features = Features {
                        distance: trips.length(trip) as u16,
                        ..features
                    };
                    self.children.truncate(first);
                    self.children.push((features.rank_of_removal(), way));
                    break;
                }
                blocked[usize::from(to)] = true;
                let freezes = self.gear == PushOrPull::Push
                    && room.freezes(to, &|cell| blocked[usize::from(cell)]);
                blocked[usize::from(to)] = false;
                if freezes {
                    continue;
                }
                let doorways = doorways + u16::from(self.is_doorway[usize::from(to)]);
                let features = features(
                    self.plan.put(lifted, to),
                    count,
                    others + u16::from(trip.parts),
                    doorways,
                    distance + self.nearness(to),
                    trip.reach,
                );
                let key = key ^ Meetings::key(&[from, to]);
                let meets = !has_sinks && from != to && meetings.may_meet(self.gear, key);
                let rank = features.rank(self.lane, key);
                self.children.push((if meets { 0 } else { rank }, way));
            }
            blocked[usize::from(from)] = true;
        }
        Ok(features(
            own,
            count,
            regions.count,
            doorways,
            distance,
            reach,
        ))
    }
}
