//! Pushing.

use muscleman_core::{Cause, Declarations, Item, Kind, Mechanic, Size, StandardRules};

use super::StandardRule;
use crate::{
    board::Board,
    line::Strength,
    plan::{PendingPush, Plan, Rank},
    queries::has_other_parts,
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
    fn plan(&self, board: &impl Board, _: &Round, plan: &mut Plan) {
        for place in 0..plan.pending_pushes.len() {
            let PendingPush { player, from, dir } = plan.pending_pushes[place];
            if let Some(mut action) = plan.begin_step(board, player, Rank::PLAYER, from, from + dir)
            {
                let strength = Strength::of_player(board);
                let pushed = match has_other_parts(board, player) {
                    true => action.shove_body(player, dir, Cause::Player, strength),
                    false => (action.push_line(from + dir, dir, strength))
                        .map(|()| action.add_move(player, from, from + dir, Cause::Player)),
                };
                if let Err(obstacle) = pushed {
                    action.refuse(obstacle);
                }
            }
        }
        plan.pending_pushes.clear();
    }
}
