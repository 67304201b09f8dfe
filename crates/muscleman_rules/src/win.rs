//! Winning.

use muscleman_core::{Event, Id, Report, Ruleset, Tags};

use crate::{Board, BoardMut, Verdict};

/// Whether the board meets the built-in condition for winning: it has a goal or an exit, every
/// goal has a piece on it and, if there are exits, every player stands on one. A game whose
/// players are all gone never does.
#[inline]
pub fn goals_are_met(board: &impl Board) -> bool {
    let goals = board.goals();
    if !board.has_exit() {
        return goals.is_complete() && (!board.players().is_empty() || board.seats().is_empty());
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
#[doc(hidden)]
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

/// Marks the level as won or lost, if `verdict` says so and it is neither yet.
#[doc(hidden)]
#[inline]
pub fn declare_verdict(board: &mut impl BoardMut, verdict: Verdict, report: &mut impl Report) {
    match verdict {
        Verdict::Won if !board.is_lost() => declare_win(board, report),
        Verdict::Lost(why) if !board.is_lost() && !board.is_won() => {
            board.set_lost(why);
            report.event(Event::Lost { why: why.into() });
        }
        _ => {}
    }
}
