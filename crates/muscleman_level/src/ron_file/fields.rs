//! The shape of a level file. Values that may be blamed later stay as slices of the text.

use std::fmt;

use muscleman_core::Ruleset;
use ron::value::RawValue;
use serde::{
    Deserialize, Deserializer,
    de::{self, MapAccess, SeqAccess, Visitor},
};

use crate::limits;

macro_rules! fields {
    ($($(#[$meta:meta])* $name:ident: $type:ty,)*) => {
        #[derive(Deserialize)]
        #[serde(rename = "Level", deny_unknown_fields)]
        pub(super) struct Fields<'a> {
            $($(#[$meta])* pub $name: $type,)*
        }

        /// Reads [`Fields`] past the others that a game of one's own may have.
        #[derive(Deserialize)]
        #[serde(remote = "Fields", rename = "Level")]
        pub(super) struct AmongOthers<'a> {
            $($(#[$meta])* $name: $type,)*
        }

        pub(super) fn is_common_field(name: &str) -> bool {
            [$(stringify!($name).trim_start_matches('_')),*].contains(&name)
        }
    };
}

fields! {
    /// The version and the game are checked before parsing, and are listed only so that they are
    /// accepted.
    #[serde(rename = "version")]
    _version: Option<u64>,
    #[serde(rename = "game")]
    _game: Option<String>,
    title: Option<String>,
    author: Option<String>,
    id: Option<String>,
    rules: Option<Ruleset>,
    #[serde(borrow)]
    map: List<'a, { limits::SIDE }>,
    legend: Option<Entries<'a>>,
    hint: Option<String>,
    nudge: Option<String>,
    needs: Option<Vec<&'a RawValue>>,
    solution: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(transparent)]
pub(super) struct OwnGameFields<'a>(#[serde(borrow, with = "AmongOthers")] pub Fields<'a>);

/// A list that is given up at once when it passes its limit.
pub(super) struct List<'a, const LIMIT: usize>(pub Vec<&'a RawValue>);

impl<'de: 'a, 'a, const LIMIT: usize> Deserialize<'de> for List<'a, LIMIT> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self(Vec::new()))
    }
}

impl<'de: 'a, 'a, const LIMIT: usize> Visitor<'de> for List<'a, LIMIT> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut seq: A) -> Result<Self, A::Error> {
        while let Some(value) = seq.next_element()? {
            if self.0.len() == LIMIT {
                return Err(de::Error::invalid_length(LIMIT + 1, &"a shorter list"));
            }
            self.0.push(value);
        }
        Ok(self)
    }
}

/// A legend's entries in order, repeated keys included.
#[derive(Default)]
pub(super) struct Entries<'a>(pub Vec<(&'a RawValue, List<'a, { limits::ITEMS_IN_A_CELL }>)>);

impl<'de: 'a, 'a> Deserialize<'de> for Entries<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de: 'a, 'a> Visitor<'de> for Entries<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a legend")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
            // There are only so many characters, so by now one is repeated.
            if self.0.len() > char::MAX as usize {
                return Err(de::Error::custom("the legend repeats its glyphs"));
            }
        }
        Ok(self)
    }
}
