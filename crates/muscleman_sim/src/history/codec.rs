//! A column as bytes, for the state hash and snapshots.

use muscleman_core::{Id, Name};
use serde::{Deserialize, Serialize};

use crate::{
    board::{
        components::SimComponent,
        view::{BoardRef, Store},
    },
    error::SimError,
    history::{
        column::{Column, to_ron},
        numbers::Appender,
    },
};

pub(crate) trait Codec {
    /// Hands `hash` each id with its value in the world, in order of id.
    fn hash(&self, board: BoardRef, hash: &mut dyn FnMut(&[u8])) -> Result<(), SimError>;

    /// Appends the values that differ from the start, of the ids that are `wanted`. Equal states
    /// give equal bytes.
    fn snapshot(&self, bytes: &mut Vec<u8>, wanted: &dyn Fn(Id) -> bool) -> Result<(), SimError>;

    /// Appends the value of `id`, without the id.
    fn value(&self, id: Id, bytes: &mut Vec<u8>) -> Result<(), SimError>;

    /// Whether [`Codec::restore`] can read these bytes.
    fn can_restore(&self, bytes: &[u8]) -> bool;

    /// Replaces all changes since the start with those of a snapshot, and counts them.
    fn restore(&mut self, bytes: &[u8]) -> usize;
}

/// A value as bytes: postcard's, whose format is fixed, or RON for the types that postcard can't
/// read back, such as untagged enums.
#[derive(Serialize, Deserialize)]
enum Encoded<C> {
    Absent,
    Plain(C),
    Text(String),
}

impl<C: SimComponent> Column<C> {
    fn encode(&self, id: Id, value: Option<&C>, bytes: &mut Vec<u8>) -> Result<(), SimError> {
        let start = bytes.len();
        let encoded = value.map_or(Encoded::Absent, Encoded::Plain);
        if postcard::to_extend(&(id, encoded), Appender(bytes)).is_ok()
            && Self::decode(&bytes[start..])
                .is_some_and(|(_, back, rest)| back.as_ref() == value && rest.is_empty())
        {
            return Ok(());
        }
        bytes.truncate(start);
        let text = to_ron(value).map_err(|error| unserialisable(&self.name, error))?;
        postcard::to_extend(&(id, Encoded::<()>::Text(text)), Appender(bytes))
            .map(drop)
            .map_err(|error| unserialisable(&self.name, error))
    }

    fn decode(bytes: &[u8]) -> Option<(Id, Option<C>, &[u8])> {
        let ((id, encoded), rest) = postcard::take_from_bytes::<(Id, Encoded<C>)>(bytes).ok()?;
        let value = match encoded {
            Encoded::Absent => None,
            Encoded::Plain(value) => Some(value),
            Encoded::Text(text) => ron::from_str(&text).ok()?,
        };
        Some((id, value, rest))
    }
}

pub(super) fn unserialisable(component: &Name, error: impl ToString) -> SimError {
    SimError::Unserialisable {
        component: component.clone(),
        cause: error.to_string(),
    }
}

impl<C: SimComponent> Codec for Column<C> {
    fn hash(&self, board: BoardRef, hash: &mut dyn FnMut(&[u8])) -> Result<(), SimError> {
        let mut bytes = Vec::new();
        for id in board.index().ids() {
            if let Some(value) = board.get::<C>(id) {
                bytes.clear();
                self.encode(id, Some(value), &mut bytes)?;
                hash(&bytes);
            }
        }
        Ok(())
    }

    fn value(&self, id: Id, bytes: &mut Vec<u8>) -> Result<(), SimError> {
        self.encode(Id::LEVEL, self.get(id), bytes)
    }

    fn snapshot(&self, bytes: &mut Vec<u8>, wanted: &dyn Fn(Id) -> bool) -> Result<(), SimError> {
        for (id, _) in self.changed_since_start() {
            if wanted(id) {
                self.encode(id, self.get(id), bytes)?;
            }
        }
        Ok(())
    }

    fn can_restore(&self, mut bytes: &[u8]) -> bool {
        while let Some((.., rest)) = Self::decode(bytes) {
            bytes = rest;
        }
        bytes.is_empty()
    }

    fn restore(&mut self, mut bytes: &[u8]) -> usize {
        for (id, start_value) in self.changed_since_start() {
            self.seed(id, start_value);
            self.stale.push(id);
        }
        (self.cursor, self.checkpoint) = (self.start, None);
        self.log.truncate(self.cursor);
        while let Some((id, value, rest)) = Self::decode(bytes) {
            self.change(id, value);
            self.stale.push(id);
            bytes = rest;
        }
        self.cursor - self.start
    }
}
