//! Which inputs are worth trying, and which facings are worth remembering.

use muscleman_core::{Dir, Id, Input, Tags, Turn};
use muscleman_rules::Board;

use crate::space::{
    combinations::{Menu, move_input},
    packed::{
        board::PackedBoard,
        layout::{Cell, Layout, WALL},
    },
};

/// Whether nothing on the board would move but by the hand of its only player.
#[inline]
pub(super) fn is_still(board: &PackedBoard) -> bool {
    board.players().len() == 1
        && board.patrols().is_empty()
        && board.loaded_conveyors().next().is_none()
}

/// Lists the inputs of `player`, without those that do no more than another does and, on a board
/// that [is still](is_still), those that gain nothing. `facings` is `None` if nothing can be
/// grabbed.
#[inline]
pub(super) fn list_inputs(
    board: &PackedBoard,
    player: Id,
    facings: Option<&Facings>,
    is_still: bool,
    menu: &mut Menu,
) {
    let (layout, slot) = (&*board.layout, &board.slots[player.index()]);
    let can_lift = |dir| {
        layout.has_hands
            && (board.occupant_tags(layout.next_to(slot.cell, dir))).contains(Tags::LIFTABLE)
    };
    // The wait comes first, so that a player with nothing to do is seen to wait.
    if !is_still {
        menu.push(Input::Wait);
    }
    for dir in Dir::ALL {
        // A move without footing only turns the player, which serves only a grab.
        let ahead = layout.next_to(slot.cell, dir);
        if board.terrain_at(ahead).has_footing()
            || (slot.facing != Some(dir)
                && facings.is_some_and(|facings| facings.matters(board, player, ahead)))
        {
            menu.push(*move_input(dir));
        }
    }
    if slot.holding.is_some() {
        menu.push(Input::Drop);
        if layout.catalog.takes(Input::Swing(Turn::Left)) {
            menu.extend([Turn::Left, Turn::Right].map(Input::Swing));
        }
    } else if slot.facing.is_some_and(can_lift) {
        menu.push(Input::Grab);
    }
}

/// The pieces that can be grabbed, or may turn into one that can.
const GRABBABLE: Tags =
    (Tags::LIFTABLE.union(Tags::KEY_HALF)).union(Tags::OPENABLE.union(Tags::SMASHABLE));

/// Forgets facings that can't matter, so that states which differ only in those are one.
///
/// Only a grab reads a facing, and every move sets it anew. So it matters only if a piece to
/// grab, other than the player's own, is in the faced cell or can get there while the player stays
/// put.
#[derive(Debug)]
pub(super) struct Facings {
    /// By cell: whether a piece can come or go there without the help of a player beside it.
    is_busy: Vec<bool>,
}

impl Facings {
    pub fn new(layout: &Layout) -> Self {
        let anywhere = layout.players.len() > 1 || layout.has_big_pieces();
        let mut is_busy = vec![anywhere; layout.cell_count()];
        for conveyor in layout.conveyors.iter().map(|id| &layout.start[id.index()]) {
            let outlet = conveyor
                .facing
                .map(|dir| layout.next_to(conveyor.cell, dir));
            for cell in outlet.into_iter().chain([conveyor.cell]) {
                is_busy[cell as usize] = true;
            }
        }
        is_busy[WALL as usize] = false;
        Self { is_busy }
    }

    #[inline]
    fn matters(&self, board: &PackedBoard, player: Id, faced: Cell) -> bool {
        self.is_busy[faced as usize]
            || (board.occupant_tags(faced).intersects(GRABBABLE)
                && board.occupant_at(faced) != board.holding(player))
    }

    #[inline]
    pub fn forget_idle(&self, board: &mut PackedBoard) {
        for rank in 0..board.players().len() {
            let player = board.players()[rank];
            let slot = &board.slots[player.index()];
            let faced = slot.facing.map(|dir| board.layout.next_to(slot.cell, dir));
            if faced.is_some_and(|faced| !self.matters(board, player, faced)) {
                board.forget_facing(player);
            }
        }
    }
}
