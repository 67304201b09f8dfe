//! Where pruning is sound.

use muscleman_core::{Catalog, Kind, Picture, Promises, Tags, Thing};

/// The bounds, the folded walks and the choice of inputs all reason about the built-in rules and kinds.
/// They hold under rules that only ever stop what those allow, and that can't tell one walk from another.
pub(crate) fn is_pruning_sound(picture: &Picture) -> bool {
    picture.things.iter().all(is_familiar) && picture.catalog.as_deref().is_none_or(is_tame)
}

fn is_tame(game: &Catalog) -> bool {
    let products = [Kind::Key, Kind::KeyHalf, Kind::Hammer, Kind::HeavyBox];
    game.promises.contains(Promises::PRUNABLE)
        && game.actions.is_empty()
        && game.recipes.is_empty()
        && game.kinds.iter().all(|kind| kind.body.is_none())
        && products
            .into_iter()
            .all(|kind| game.kind(kind.into()).is_none())
}

/// Whether it works as some built-in kind does. A lock that is no wall, say, doesn't.
fn is_familiar(thing: &Thing) -> bool {
    const WORKINGS: Tags = Tags::LOCK
        .union(Tags::DOOR)
        .union(Tags::PLATE)
        .union(Tags::DRIVEN)
        .union(Tags::WATER)
        .union(Tags::WALKABLE)
        .union(Tags::CONVEYOR)
        .union(Tags::PLAYER)
        .union(Tags::PATROL);
    let at_rest = match thing.tags.contains(Tags::DOOR) {
        true => thing.tags | Tags::SOLID_WALL,
        false => thing.tags - Tags::PRESSED,
    };
    let is_built_in = || Kind::BUILT_IN.iter().any(|kind| kind.tags() == at_rest);
    let holds_own_kind = thing
        .values
        .contains_key(Catalog::CONTENTS.untyped().name());
    !holds_own_kind && (!at_rest.intersects(WORKINGS) || is_built_in())
}
