//! The rules' `Board` view, over each place where the sim keeps its state.

use bevy_ecs::{prelude::*, query::ReleaseStateQueryData, system::SystemParam};
use muscleman_core::{Id, Input, Picture, Pos, Thing};
use muscleman_rules::RuleError;

use crate::board::{
    components::{Lost, Marks, SimId, Variables},
    index::SpatialIndex,
    parts::{Parts, PartsQuery, assemble},
};

/// The components that only some games' levels have.
#[derive(Clone, Copy, Default)]
pub(crate) struct LevelParts<'a> {
    pub variables: Option<&'a Variables>,
    pub lost: Option<&'a Lost>,
    pub marks: Option<&'a Marks>,
}

/// The query for [`LevelParts`].
type LevelPartsQuery = (
    Option<&'static Variables>,
    Option<&'static Lost>,
    Option<&'static Marks>,
);

/// An index together with the components that it doesn't mirror.
pub(crate) trait Store {
    fn index(&self) -> &SpatialIndex;

    fn parts(&self, id: Id) -> Option<Parts<'_>>;

    fn level_parts(&self) -> LevelParts<'_>;

    fn read_thing(&self, id: Id) -> Option<Thing> {
        Some(assemble(id, self.parts(id)?))
    }

    fn read_picture(&self) -> Picture {
        let index = self.index();
        let mut picture = Picture::default();
        (picture.bounds, picture.rules, picture.won) = (index.bounds(), index.rules, index.won);
        picture.things = index.ids().filter_map(|id| self.read_thing(id)).collect();
        let LevelParts {
            variables,
            lost,
            marks,
        } = self.level_parts();
        picture.values = variables.map(|values| values.0.clone()).unwrap_or_default();
        picture.lost = lost.map(|lost| lost.0.clone());
        picture.marks = marks.map(|marks| marks.0.clone()).unwrap_or_default();
        picture.catalog = index.game.catalog().clone();
        picture
    }
}

/// A read-only [`SystemParam`] for looking up things on the board, by cell or by id.
///
/// Most of its methods come from the [`Board`](muscleman_rules::Board) trait, which is in the
/// prelude.
#[derive(SystemParam)]
#[doc(alias("grid", "tilemap", "spatial query"))]
pub struct SimBoard<'w, 's> {
    index: Res<'w, SpatialIndex>,
    // The two sets of components share a query, as each query adds to the cost of every system that
    // has a board.
    parts: Query<'w, 's, (Option<PartsQuery>, LevelPartsQuery), With<SimId>>,
}

impl SimBoard<'_, '_> {
    /// The entity with that id, whether or not it is on the board now.
    pub fn entity(&self, id: Id) -> Option<Entity> {
        self.index.entity(id)
    }

    /// All that is in `cell`, in order of id.
    pub fn things_at(&self, cell: Pos) -> &[Id] {
        self.index.things_at(cell)
    }

    /// The entities of all that is in `cell`, in order of id, to look up in your own queries.
    pub fn entities_at(&self, cell: Pos) -> impl Iterator<Item = Entity> {
        self.things_at(cell)
            .iter()
            .filter_map(|&id| self.entity(id))
    }

    /// A copy of a thing's state, if it is on the board.
    pub fn thing(&self, id: Id) -> Option<Thing> {
        self.read_thing(id)
    }

    /// The clicks and drags that the game's rules allow now.
    ///
    /// # Errors
    ///
    /// If a rule panics.
    pub fn cell_inputs(&self) -> Result<Vec<Input>, RuleError> {
        self.index.game.cell_inputs(self)
    }

    /// A copy of the whole board.
    pub fn picture(&self) -> Picture {
        self.read_picture()
    }
}

impl Store for SimBoard<'_, '_> {
    #[inline]
    fn index(&self) -> &SpatialIndex {
        &self.index
    }

    fn parts(&self, id: Id) -> Option<Parts<'_>> {
        let (parts, _) = self.parts.get(self.entity(id)?).ok()?;
        parts.map(PartsQuery::release_state)
    }

    fn level_parts(&self) -> LevelParts<'_> {
        let level = self.entity(Id::LEVEL);
        match level.and_then(|level| self.parts.get(level).ok()) {
            Some((_, (variables, lost, marks))) => LevelParts {
                variables,
                lost,
                marks,
            },
            None => LevelParts::default(),
        }
    }
}

/// A read-only view of the board in a `World`. See [`SimBoard`] for the same in a system.
#[derive(Clone, Copy)]
pub struct BoardRef<'w> {
    world: &'w World,
    index: &'w SpatialIndex,
}

impl<'w> BoardRef<'w> {
    #[inline]
    pub(crate) fn of(world: &'w World) -> Option<Self> {
        Some(Self::new(world, world.get_resource()?))
    }

    #[inline]
    pub(crate) fn new(world: &'w World, index: &'w SpatialIndex) -> Self {
        Self { world, index }
    }

    /// The entity with that id, whether or not it is on the board now.
    pub fn entity(&self, id: Id) -> Option<Entity> {
        self.index.entity(id)
    }

