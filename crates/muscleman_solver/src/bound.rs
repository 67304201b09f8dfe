//! Lower bounds on the steps that a win takes, and proofs that there is none.
//!
//! Each comes from an easier game than the real one, so none is ever too high.

mod groups;
mod matching;
mod relaxed;
mod sokoban;

use muscleman_core::{Dir, Mechanics, Picture};

use self::{
    relaxed::{FAR, Relaxed},
    sokoban::Sokoban,
};
use crate::{
    Limit,
    budget::Budget,
    packed::{Cell, PackedBoard},
    possible::possible_mechanics,
};

/// The most entries in a table of distances by cell and goal.
const MAX_DISTANCES: usize = 1 << 20;

/// The best bound that is sound for a board.
#[derive(Debug)]
pub(crate) enum Bound {
    Sokoban(Box<Sokoban>),
    General(General),
}

impl Bound {
    pub fn new(picture: &Picture, board: &PackedBoard, forbidden: Mechanics) -> Self {
        let relaxed = Relaxed::new(board, possible_mechanics(picture, forbidden));
        match Sokoban::new(board, &relaxed) {
            Some(sokoban) => Self::Sokoban(Box::new(sokoban)),
            None => Self::General(General::new(board, &relaxed)),
        }
    }

    /// At most the steps that a win takes from `board`, and `None` only if there is none.
    #[inline]
    pub fn steps_left(&mut self, board: &PackedBoard) -> Option<u32> {
        match self {
            Self::Sokoban(sokoban) => sokoban.steps_left(board),
            Self::General(general) => general.steps_left(board),
        }
    }

    /// Gets stronger if the search has grown long enough to repay that, and says if it did.
    #[inline]
    pub fn grow(&mut self, budget: &mut Budget) -> Result<bool, Limit> {
        match self {
            Self::Sokoban(sokoban) => sokoban.grow(budget),
            Self::General(_) => Ok(false),
        }
    }

    /// Whether a step into the piece in `cell` is sure to do nothing, or to lose the level.
    #[inline]
    pub fn rules_out_push(&self, board: &PackedBoard, cell: Cell, dir: Dir) -> bool {
        matches!(self, Self::Sokoban(sokoban) if sokoban.rules_out_push(board, cell, dir))
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Sokoban(sokoban) => sokoban.bytes(),
            Self::General(general) => 4 * (general.to_goals.len() + general.to_exit.len()),
        }
    }
}

/// The bound for any board: the way of the player who is farthest from an exit, or of the nearest
/// piece to the goal that is worst off. One step can move many things, so these can't be added.
#[derive(Debug)]
pub(crate) struct General {
    /// By cell, and then for each of `nearest.len()` goals.
    to_goals: Vec<u32>,
    /// By cell. Empty without exits.
    to_exit: Vec<u32>,
    nearest: Vec<u32>,
}

impl General {
    fn new(board: &PackedBoard, relaxed: &Relaxed) -> Self {
        let layout = &*board.layout;
        let room = (MAX_DISTANCES / layout.cell_count().max(layout.pieces.len() * 64)).max(1);
        let goals = &layout.goals[..layout.goals.len().min(room)];
        Self {
            to_goals: relaxed.piece_distances(goals),
            to_exit: match layout.has_exit {
                true => relaxed.exit_distances(),
                false => Vec::new(),
            },
            nearest: vec![0; goals.len()],
        }
    }

    #[inline]
    fn steps_left(&mut self, board: &PackedBoard) -> Option<u32> {
        let layout = &*board.layout;
        let mut steps = 0;
        if layout.has_exit {
            let way = |id: &muscleman_core::Id| self.to_exit[board.slots[id.index()].cell as usize];
            steps = layout.players.iter().map(way).max()?;
        } else if layout.goals.is_empty() {
            return None;
        }
        if !layout.goals.is_empty() {
            let (goals, mut covered) = (self.nearest.len(), 0);
            self.nearest.fill(FAR);
            board.for_each_piece_cell(|cell| {
                covered += 1;
                let distances = &self.to_goals[cell as usize * goals..];
                for (nearest, &distance) in self.nearest.iter_mut().zip(distances) {
                    *nearest = distance.min(*nearest);
                }
            });
            // Nothing ever makes the pieces cover more cells.
            if covered < layout.goals.len() {
                return None;
            }
            steps = self.nearest.iter().copied().fold(steps, u32::max);
        }
        (steps < FAR).then_some(steps)
    }
}
