//! A player's move: turning, walking, pushing and carrying.

use muscleman_core::{Cause, Dir, Event, Id, Mechanic, Obstacle, Pos, Reason, Report, Tags};

use crate::{
    Board, BoardMut, Plan, Proposal, Rank,
    board::{is_loose, terrain_obstacle},
    plan::Gesture,
    push::Strength,
};

/// Turns `actor` to `dir`, which every move does first, even if nothing then moves.
#[inline]
pub fn face(board: &mut impl BoardMut, actor: Id, dir: Dir, report: &mut impl Report) {
    if let Some(from) = board.facing(actor).filter(|&from| from != dir) {
        board.set_facing(actor, dir);
        report.event(Event::Turned {
            entity: actor,
            from,
            to: dir,
        });
    }
}

/// Plans the move of an empty-handed player, with the line that it pushes. Does nothing if the
/// player holds a piece.
#[inline]
pub fn plan_walk(board: &impl Board, plan: &mut Plan, player: Id, dir: Dir) {
    let (Some(from), None) = (board.position(player), board.holding(player)) else {
        return;
    };
    let to = from + dir;
    let Some(mut action) = begin_step(board, plan, player, Rank::PLAYER, from, to) else {
        return;
    };
    match action.push_line(to, dir, Strength::of_player(board)) {
        Ok(()) => action.add_move(player, from, to, Cause::Player),
        Err(obstacle) => _ = action.refuse(obstacle),
    }
}

/// Plans the move of a player who holds a piece, with the line that the piece pushes. Does nothing
/// if the player is empty-handed.
///
/// If the player is blocked the grip is kept; if the piece is, it is lost.
#[inline]
pub fn plan_carry(board: &impl Board, plan: &mut Plan, player: Id, dir: Dir) {
    let Some(held) = board.holding(player) else {
        return;
    };
    let (Some(from), Some(held_from)) = (board.position(player), board.position(held)) else {
        return;
    };
    let (to, held_to) = (from + dir, held_from + dir);
    let Some(mut action) = begin_step(board, plan, player, Rank::PLAYER, from, to) else {
        return;
    };
    if let Some(piece) = board.occupant(to).filter(|&id| is_loose(board, id)) {
        action.refuse(Obstacle::new(Reason::Occupied, to, Some(piece)));
        return;
    }

    let way = if board.terrain(held_to).intersects(Tags::SOLID_WALL) {
        Err(terrain_obstacle(board, held_to))
    } else {
        action.push_line(held_to, dir, Strength::of_player(board))
    };
    match way {
        Ok(()) => {
            action.add_move(held, held_from, held_to, Cause::Player);
            action.add_move(player, from, to, Cause::Player);
            action.uses(Mechanic::Carry);
        }
        Err(obstacle) => _ = action.refuse(obstacle).release(player),
    }
}

/// Starts an actor's step to `to`, or refuses it there and then if `to` gives no footing.
#[inline(always)]
pub(crate) fn begin_step<'a, B: Board>(
    board: &'a B,
    plan: &'a mut Plan,
    actor: Id,
    rank: Rank,
    from: Pos,
    to: Pos,
) -> Option<Proposal<'a, B>> {
    let mut action = plan.begin(
        board,
        actor,
        rank,
        Gesture::Move {
            entity: actor,
            from,
            to,
        },
    );
    if board.terrain(to).has_footing() {
        return Some(action);
    }
    action.refuse(terrain_obstacle(board, to));
    None
}
