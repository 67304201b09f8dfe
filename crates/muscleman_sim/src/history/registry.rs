//! The kinds, actions and components that a game adds.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use muscleman_core::{Id, Item, Kind, Name, Pos, Tags, Thing};
use muscleman_level::Reader;
use muscleman_rules::Rules;

use crate::{board::components::built_in_columns, error::SimError, history::columns::Columns};

/// Adds a custom kind's component to its entity.
pub(crate) type Attach = Box<dyn FnOnce(&mut EntityWorldMut) + Send + Sync>;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Recipe {
    pub tags: Tags,
    pub parse: fn(&str) -> Result<Attach, ron::error::SpannedError>,
}

/// A component of the host's that each level starts with.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LevelComponent {
    /// Gives it to the level's entity as a level loads.
    pub insert: fn(&mut EntityWorldMut),
    /// Gives it to a save from before the game had it: [`Columns::log_default`].
    pub log_default: fn(&mut Columns) -> Option<usize>,
}

#[derive(Resource, Clone, Debug, Default)]
pub(crate) struct Registry {
    pub rules: Rules,
    pub kinds: BTreeMap<Name, Recipe>,
    /// The host's components, each with what adds its column.
    pub components: Vec<(Name, fn(&mut Columns, &str) -> usize)>,
    /// Whether any of those can change in place.
    pub has_mutable: bool,
    pub actions: Vec<char>,
    pub level_components: Vec<LevelComponent>,
    /// The first wrong call. Setting up an `App` has no way to return it.
    pub mistake: Option<String>,
}

impl Registry {
    pub fn actions(&self) -> &[char] {
        &self.actions
    }

    /// An empty column for each component, the built-in ones first.
    pub fn columns(&self) -> Columns {
        let mut columns: Columns = built_in_columns();
        (self.components.iter()).for_each(|(name, add)| _ = add(&mut columns, name));
        columns
    }

    pub fn reader(&self) -> Reader {
        Reader::new()
            .game(self.rules.catalog().clone())
            .kinds(self.kinds.keys().cloned())
            .actions(self.actions.iter().copied())
    }

    /// The name of the game, unless it is the built-in one.
    pub fn game(&self) -> Option<&str> {
        self.rules.catalog().named()
    }

    pub fn check(&self) -> Result<(), SimError> {
        let declared = self.rules.catalog().mistake.clone();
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
        let mut thing = game.thing(id, item, at).map_err(bad_arguments)?;
        if game.tags_of(thing.kind).is_some() {
            return Ok((thing, None));
        }
        let name = thing.kind.name();
        let unknown = || SimError::UnknownKind {
            name: name.into(),
            at,
        };
        let recipe = self.kinds.get(name).ok_or_else(unknown)?;
        let args = if let Item::Custom { args, .. } = item {
            args
        } else {
            "()"
        };
        let attach = (recipe.parse)(args).map_err(|error| bad_arguments(error.code.to_string()))?;
        thing.tags = recipe.tags;
        if recipe.tags.is_actor() {
            thing.facing = Thing::new(id, &Kind::Player.into(), at).facing;
        }
        Ok((thing, Some(attach)))
    }
}
