//! What moves by itself: patrols and conveyors.

use muscleman_core::{Cause, Dir, Id, Mechanic, Report};

use crate::{
    Board, BoardMut, Plan, Rank,
    board::{conveyors_in_order, is_loose},
    face,
    plan::{Gesture, Op},
    walk::begin_step,
};

/// Turns each patrol the way it is about to go.
#[inline]
pub fn face_patrols(board: &mut impl BoardMut, report: &mut impl Report) {
    for rank in 0..board.patrols().len() {
        let Some(&patrol) = board.patrols().get(rank) else {
            break;
        };
        if let Some((Some(dir), _)) = next_move(board, patrol) {
            face(board, patrol, dir, report);
        }
    }
}

/// Plans each patrol's next move. A patrol never pushes, and tries a blocked move again next step.
#[inline]
pub fn plan_patrols(board: &impl Board, plan: &mut Plan) {
    for &patrol in board.patrols() {
        let (Some(from), Some((dir, step))) = (board.position(patrol), next_move(board, patrol))
        else {
            continue;
        };
        let advance = Op::Advance { patrol, step };
        let Some(dir) = dir else {
            plan.begin(board, patrol, Rank::PATROL, Gesture::Plain)
                .add_op(advance);
            continue;
        };
        if let Some(mut action) = begin_step(board, plan, patrol, Rank::PATROL, from, from + dir) {
            action
                .add_op(advance)
                .add_move(patrol, from, from + dir, Cause::Patrol);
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

/// Plans one cell's move for each loose piece on a conveyor. A conveyor never pushes, and gives
/// way to any other claim on the piece.
#[inline]
pub fn plan_conveyors(board: &impl Board, plan: &mut Plan) {
    let convey = |conveyor| {
        if let Some(cell) = board.position(conveyor)
            && let Some(entity) = board.occupant(cell).filter(|&id| is_loose(board, id))
            && let (Some(from), Some(dir)) = (board.position(entity), board.facing(conveyor))
        {
            let to = from + dir;
            let gesture = Gesture::Convey { entity, from, to };
            let mut action = plan.begin(board, conveyor, Rank::CONVEYOR, gesture);
            action.move_body(entity, from, to, Cause::Conveyor);
            action.uses(Mechanic::Convey);
        }
    };
    // Only a game's own rules see the plan before it is sorted.
    match board.catalog() {
        Some(_) => conveyors_in_order(board).into_iter().for_each(convey),
        None => board.loaded_conveyors().for_each(convey),
    }
}
