//! What the names in other programs' files stand for.

use std::{collections::BTreeMap, str::FromStr, sync::Arc};

use crate::{LevelError, Problem, text::offset_in};

/// What the names in a file of LDtk or Tiled stand for, or the letters of a Sokoban board, where they are not ours.
///
/// It is written as a line for each: `solid = Wall`, `red_door = Door("red")`, or `coin =` for what is only art. Lines that
/// start with `//` are comments.
#[derive(Clone, Debug, Default)]
pub struct Mapping(Arc<BTreeMap<String, String>>);

impl Mapping {
    /// The file that is read for an editor's file, from its folder or one of the three above.
    pub const FILE: &str = "muscleman.map";

    /// What `name` stands for. In a name of several letters, their case doesn't matter.
    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.0.get(&key(name)).map(String::as_str)
    }

    /// This mapping, with the entries of `other` added or put in place of its own.
    #[cfg(any(feature = "ldtk", feature = "tiled"))]
    pub(crate) fn overridden_by(mut self, other: &Self) -> Self {
        Arc::make_mut(&mut self.0).extend((*other.0).clone());
        self
    }

    /// The names that are one character, each with what it stands for.
    pub(crate) fn letters(&self) -> impl Iterator<Item = (char, &str)> {
        self.0
            .keys()
            .filter_map(|name| Some((name.parse().ok()?, self.get(name)?)))
    }
}

fn key(name: &str) -> String {
    match name.trim() {
        letter if letter.parse::<char>().is_ok() => letter.into(),
        name => name.to_lowercase(),
    }
}

impl FromStr for Mapping {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, LevelError> {
        let mut entries = BTreeMap::new();
        for line in text
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty() && !line.starts_with("//"))
        {
            let wrong = |why: &str| {
                LevelError::at(Problem::Syntax(why.into()), text, offset_in(text, line))
            };
            // The name may itself be `=`.
            let sign = line.match_indices('=').map(|(at, _)| at).find(|&at| at > 0);
            let (name, meaning) = line.split_at(
                sign.ok_or_else(|| wrong("a mapping is written like this: solid = Wall"))?,
            );
            let meaning = meaning[1..].trim();
            if entries
                .insert(key(name), meaning.to_owned())
                .is_some_and(|earlier| earlier != meaning)
            {
                return Err(wrong("this name is mapped twice"));
            }
        }
        Ok(Self(entries.into()))
    }
}
