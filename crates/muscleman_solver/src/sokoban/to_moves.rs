//! Turning a path of macro moves into the player's steps.

use muscleman_core::{Dir, Moves};

use super::feature_search::Shared;
use crate::{
    budget::Budget,
    error::SolveError,
    space::sokoban_room::{Cell, Position, PushOrPull},
    stop::Stop,
};

pub(super) fn to_moves(
    shared: &mut Shared,
    path: &[Position],
    budget: &mut Budget,
) -> Result<Moves, Stop> {
    let (mut moves, mut at) = (Moves::default(), shared.room.start.clone());
    for next in &path[1..] {
        // If no box has left its cell, any of them may have made a round trip.
        let gone = at.boxes.iter().position(|cell| !next.boxes.contains(cell));
        let mut movers = gone.map_or(0..at.boxes.len(), |mover| mover..mover + 1);
        let Some((mover, sides)) =
            movers.find_map(|mover| Some((mover, pushes(shared, &at, mover, next)?)))
        else {
            return Err(SolveError::Unrepeatable(moves).into());
        };
        for side in sides {
            budget.spend(shared.room.len() / 32)?;
            let from = at.boxes[mover];
            walk(shared, &at, shared.room.next(from, side), &mut moves);
            moves.push(Dir::ALL[side ^ 1]);
            (at.player, at.boxes[mover]) = (from, shared.room.next(from, side ^ 1));
        }
    }
    Ok(moves)
}

/// The sides from which the box `mover` is pushed, in order, to turn `at` into `next`.
fn pushes(shared: &mut Shared, at: &Position, mover: usize, next: &Position) -> Option<Vec<usize>> {
    let Shared {
        room,
        regions,
        trips,
        blocked,
        ..
    } = shared;
    let from = at.boxes[mover];
    let to = next
        .boxes
        .iter()
        .copied()
        .find(|cell| !at.boxes.contains(cell))
        .unwrap_or(from);
    regions.start(room, &at.boxes, at.player);
    let side = (0..4).find(|&side| regions.is_reached(room.next(from, side)))?;
    room.block(&at.boxes, blocked);
    blocked[usize::from(from)] = false;
    trips.list(room, PushOrPull::Push, (from, side), blocked, blocked, &[]);
    regions.start(room, &next.boxes, next.player);
    let ends = |&trip: &usize| {
        trips.all[trip].to == to && regions.is_reached(room.next(to, trips.all[trip].side.into()))
    };
    let last = (1..trips.all.len()).find(ends)?;
    let before = |&trip: &usize| Some(usize::from(trips.all[trip].before)).filter(|&trip| trip > 0);
    let mut sides: Vec<_> = std::iter::successors(Some(last), before)
        .map(|trip| trips.all[trip].side.into())
        .collect();
    sides.reverse();
    Some(sides)
}

/// Adds a shortest walk to `end`.
fn walk(shared: &mut Shared, at: &Position, end: Cell, moves: &mut Moves) {
    let Shared { room, regions, .. } = shared;
    if at.player == end {
        return;
    }
    regions.start(room, &at.boxes, end);
    let mut order = vec![usize::MAX; room.len()];
    for (place, &cell) in regions.filled().iter().enumerate() {
        order[usize::from(cell)] = place;
    }
    let mut cell = at.player;
    while cell != end {
        let side = (0..4)
            .min_by_key(|&side| order[usize::from(room.next(cell, side))])
            .unwrap_or(0);
        moves.push(Dir::ALL[side]);
        cell = room.next(cell, side);
    }
}
