//! A level with one thing or body taken out, or some floor walled up.

use muscleman_core::{Id, Kind, Picture, Pos, Tags};
use muscleman_level::{Draft, Level, LevelError, Reader};
use muscleman_rules::Board;
use muscleman_sim::Sim;

/// The parts of each piece or body of `level` that has no player or plate in it. `sim` has just
/// loaded the level, and `picture` shows it.
pub(super) fn removable_pieces(sim: &Sim, picture: &Picture, level: &Level) -> Vec<Vec<Id>> {
    let (board, items) = (sim.board(), level.items().count());
    // Rules of the user's own may have added pieces as the level loaded.
    let can_go = |&id: &Id| {
        let own = board.kind(id).and_then(|kind| picture.catalog.kind(kind));
        id.index() <= items
            && !board.tags(id).intersects(Tags::PLAYER | Tags::PLATE)
            && !own.is_some_and(|own| own.is_never_spare)
    };
    let bodies = picture.tagged(Tags::PUSHABLE).filter_map(|piece| {
        let parts = board.body(piece.id);
        let first_piece = (parts.iter()).find(|&&part| board.tags(part).contains(Tags::PUSHABLE));
        (first_piece == Some(&piece.id) && parts.iter().all(can_go)).then(|| parts.to_vec())
    });
    bodies.collect()
}

/// `level` without the items that become the things `gone`, and with `walls`. It is made as a level and
/// not as a picture, since a picture would lose the parameters of the user's own kinds.
pub(super) fn level_without(
    reader: &Reader,
    level: &Level,
    gone: &[Id],
    walls: &[Pos],
) -> Result<Level, LevelError> {
    let (mut draft, items) = (Draft::of(reader, level), level.items().zip((1..).map(Id)));
    let cells = items.clone().filter(|(_, id)| gone.contains(id));
    let emptied = cells.map(|((cell, _), _)| {
        let rest = (items.clone()).filter(|&((at, _), id)| at == cell && !gone.contains(&id));
        (cell, rest.map(|((_, item), _)| item.clone()).collect())
    });
    draft.set((walls.iter().map(|&at| (at, vec![Kind::Wall.into()]))).chain(emptied));
    draft.level().map_err(|error| error.problem.into())
}
