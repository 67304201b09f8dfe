//! Walking.

use muscleman_core::{Cause, Declarations, Input, Kind, StandardRules};

use super::StandardRule;
use crate::{
    board::Board,
    line::is_push,
    plan::{PendingPush, Plan, Rank},
    queries::has_other_parts,
    round::Round,
    rule::Rule,
};

/// The standard rule by which players turn and walk.
#[derive(Clone, Copy, Debug)]
pub struct Walk;

impl StandardRule for Walk {
    const FLAG: StandardRules = StandardRules::WALK;
}

impl Rule for Walk {
    fn declare(&self, game: &mut Declarations) {
        game.built_in(Kind::Player)
            .glyph('@', [Kind::Player])
            .moves("walk");
    }

    #[inline]
    fn plan(&self, board: &impl Board, round: &Round, plan: &mut Plan) {
        for &(player, input) in round.dealt() {
            let (Input::Move(dir), Some(from)) = (input, board.position(player)) else {
                continue;
            };
            let (to, is_holding) = (from + dir, board.holding(player).is_some());
            if is_holding && round.has(StandardRules::GRAB) {
                continue;
            }
            if !is_holding
                && round.has(StandardRules::PUSH)
                && (is_push(board, to) || has_other_parts(board, player))
            {
                plan.pending_pushes.push(PendingPush { player, from, dir });
            } else if let Some(mut action) = plan.begin_step(board, player, Rank::PLAYER, from, to)
            {
                action.move_body(player, from, to, Cause::Player);
                // A player can hold a piece without the rule `Grab` only in a save that was written
                // with it.
                if is_holding {
                    action.release(player);
                }
            }
        }
    }
}
