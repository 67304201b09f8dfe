//! One level's place in a collection.

use std::{fmt, path::Path, sync::Arc};

use crate::{
    Level, LevelError,
    file::{File, stem},
    folder::{label, without_ordinal},
};

/// A level of a [`Collection`](crate::Collection), which may turn out to be broken. Cheap to clone.
#[derive(Clone)]
pub struct Entry {
    pub(crate) file: Arc<File>,
    /// The level's index in its file, counted from 0.
    pub(crate) index: usize,
    pub(crate) number: usize,
}

impl Entry {
    /// The level, or what is wrong with it. A Sokoban level is built anew by each call.
    pub fn level(&self) -> Result<Level, LevelError> {
        self.file.level(self.index)
    }

    /// The level's number in the whole collection, counted from 1. Broken levels count too.
    pub fn number(&self) -> usize {
        self.number
    }

    /// A fault that doesn't keep the level from being played: a stored solution that can't be read, and
    /// is left out.
    pub fn warning(&self) -> Option<LevelError> {
        self.file.warning(self.index)
    }

    /// Ways in which the board may have been misread, in words. Show them if the level turns out to be
    /// unsolvable.
    pub fn doubts(&self) -> Vec<&'static str> {
        self.file.doubts(self.index)
    }

    /// The name under which progress is kept: the level's own `id`, or else its file's name
    /// without the extension, followed for a Sokoban file by its number there: `microban#12`. For
    /// an LDtk project, its identifier follows: `caves#Level_3`.
    ///
    /// Where two files of a folder have one name, the later one's path in the folder is used. An
    /// extension that is a number comes last: `screen#1.12` is the level of `screen.12`. Titles that
    /// look like rows of a board may count as levels here, so that no release changes an id.
    pub fn id(&self) -> String {
        self.file.id(self.index)
    }

    /// What to call the level in a menu: its title, or else its file's name or its number there.
    pub fn title(&self) -> String {
        self.file.level_title(self.index).unwrap_or_else(|| {
            if self.file.len() > 1 {
                format!("Level {}", self.index + 1)
            } else {
                label(&stem(self.path()))
            }
        })
    }

    /// The file that the level comes from.
    pub fn path(&self) -> &Path {
        &self.file.path
    }

    /// Whether `name`, already [simplified], is its id, its file's name or its title.
    pub(crate) fn answers_to(&self, name: &str) -> bool {
        let stem = stem(self.path());
        [&self.id(), &*stem, without_ordinal(&stem), &self.title()]
            .into_iter()
            .any(|known| simplified(known) == name)
    }
}

/// Only the letters and digits, in lower case.
pub(crate) fn simplified(name: &str) -> String {
    (name.chars().filter(|c| c.is_alphanumeric()))
        .flat_map(char::to_lowercase)
        .collect()
}

impl fmt::Debug for Entry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (f.debug_struct("Entry"))
            .field("number", &self.number)
            .field("id", &self.id())
            .finish_non_exhaustive()
    }
}
