//! Serde for the fields of things and pictures that need care. Users' stored data depends on it.

use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, DeserializeSeed, EnumAccess, VariantAccess, Visitor},
    ser,
};

use crate::Kind;

const NEEDS_TEXT: &str = "the state of a game's own rules needs a text format";

/// For a field that is left out while it is empty. A binary format can't tell that a field is left
/// out, so there it is never read, and is refused rather than lost.
pub(crate) mod text_only {
    use super::*;

    pub fn serialize<S: Serializer>(
        value: &impl Serialize,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        match serializer.is_human_readable() {
            true => value.serialize(serializer),
            false => Err(ser::Error::custom(NEEDS_TEXT)),
        }
    }

    pub fn deserialize<'de, T: Deserialize<'de> + Default, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<T, D::Error> {
        match deserializer.is_human_readable() {
            true => T::deserialize(deserializer),
            false => Ok(T::default()),
        }
    }
}

/// For [`Thing::contains`](crate::Thing::contains).
pub(crate) mod contains {
    use super::*;

    pub fn serialize<S: Serializer>(kind: &Option<Kind>, serializer: S) -> Result<S::Ok, S::Error> {
        kind.map(StoredContent).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Option<Kind>, D::Error> {
        Ok(Option::deserialize(deserializer)?.map(|StoredContent(kind)| kind))
    }
}

/// The kind inside a container, as serde has it: an enum's variant. A text format has its name. A
/// binary format has its index in [`Kind::CONTENTS`], and so refuses a game's own kind.
#[derive(Clone, Copy, Debug)]
pub struct StoredContent(pub Kind);

const ENUM_NAME: &str = "Content";

impl Serialize for StoredContent {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let index = match Kind::CONTENTS.iter().position(|&kind| kind == self.0) {
            Some(index) => index,
            None if serializer.is_human_readable() => Kind::CONTENTS.len(),
            None => return Err(ser::Error::custom(NEEDS_TEXT)),
        };
        serializer.serialize_unit_variant(ENUM_NAME, index as u32, self.0.name())
    }
}

impl<'de> Deserialize<'de> for StoredContent {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_enum(ENUM_NAME, &[], ContentReader)
    }
}

/// Reads the enum, and the name or index of its variant.
struct ContentReader;

impl<'de> Visitor<'de> for ContentReader {
    type Value = StoredContent;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a kind that a container can hold")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<StoredContent, A::Error> {
        let (content, variant) = data.variant_seed(self)?;
        variant.unit_variant().map(|()| content)
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<StoredContent, E> {
        Ok(StoredContent(Kind::from_name(name)))
    }

    fn visit_u64<E: de::Error>(self, index: u64) -> Result<StoredContent, E> {
        let place = usize::try_from(index).ok();
        match place.and_then(|place| Kind::CONTENTS.get(place)) {
            Some(&kind) => Ok(StoredContent(kind)),
            None => Err(E::invalid_value(de::Unexpected::Unsigned(index), &self)),
        }
    }
}

impl<'de> DeserializeSeed<'de> for ContentReader {
    type Value = StoredContent;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<StoredContent, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}
