//! The kinds, actions and components that a game adds.

use std::{collections::BTreeMap, fmt, sync::Arc};

use bevy_ecs::prelude::*;
use muscleman_core::{Declarations, Id, Item, Kind, Name, Pos, Thing};
use muscleman_level::Reader;
use muscleman_rules::Rules;

use crate::{board::components::built_in_columns, error::SimError, history::columns::Columns};

/// Adds a custom kind's component to its entity.
pub(crate) type Attach = Box<dyn FnOnce(&mut EntityWorldMut) + Send + Sync>;

/// Reads a legend's arguments as a kind's component.
pub(crate) type ReadComponent = fn(&str) -> Result<Attach, ron::error::SpannedError>;

/// Declares a kind or an action of the host's systems.
type Declare = Arc<dyn Fn(&mut Declarations) + Send + Sync>;

/// A component that the host has registered.
#[derive(Clone)]
pub(crate) struct HostComponent {
    pub name: Name,
    /// Adds its column under a name, and gives the column's place.
    pub add_column: fn(&mut Columns, &str) -> usize,
    pub is_mutable: bool,
}

/// A component of the host's that each level starts with.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LevelComponent {
    /// Gives the component to the level's entity as a level loads.
    pub insert: fn(&mut EntityWorldMut),
    /// Gives the component to a save that lacks it: [`Columns::log_default`].
    pub log_default: fn(&mut Columns) -> Option<usize>,
}

#[derive(Resource, Clone, Default)]
pub(crate) struct Registry {
    /// The game's rules, with all that the host has declared for its systems.
    pub rules: Rules,
    /// The host's declarations, kept so that they can be added again if the rules are replaced.
    declared: Vec<Declare>,
    pub component_readers: BTreeMap<Kind, ReadComponent>,
    pub components: Vec<HostComponent>,
    pub level_components: Vec<LevelComponent>,
    /// The first wrong call. Setting up an `App` has no way to return it.
    pub mistake: Option<String>,
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Registry").field(&self.rules).finish()
    }
}

impl Registry {
    pub fn declare(&mut self, declare: impl Fn(&mut Declarations) + Send + Sync + 'static) {
        self.rules = self.rules.clone().for_systems(&declare);
        self.declared.push(Arc::new(declare));
    }

    pub fn set_rules(&mut self, rules: Rules) {
        let add = |rules: Rules, declare: &Declare| rules.for_systems(&**declare);
        self.rules = self.declared.iter().fold(rules, add);
    }

    /// An empty column for each component, the built-in ones first.
    pub fn columns(&self) -> Columns {
        let mut columns: Columns = built_in_columns();
        for component in &self.components {
            (component.add_column)(&mut columns, &component.name);
        }
        columns
    }

    /// Whether any of the host's components can change in place, which runs no hook or observer.
    pub fn has_mutable(&self) -> bool {
        self.components.iter().any(|component| component.is_mutable)
    }

    pub fn reader(&self) -> Reader {
        Reader::for_game(&self.rules)
    }

    /// The name of the game, unless it is the built-in one.
    pub fn game(&self) -> Option<&str> {
        self.rules.catalog().named()
    }

    pub fn check(&self) -> Result<(), SimError> {
        let declared = self.rules.catalog().mistake().map(str::to_owned);
        declared
            .or(self.mistake.clone())
            .map_or(Ok(()), |mistake| Err(SimError::Registration(mistake)))
    }

    /// The thing that `item` makes and, for a custom kind, its component.
    pub fn make(&self, id: Id, item: &Item, at: Pos) -> Result<(Thing, Option<Attach>), SimError> {
        let bad_arguments = |cause| SimError::BadArguments {
            item: item.to_string(),
            at,
            cause,
        };
        let game = self.rules.catalog();
        let thing = game.thing(id, item, at).map_err(bad_arguments)?;
        if game.tags_of(thing.kind).is_none() {
            let name = thing.kind.name().into();
            return Err(SimError::UnknownKind { name, at });
        }
        let arguments = match item {
            Item::Custom { args, .. } => args,
            _ => "()",
        };
        let attach = (self.component_readers.get(&thing.kind)).map(|read| read(arguments));
        let attach = attach.transpose();
        Ok((
            thing,
            attach.map_err(|error| bad_arguments(error.code.to_string()))?,
        ))
    }
}
