//! Taking hold of a piece, carrying it, and letting go.

use muscleman_core::{
    Cause, Declarations, Dir, Id, Input, Kind, Mechanic, Obstacle, Reason, Size, StandardRules,
    Tags,
};

use super::StandardRule;
use crate::{
    board::Board,
    line::Strength,
    plan::{Gesture, Op, Plan, Rank, Status},
    queries::{is_loose, terrain_obstacle},
    round::Round,
    rule::Rule,
};

/// The standard rule by which a player grabs a piece, carries it and lets go.
#[derive(Clone, Copy, Debug)]
pub struct Grab;

impl StandardRule for Grab {
    const FLAG: StandardRules = StandardRules::GRAB;
}

impl Rule for Grab {
    fn declare(&self, game: &mut Declarations) {
        game.input(Input::Grab, "grab or let go")
            .input(Input::Drop, "let go");
        game.mechanic_with(Mechanic::Carry, [Kind::Box])
            .built_in(Kind::Box);
        game.topic(
            "Carrying",
            [],
            "Grab the piece that you face, and carry it. If it snags, you let go.",
        );
        game.topic(
            "Heavy boxes",
            [Kind::HeavyBox],
            "A heavy box can't be lifted, and nor can a big crate.",
        );
    }

    #[inline]
    fn plan(&self, board: &impl Board, round: &Round, plan: &mut Plan) {
        for (player, input) in round.inputs() {
            match input {
                Input::Move(dir) if round.has(StandardRules::WALK) => {
                    plan_carry(board, round, plan, player, dir)
                }
                Input::Grab => plan_grab(board, plan, player),
                Input::Drop => plan_drop(board, plan, player),
                _ => {}
            }
        }
    }
}

/// Plans the move of a player who holds a piece, with the line that the piece pushes. Does nothing
/// if the player is empty-handed.
///
/// If the player is blocked the grip is kept; if the piece is, it is lost.
#[inline]
fn plan_carry(board: &impl Board, round: &Round, plan: &mut Plan, player: Id, dir: Dir) {
    let Some(held) = board.holding(player) else {
        return;
    };
    let (Some(from), Some(held_from)) = (board.position(player), board.position(held)) else {
        return;
    };
    let (to, held_to) = (from + dir, held_from + dir);
    let Some(mut action) = plan.begin_step(board, player, Rank::PLAYER, from, to) else {
        return;
    };
    if let Some(piece) = board.occupant(to).filter(|&id| is_loose(board, id)) {
        action.refuse(Obstacle::new(Reason::Occupied, to, Some(piece)));
        return;
    }

    let way = if board.terrain(held_to).intersects(Tags::SOLID_WALL) {
        Err(terrain_obstacle(board, held_to))
    } else if round.has(StandardRules::PUSH) {
        action.push_line(held_to, dir, Strength::of_player(board))
    } else {
        Ok(())
    };
    match way {
        Ok(()) => {
            action.add_move(held, held_from, held_to, Cause::Player);
            action.move_body(player, from, to, Cause::Player);
            action.uses(Mechanic::Carry);
        }
        Err(obstacle) => _ = action.refuse(obstacle).release(player),
    }
}

/// Plans a grab: of the liftable piece in the faced cell or, if the player holds one, its release.
#[inline]
fn plan_grab(board: &impl Board, plan: &mut Plan, player: Id) {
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
        other => action.entry().status = Status::Stopped(Obstacle::new(Reason::Rival, at, other)),
    }
}

/// Plans the release of the held piece, if there is one.
#[inline]
fn plan_drop(board: &impl Board, plan: &mut Plan, player: Id) {
    if board.holding(player).is_some() {
        plan.begin(board, player, Rank::PLAYER, Gesture::Plain)
            .release(player);
    }
}
