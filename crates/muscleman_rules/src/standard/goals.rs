//! Winning by goals and exits.

use muscleman_core::{Declarations, Id, Kind, StandardRules, Tags};

use super::StandardRule;
use crate::{board::Board, rule::Rule, verdict::Verdict};

/// The standard rule by which covering the goals and standing on the exits wins.
#[derive(Clone, Copy, Debug)]
pub struct Goals;

impl StandardRule for Goals {
    const FLAG: StandardRules = StandardRules::GOALS;
}

impl Rule for Goals {
    fn declare(&self, game: &mut Declarations) {
        game.built_in(Kind::Goal).glyph('.', [Kind::Goal]);
        game.glyph('*', [Kind::Goal, Kind::Box])
            .glyph('+', [Kind::Goal, Kind::Player]);
        game.built_in(Kind::Exit).glyph('E', [Kind::Exit]);
        game.topic(
            "To win",
            [Kind::Goal, Kind::Exit],
            "Cover every goal with a piece, and stand on an exit if there is one.",
        );
    }

    #[inline]
    fn judge(&self, board: &impl Board, verdict: Verdict) -> Verdict {
        if goals_are_met(board) {
            Verdict::Won
        } else {
            verdict
        }
    }
}

/// Whether the board has a goal or an exit, every
/// goal has a piece on it and, if there are exits, every player stands on one. A game whose
/// players are all gone never wins.
#[inline]
fn goals_are_met(board: &impl Board) -> bool {
    let goals = board.goals();
    if !board.has_exit() {
        let needs_no_player = || board.seats().is_empty() || !board.catalog().has_players();
        return goals.is_complete() && (!board.players().is_empty() || needs_no_player());
    }
    let on_exit = |&player: &Id| {
        board
            .position(player)
            .is_some_and(|at| board.terrain(at).contains(Tags::EXIT))
    };
    goals.met == goals.total && !board.players().is_empty() && board.players().iter().all(on_exit)
}
