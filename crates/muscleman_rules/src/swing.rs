//! The swing: scan the line that it strikes, resolve that to a flat list of ops, apply them.

mod resolve;
mod scan;

use muscleman_core::{Cause, Id, Mechanic, Opening, Ruleset, Turn};

pub use self::{
    resolve::{SwingOp, SwingOps, resolve_swing},
    scan::{SwingLine, Terminus, scan_swing},
};
use crate::{
    Board, Plan, Proposal, Rank,
    board::{is_loose, terrain_obstacle},
    plan::{Fate, Gesture, Op},
    push::Strength,
};

/// Plans a quarter turn of the held piece about `player`. Does nothing if none is held.
#[inline]
pub fn plan_swing(board: &impl Board, plan: &mut Plan, player: Id, turn: Turn) {
    let Some(held) = board
        .holding(player)
        .filter(|_| board.rules() != Ruleset::Classic)
    else {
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
        action.apply_swing(&resolve_swing(board, &line, Some(held)));
    } else if board.terrain(to).is_hard() {
        action.refuse(terrain_obstacle(board, to));
    }
    if matches!(action.entry().fate, Fate::Going) {
        action.add_move(held, from, to, Cause::Swing);
        action.uses(Mechanic::Swing);
    }
}

impl<B: Board> Proposal<'_, B> {
    /// Adds a swing's ops to the action. A `Move` is only proposed here: like every other, it is
    /// made when the plan has been resolved.
    pub fn apply_swing(&mut self, ops: &[SwingOp]) -> &mut Self {
        let slides = ops.iter().filter_map(|op| match *op {
            SwingOp::Move { entity, dir } => Some((entity, dir)),
            _ => None,
        });
        if slides.clone().next().is_some() {
            match self.shove(slides, Cause::Swing, Strength::AnyLine) {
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
