//! Deadlock patterns: a few boxes that are lost whatever else is on the board.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::{
    answer::Limit,
    budget::Budget,
    space::sokoban_room::{Cell, Regions, Room},
};

/// More patterns in one cell would take longer to match than they save.
const MAX_PER_CELL: usize = 200;

/// A pattern, as seen from one of its boxes.
#[derive(Clone, Debug)]
struct Pattern {
    other_boxes: SmallVec<[Cell; 8]>,
    /// By cell: whether the boxes are a deadlock with the player there.
    zone: Arc<[bool]>,
}

/// By cell: the patterns with a box there.
#[derive(Debug)]
pub(super) struct Patterns(Vec<Vec<Pattern>>);

impl Patterns {
    pub fn new(room: &Room) -> Self {
        Self(vec![Vec::new(); room.len()])
    }

    /// Whether a box in `cell` completes a deadlock pattern.
    #[inline]
    pub fn has(&self, cell: Cell, player: Cell, has_box: impl Fn(Cell) -> bool) -> bool {
        (self.0[usize::from(cell)].iter()).any(|pattern| {
            pattern.other_boxes.iter().all(|&other| has_box(other))
                && pattern.zone[usize::from(player)]
        })
    }

    /// Adds `boxes`, which are lost with the player in the region that `regions` has started from.
    pub fn add(
        &mut self,
        boxes: &[Cell],
        regions: &Regions,
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        let cells = 0..self.0.len() as Cell;
        budget.reserve_bytes(cells.len() + 2 * boxes.len() * size_of::<Pattern>())?;
        let zone: Arc<[bool]> = cells.map(|cell| regions.is_reached(cell)).collect();
        for &cell in boxes {
            let other_boxes =
                SmallVec::from_iter(boxes.iter().copied().filter(|&other| other != cell));
            let known = &mut self.0[usize::from(cell)];
            let is_known = known
                .iter()
                .any(|pattern| pattern.other_boxes == other_boxes && pattern.zone == zone);
            if !is_known && known.len() < MAX_PER_CELL {
                known.push(Pattern {
                    other_boxes,
                    zone: zone.clone(),
                });
            }
        }
        Ok(())
    }
}
