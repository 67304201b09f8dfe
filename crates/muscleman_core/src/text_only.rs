//! Serde for a field that is left out while it is empty.
//!
//! A binary format can't tell that a field is left out, and users have stored things and pictures in
//! such formats without these. So there they are never read, and refused rather than lost.

use serde::{Deserialize, Deserializer, Serialize, Serializer, ser::Error};

pub fn serialize<S: Serializer>(value: &impl Serialize, to: S) -> Result<S::Ok, S::Error> {
    match to.is_human_readable() {
        true => value.serialize(to),
        false => Err(Error::custom(
            "the state of a game's own rules needs a text format",
        )),
    }
}

pub fn deserialize<'de, T: Deserialize<'de> + Default, D: Deserializer<'de>>(
    from: D,
) -> Result<T, D::Error> {
    match from.is_human_readable() {
        true => T::deserialize(from),
        false => Ok(T::default()),
    }
}
