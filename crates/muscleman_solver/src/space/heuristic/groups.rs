//! What any few of the boxes need, with the other boxes taken away: a pattern database.
//!
//! It counts the player's walks as well as the pushes, and finds boxes that block each other or
//! shut the player out. It starts with pairs, and moves on to larger groups as a search grows long
//! enough to repay them.

mod room;
mod table;

use smallvec::SmallVec;

use crate::{
    answer::Limit,
    budget::Budget,
    space::{
        heuristic::{
            groups::{
                room::{LARGEST, Room, Spot},
                table::{LOST, Table},
            },
            relaxed::Relaxed,
        },
        packed::board::PackedBoard,
    },
};

/// The most groups that one state may have to look up.
const MOST_LOOKUPS: usize = 256;

/// A table is made once the search has kept one state for this many of its distances.
const DISTANCES_A_STATE: usize = 64;

#[derive(Debug)]
pub(super) struct Groups {
    room: Room,
    table: Option<Table>,
    /// How many states make a table of larger groups due.
    next_due: usize,
}

impl Groups {
    /// `None` if the room is too large, or a box can go where the player can't.
    pub fn new(board: &PackedBoard, relaxed: &Relaxed, is_dead: &[bool]) -> Option<Self> {
        let mut groups = Self {
            room: Room::new(board, relaxed, is_dead)?,
            table: None,
            next_due: 0,
        };
        groups.plan_next_table();
        Some(groups)
    }

    /// The steps that the worst group needs, or `None` if one is lost. No box is in a dead cell.
    #[inline]
    pub fn steps_left(&self, board: &PackedBoard) -> Option<u32> {
        let Some(table) = &self.table else {
            return Some(0);
        };
        let spots = board
            .pieces()
            .iter()
            .filter_map(|it| self.room.spot(it.cell));
        let mut boxes: SmallVec<[Spot; 32]> = spots.collect();
        boxes.sort_unstable();
        let worst = table.worst(&self.room, &boxes, self.room.spot(board.slots[1].cell)?);
        (worst != LOST).then_some(worst.into())
    }

    /// Moves on to larger groups if that is due and there is memory to spare, and says if it did.
    #[inline]
    pub fn grow(&mut self, states: usize, budget: &mut Budget) -> Result<bool, Limit> {
        match states < self.next_due {
            true => Ok(false),
            false => self.make_next_table(budget),
        }
    }

    fn next_size(&self) -> usize {
        self.table.as_ref().map_or(2, |table| table.size + 1)
    }

    fn plan_next_table(&mut self) {
        let (size, boxes) = (self.next_size(), self.room.goals.len());
        let fits = size <= LARGEST.min(boxes) && self.room.choose(boxes, size) <= MOST_LOOKUPS;
        self.next_due = match fits {
            true => Table::bytes(&self.room, size) / DISTANCES_A_STATE,
            false => usize::MAX,
        };
    }

    #[cold]
    fn make_next_table(&mut self, budget: &mut Budget) -> Result<bool, Limit> {
        let size = self.next_size();
        if Table::bytes(&self.room, size) > budget.spare_bytes() / 4 {
            self.next_due = usize::MAX;
            return Ok(false);
        }
        if let Some(old) = self.table.replace(Table::new(&self.room, size, budget)?) {
            budget.give_back(Table::bytes(&self.room, old.size));
        }
        self.plan_next_table();
        Ok(true)
    }
}
