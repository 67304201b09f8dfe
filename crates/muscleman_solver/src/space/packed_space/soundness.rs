//! Where pruning is sound.

use muscleman_core::{Catalog, Kind, Picture, Promises, StandardRules, Tags, Thing};

use crate::space::packed::layout::has_one_role;

/// The bounds, the folded walks and the choice of inputs all reason about the built-in rules and kinds.
/// They hold under rules that only ever stop what those allow, and that can't tell one walk from another.
pub(crate) fn is_pruning_sound(picture: &Picture) -> bool {
    picture.things.iter().all(is_familiar)
        && is_tame(&picture.catalog)
        && has_standard_rules(picture)
}

/// Whether the game has each standard rule that the board has a use for. It may lack the grab and the swing,
/// as the pruning goes by the inputs that there are.
fn has_standard_rules(picture: &Picture) -> bool {
    let by_tags = [
        (Tags::PUSHABLE, StandardRules::PUSH),
        (Tags::WATER, StandardRules::WATER),
        (Tags::LOCK, StandardRules::LOCKS),
        (Tags::PLATE | Tags::DOOR, StandardRules::DOORS),
        (Tags::CONVEYOR, StandardRules::CONVEYORS),
        (Tags::PATROL, StandardRules::PATROLS),
    ];
    let (game, mut needed) = (&picture.catalog, StandardRules::WALK | StandardRules::GOALS);
    for thing in &picture.things {
        needed.extend(
            by_tags
                .iter()
                .filter(|(tags, _)| thing.tags.intersects(*tags))
                .map(|&(_, rule)| rule),
        );
        if thing.holding.is_some() {
            needed |= StandardRules::GRAB;
        }
    }
    game.standard.contains(needed)
}

fn is_tame(game: &Catalog) -> bool {
    let products = [Kind::Key, Kind::KeyHalf, Kind::Hammer, Kind::HeavyBox];
    game.promises.contains(Promises::PRUNABLE)
        && game.own_inputs().next().is_none()
        && !game.has_one_seat()
        && game.cell_inputs.is_none()
        && game.recipes.is_empty()
        && !game.has_bodies
        && products.into_iter().all(|kind| game.kind(kind).is_none())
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
    let holds_own_kind = (thing.contains).is_some_and(|inside| !Kind::CONTENTS.contains(&inside));
    has_one_role(thing) && !holds_own_kind && (!at_rest.intersects(WORKINGS) || is_built_in())
}
