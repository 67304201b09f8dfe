//! What a container holds, as saves and the state hash have it. Stored data depends on all of this.
//!
//! A built-in kind is an enum's variant in the `Contents` component. Any other is a word among the
//! container's `Variables`.

use muscleman_core::{Catalog, Kind, StoredContent, Thing, Value, Values};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

pub(crate) fn serialize<S: Serializer>(kind: &Kind, serializer: S) -> Result<S::Ok, S::Error> {
    StoredContent(only_built_in(*kind).map_err(ser::Error::custom)?).serialize(serializer)
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Kind, D::Error> {
    let StoredContent(kind) = StoredContent::deserialize(deserializer)?;
    only_built_in(kind).map_err(de::Error::custom)
}

fn only_built_in(kind: Kind) -> Result<Kind, String> {
    match Kind::CONTENTS.contains(&kind) {
        true => Ok(kind),
        false => Err(format!("no container holds a `{kind}`")),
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::components::Contents;

    #[test]
    fn only_contents_that_can_be_read_back_are_written() {
        for kind in Kind::CONTENTS {
            let text = ron::to_string(&Contents(kind)).unwrap();
            assert_eq!(ron::from_str::<Contents>(&text).unwrap().0, kind);
        }
        let error = ron::to_string(&Contents(Kind::Player)).unwrap_err();
        assert_eq!(error.to_string(), "no container holds a `Player`");
    }
}
