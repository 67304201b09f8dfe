//! Patrols.

use muscleman_core::{Cause, Declarations, Dir, Id, Item, Kind, Report, StandardRules};

use super::StandardRule;
use crate::{
    board::{Board, BoardMut},
    commit::face,
    plan::{Gesture, Op, Plan, Rank},
    round::Round,
    rule::Rule,
};

/// The standard rule by which patrols walk their routes.
#[derive(Clone, Copy, Debug)]
pub struct Patrols;

impl StandardRule for Patrols {
    const FLAG: StandardRules = StandardRules::PATROLS;
}

impl Rule for Patrols {
    fn declare(&self, game: &mut Declarations) {
        game.built_in(Item::Patrol("w".parse().expect("a pause is a route")));
        game.topic(
            "Patrols",
            [Kind::Patrol],
            "A patrol walks its route as you step, presses plates, and never pushes.",
        );
    }

    /// A patrol tries a blocked move again in the next step.
    #[inline]
    fn plan(&self, board: &impl Board, _: &Round, plan: &mut Plan) {
        for &patrol in board.patrols() {
            let (Some(from), Some((dir, step))) =
                (board.position(patrol), next_move(board, patrol))
            else {
                continue;
            };
            let advance = Op::Advance { patrol, step };
            let Some(dir) = dir else {
                plan.begin(board, patrol, Rank::PATROL, Gesture::Plain)
                    .add_op(advance);
                continue;
            };
            if let Some(mut action) = plan.begin_step(board, patrol, Rank::PATROL, from, from + dir)
            {
                action
                    .add_op(advance)
                    .move_body(patrol, from, from + dir, Cause::Patrol);
            }
        }
    }
}

/// Turns each patrol the way it is about to go.
#[inline]
pub(super) fn face_all(board: &mut impl BoardMut, report: &mut impl Report) {
    for rank in 0..board.patrols().len() {
        let Some(&patrol) = board.patrols().get(rank) else {
            break;
        };
        if let Some((Some(dir), _)) = next_move(board, patrol) {
            face(board, patrol, dir, report);
        }
    }
}

/// A patrol's next move or pause, and the index of the one after it.
#[inline]
fn next_move(board: &impl Board, patrol: Id) -> Option<(Option<Dir>, u32)> {
    let (route, step) = board.route(patrol)?;
    let dir = *route.moves().get(step as usize)?;
    let is_last = step as usize + 1 == route.moves().len();
    Some((dir, if is_last { 0 } else { step + 1 }))
}
