//! What a player can hold, and letting go of it.

use muscleman_core::{Event, Id, Pos, Report, Size, Tags};

use crate::board::{Board, BoardMut};

/// Whether `player` can have a grip on `piece`: a piece of one cell, beside them.
pub fn can_hold(board: &impl Board, player: Id, piece: Id) -> bool {
    let beside = |(a, b): (Pos, Pos)| a.dir_to(b).is_some();
    board
        .position(player)
        .zip(board.position(piece))
        .is_some_and(beside)
        && board.tags(player).contains(Tags::PLAYER)
        && board.tags(piece).contains(Tags::PUSHABLE)
        && !board.tags(piece).is_actor()
        && board.size(piece) == Size::ONE
}

/// A rule of your own may part a player from the held piece, which breaks the grip.
pub(crate) fn release_out_of_reach(board: &mut impl BoardMut, report: &mut impl Report) {
    for rank in 0..board.players().len() {
        let Some(&player) = board.players().get(rank) else {
            break;
        };
        if board
            .holding(player)
            .is_some_and(|piece| !can_hold(board, player, piece))
        {
            release(board, player, report);
        }
    }
}

pub(crate) fn release(board: &mut impl BoardMut, player: Id, report: &mut impl Report) {
    if let Some(id) = board.holding(player) {
        board.set_holding(player, None);
        report.event(Event::GrabReleased { player, id });
    }
}

/// Breaks the grip that `id` has, or that a player has on it.
pub fn break_grip(board: &mut impl BoardMut, id: Id, report: &mut impl Report) {
    let player = board.holder(id).unwrap_or(id);
    release(board, player, report);
}
