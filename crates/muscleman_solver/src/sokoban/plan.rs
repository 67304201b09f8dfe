//! A packing order: stages in which to fill the goals, with places to park on the way.

use super::trips::Trips;
use crate::space::sokoban_room::{Cell, Position, PushOrPull, Regions, Room};

/// Which boxes count as out of the plan. Neither way suits every level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lateness {
    /// All that the plan will cut off before its end, so that they are cleared first.
    AtOnce,
    /// Only as many as the stages up to their deadlines have no use for.
    ByDeadline,
}

/// Stages of boxes in place, each with the player's region. A position has come as far as the last stage that it includes.
#[derive(Debug)]
pub(super) struct Plan {
    /// By cell: a bit for each stage that has a box there.
    boxes_in: Vec<u128>,
    /// By cell: a bit for each stage that may have the player there.
    player_in: Vec<u128>,
    /// The cells that any stage has a box in.
    cells: Vec<Cell>,
    every_stage: u128,
    /// The boxes of the first stage, which are counted in any order.
    first: u16,
    /// By cell: the rank of its deadline, which is the last stage to which a box can come from there.
    deadline: Vec<u8>,
    /// By stage and then by deadline, but for the last: how many boxes may be in cells with that one or an earlier.
    allowed: Vec<Vec<i16>>,
    /// By deadline: how many boxes are in such cells, in the position that was last looked at.
    waiting: Vec<i16>,
}

/// How far a position has come in a plan. It is updated as one box is lifted and put down.
#[derive(Clone, Copy, Debug)]
pub(super) struct PlanProgress {
    complete: u128,
    one_short: u128,
    of_first: u16,
    /// The deadline of the lifted box.
    lifted: u8,
}

impl Plan {
    const MAX_STAGES: usize = u128::BITS as usize;

    pub fn new(room: &Room, stages: &[Position], lateness: Lateness) -> Self {
        let stages = &stages[stages.len().saturating_sub(Self::MAX_STAGES)..];
        let last = stages.len() - 1;
        let (mut boxes_in, mut player_in) = (vec![0; room.len()], vec![1 | 1 << last; room.len()]);
        let mut regions = Regions::default();
        for (stage, at) in stages.iter().enumerate() {
            at.boxes
                .iter()
                .for_each(|&cell| boxes_in[usize::from(cell)] |= 1 << stage);
            regions.start(room, &at.boxes, at.player);
            regions
                .filled()
                .iter()
                .for_each(|&cell| player_in[usize::from(cell)] |= 1 << stage);
        }
        let deadlines = deadlines(room, stages, lateness);
        let mut distinct = deadlines.clone();
        distinct.sort_unstable();
        distinct.dedup();
        let early = &distinct[..distinct.len() - 1];
        let allowed = |at: &Position, until: usize| {
            let in_place = at
                .boxes
                .iter()
                .filter(|&&cell| deadlines[usize::from(cell)] <= until);
            (in_place.count() + stages[until].boxes.len().saturating_sub(at.boxes.len())) as i16
        };
        Self {
            cells: (0..room.len() as Cell)
                .filter(|&cell| boxes_in[usize::from(cell)] != 0)
                .collect(),
            every_stage: u128::MAX >> (Self::MAX_STAGES - stages.len()),
            first: stages[0].boxes.len() as u16,
            deadline: (deadlines
                .iter()
                .map(|stage| distinct.partition_point(|other| other < stage) as u8))
            .collect(),
            allowed: (stages
                .iter()
                .map(|at| early.iter().map(|&until| allowed(at, until)).collect()))
            .collect(),
            waiting: vec![0; early.len()],
            boxes_in,
            player_in,
        }
    }

    /// Measures a position against the plan. `blocked` marks the `boxes`.
    pub fn progress(&mut self, boxes: &[Cell], blocked: &[bool]) -> PlanProgress {
        let (mut short, mut shorter) = (0, 0);
        for &cell in self
            .cells
            .iter()
            .filter(|&&cell| !blocked[usize::from(cell)])
        {
            shorter |= short & self.boxes_in[usize::from(cell)];
            short |= self.boxes_in[usize::from(cell)];
        }
        self.waiting.fill(0);
        for &cell in boxes {
            let from_its_deadline =
                &mut self.waiting[usize::from(self.deadline[usize::from(cell)])..];
            from_its_deadline.iter_mut().for_each(|count| *count += 1);
        }
        PlanProgress {
            complete: self.every_stage & !short,
            one_short: short & !shorter,
            of_first: boxes
                .iter()
                .map(|&cell| self.boxes_in[usize::from(cell)] as u16 & 1)
                .sum(),
            lifted: 0,
        }
    }

    #[inline]
    pub fn lift(&self, progress: PlanProgress, cell: Cell) -> PlanProgress {
        let stages = self.boxes_in[usize::from(cell)];
        PlanProgress {
            complete: progress.complete & !stages,
            one_short: progress.one_short & !stages | progress.complete & stages,
            of_first: progress.of_first - (stages as u16 & 1),
            lifted: self.deadline[usize::from(cell)],
        }
    }

    /// Gives how far the position has come, and how many boxes are late, with the lifted box put in
    /// `cell`.
    #[inline]
    pub fn put(&self, lifted: PlanProgress, cell: Cell, player: Cell) -> (u16, u16) {
        let stages = self.boxes_in[usize::from(cell)];
        let included =
            (lifted.complete | lifted.one_short & stages) & self.player_in[usize::from(player)];
        let (placed, stage) = match included.checked_ilog2() {
            Some(stage) => (self.first + stage as u16, stage as usize),
            None => (lifted.of_first + (stages as u16 & 1), 0),
        };
        let deadline = self.deadline[usize::from(cell)];
        let surplus = |(rank, (waiting, allowed)): (u8, (&i16, &i16))| {
            waiting - allowed + i16::from(rank >= deadline) - i16::from(rank >= lifted.lifted)
        };
        let late = (0..)
            .zip(self.waiting.iter().zip(&self.allowed[stage]))
            .map(surplus)
            .fold(0, i16::max);
        let missing = if self.waiting.is_empty() {
            0
        } else {
            self.first.saturating_sub(placed)
        };
        (placed, late as u16 + missing)
    }
}

/// By cell: the last of the `stages` whose new box can come from there, or 0.
fn deadlines(room: &Room, stages: &[Position], lateness: Lateness) -> Vec<usize> {
    let mut deadlines = vec![0; room.len()];
    let (mut regions, mut trips, mut blocked) = (Regions::default(), Trips::default(), Vec::new());
    let mut last = 0;
    for (stage, (before, after)) in (1..).zip(stages.iter().zip(&stages[1..])) {
        let new = after.boxes.iter().find(|cell| !before.boxes.contains(cell));
        let Some(&new) = new.filter(|_| after.boxes.len() > before.boxes.len()) else {
            continue;
        };
        regions.start(room, &after.boxes, after.player);
        room.block(&before.boxes, &mut blocked);
        if let Some(side) = (0..4).find(|&side| regions.is_reached(room.next(new, side))) {
            trips.list(room, PushOrPull::Pull, (new, side), &blocked, &blocked, &[]);
            trips
                .all
                .iter()
                .for_each(|trip| deadlines[usize::from(trip.to)] = stage);
            last = stage;
        }
    }
    if lateness == Lateness::AtOnce {
        deadlines
            .iter_mut()
            .filter(|stage| **stage < last)
            .for_each(|stage| *stage = 0);
        stages[last]
            .boxes
            .iter()
            .for_each(|&cell| deadlines[usize::from(cell)] = 0);
    }
    deadlines
}
