//! What a container holds, as saves and the state hash have it. Stored data depends on all of this.
//!
//! A built-in kind is an enum's variant in the `Contents` component. Any other is a word among the
//! container's `Variables`.

use muscleman_core::{Catalog, Kind, StoredContent, Thing, Value, Values};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

pub(crate) fn serialize<S: Serializer>(kind: &Kind, serializer: S) -> Result<S::Ok, S::Error> {
    StoredContent(*kind).serialize(serializer)
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Kind, D::Error> {
    let StoredContent(kind) = StoredContent::deserialize(deserializer)?;
    match Kind::CONTENTS.contains(&kind) {
        true => Ok(kind),
        false => Err(D::Error::custom(format!("no container holds a `{kind}`"))),
    }
}

/// The values of the `Contents` and the `Variables` of `thing`.
pub(crate) fn split(thing: &Thing, game: &Catalog) -> (Option<Kind>, Values) {
    let mut values = thing.values.clone();
    match thing.contains {
        Some(kind) if game.kind(kind).is_some() || !Kind::CONTENTS.contains(&kind) => {
            let word = Value::Word(kind.name().into());
            values.insert(Catalog::STORED_CONTENTS.into(), word);
            (None, values)
        }
        built_in => (built_in, values),
    }
}

/// The kind that these `Variables` say that their container holds.
pub(crate) fn among(values: &Values) -> Option<Kind> {
    Some(Kind::from_name(
        &values.get(Catalog::STORED_CONTENTS)?.to_string(),
    ))
}
