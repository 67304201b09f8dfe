//! The components that hold the game's state.
//!
//! All are immutable, so that no change gets past the hooks that keep the spatial index
//! and the history up to date. Their fields are private, so that only the sim changes them.

use std::cell::Cell;

#[cfg(feature = "reflect")]
use bevy_ecs::reflect::ReflectComponent;
use bevy_ecs::{component::ComponentId, lifecycle::HookContext, prelude::*, world::DeferredWorld};
use muscleman_core::{Dir, Id, Kind, Name, Pos, Route, Size, Tags, Values};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::board::{
    index::{Slot, SpatialIndex},
    stored_contents,
};

/// The stable [`Id`] of a sim entity. [`SimBoard::entity`](crate::SimBoard::entity) finds the
/// entity for an id.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[component(immutable, on_insert = index_entity, on_remove = unindex_entity, clone_behavior = Ignore)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect), reflect(Component))]
pub struct SimId(pub(crate) Id);

impl std::ops::Deref for SimId {
    type Target = Id;

    fn deref(&self) -> &Id {
        &self.0
    }
}

fn index_entity(mut world: DeferredWorld, context: HookContext) {
    if let Some(&SimId(id)) = world.get(context.entity) {
        world
            .resource_mut::<SpatialIndex>()
            .set_entity(id, Some(context.entity));
    }
}

fn unindex_entity(mut world: DeferredWorld, context: HookContext) {
    if let Some(&SimId(id)) = world.get(context.entity)
        && let Some(mut index) = world.get_resource_mut::<SpatialIndex>()
        && index.knows(id)
    {
        index.set_entity(id, None);
    }
}

/// Put this on an entity of your own, such as a sprite that is a child of a sim entity, to have it
/// despawned when the level unloads. Without it, the sim never despawns anything of yours.
#[derive(Component, Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect), reflect(Component))]
pub struct LevelScoped;

/// What a component needs for history, saves and the state hash to cover it.
///
/// Its serialised form must be the same for equal values, so prefer `BTreeMap` to `HashMap`, and
/// it should name other things by [`Id`] and never by `Entity`.
pub trait SimComponent: Component + Clone + PartialEq + Serialize + DeserializeOwned {}

impl<C: Component + Clone + PartialEq + Serialize + DeserializeOwned> SimComponent for C {}

/// A component of the sim's own.
pub(crate) trait BuiltIn: SimComponent {
    /// The component's index among the history's columns.
    const COLUMN: usize;

    /// Tells the index of a new value, if the index mirrors this component.
    fn index(index: &mut SpatialIndex, id: Id, value: Option<&Self>);
}

/// A built-in component that most steps write, and that therefore has shortcuts: a step replaces
/// it without its hook's work, and the history reads it from the index.
pub(crate) trait FastComponent: BuiltIn {}

/// Where components are kept by id, outside the world: the history's columns.
pub(crate) trait ColumnStore {
    /// Adds a column, and gives its place.
    fn add<C: SimComponent>(&mut self, name: &str) -> usize;

    /// Has a column read its values from the index, which is quicker than from the world.
    fn mirror<C: BuiltIn>(&mut self, read: fn(&Slot) -> Option<C>);

    /// The recorded value of a built-in component.
    fn get<C: BuiltIn>(&self, id: Id) -> Option<&C>;
}

thread_local! {
    /// Tells the next hook that the index is already up to date. Reading this is quicker than
    /// finding the index in the world.
    static IS_INDEXED: Cell<bool> = const { Cell::new(false) };
}

/// Replaces a component that nothing observes, and tells an index that is out of the world. False
/// if there was none to replace.
#[inline]
pub(crate) fn replace_indexed<C: FastComponent>(
    world: &mut World,
    index: &mut SpatialIndex,
    id: Id,
    value: &C,
) -> bool {
    let entity = index.entity(id);
    let replace = |old: &mut C| {
        old.clone_from(value);
        C::index(index, id, Some(value));
        index.dirty.mark(C::COLUMN, id);
        IS_INDEXED.replace(true);
    };
    entity.is_some_and(|entity| matches!(world.modify_component(entity, replace), Ok(Some(()))))
}

fn inserted<C: BuiltIn>(world: DeferredWorld, context: HookContext) {
    if !IS_INDEXED.replace(false) {
        index_inserted::<C>(world, context);
    }
}

#[inline(never)]
fn index_inserted<C: BuiltIn>(mut world: DeferredWorld, context: HookContext) {
    let entity = world.entity(context.entity);
    if let Some(&SimId(id)) = entity.get() {
        let value = entity.get::<C>().cloned();
        note_change(&mut world, id, value.as_ref());
    }
}

fn removed<C: BuiltIn>(mut world: DeferredWorld, context: HookContext) {
    if let Some(&SimId(id)) = world.get(context.entity) {
        note_change::<C>(&mut world, id, None);
    }
}

#[inline]
fn note_change<C: BuiltIn>(world: &mut DeferredWorld, id: Id, value: Option<&C>) {
    // While a level unloads, the index is already empty.
    if let Some(mut index) = world
        .get_resource_mut::<SpatialIndex>()
        .filter(|index| index.knows(id))
    {
        C::index(&mut index, id, value);
        index.dirty.mark(C::COLUMN, id);
    }
}

