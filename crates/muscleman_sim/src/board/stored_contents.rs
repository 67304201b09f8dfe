//! What a container holds, as saves and the state hash have it. Stored data depends on all of this.
//!
//! A built-in kind is an enum's variant in the `Contents` component. Any other is a word among the
//! container's `Variables`.

use muscleman_core::{Catalog, Kind, Thing, Value, Values};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser::Error};

/// In the order of [`Kind::CONTENTS`].
#[derive(Clone, Copy, Serialize, Deserialize)]
enum Content {
    HeavyBox,
    Hammer,
    KeyHalf,
    Key,
}

pub(crate) fn serialize<S: Serializer>(kind: &Kind, serializer: S) -> Result<S::Ok, S::Error> {
    match *kind {
        Kind::HeavyBox => Content::HeavyBox,
        Kind::Hammer => Content::Hammer,
        Kind::KeyHalf => Content::KeyHalf,
        Kind::Key => Content::Key,
        _ => return Err(S::Error::custom("a kind that no container holds")),
    }
    .serialize(serializer)
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Kind, D::Error> {
    Ok(Kind::CONTENTS[Content::deserialize(deserializer)? as usize])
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
