//! A board that has been checked and is ready to spawn, so that a bad one never replaces a good
//! one.

use std::{borrow::Borrow, collections::BTreeMap, sync::Arc};

use muscleman_core::{Id, Item, Picture, Pos, Ruleset, Size, Values};
use muscleman_level::Level;

use crate::{
    board::{
        check::{check_grip, check_shape, index_all, misfit},
        components::index_recorded,
        index::SpatialIndex,
    },
    error::{Misfit, SimError},
    history::{
        columns::{Columns, RecordedBoard},
        registry::{Attach, Registry},
    },
};

#[derive(Default)]
pub(crate) struct Setup {
    pub picture: Picture,
    /// The components of the things of custom kinds, in order of id.
    pub attachments: Vec<(Id, Attach)>,
    pub level: Option<Arc<Level>>,
    pub names: BTreeMap<String, Id>,
}

impl Setup {
    pub fn from_level(registry: &Registry, level: &Level) -> Result<Self, SimError> {
        if level.game().is_some() && level.game() != registry.game() {
            return Err(SimError::OtherGame(level.game().map(Into::into)));
        }
        let mut setup =
            Self::from_items(registry, Some(level.size()), level.ruleset(), level.items())?;
        setup.picture.values = level_values(registry, level.values())?;
        // So that a save names its game, whatever the level was read from.
        setup.level = Some(Arc::new(
            level.clone().with_game(registry.game().unwrap_or_default()),
        ));
        Ok(setup)
    }

    pub fn from_picture(registry: &Registry, picture: &Picture) -> Result<Self, SimError> {
        let mut attachments = Vec::new();
        for thing in &picture.things {
            let (_, attach) = registry.make(thing.id, &thing.kind.into(), thing.pos)?;
            attachments.extend(attach.map(|attach| (thing.id, attach)));
        }
        let mut picture = picture.clone();
        picture.catalog = registry.rules.catalog().clone();
        picture.values = level_values(registry, &picture.values)?;
        Ok(Self {
            picture,
            attachments,
            ..Self::default()
        })
    }

    pub fn from_items(
        registry: &Registry,
        bounds: Option<Size>,
        rules: Ruleset,
        items: impl Iterator<Item = (Pos, impl Borrow<Item>)>,
    ) -> Result<Self, SimError> {
        let mut setup = Self::default();
        setup.picture.catalog = registry.rules.catalog().clone();
        (setup.picture.bounds, setup.picture.rules) = (bounds, rules);
        setup.picture.values = level_values(registry, &Values::new())?;
        for ((pos, item), id) in items.zip(1..) {
            let (thing, attach) = registry.make(Id(id), item.borrow(), pos)?;
            setup.picture.things.push(thing);
            setup
                .attachments
                .extend(attach.map(|attach| (Id(id), attach)));
        }
        Ok(setup)
    }

    /// Checks the board, and gives it as columns with an index of their own.
    pub fn check(&self, registry: &Registry) -> Result<(Columns, SpatialIndex), SimError> {
        let Picture {
            bounds,
            rules,
            things,
            ..
        } = &self.picture;
        if let Some(size) = *bounds
            && !Size::MAX.contains(Pos::new(
                i32::from(size.width) - 1,
                i32::from(size.height) - 1,
            ))
        {
            return Err(SimError::MapSize(size));
        }
        let mut index = SpatialIndex::new(*bounds, *rules);
        index.game = registry.rules.clone();
        things
            .iter()
            .try_for_each(|thing| check_shape(&index, thing))?;
        if let Some(pair) = things.windows(2).find(|pair| pair[0].id >= pair[1].id) {
            return Err(misfit(&pair[1], pair[1].pos, Misfit::BadId));
        }

        let columns = registry.columns().seeded(&self.picture);
        index_recorded(&mut index, &columns, Id::LEVEL);
        index_all(&mut index, &columns, things)?;
        let players = index.players.clone();
        index.seat(players);
        let board = RecordedBoard {
            index: &index,
            columns: &columns,
        };
        things
            .iter()
            .try_for_each(|thing| check_grip(&board, thing))?;
        Ok((columns, index))
    }
}

/// The variables of the level as they start, with those that are `given`.
fn level_values(registry: &Registry, given: &Values) -> Result<Values, SimError> {
    let catalog = registry.rules.catalog();
    if catalog.named().is_none() {
        return Ok(Values::new());
    }
    let mut values = catalog.initial_values(&catalog.level_variables);
    for (name, value) in given {
        let entry = catalog.read_value(&catalog.level_variables, name, &value.to_string());
        values.extend([entry.map_err(SimError::BadValue)?]);
    }
    Ok(values)
}
