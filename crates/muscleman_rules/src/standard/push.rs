//! Pushing.

use muscleman_core::{Cause, Declarations, Input, Item, Kind, Mechanic, Size, StandardRules};

use super::StandardRule;
use crate::{
    board::Board,
    line::{Strength, is_push},
    plan::{Plan, Rank},
    round::Round,
    rule::Rule,
};

/// The standard rule by which a player who walks into pieces pushes their line.
#[derive(Clone, Copy, Debug)]
pub struct Push;

impl StandardRule for Push {
    const FLAG: StandardRules = StandardRules::PUSH;
}

impl Rule for Push {
    fn declare(&self, game: &mut Declarations) {
        game.mechanic_with(Mechanic::Push, [Kind::Box]);
        game.built_in(Kind::Box).glyph('$', [Kind::Box]);
        game.built_in(Kind::HeavyBox).glyph('H', [Kind::HeavyBox]);
        game.built_in(Kind::WeakWall).glyph('%', [Kind::WeakWall]);
        game.built_in(Item::BigCrate(Size::new(2, 2)));
        game.topic(
            "Pushing",
            [Kind::Box],
            "Walk into a line of pieces to push it.",
        );
        game.topic(
            "Big crates",
            [Kind::BigCrate],
            "A big crate pushes all that its side meets.",
        );
        game.topic(
            "Rubble",
            [Kind::WeakWall],
            "Pieces can go onto rubble. You can't cross it.",
        );
    }

    #[inline]
    fn plan(&self, board: &impl Board, round: &Round, plan: &mut Plan) {
        for &(player, input) in round.dealt() {
            if let (Input::Move(dir), Some(from)) = (input, board.position(player))
                && is_push(board, from + dir)
                && board.holding(player).is_none()
                && round.has(StandardRules::WALK)
                && let Some(mut action) =
                    plan.begin_step(board, player, Rank::PLAYER, from, from + dir)
            {
                match action.push_line(from + dir, dir, Strength::of_player(board)) {
                    Ok(()) => action.add_move(player, from, from + dir, Cause::Player),
                    Err(obstacle) => _ = action.refuse(obstacle),
                }
            }
        }
    }
}
