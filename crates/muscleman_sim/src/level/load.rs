//! Loading and unloading levels.

use std::hash::{Hash, Hasher};

use bevy_ecs::{entity_disabling::Disabled, prelude::*, query::Allow};
use muscleman_core::{Id, Origin, Picture, Ruleset, Size, Tags};
use muscleman_rules::awaits_push;

use crate::{
    board::{
        components::{BUILT_IN_COLUMNS, LevelScoped, OfKind, Position, SimId, Tagged},
        index::SpatialIndex,
        parts::{put_level_parts, put_optional_parts},
        world_board::{WorldBoard, despawn_alone},
    },
    error::SimError,
    history::{
        columns::{Columns, RecordedBoard},
        record::History,
        registry::Registry,
        timeline::Timeline,
    },
    level::setup::Setup,
    step::{
        runner::{check_idle, check_schedule, run_rounds, while_writing},
        state::Loaded,
        state::Step,
    },
};

/// All of a game that was in the world, but for its entities.
pub(crate) struct Unloaded {
    loaded: Loaded,
    history: History,
    bounds: Option<Size>,
    rules: Ruleset,
    started_covered: bool,
    first_players: Vec<Id>,
    /// How many ids it had used.
    ids: u32,
}

/// Replaces the current game with the board that `prepare` makes, if that is a valid one.
pub(crate) fn load(
    world: &mut World,
    prepare: impl FnOnce(&Registry) -> Result<Setup, SimError>,
) -> Result<(), SimError> {
    check_ready(world)?;
    let setup = prepare(world.resource())?;
    let (columns, index) = setup.check(world.resource())?;
    if setup.level.is_some() {
        let (index, columns) = (&index, &columns);
        (index.game.validate(&RecordedBoard { index, columns })).map_err(SimError::Refused)?;
    }
    // The world builds an index of its own, and two at once would raise the peak of memory.
    drop(index);
    let history = History {
        columns,
        timeline: Timeline::default(),
    };
    let former = replace_level(world, |world| spawn_level(world, setup, history));
    run_rounds(world, Origin::Load, &[]).inspect_err(|_| match former {
        Some(game) => _ = replace_level(world, |world| respawn(world, game)),
        None => _ = unload(world),
    })
}

pub(crate) fn check_ready(world: &mut World) -> Result<(), SimError> {
    check_idle(world)?;
    world.resource::<Registry>().check()?;
    check_schedule(world)
}

/// Unloads the current game and runs `spawn`. Meanwhile an observer's edits are refused, as the
/// level is only half there.
pub(crate) fn replace_level(world: &mut World, spawn: impl FnOnce(&mut World)) -> Option<Unloaded> {
    let former = unload(world);
    while_writing(world, |world, batch| {
        batch.reset(Origin::Load);
        spawn(world);
    });
    former
}

/// Brings a game back from its record, in new entities.
fn respawn(world: &mut World, game: Unloaded) {
    let Unloaded {
        loaded,
        mut history,
        bounds,
        rules,
        started_covered,
        first_players,
        ids,
    } = game;
    world.insert_resource(loaded);
    reset_index(world, bounds, rules);
    world.resource_mut::<SpatialIndex>().started_covered = started_covered;
    for column in history.columns.iter_mut() {
        column.stale().extend((0..ids).map(Id));
    }
    history.write_out(world);
    world.resource_mut::<SpatialIndex>().seat(first_players);
    *world.resource_mut() = history;
}

pub(crate) fn spawn_level(world: &mut World, setup: Setup, history: History) {
    let Setup {
        picture,
        attachments,
        level,
        names,
    } = setup;
    let fingerprint = fingerprint(&picture, &history.columns);
    world.insert_resource(Loaded {
        level,
        names,
        fingerprint,
    });
    reset_index(world, picture.bounds, picture.rules);
    *world.resource_mut() = history;

    let own_state = world.resource::<Registry>().level_components.clone();
    let mut level = world.spawn(SimId(Id::LEVEL));
    put_level_parts(&picture, &mut level);
    own_state.iter().for_each(|own| (own.insert)(&mut level));
    let first_players = picture
        .tagged(Tags::PLAYER)
        .map(|player| player.id)
        .collect();
    let mut attachments = attachments.into_iter().peekable();
    for thing in picture.things {
        let mut entity = world.spawn(SimId(thing.id));
        entity.insert((OfKind(thing.kind), Tagged(thing.tags)));
        put_optional_parts(&thing, &picture.catalog, &mut entity);
        if let Some((_, attach)) = attachments.next_if(|(id, _)| *id == thing.id) {
            attach(&mut entity);
        }
        // The position goes last, so that an observer of it finds the entity complete.
        entity.insert(Position(thing.pos));
    }
    world.resource_mut::<SpatialIndex>().seat(first_players);
    world.resource_mut::<SpatialIndex>().started_covered = awaits_push(&WorldBoard(world));
    // The built-in columns were seeded with these values. The host's components were not, so their
    // marks stay for the first entry.
    world
        .resource_mut::<SpatialIndex>()
        .dirty
        .release_first(BUILT_IN_COLUMNS);
}

fn reset_index(world: &mut World, bounds: Option<Size>, rules: Ruleset) {
    let mut index = SpatialIndex::new(bounds, rules);
    let registry = world.resource::<Registry>();
    index.game = registry.rules.clone();
    index.dirty.has_mutable = registry.has_mutable();
    *world.resource_mut() = index;
}

fn fingerprint(picture: &Picture, columns: &Columns) -> u64 {
    let mut hasher = rustc_hash::FxHasher::default();
    (
        picture.bounds,
        picture.rules,
        &picture.things,
        picture.won,
        &picture.values,
    )
        .hash(&mut hasher);
    columns
        .iter()
        .for_each(|column| column.name().hash(&mut hasher));
    hasher.finish()
}

/// Despawns the sim's entities and those marked [`LevelScoped`], and nothing else.
pub(crate) fn unload(world: &mut World) -> Option<Unloaded> {
    let loaded = world.remove_resource::<Loaded>();
    world.resource_mut::<Step>().batch.reset(Origin::Unload);
    let index = std::mem::take(&mut *world.resource_mut::<SpatialIndex>());
    let empty = History {
        columns: world
            .resource::<Registry>()
            .columns()
            .seeded(&Picture::default()),
        timeline: Timeline::default(),
    };
    let history = std::mem::replace(&mut *world.resource_mut::<History>(), empty);

    let mut scoped = world.query_filtered::<Entity, (With<LevelScoped>, Allow<Disabled>)>();
    for entity in scoped.iter(world).collect::<Vec<_>>() {
        _ = world.try_despawn(entity);
    }
    for entity in index.ids().filter_map(|id| index.entity(id)) {
        _ = world.get_entity_mut(entity).map(despawn_alone);
    }
    Some(Unloaded {
        loaded: loaded?,
        history,
        bounds: index.bounds(),
        rules: index.rules,
        started_covered: index.started_covered,
        first_players: index.first_players.clone().unwrap_or_default(),
        ids: index.ids().len() as u32,
    })
}
