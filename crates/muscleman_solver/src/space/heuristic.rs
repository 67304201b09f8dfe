//! Lower bounds on the steps that a win takes, and proofs that there is none.
//!
//! Each heuristic solves a relaxation of the real game, so it is admissible: never too high.

mod general;
mod keys;
pub(crate) mod matching;
mod pattern_database;
pub(crate) mod relaxed;
mod sokoban;

use muscleman_core::{Dir, MechanicBits, Picture};

use crate::{
    answer::Limit,
    budget::Budget,
    space::{
        heuristic::{general::GeneralHeuristic, relaxed::Relaxed, sokoban::SokobanHeuristic},
        packed::{board::PackedBoard, layout::Cell},
        possible::possible_mechanics,
    },
};

/// The strongest heuristic that is admissible for a board.
#[derive(Debug)]
pub(crate) enum Heuristic {
    Sokoban(Box<SokobanHeuristic>),
    General(Box<GeneralHeuristic>),
}

impl Heuristic {
    pub fn new(picture: &Picture, board: &PackedBoard, forbidden: MechanicBits) -> Self {
        let relaxed = Relaxed::new(board, possible_mechanics(picture, forbidden));
        match SokobanHeuristic::new(board, &relaxed) {
            Some(sokoban) => Self::Sokoban(Box::new(sokoban)),
            None => Self::General(Box::new(GeneralHeuristic::new(board, &relaxed))),
        }
    }

    /// A lower bound on the steps that a win takes from `board`. `None` only if there is no win.
    #[inline]
    pub fn steps_left(&mut self, board: &PackedBoard) -> Option<u32> {
        match self {
            Self::Sokoban(sokoban) => sokoban.steps_left(board),
            Self::General(general) => general.steps_left(board),
        }
    }

    /// Strengthens the heuristic if the search has grown long enough to repay that, and says if it
    /// did.
    #[inline]
    pub fn grow(&mut self, states: usize, budget: &mut Budget) -> Result<bool, Limit> {
        match self {
            Self::Sokoban(sokoban) => sokoban.grow(states, budget),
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
            Self::General(general) => general.bytes(),
        }
    }
}
