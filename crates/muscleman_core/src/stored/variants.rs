//! Serde for an enum to which a game can add variants.

use std::fmt;

use serde::{
    Deserializer, Serializer,
    de::{self, DeserializeSeed, EnumAccess, Unexpected, VariantAccess, Visitor},
};

use crate::kind::intern;

/// The index that a binary format has for any variant of a game's own. Its name follows.
const OWN: u32 = 127;
/// The same for a binary format that names its variants, such as CBOR. No name is like it.
const OWN_TAG: &str = "(own)";

/// The variants of an enum. A text format has a variant's name, and a binary one its index.
#[derive(Clone, Copy)]
pub(super) struct Variants {
    pub of_enum: &'static str,
    /// Gives the name of the built-in variant with an index.
    pub built_in: fn(usize) -> Option<&'static str>,
}

impl Variants {
    pub fn write<S: Serializer>(self, name: &str, serializer: S) -> Result<S::Ok, S::Error> {
        let mut built_in = (0..).zip((0..).map_while(self.built_in));
        match built_in.find(|&(_, known)| known == name) {
            Some((index, name)) => serializer.serialize_unit_variant(self.of_enum, index, name),
            None if serializer.is_human_readable() => {
                serializer.serialize_unit_variant(self.of_enum, OWN, intern(name))
            }
            None => serializer.serialize_newtype_variant(self.of_enum, OWN, OWN_TAG, name),
        }
    }

    /// Reads a variant, and gives its name.
    pub fn read<'de, D: Deserializer<'de>>(self, deserializer: D) -> Result<String, D::Error> {
        deserializer.deserialize_enum(self.of_enum, &[], self)
    }
}

impl<'de> Visitor<'de> for Variants {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a `{}`", self.of_enum)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<String, A::Error> {
        match data.variant_seed(TagReader(self))? {
            (Some(name), variant) => variant.unit_variant().map(|()| name),
            (None, variant) => variant.newtype_variant(),
        }
    }
}

/// Reads the tag of a variant, and gives its name, or `None` if the name follows.
struct TagReader(Variants);

impl<'de> DeserializeSeed<'de> for TagReader {
    type Value = Option<String>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for TagReader {
    type Value = Option<String>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.expecting(f)
    }

    fn visit_str<E: de::Error>(self, tag: &str) -> Result<Self::Value, E> {
        Ok((tag != OWN_TAG).then(|| tag.into()))
    }

    fn visit_u64<E: de::Error>(self, index: u64) -> Result<Self::Value, E> {
        match usize::try_from(index).ok().and_then(self.0.built_in) {
            Some(name) => Ok(Some(name.into())),
            None if index == u64::from(OWN) => Ok(None),
            None => Err(E::invalid_value(Unexpected::Unsigned(index), &self)),
        }
    }
}
