//! A column as bytes, for the state hash and snapshots, and as RON, for saves.

use std::collections::BTreeMap;

use muscleman_core::{Id, Name};
use serde::{Deserialize, Serialize};

use crate::{
    board::{
        components::SimComponent,
        view::{BoardRef, Store},
    },
    error::SimError,
    history::column::Column,
};

/// One column's part of a save.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ColumnText {
    /// The present value of each id that the log names: `[(id, value), ..]`.
    pub state: String,
    /// The log: `[(entry, id, value), ..]`.
    pub changes: String,
}

#[derive(Debug)]
pub(crate) enum ImportError {
    State(ron::error::SpannedError),
    Changes(ron::error::SpannedError),
    Inconsistent(String),
}

/// Writes a column as text, given the entry of each change in its log.
pub(crate) type Export = Box<dyn Fn(&[u32]) -> Result<ColumnText, SimError> + Send + Sync>;

pub(crate) trait Codec {
    /// Hands `hash` each id with its value in the world, in order of id.
    fn hash(&self, board: BoardRef, hash: &mut dyn FnMut(&[u8])) -> Result<(), SimError>;

    /// Appends the values that differ from the start, of the ids that are `wanted`. Equal states give
    /// equal bytes.
    fn snapshot(&self, bytes: &mut Vec<u8>, wanted: &dyn Fn(Id) -> bool) -> Result<(), SimError>;

    /// Appends the value of `id`, without the id.
    fn value(&self, id: Id, bytes: &mut Vec<u8>) -> Result<(), SimError>;

    /// Whether [`Codec::restore`] can read these bytes.
    fn can_restore(&self, bytes: &[u8]) -> bool;

    /// Replaces all changes since the start with those of a snapshot, and counts them.
    fn restore(&mut self, bytes: &[u8]) -> usize;

    /// A copy of what a save needs.
    fn export(&self) -> Export;

    /// Fills a seeded column from text, and gives the entry of each change. The seeds become the
    /// start, which undoing everything must lead back to.
    fn import(
        &mut self,
        text: &ColumnText,
        applied: u32,
        last_id: Id,
    ) -> Result<Vec<u32>, ImportError>;
}

/// A value as bytes: postcard's, whose format is fixed, or RON for the types that postcard can't
/// read back, such as untagged enums.
#[derive(Serialize, Deserialize)]
enum Packed<C> {
    Absent,
    Plain(C),
    Text(String),
}

impl<C: SimComponent> Column<C> {
    fn pack(&self, id: Id, value: Option<&C>, bytes: &mut Vec<u8>) -> Result<(), SimError> {
        let start = bytes.len();
        let packed = value.map_or(Packed::Absent, Packed::Plain);
        if postcard::to_extend(&(id, packed), Appender(bytes)).is_ok()
            && Self::unpack(&bytes[start..])
                .is_some_and(|(_, back, rest)| back.as_ref() == value && rest.is_empty())
        {
            return Ok(());
        }
        bytes.truncate(start);
        let text = ron::to_string(&value).map_err(|error| unserialisable(&self.name, error))?;
        postcard::to_extend(&(id, Packed::<()>::Text(text)), Appender(bytes))
            .map(drop)
            .map_err(|error| unserialisable(&self.name, error))
    }

    fn unpack(bytes: &[u8]) -> Option<(Id, Option<C>, &[u8])> {
        let ((id, packed), rest) = postcard::take_from_bytes::<(Id, Packed<C>)>(bytes).ok()?;
        let value = match packed {
            Packed::Absent => None,
            Packed::Plain(value) => Some(value),
            Packed::Text(text) => ron::from_str(&text).ok()?,
        };
        Some((id, value, rest))
    }
}

fn unserialisable(component: &Name, error: impl ToString) -> SimError {
    SimError::Unserialisable {
        component: component.clone(),
        cause: error.to_string(),
    }
}

struct Appender<'a>(&'a mut Vec<u8>);

impl Extend<u8> for Appender<'_> {
    fn extend<T: IntoIterator<Item = u8>>(&mut self, bytes: T) {
        self.0.extend(bytes);
    }
}

