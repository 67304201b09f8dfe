//! Serde for the types and fields that a derive would get wrong. Users' stored data depends on it.

mod variants;

use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

use self::variants::Variants;
use crate::{Kind, Mechanic};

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
            false => Err(ser::Error::custom(
                "the state of a game's own rules needs a text format",
            )),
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

/// For a field with the kind inside a container.
pub(crate) mod content {
    use super::*;

    pub fn serialize<S: Serializer>(kind: &Kind, serializer: S) -> Result<S::Ok, S::Error> {
        StoredContent(*kind).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Kind, D::Error> {
        Ok(StoredContent::deserialize(deserializer)?.0)
    }
}

/// Like [`content`], for a container that may be empty.
pub(crate) mod optional_content {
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

/// The kind inside a container, as saves store it. Serde writes it as an enum's variant, where a
/// bare [`Kind`] is a string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StoredContent(pub Kind);

const CONTENTS: Variants = Variants {
    of_enum: "Content",
    built_in: |index| Some(Kind::CONTENTS.get(index)?.name()),
};

impl Serialize for StoredContent {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        CONTENTS.write(self.0.name(), serializer)
    }
}

impl<'de> Deserialize<'de> for StoredContent {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(Kind::from_name(&CONTENTS.read(deserializer)?)))
    }
}

const MECHANICS: Variants = Variants {
    of_enum: "Mechanic",
    built_in: |index| Some(Mechanic::ALL.get(index)?.name()),
};

impl Serialize for Mechanic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        MECHANICS.write(self.name(), serializer)
    }
}

impl<'de> Deserialize<'de> for Mechanic {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self::from_name(&MECHANICS.read(deserializer)?))
    }
}
