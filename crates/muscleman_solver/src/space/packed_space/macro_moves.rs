//! Macro moves under the standard rules: each is a walk, and the push, grab or other step that it
//! leads to.

use muscleman_core::{Input, MechanicBits, Tags};
use muscleman_rules::BoardMut;

use crate::{
    error::SolveError,
    space::{
        combinations::move_input,
        packed::layout::Layout,
        packed_space::{
            PackedSpace, WALKER,
            walks::{MacroMove, Walks},
        },
    },
};

/// A board is crowded if it has fewer cells than this many times the square of its pieces.
const CROWDING_FACTOR: usize = 12;

/// Whether folding walks into macro moves is worth it. It saves a state for each cell of floor, but
/// where pieces can be lifted it retries every grab and push after each drop, which costs more than
/// that on a crowded board.
pub(super) fn folding_pays(layout: &Layout) -> bool {
    let is_crowded = layout.cell_count() < CROWDING_FACTOR * layout.pieces.len().pow(2);
    can_fold(layout) && !(layout.allows_grabs() && is_crowded)
}

pub(super) fn can_fold(layout: &Layout) -> bool {
    layout.has_lone_player() && layout.patrols.is_empty()
}

impl PackedSpace {
    /// Lists the macro moves of the open state, in which nothing moves by itself. Gives false if
    /// its walks can't be folded.
    #[inline]
    pub(super) fn list_macro_moves(&mut self) -> bool {
        let board = &self.board;
        let walker = (board.slots.get(WALKER.index()))
            .filter(|walker| walker.holding.is_none() && Walks::can_start_at(board, walker.cell));
        let (Some(walker), Some(walks)) = (walker, &mut self.walks) else {
            return false;
        };
        walks.flood(board, walker.cell);
        self.macro_moves.clear();
        if self.may_grab && walker.facing.is_some() {
            self.macro_moves.push(MacroMove {
                walk_to: walker.cell,
                grab: true,
                ..MacroMove::default()
            });
        }
        let is_futile = |cell, dir| {
            (self.heuristic.as_ref())
                .is_some_and(|heuristic| heuristic.rules_out_push(board, cell, dir))
        };
        walks.list_macro_moves(board, self.may_grab, is_futile, &mut self.macro_moves);
        true
    }

    /// Plays the current macro move, and gives the number of steps that it took, unless it is of no
    /// use.
    #[inline]
    pub(super) fn run_macro_move(&mut self) -> Result<Option<u32>, SolveError> {
        let MacroMove {
            walk_to,
            distance: mut steps,
            step,
            ..
        } = self.macro_move;
        let mut used = MechanicBits::NONE;
        if let Some(dir) = step {
            self.board.place(WALKER, walk_to);
            self.board.set_facing(WALKER, dir);
            used = self.step(std::slice::from_ref(move_input(dir)))?;
            steps += 1;
            if self.board.slots[WALKER.index()].cell == walk_to {
                // The move was blocked, which is one way to come to face a piece.
                let faced = self
                    .board
                    .occupant_tags(self.board.layout.next_to(walk_to, dir));
                self.macro_move.grab = self.may_grab && faced.contains(Tags::LIFTABLE);
                if !self.macro_move.grab {
                    return Ok(None);
                }
            }
        }
        if self.macro_move.grab {
            used |= self.step(&[Input::Grab])?;
            steps += 1;
        }
        Ok((!used.intersects(self.forbidden)).then_some(steps))
    }
}
