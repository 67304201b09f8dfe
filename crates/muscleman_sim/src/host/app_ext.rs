//! Registering a game's own kinds, actions and components.

use bevy_app::App;
use bevy_ecs::{
    component::ComponentMutability, entity_disabling::Disabled, prelude::*, query::Allow,
};
use muscleman_core::{Kind, Tags};
use ron::extensions::Extensions;

use crate::{
    board::{
        components::{ColumnStore, SimComponent, SimId},
        index::SpatialIndex,
    },
    history::{
        columns::Columns,
        record::History,
        registry::{Attach, HostComponent, LevelComponent, Registry},
    },
    step::schedule::install_state,
};

/// An extension of [`App`] that adds kinds, actions and components of your own to the sim.
///
/// A wrong call, such as one with a name that is taken, becomes a
/// [`SimError::Registration`](crate::SimError::Registration) when a level loads.
pub trait SimApp {
    /// Makes undo, saves, snapshots and the state hash cover `C` on sim entities. `name` stands
    /// for it in saves and hashes, so keep it once saves exist.
    ///
    /// A mutable component is compared on every entity that has it, each step. An immutable one
    /// costs only where it is inserted or removed.
    fn register_sim_component<C: SimComponent>(&mut self, name: &str) -> &mut Self;

    /// Registers `C`, and starts each level with its default on the entity with the id
    /// [`Id::LEVEL`](muscleman_core::Id::LEVEL): for state that belongs to no cell, such as a
    /// score.
    fn init_sim_level_component<C: SimComponent + Default>(&mut self, name: &str) -> &mut Self;

    /// Adds a kind for level legends and scenes. A thing of this kind has `tags` and the component
    /// `C`, which is read from the RON that follows the name, as in `Teleporter(pair: "a")`, and
    /// is registered under that name.
    fn add_sim_kind<C: SimComponent>(&mut self, name: &str, tags: Tags) -> &mut Self;

    /// Adds an action, which arrives as [`Input::Custom`](muscleman_core::Input::Custom) and is
    /// `letter` in move strings. Any of `a` to `z` will do that has no meaning yet.
    fn add_sim_action(&mut self, letter: char) -> &mut Self;
}

impl SimApp for App {
    fn register_sim_component<C: SimComponent>(&mut self, name: &str) -> &mut Self {
        let world = self.world_mut();
        install_state(world);
        let mut history = world.resource_mut::<History>();
        match (
            history.columns.place_of_name(name),
            history.columns.place_of_type::<C>(),
        ) {
            (None, None) => {
                let column = history.columns.add::<C>(name);
                let mut registry = world.resource_mut::<Registry>();
                registry.components.push(HostComponent {
                    name: name.into(),
                    add_column: Columns::add::<C>,
                    is_mutable: C::Mutability::MUTABLE,
                });
                let has_mutable = registry.has_mutable();
                world.resource_mut::<SpatialIndex>().dirty.has_mutable = has_mutable;
                watch::<Insert, C>(world, column);
                watch::<Remove, C>(world, column);
            }
            (Some(by_name), Some(by_type)) if by_name == by_type => {}
            (Some(_), _) => {
                note_mistake(world, format!("two components are registered as `{name}`"))
            }
            (_, Some(column)) => {
                let (component, first) =
                    (std::any::type_name::<C>(), history.columns[column].name());
                let mistake = format!(
                    "{component} is registered as `{first}` and as `{name}`: each name or kind needs a type of its own"
                );
                note_mistake(world, mistake);
            }
        }
        self
    }

    fn init_sim_level_component<C: SimComponent + Default>(&mut self, name: &str) -> &mut Self {
        self.register_sim_component::<C>(name);
        let mut registry = self.world_mut().resource_mut::<Registry>();
        registry.level_components.push(LevelComponent {
            insert: |level| _ = level.insert(C::default()),
            log_default: Columns::log_default::<C>,
        });
        self
    }

    fn add_sim_kind<C: SimComponent>(&mut self, name: &str, tags: Tags) -> &mut Self {
        self.register_sim_component::<C>(name);
        let read = |arguments: &str| {
            let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
            let component: C = options.from_str(arguments)?;
            Ok(Box::new(|entity: &mut EntityWorldMut| _ = entity.insert(component)) as Attach)
        };
        let (kind, mut registry) = (
            Kind::from_name(name),
            self.world_mut().resource_mut::<Registry>(),
        );
        // Two plugins may both add a kind.
        if registry.component_readers.insert(kind, read).is_none() {
            registry.declare(move |game| game.kind_with_component(kind, tags));
        }
        self
    }

    fn add_sim_action(&mut self, letter: char) -> &mut Self {
        install_state(self.world_mut());
        let mut registry = self.world_mut().resource_mut::<Registry>();
        registry.declare(move |game| _ = game.action(letter, "act"));
        self
    }
}

fn note_mistake(world: &mut World, mistake: String) {
    world
        .resource_mut::<Registry>()
        .mistake
        .get_or_insert(mistake);
}

/// Marks `column` dirty on each `E` of `C`. It takes an observer, since the hooks of a component
/// belong to its author.
fn watch<E: EntityEvent, C: Component>(world: &mut World, column: usize) {
    world.add_observer(
        move |event: On<E, C>,
              ids: Query<&SimId, Allow<Disabled>>,
              mut index: ResMut<SpatialIndex>| {
            if let Ok(&SimId(id)) = ids.get(event.event_target())
                && index.knows(id)
            {
                index.dirty.mark(column, id);
            }
        },
    );
}
