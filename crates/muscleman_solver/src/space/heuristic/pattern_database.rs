//! What any few of the boxes need, with the other boxes taken away: a pattern database.
//!
//! The database counts the walks as well as the pushes, and finds boxes that block each other or
//! shut the player out. It starts with pairs, and moves on to larger groups as a search grows long
//! enough to repay them.

mod spots;
mod table;

use smallvec::SmallVec;

use crate::{
    answer::Limit,
    budget::Budget,
    space::{
        heuristic::pattern_database::{
            spots::{MAX_GROUP_SIZE, Spot, Spots},
            table::{DEADLOCK, GroupTable},
        },
        packed::board::PackedBoard,
        sokoban_room::Room,
    },
};

/// The most groups that one state may have to look up.
const MAX_LOOKUPS: usize = 256;

/// A table is made once the search has kept one state for this many of its distances.
const DISTANCES_PER_STATE: usize = 64;

#[derive(Debug)]
pub(super) struct PatternDatabase {
    floor: Spots,
    table: Option<GroupTable>,
    /// How many states make a table of larger groups due.
    next_due: usize,
}

impl PatternDatabase {
    /// An empty database, or `None` if the room is too large.
    pub fn new(room: &Room) -> Option<Self> {
        let mut groups = Self {
            floor: Spots::new(room)?,
            table: None,
            next_due: 0,
        };
        groups.plan_next_table();
        Some(groups)
    }

    /// The steps that the worst group needs, or `None` if a group is a deadlock. The caller has
    /// checked that no box is in a dead cell.
    #[inline]
    pub fn steps_left(&self, board: &PackedBoard) -> Option<u32> {
        let Some(table) = &self.table else {
            return Some(0);
        };
        let spots = board
            .pieces()
            .iter()
            .filter_map(|piece| self.floor.spot(piece.cell));
        let mut boxes: SmallVec<[Spot; 32]> = spots.collect();
        boxes.sort_unstable();
        let worst = table.worst(&self.floor, &boxes, self.floor.spot(board.slots[1].cell)?);
        (worst != DEADLOCK).then_some(worst.into())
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
        let (size, boxes) = (self.next_size(), self.floor.goals.len());
        let fits =
            size <= MAX_GROUP_SIZE.min(boxes) && self.floor.choose(boxes, size) <= MAX_LOOKUPS;
        self.next_due = match fits {
            true => GroupTable::bytes(&self.floor, size) / DISTANCES_PER_STATE,
            false => usize::MAX,
        };
    }

    #[cold]
    fn make_next_table(&mut self, budget: &mut Budget) -> Result<bool, Limit> {
        let size = self.next_size();
        if GroupTable::bytes(&self.floor, size) > budget.spare_bytes() / 4 {
            self.next_due = usize::MAX;
            return Ok(false);
        }
        if let Some(old) = self
            .table
            .replace(GroupTable::new(&self.floor, size, budget)?)
        {
            budget.release_bytes(GroupTable::bytes(&self.floor, old.size));
        }
        self.plan_next_table();
        Ok(true)
    }
}
