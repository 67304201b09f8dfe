//! Taking hold of a piece, and letting go.

use muscleman_core::{Id, Obstacle, Reason, Ruleset, Size, Tags};

use crate::{
    Board, Plan, Rank,
    plan::{Fate, Gesture, Op},
};

/// Plans a grab: of the liftable piece in the faced cell or, if the player holds one, its release.
#[inline]
pub fn plan_grab(board: &impl Board, plan: &mut Plan, player: Id) {
    if board.rules() == Ruleset::Classic {
        return;
    }
    if board.holding(player).is_some() {
        return plan_drop(board, plan, player);
    }
    let (Some(from), Some(dir)) = (board.position(player), board.facing(player)) else {
        return;
    };
    let at = from + dir;
    let can_lift =
        |&id: &Id| board.tags(id).contains(Tags::LIFTABLE) && board.size(id) == Size::ONE;
    let Some(piece) = board.occupant(at).filter(can_lift) else {
        return;
    };

    let mut action = plan.begin(board, player, Rank::PLAYER, Gesture::Grab { piece });
    match board.holder(piece) {
        None => _ = action.add_op(Op::Grab { player, piece }),
        other => action.entry().fate = Fate::Stopped(Obstacle::new(Reason::Rival, at, other)),
    }
}

/// Plans the release of the held piece, if there is one.
#[inline]
pub fn plan_drop(board: &impl Board, plan: &mut Plan, player: Id) {
    if board.rules() != Ruleset::Classic && board.holding(player).is_some() {
        plan.begin(board, player, Rank::PLAYER, Gesture::Plain)
            .release(player);
    }
}