impl<C: SimComponent> Codec for Column<C> {
    fn hash(&self, board: BoardRef, hash: &mut dyn FnMut(&[u8])) -> Result<(), SimError> {
        let mut bytes = Vec::new();
        for id in board.index().ids() {
            if let Some(value) = board.get::<C>(id) {
                bytes.clear();
                self.pack(id, Some(value), &mut bytes)?;
                hash(&bytes);
            }
        }
        Ok(())
    }

    fn value(&self, id: Id, bytes: &mut Vec<u8>) -> Result<(), SimError> {
        self.pack(Id::LEVEL, self.get(id), bytes)
    }

    fn snapshot(&self, bytes: &mut Vec<u8>, wanted: &dyn Fn(Id) -> bool) -> Result<(), SimError> {
        for (id, _) in self.departures().into_iter().filter(|it| wanted(it.0)) {
            self.pack(id, self.get(id), bytes)?;
        }
        Ok(())
    }

    fn can_restore(&self, mut bytes: &[u8]) -> bool {
        while let Some((.., rest)) = Self::unpack(bytes) {
            bytes = rest;
        }
        bytes.is_empty()
    }

    fn restore(&mut self, mut bytes: &[u8]) -> usize {
        for (id, origin) in self.departures() {
            self.seed(id, origin);
            self.stale.push(id);
        }
        self.cursor = self.start;
        self.log.truncate(self.cursor);
        while let Some((id, value, rest)) = Self::unpack(bytes) {
            self.change(id, value);
            self.stale.push(id);
            bytes = rest;
        }
        self.cursor - self.start
    }

    fn export(&self) -> Export {
        let changed = self.log[..self.start].iter().chain(&self.origins);
        let present: Vec<_> = changed
            .map(|(id, _)| (*id, self.get(*id).cloned()))
            .collect();
        let (name, log) = (self.name.clone(), self.log.clone());
        Box::new(move |entries| {
            let present: BTreeMap<_, _> = present.iter().map(|(id, value)| (id, value)).collect();
            let mut ids: Vec<Id> = log.iter().map(|(id, _)| *id).collect();
            ids.sort_unstable();
            ids.dedup();
            let state: Vec<_> = ids.iter().map(|id| (id, present[id])).collect();
            let changes: Vec<_> = (entries.iter().zip(&log))
                .map(|(entry, (id, value))| (entry, id, value))
                .collect();
            Ok(ColumnText {
                state: ron::to_string(&state).map_err(|error| unserialisable(&name, error))?,
                changes: ron::to_string(&changes).map_err(|error| unserialisable(&name, error))?,
            })
        })
    }

    fn import(
        &mut self,
        text: &ColumnText,
        applied: u32,
        last_id: Id,
    ) -> Result<Vec<u32>, ImportError> {
        let state: Vec<(Id, Option<C>)> = ron::from_str(&text.state).map_err(ImportError::State)?;
        let changes: Vec<(u32, Id, Option<C>)> =
            ron::from_str(&text.changes).map_err(ImportError::Changes)?;

        let inconsistent = |problem: String| Err(ImportError::Inconsistent(problem));
        if !state.is_sorted_by(|a, b| a.0 < b.0)
            || !changes.is_sorted_by(|a, b| (a.0, a.1) < (b.0, b.1))
        {
            return inconsistent("its ids or entries are repeated or out of order".into());
        }
        if let Some((id, _)) = state.last().filter(|(id, _)| *id > last_id) {
            return inconsistent(format!("it names {id}, which this game can't have reached"));
        }
        let is_unknown = |id: &Id| state.binary_search_by_key(id, |(id, _)| *id).is_err();
        if let Some((_, id, _)) = changes.iter().find(|(_, id, _)| is_unknown(id)) {
            return inconsistent(format!("it changes {id}, which is missing from the state"));
        }

        for (id, value) in state {
            self.set(id, value);
        }
        self.cursor = changes.partition_point(|(entry, ..)| *entry < applied);
        let entries = changes.iter().map(|(entry, ..)| *entry).collect();
        self.log = changes
            .into_iter()
            .map(|(_, id, value)| (id, value))
            .collect();
        Ok(entries)
    }
}