    /// The players that the level started with, from which the
    /// [seats](muscleman_rules::Board::seats) follow.
    pub fn first_players(&self) -> &'w [Id] {
        self.index.first_players.as_deref().unwrap_or_default()
    }

    /// All that is in `cell`, in order of id.
    pub fn things_at(&self, cell: Pos) -> &'w [Id] {
        self.index.things_at(cell)
    }

    /// A copy of a thing's state, if it is on the board.
    pub fn thing(&self, id: Id) -> Option<Thing> {
        self.read_thing(id)
    }

    /// The clicks and drags that the game's rules allow now.
    ///
    /// # Errors
    ///
    /// If a rule panics.
    pub fn cell_inputs(&self) -> Result<Vec<Input>, RuleError> {
        self.index.game.cell_inputs(self)
    }

    /// A copy of the whole board.
    pub fn picture(&self) -> Picture {
        self.read_picture()
    }

    /// A component of the entity with that id.
    #[inline]
    pub fn get<C: Component>(&self, id: Id) -> Option<&'w C> {
        self.world.get(self.entity(id)?)
    }

    pub(crate) fn into_level_parts(self) -> LevelParts<'w> {
        LevelParts {
            variables: self.get(Id::LEVEL),
            lost: self.get(Id::LEVEL),
            marks: self.get(Id::LEVEL),
        }
    }

    pub(crate) fn into_parts(self, id: Id) -> Option<Parts<'w>> {
        self.world
            .get_entity(self.entity(id)?)
            .ok()?
            .get_components::<PartsQuery>()
            .ok()
    }
}

impl Store for BoardRef<'_> {
    #[inline]
    fn index(&self) -> &SpatialIndex {
        self.index
    }

    fn parts(&self, id: Id) -> Option<Parts<'_>> {
        self.into_parts(id)
    }

    fn level_parts(&self) -> LevelParts<'_> {
        self.into_level_parts()
    }
}

/// Implements [`Board`](muscleman_rules::Board) for a [`Store`].
macro_rules! impl_board {
    ($($store:ty),*) => {$(
        impl muscleman_rules::Board for $store {
            #[inline]
            fn ruleset(&self) -> muscleman_core::Ruleset {
                self.index().rules
            }

            #[inline]
            fn bounds(&self) -> Option<muscleman_core::Size> {
                self.index().bounds()
            }

            #[inline]
            fn terrain(&self, cell: muscleman_core::Pos) -> muscleman_core::Tags {
                self.index().terrain(cell)
            }

            #[inline]
            fn fixtures(&self, cell: muscleman_core::Pos) -> impl Iterator<Item = muscleman_core::Id> {
                self.index().fixtures(cell)
            }

            #[inline]
            fn occupant(&self, cell: muscleman_core::Pos) -> Option<muscleman_core::Id> {
                self.index().occupant(cell)
            }

            #[inline]
            fn tags(&self, id: muscleman_core::Id) -> muscleman_core::Tags {
                self.index().on_board(id).tags
            }

            #[inline]
            fn position(&self, id: muscleman_core::Id) -> Option<muscleman_core::Pos> {
                self.index().slot(id).pos
            }

            #[inline]
            fn size(&self, id: muscleman_core::Id) -> muscleman_core::Size {
                self.index().on_board(id).size
            }

            #[inline]
            fn facing(&self, id: muscleman_core::Id) -> Option<muscleman_core::Dir> {
                self.index().on_board(id).facing
            }

            #[inline]
            fn holding(&self, player: muscleman_core::Id) -> Option<muscleman_core::Id> {
                self.index().on_board(player).holding
            }

            fn contents(&self, id: muscleman_core::Id) -> Option<muscleman_core::Kind> {
                self.index().on_board(id).pos?;
                self.parts(id)?.contains()
            }

            #[inline]
            fn route(&self, patrol: muscleman_core::Id) -> Option<(&muscleman_core::Route, u32)> {
                self.index().route(patrol)
            }

            #[inline]
            fn players(&self) -> &[muscleman_core::Id] {
                &self.index().players
            }

            #[inline]
            fn patrols(&self) -> &[muscleman_core::Id] {
                &self.index().patrols
            }

            #[inline]
            fn loaded_conveyors(&self) -> impl Iterator<Item = muscleman_core::Id> {
                self.index().loaded_conveyors()
            }

            fn plates_of(&self, door: muscleman_core::Id) -> muscleman_rules::Tally {
                self.index().plates_of(door)
            }

            #[inline]
            fn goals(&self) -> muscleman_rules::Tally {
                self.index().goals
            }

            #[inline]
            fn has_exit(&self) -> bool {
                self.index().exits > 0
            }

            #[inline]
            fn is_won(&self) -> bool {
                self.index().won
            }

            #[inline]
            fn is_lost(&self) -> bool {
                self.index().lost
            }

            #[inline]
            fn seats(&self) -> &[muscleman_core::Id] {
                &self.index().seats
            }

            #[inline]
            fn started_covered(&self) -> bool {
                self.index().started_covered
            }

            #[inline]
            fn catalog(&self) -> &muscleman_core::Catalog {
                self.index().game.catalog()
            }

            fn kind(&self, id: muscleman_core::Id) -> Option<muscleman_core::Kind> {
                self.index().kind(id)
            }

            fn things_of(&self, kind: muscleman_core::Kind) -> muscleman_rules::Ids {
                self.index().things_of(kind).into()
            }

            fn stored_code(&self, id: muscleman_core::Id, place: usize) -> Option<i32> {
                let values = match id {
                    muscleman_core::Id::LEVEL => self.level_parts().variables,
                    _ => self.parts(id)?.variables,
                };
                self.catalog().code(place, values?)
            }
        }
    )*};
}

pub(crate) use impl_board;

impl_board!(SimBoard<'_, '_>, BoardRef<'_>);
