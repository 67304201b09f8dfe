//! An order in which to fill the targets, with places to park on the way.

use crate::space::sokoban_room::{Cell, FAR, PushOrPull, Room, flags};

/// Stages of boxes in place. A position has come as far as the last stage that it includes.
#[derive(Debug)]
pub(super) struct Plan {
    /// By cell: a bit for each stage that has a box there.
    stages_of: Vec<u128>,
    cells: Vec<Cell>,
    every_stage: u128,
    /// The boxes of the first stage, which are counted in any order.
    first: u16,
    /// By cell: whether a box that waits there is cut off before the end.
    is_late: Vec<bool>,
    /// By stage: its boxes in such cells.
    late_in: Vec<u16>,
}

/// What a plan sees in a position, kept up to date as one box is lifted and put down.
#[derive(Clone, Copy, Debug)]
pub(super) struct Standing {
    complete: u128,
    one_short: u128,
    of_first: u16,
    late: u16,
}

impl Plan {
    pub const MOST_STAGES: usize = 128;

    pub fn new(room: &Room, stages: &[Vec<Cell>]) -> Self {
        let stages = &stages[stages.len().saturating_sub(Self::MOST_STAGES)..];
        let mut stages_of = vec![0; room.len()];
        for (stage, boxes) in stages.iter().enumerate() {
            boxes
                .iter()
                .for_each(|&it| stages_of[usize::from(it)] |= 1 << stage);
        }
        let mut is_late = vec![false; room.len()];
        if let Some([before, after]) = stages.windows(2).rfind(|it| it[1].len() > it[0].len()) {
            let mut blocked = Vec::new();
            room.block(before, &mut blocked);
            let was_there = flags(room.len(), before);
            let newest = after
                .iter()
                .copied()
                .filter(|&it| !was_there[usize::from(it)]);
            is_late = room
                .spread(PushOrPull::Pull, newest, &blocked)
                .iter()
                .map(|&way| way == FAR)
                .collect();
            after.iter().for_each(|&it| is_late[usize::from(it)] = true);
        }
        let late_in =
            |boxes: &Vec<Cell>| boxes.iter().filter(|&&it| is_late[usize::from(it)]).count() as u16;
        Self {
            cells: (0..room.len() as Cell)
                .filter(|&it| stages_of[usize::from(it)] != 0)
                .collect(),
            every_stage: u128::MAX >> (Self::MOST_STAGES - stages.len()),
            first: stages[0].len() as u16,
            late_in: stages.iter().map(late_in).collect(),
            stages_of,
            is_late,
        }
    }

    pub fn standing(&self, boxes: &[Cell], blocked: &[bool]) -> Standing {
        let (mut short, mut shorter) = (0, 0);
        for &cell in self.cells.iter().filter(|&&it| !blocked[usize::from(it)]) {
            shorter |= short & self.stages_of[usize::from(cell)];
            short |= self.stages_of[usize::from(cell)];
        }
        Standing {
            complete: self.every_stage & !short,
            one_short: short & !shorter,
            of_first: boxes
                .iter()
                .map(|&it| self.stages_of[usize::from(it)] as u16 & 1)
                .sum(),
            late: boxes
                .iter()
                .map(|&it| u16::from(self.is_late[usize::from(it)]))
                .sum(),
        }
    }

    #[inline]
    pub fn lift(&self, standing: Standing, cell: Cell) -> Standing {
        let stages = self.stages_of[usize::from(cell)];
        Standing {
            complete: standing.complete & !stages,
            one_short: standing.one_short & !stages | standing.complete & stages,
            of_first: standing.of_first - (stages as u16 & 1),
            late: standing.late - u16::from(self.is_late[usize::from(cell)]),
        }
    }

    /// With a box put in `cell`: how far the position has come, and how many boxes are astray.
    #[inline]
    pub fn put(&self, lifted: Standing, cell: Cell) -> (u16, u16) {
        let stages = self.stages_of[usize::from(cell)];
        let late = lifted.late + u16::from(self.is_late[usize::from(cell)]);
        match (lifted.complete | lifted.one_short & stages).checked_ilog2() {
            Some(stage) => (
                self.first + stage as u16,
                late - self.late_in[stage as usize],
            ),
            None => {
                let placed = lifted.of_first + (stages as u16 & 1);
                (placed, late.saturating_sub(placed))
            }
        }
    }
}
