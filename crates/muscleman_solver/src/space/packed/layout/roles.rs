//! Which sort of slot a thing gets.

use muscleman_core::{Catalog, Kind, Size, Tags, Thing};

use crate::space::packed::miss::LayoutMiss;

/// The fixtures that the standard rules switch.
pub(super) const SWITCH: Tags = Tags::PLATE.union(Tags::DOOR).union(Tags::LOCK);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Player,
    Patrol,
    Piece,
    Conveyor,
    /// A plate, a door or a lock.
    Switch,
    /// A plain fixture of a kind that own rules remove, add or set variables of.
    Changing,
    Ground,
}

impl Role {
    pub fn of(thing: &Thing, game: &Catalog, known_misses: &[LayoutMiss]) -> Self {
        let (kind, tags) = (thing.kind, thing.tags);
        let is_known = |miss: fn(Kind) -> LayoutMiss| known_misses.contains(&miss(kind));
        if tags.contains(Tags::PUSHABLE) || !has_one_role(thing) || is_known(LayoutMiss::Loosened) {
            Self::Piece
        } else if tags.contains(Tags::PLAYER) {
            Self::Player
        } else if tags.contains(Tags::PATROL) {
            Self::Patrol
        } else if tags.contains(Tags::CONVEYOR) {
            Self::Conveyor
        } else if tags.intersects(SWITCH) {
            Self::Switch
        } else if is_known(LayoutMiss::Removed)
            || is_known(LayoutMiss::Changed)
            || is_in_every_cell(kind, game, known_misses)
        {
            Self::Changing
        } else {
            Self::Ground
        }
    }
}

/// Whether rules add fixtures of that kind, and one bit in each cell is enough to tell where.
pub(super) fn is_in_every_cell(kind: Kind, game: &Catalog, known_misses: &[LayoutMiss]) -> bool {
    let is_plain = |tags: Tags| !tags.is_occupant() && !tags.intersects(SWITCH | Tags::CONVEYOR);
    known_misses.contains(&LayoutMiss::Added(kind))
        && !known_misses.contains(&LayoutMiss::Loosened(kind))
        && !known_misses.contains(&LayoutMiss::Order)
        && game.kind(kind).is_none_or(|own| !own.is_stackable)
        && game.tags_of(kind).is_some_and(is_plain)
}

/// Whether a thing is just one of the sorts that the standard rules know. Tags of your own choosing can make it
/// several, such as a door that is also a piece.
pub(crate) fn has_one_role(thing: &Thing) -> bool {
    const ROLES: Tags = SWITCH
        .union(Tags::PLAYER)
        .union(Tags::PATROL)
        .union(Tags::PUSHABLE)
        .union(Tags::CONVEYOR);
    const GROUND: Tags = Tags::GOAL
        .union(Tags::EXIT)
        .union(Tags::WATER)
        .union(Tags::WALKABLE);
    let (tags, is_small) = (thing.tags, thing.size == Size::ONE);
    let is_plain =
        is_small && !tags.intersects(GROUND | Tags::LIFTABLE | Tags::SINKABLE | Tags::KEY);
    match tags & ROLES {
        role if role.is_empty() => true,
        Tags::PUSHABLE => !tags.intersects(GROUND) && thing.facing.is_none(),
        Tags::CONVEYOR => is_small,
        Tags::DOOR => {
            is_plain && (tags.contains(Tags::SOLID_WALL) || !tags.intersects(Tags::SOLID_WALL))
        }
        Tags::PLAYER | Tags::PATROL | Tags::PLATE | Tags::LOCK => is_plain,
        _ => false,
    }
}
