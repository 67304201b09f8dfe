//! Conveyors.

use muscleman_core::{Cause, Declarations, Dir, Item, Kind, Mechanic, StandardRules};

use super::StandardRule;
use crate::{
    board::Board,
    plan::{Gesture, Plan, Rank},
    queries::{conveyors_in_order, is_loose},
    round::Round,
    rule::Rule,
};

/// The standard rule by which conveyors move the pieces on them.
#[derive(Clone, Copy, Debug)]
pub struct Conveyors;

impl StandardRule for Conveyors {
    const FLAG: StandardRules = StandardRules::CONVEYORS;
}

impl Rule for Conveyors {
    fn declare(&self, game: &mut Declarations) {
        game.built_in(Item::Conveyor(Dir::Right));
        for (glyph, dir) in [
            ('^', Dir::Up),
            ('v', Dir::Down),
            ('<', Dir::Left),
            ('>', Dir::Right),
        ] {
            game.glyph(glyph, [Item::Conveyor(dir)]);
        }
        game.mechanic_with(
            Mechanic::Convey,
            [Kind::Box.into(), Item::Conveyor(Dir::Right)],
        );
        game.topic(
            "Conveyors",
            [Kind::Conveyor],
            "A conveyor moves the loose piece on it at every step.",
        );
    }

    /// A conveyor never pushes, and gives way to any other claim on its piece.
    #[inline]
    fn plan(&self, board: &impl Board, _: &Round, plan: &mut Plan) {
        let convey = |conveyor| {
            if let Some(cell) = board.position(conveyor)
                && let Some(id) = board.occupant(cell).filter(|&id| is_loose(board, id))
                && let (Some(from), Some(dir)) = (board.position(id), board.facing(conveyor))
            {
                let to = from + dir;
                let gesture = Gesture::Convey { id, from, to };
                let mut action = plan.begin(board, conveyor, Rank::CONVEYOR, gesture);
                action.move_body(id, from, to, Cause::Conveyor);
                action.uses(Mechanic::Convey);
            }
        };
        // Only a game's own rules see the plan before it is sorted.
        match board.catalog().has_own_rules {
            true => conveyors_in_order(board).into_iter().for_each(convey),
            false => board.loaded_conveyors().for_each(convey),
        }
    }
}
