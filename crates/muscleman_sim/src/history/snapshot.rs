//! The state as a value: its hash, and snapshots to come back to.

use bevy_ecs::prelude::*;
use muscleman_core::Ruleset;
use xxhash_rust::xxh3::Xxh3;

use crate::{
    board::{
        view::{BoardRef, Store},
        world_board::with_taken,
    },
    error::SimError,
    history::{record::History, timeline::EntryKind, travel::roll_back},
};

/// The state of all registered components, from [`Sim::snapshot`](crate::Sim::snapshot), to go back
/// to with [`Sim::restore`](crate::Sim::restore). It holds only the difference from the level's
/// start, and no history.
///
/// Two snapshots of one level are equal exactly when the states are, however they were reached.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "rollback")]
pub struct Snapshot {
    level: u64,
    /// For each column that differs, its place and length as two `u32`s, and then its values.
    bytes: Box<[u8]>,
}

impl Snapshot {
    /// The bytes that the snapshot holds on the heap.
    pub fn heap_size(&self) -> usize {
        self.bytes.len()
    }

    fn columns(&self) -> impl Iterator<Item = (usize, &[u8])> {
        let mut rest = &*self.bytes;
        std::iter::from_fn(move || {
            let (column, tail) = rest.split_first_chunk()?;
            let (length, tail) = tail.split_first_chunk()?;
            let (values, tail) = tail.split_at_checked(u32::from_le_bytes(*length) as usize)?;
            rest = tail;
            Some((u32::from_le_bytes(*column) as usize, values))
        })
    }
}

/// Takes a snapshot of the recorded state. `level` is the fingerprint of the current level.
pub(crate) fn snapshot(world: &World, level: u64) -> Result<Snapshot, SimError> {
    let (mut bytes, mut values) = (Vec::new(), Vec::new());
    for (place, column) in (0u32..).zip(world.resource::<History>().columns.iter()) {
        values.clear();
        column.snapshot(&mut values, &|_| true)?;
        if !values.is_empty() {
            bytes.extend(place.to_le_bytes());
            bytes.extend((values.len() as u32).to_le_bytes());
            bytes.extend(&values);
        }
    }
    Ok(Snapshot {
        level,
        bytes: bytes.into(),
    })
}

/// Whether `snapshot` is of the level with that fingerprint, and of these components.
pub(crate) fn can_restore(history: &History, level: u64, snapshot: &Snapshot) -> bool {
    let can_read = |(at, values)| {
        history.columns[..]
            .get::<usize>(at)
            .is_some_and(|column| column.can_restore(values))
    };
    level == snapshot.level && snapshot.columns().all(can_read)
}

pub(crate) fn restore(world: &mut World, snapshot: &Snapshot) {
    roll_back(world);
    with_taken(world, |world, history: &mut History| {
        history.timeline.discard_play();
        let mut stored = snapshot.columns().peekable();
        history.change_all(EntryKind::Edit, |columns, column| {
            let values = stored
                .next_if(|(at, _)| *at == column)
                .map(|(_, values)| values);
            columns[column].restore(values.unwrap_or_default())
        });
        history.write_out(world);
    });
}

/// XXH3 of the map's size, the rules, and each registered component by name and id, all in a fixed
/// byte order. A component that no entity has adds nothing.
pub(crate) fn state_hash(world: &World) -> Result<u64, SimError> {
    let board = BoardRef::of(world).ok_or(SimError::NotInstalled)?;
    let mut hasher = Xxh3::new();
    let (width, height) = board.index().bounds().map_or((0, 0), Into::into);
    hasher.update(&width.to_le_bytes());
    hasher.update(&height.to_le_bytes());
    hasher.update(&[u8::from(board.index().rules == Ruleset::Classic)]);

    let mut columns: Vec<_> = world.resource::<History>().columns.iter().collect();
    columns.sort_by_key(|column| column.name());
    for column in columns {
        let mut name = Some(column.name());
        column.hash(board, &mut |bytes| {
            for field in name
                .take()
                .map(|name| name.as_bytes())
                .into_iter()
                .chain([bytes])
            {
                hasher.update(&(field.len() as u64).to_le_bytes());
                hasher.update(field);
            }
        })?;
    }
    Ok(hasher.digest())
}
