//! Which kinds of pruning are sound for a board.

use muscleman_core::{Catalog, Kind, Picture, Promises, StandardRules, Tags, Thing};

use crate::{
    solver::Method,
    space::packed::{layout::has_one_role, miss::LayoutMiss},
};

/// The kinds of pruning that a search uses. Each is sound by itself.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pruning {
    /// Heuristics and deadlocks from the standard rules, which hold if own rules only ever stop
    /// what those allow.
    pub bounds: bool,
    /// Skipping inputs and folding walks by the standard rules, which holds if own rules can't tell one walk from another.
    pub inputs: bool,
    /// What needs no promise: folding the walks that are seen, and the estimates that own rules give.
    pub by_own_rules: bool,
}

impl Pruning {
    /// All the pruning that is sound for `picture`, on which the rules have caused `known_misses`.
    pub fn new(picture: &Picture, known_misses: &[LayoutMiss], method: Method) -> Self {
        if method == Method::Unpruned {
            return Self::default();
        }
        let game = &*picture.catalog;
        let is_of_floor = |miss: &LayoutMiss| {
            matches!(
                miss,
                LayoutMiss::Removed(_) | LayoutMiss::Changed(_) | LayoutMiss::Added(_)
            )
        };
        let is_standard = game.promises.contains(Promises::NO_MOVES)
            && known_misses.iter().all(is_of_floor)
            && picture.things.iter().all(works_like_built_in)
            && has_standard_setup(game)
            && has_standard_rules(picture);
        let has_own_inputs = game.own_inputs().next().is_some() || game.cell_inputs.is_some();
        Self {
            bounds: is_standard && game.promises.contains(Promises::NO_WINS),
            inputs: is_standard
                && game.promises.contains(Promises::IGNORES_WALKS)
                && !has_own_inputs,
            by_own_rules: game.has_own_rules,
        }
    }

    /// Whether any of the pruning rests on the standard rules, and so on the own rules' promises.
    pub fn is_by_standard_rules(self) -> bool {
        self.bounds || self.inputs
    }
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

/// Whether the game leaves seats, recipes, bodies and the kinds that transforms make as the
/// standard rules have them.
fn has_standard_setup(game: &Catalog) -> bool {
    let products = [Kind::Key, Kind::KeyHalf, Kind::Hammer, Kind::HeavyBox];
    !game.has_one_seat()
        && game.recipes.is_empty()
        && !game.has_bodies
        && products.into_iter().all(|kind| game.kind(kind).is_none())
}

/// Whether `thing` works as some built-in kind does. A lock that is no wall, say, doesn't.
fn works_like_built_in(thing: &Thing) -> bool {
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
