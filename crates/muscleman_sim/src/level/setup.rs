//! A board that has been checked and is ready to spawn, so that a bad one never replaces a good one.

use std::{borrow::Borrow, collections::BTreeMap, sync::Arc};

use muscleman_core::{Id, Item, Picture, Pos, Ruleset, Size};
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
        let setup = Self::from_items(registry, Some(level.size()), level.rules(), level.items())?;
        Ok(Self {
            level: Some(Arc::new(level.clone())),
            ..setup
        })
    }

    pub fn from_picture(registry: &Registry, picture: &Picture) -> Result<Self, SimError> {
        let mut attachments = Vec::new();
        for thing in &picture.things {
            let (_, attach) = registry.make(thing.id, &thing.kind.clone().into(), thing.pos)?;
            attachments.extend(attach.map(|attach| (thing.id, attach)));
        }
        Ok(Self {
            picture: picture.clone(),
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
        (setup.picture.bounds, setup.picture.rules) = (bounds, rules);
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
        things
            .iter()
            .try_for_each(|thing| check_shape(&index, thing))?;
        if let Some(pair) = things.windows(2).find(|pair| pair[0].id >= pair[1].id) {
            return Err(misfit(&pair[1], pair[1].pos, Misfit::BadId));
        }

        let columns = registry.columns().seeded(&self.picture);
        index_recorded(&mut index, &columns, Id::LEVEL);
        index_all(&mut index, &columns, things)?;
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
