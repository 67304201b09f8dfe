//! The swing: scan the line that it strikes, resolve that to a flat list of ops, apply them.

mod resolve;
mod scan;

use muscleman_core::{
    Cause, Declarations, Id, Input, Item, Kind, Mechanic, Opening, StandardRules, Turn,
};

use self::{
    resolve::{SwingOp, resolve_swing},
    scan::scan_swing,
};
use super::StandardRule;
use crate::{
    board::Board,
    line::Strength,
    plan::{Gesture, Op, Plan, Proposal, Rank, Status},
    queries::{is_loose, terrain_obstacle},
    round::Round,
    rule::Rule,
};

/// The standard rule by which a player swings the held piece, which slides, breaks, cracks and
/// joins others.
#[derive(Clone, Copy, Debug)]
pub struct Swing;

impl StandardRule for Swing {
    const FLAG: StandardRules = StandardRules::SWING;
}

impl Rule for Swing {
    fn declare(&self, game: &mut Declarations) {
        game.input(Input::Swing(Turn::Left), "swing left")
            .input(Input::Swing(Turn::Right), "swing right");
        game.mechanic_with(Mechanic::Swing, [Kind::Box]);
        game.mechanic_with(Mechanic::Slide, [Kind::Box, Kind::Box]);
        game.mechanic_with(
            Mechanic::Hammer,
            [Kind::Hammer.into(), Item::BoxWith(Kind::HeavyBox)],
        );
        game.mechanic_with(Mechanic::Nutcrack, [Kind::Box, Kind::HeavyBox, Kind::Nut]);
        game.mechanic_with(
            Mechanic::Combine,
            [Kind::Box, Kind::HeavyBox, Kind::KeyHalf, Kind::KeyHalf],
        );
        game.built_in(Kind::Box)
            .built_in(Kind::HeavyBox)
            .built_in(Kind::Key);
        for (glyph, kind) in [('T', Kind::Hammer), ('N', Kind::Nut), ('k', Kind::KeyHalf)] {
            game.built_in(kind).glyph(glyph, [kind]);
        }
        game.topic(
            "Swinging",
            [],
            "Swing what you hold round you. It passes over the corner, whatever is there.",
        );
        game.topic(
            "Blows",
            [],
            "A swing into pieces slides their line a cell. It crosses empty bridges too.",
        );
        game.topic(
            "Breaking",
            [Kind::Hammer],
            "Swung at a box that can't give way, a hammer breaks it open.",
        );
        game.topic(
            "Cracking",
            [Kind::Nut],
            "A nut or a box cracks if struck between a heavy box and a wall or another.",
        );
        game.topic(
            "Joining",
            [Kind::KeyHalf],
            "Two halves, struck in the same way, make a key.",
        );
    }

    #[inline]
    fn plan(&self, board: &impl Board, round: &Round, plan: &mut Plan) {
        for (player, input) in round.inputs() {
            if let Input::Swing(turn) = input {
                plan_swing(board, plan, player, turn);
            }
        }
    }
}

/// Plans a quarter turn of the held piece about `player`. Does nothing if none is held.
#[inline]
fn plan_swing(board: &impl Board, plan: &mut Plan, player: Id, turn: Turn) {
    let Some(held) = board.holding(player) else {
        return;
    };
    let (Some(pivot), Some(from)) = (board.position(player), board.position(held)) else {
        return;
    };
    let Some(arm) = pivot.dir_to(from).map(|arm| arm.turned(turn)) else {
        return;
    };
    let (via, to) = (from + arm, pivot + arm);

    let mut action = plan.begin(
        board,
        player,
        Rank::PLAYER,
        Gesture::Swing { from, via, to },
    );
    if board.occupant(to).is_some_and(|id| is_loose(board, id)) {
        let line = scan_swing(board, to, arm.turned(turn));
        action.apply_swing(&resolve_swing(board, &line, held));
    } else if board.terrain(to).is_hard() {
        action.refuse(terrain_obstacle(board, to));
    }
    if matches!(action.entry().status, Status::Pending) {
        action.add_move(held, from, to, Cause::Swing);
        action.uses(Mechanic::Swing);
    }
}

impl<B: Board> Proposal<'_, B> {
    /// Adds a swing's ops to the action. A `Move` is only proposed here: like every other, it is
    /// made when the plan has been resolved.
    fn apply_swing(&mut self, ops: &[SwingOp]) -> &mut Self {
        let slides = ops.iter().filter_map(|op| match *op {
            SwingOp::Move { id, dir } => Some((id, dir)),
            _ => None,
        });
        if slides.clone().next().is_some() {
            match self.shove_all(slides, Cause::Swing, Strength::AnyLine) {
                Ok(()) => self.uses(Mechanic::Slide),
                Err(obstacle) => _ = self.refuse(obstacle),
            }
        }
        for &op in ops {
            match op {
                SwingOp::Move { .. } => {}
                SwingOp::Block(obstacle) => _ = self.refuse(obstacle),
                SwingOp::Open {
                    container,
                    how,
                    anvils,
                } => {
                    let mechanic = if how == Opening::Hammer {
                        Mechanic::Hammer
                    } else {
                        Mechanic::Nutcrack
                    };
                    self.transform(Op::Open { container, how }, mechanic, anvils);
                }
                SwingOp::Combine { near, far, anvils } => {
                    self.transform(Op::Combine { near, far }, Mechanic::Combine, anvils);
                }
            }
        }
        self
    }

    fn transform(&mut self, op: Op, mechanic: Mechanic, anvils: [Option<Id>; 2]) {
        self.add_op(op);
        self.uses(Mechanic::Swing);
        self.uses(mechanic);
        for anvil in anvils.into_iter().flatten() {
            self.add_op(Op::Brace { anvil });
        }
    }
}
