//! What several rules ask of a board.

use muscleman_core::{Id, Layer, Obstacle, Pos, Reason, Ruleset, Tags};

use crate::board::{Board, Ids, sort_ids};

/// The layer of a thing, unless it is stackable.
#[inline]
pub(crate) fn layer_of(board: &impl Board, id: Id) -> Option<Layer> {
    board.catalog().layer_of(board.kind(id)?, board.tags(id))
}

/// The things in `cell` that are in `layer`. Only a level's legend can put several there.
#[inline]
pub(crate) fn in_layer(board: &impl Board, cell: Pos, layer: Layer) -> impl Iterator<Item = Id> {
    let things = board.occupant(cell).into_iter().chain(board.fixtures(cell));
    things.filter(move |&id| layer_of(board, id) == Some(layer))
}

/// Whether `id` is a piece that can join a line, as an actor or a held piece can't.
#[inline]
pub(crate) fn is_loose(board: &impl Board, id: Id) -> bool {
    !board.tags(id).is_actor() && board.holder(id).is_none()
}

/// The conveyors that have a piece on them, in reading order. A board's own order may depend on how
/// it came to be as it is, which no rule of a game's own may see.
pub(crate) fn conveyors_in_order(board: &impl Board) -> Ids {
    let has_piece = |&conveyor: &Id| {
        let piece = board.position(conveyor).and_then(|at| board.occupant(at));
        piece.is_some_and(|id| !board.tags(id).is_actor())
    };
    let mut conveyors: Ids = board.loaded_conveyors().filter(has_piece).collect();
    let place = |id| (board.position(id), board.seniority(id));
    sort_ids(&mut conveyors, &|one, other| place(one).cmp(&place(other)));
    conveyors
}

/// The first fixture in `cell` that has any of `tags`.
#[inline]
pub(crate) fn fixture_with(board: &impl Board, cell: Pos, tags: Tags) -> Option<Id> {
    board
        .fixtures(cell)
        .filter(|&id| board.tags(id).intersects(tags))
        .min_by_key(|&id| board.seniority(id))
}

/// What to blame for the terrain of `cell` keeping something out.
#[inline]
pub(crate) fn terrain_obstacle(board: &impl Board, cell: Pos) -> Obstacle {
    if board.bounds().is_some_and(|map| !map.contains(cell)) {
        return Obstacle::new(Reason::Edge, cell, None);
    }
    let blame = |id| {
        let tags = [Tags::BLOCKS_PUSH, Tags::BLOCKS_MOVEMENT, Tags::WATER];
        let rank = tags
            .iter()
            .position(|&tag| board.tags(id).intersects(tag))?;
        Some((rank, board.seniority(id), id))
    };
    let culprit = board
        .fixtures(cell)
        .filter_map(blame)
        .min()
        .map(|(.., id)| id);
    Obstacle::new(Reason::Terrain, cell, culprit)
}

/// The occupant of `cell`, if it has `tag`.
#[inline]
pub(crate) fn occupant_with(board: &impl Board, cell: Pos, tag: Tags) -> Option<Id> {
    board
        .occupant(cell)
        .filter(|&id| board.tags(id).contains(tag))
}

/// Whether only a push can win from here, although the goals are met: a Classic level without an
/// exit may start with every goal covered. Ask before a step, or before a new board settles.
#[inline]
pub fn awaits_push(board: &impl Board) -> bool {
    board.goals().is_complete() && board.ruleset() == Ruleset::Classic && !board.has_exit()
}

/// The other parts of the body that `id` is part of, in a game that has bodies.
#[inline]
pub(crate) fn other_parts(board: &impl Board, id: Id) -> Option<Ids> {
    let mut parts = board.catalog().has_bodies.then(|| board.body(id))?;
    parts.retain(|part| *part != id);
    Some(parts)
}

#[inline]
pub(crate) fn has_other_parts(board: &impl Board, id: Id) -> bool {
    board.catalog().has_bodies && board.body(id).len() > 1
}
