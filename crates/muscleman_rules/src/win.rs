//! Winning.

use muscleman_core::{Event, Id, Report, Ruleset, Tags};

use crate::{Board, BoardMut};

/// Whether the board meets the built-in condition for winning: it has a goal or an exit, every
/// goal has a piece on it and, if there are exits, every player stands on one.
#[inline]
pub fn goals_are_met(board: &impl Board) -> bool {
    let goals = board.goals();
    if !board.has_exit() {
        return goals.is_complete();
    }
    let on_exit = |&player: &Id| {
        board
            .position(player)
            .is_some_and(|at| board.terrain(at).contains(Tags::EXIT))
    };
    goals.met == goals.total && !board.players().is_empty() && board.players().iter().all(on_exit)
}

/// Whether only a push can win from here, although the goals are met: a Classic level without an
/// exit may start with every goal covered. Ask before a step, or before a new board settles.
#[inline]
pub fn awaits_push(board: &impl Board) -> bool {
    board.goals().is_complete() && board.rules() == Ruleset::Classic && !board.has_exit()
}

/// Marks the level as won, if it isn't yet.
#[inline]
pub fn declare_win(board: &mut impl BoardMut, report: &mut impl Report) {
    if !board.is_won() {
        board.set_won();
        report.event(Event::Won);
    }
}