macro_rules! built_ins {
    ($(
        $(#[$doc:meta])*
        $column:literal $name:literal $component:ident($(#[$stored:meta])? $inner:ty) $(=> $mirror:ident)?;
    )*) => {
        $(
            $(#[$doc])*
            #[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
            #[component(
                immutable,
                on_insert = inserted::<$component>,
                on_remove = removed::<$component>
            )]
            #[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect), reflect(Component))]
            #[serde(transparent)]
            pub struct $component($(#[$stored])? pub(crate) $inner);

            impl std::ops::Deref for $component {
                type Target = $inner;

                fn deref(&self) -> &$inner {
                    &self.0
                }
            }

            impl BuiltIn for $component {
                const COLUMN: usize = $column;

                #[inline]
                fn index(_index: &mut SpatialIndex, _id: Id, _value: Option<&Self>) {
                    $(_index.$mirror(_id, _value.map(|value| &value.0));)?
                }
            }
        )*

        /// How many columns the built-in components take.
        pub(crate) const BUILT_IN_COLUMNS: usize = [$($column),*].len();

        /// An empty column for each built-in component.
        pub(crate) fn built_in_columns<R: ColumnStore + Default>() -> R {
            let mut columns = R::default();
            $(assert_eq!(columns.add::<$component>($name), $column);)*
            mirror_fast_components(&mut columns);
            columns
        }

        /// Brings an index that no hook feeds up to date with the recorded state of `id`.
        pub(crate) fn index_recorded(index: &mut SpatialIndex, columns: &impl ColumnStore, id: Id) {
            index.set_position(id, None);
            $(if $column != Position::COLUMN {
                $component::index(index, id, columns.get(id));
            })*
            Position::index(index, id, columns.get(id));
        }

        #[cfg(feature = "reflect")]
        pub(crate) fn register_types(app: &mut bevy_app::App) {
            app.register_type::<SimId>().register_type::<LevelScoped>();
            $(app.register_type::<$component>();)*
        }
    };
}

// The names are part of the save format and of the state hash.
built_ins! {
    /// The cell of a thing, or its top left cell.
    ///
    /// A thing is on the board exactly while it has one, so observe `Add` and `Remove` of this
    /// component to learn when things appear and go. Off the board, an entity is also `Disabled`.
    0 "position" Position(Pos) => set_position;
    /// The [`Kind`] of a thing, which gives it its name and its art.
    1 "kind" OfKind(Kind) => set_kind;
    /// The [`Tags`] of a thing, which say how it behaves.
    2 "tags" Tagged(Tags) => set_tags;
    /// The width and the height of a piece that covers more than one cell.
    3 "footprint" Footprint(Size) => set_size;
    /// The way an actor faces, or a conveyor runs.
    4 "facing" Facing(Dir) => set_facing;
    /// The piece that a player holds, if any.
    5 "holding" Holding(Option<Id>) => set_holding;
    /// What comes out of a container, if that is a built-in kind.
    /// [`Board::contents`](muscleman_rules::Board::contents) gives a game's own too.
    6 "contents" Contents(#[serde(with = "stored_contents")] Kind);
    /// The name that links plates to the doors that they open.
    7 "channel" Channel(Name) => set_channel;
    /// The moves that a patrol repeats.
    8 "route" PatrolRoute(Route) => set_route;
    /// The index in its route of a patrol's next move.
    9 "route_step" RouteStep(u32) => set_route_step;
    /// Whether the level is won. On the entity with the id [`Id::LEVEL`].
    10 "won" Won(bool) => set_won;
    /// The highest id given out so far. On the entity with the id [`Id::LEVEL`].
    11 "last_id" LastId(Id);
    /// The declared variables of a thing or, on the entity with the id [`Id::LEVEL`], of the level.
    12 "muscleman::variables" Variables(Values);
    /// Why the level is lost. On the entity with the id [`Id::LEVEL`], while it is.
    13 "muscleman::lost" Lost(Name) => set_lost;
    /// What rules draw on the board. On the entity with the id [`Id::LEVEL`], once any has.
    14 "muscleman::marks" Marks(Vec<(Pos, Kind)>);
}

/// Makes each of these a [`FastComponent`], given the field of [`Slot`] that holds its value.
macro_rules! fast_components {
    ($($component:ident in $field:ident),*) => {
        $(impl FastComponent for $component {})*

        fn mirror_fast_components(columns: &mut impl ColumnStore) {
            $(columns.mirror(|slot| slot.$field.map($component));)*
        }

        /// Whether `test` holds for the id of any [`FastComponent`].
        #[inline]
        pub(crate) fn any_fast_component(world: &World, test: impl Fn(ComponentId) -> bool) -> bool {
            let components = world.components();
            $(components.component_id::<$component>().is_some_and(&test))||*
        }
    };
}

fast_components!(Position in pos, Facing in facing, RouteStep in route_step);
