//! Options for reading.

use std::path::Path;

use muscleman_core::{Input, Moves, Name};

use crate::{
    Collection, Level, LevelError, Problem, decode::decode, file::File, folder, limits, ron_file,
    text::normalize,
};

/// Reads levels that use kinds and actions of your own.
///
/// Without options it takes only what is built in, so that a misspelt item is an error.
///
/// ```
/// use muscleman_level::{Level, Reader};
///
/// let text = r#"Level(map: ["@i1"], legend: {'i': [Ice], '1': [Pad("a")]}, solution: "t")"#;
/// assert!(Level::from_ron(text).is_err());
///
/// let level = Reader::new().kinds(["Ice", "Pad"]).actions(['t']).level_from_ron(text)?;
/// let items: Vec<_> = level.items().map(|(_, item)| item.to_string()).collect();
/// assert_eq!(items, ["Player", "Ice", "Pad(\"a\")"]);
/// # Ok::<(), muscleman_level::LevelError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader {
    kinds: Vec<Name>,
    any_kind: bool,
    pub(crate) actions: Vec<char>,
}

impl Reader {
    /// A reader of the built-in kinds and actions.
    pub fn new() -> Self {
        Self::default()
    }

    /// Accepts these names in a legend, with or without arguments.
    #[must_use]
    pub fn kinds(mut self, names: impl IntoIterator<Item = impl Into<Name>>) -> Self {
        self.kinds.extend(names.into_iter().map(Into::into));
        self
    }

    /// Accepts these letters in a solution.
    #[must_use]
    pub fn actions(mut self, letters: impl IntoIterator<Item = char>) -> Self {
        self.actions.extend(letters);
        self
    }

    /// Accepts every name in a legend, and every free letter in a solution.
    #[must_use]
    pub fn any_custom(mut self) -> Self {
        self.any_kind = true;
        self.actions(('a'..='z').filter(|&letter| Input::is_free_letter(letter)))
    }

    /// Reads a level file.
    pub fn level_from_ron(&self, text: &str) -> Result<Level, LevelError> {
        if text.len() > limits::FILE_BYTES {
            return Err(Problem::FileTooLarge.into());
        }
        ron_file::read(self, &normalize(text))
    }

    /// As [`Collection::open`].
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Collection, LevelError> {
        let path = path.as_ref();
        if path.is_dir() {
            folder::open(self, path)
        } else {
            File::open(self, path).map(Collection::of_file)
        }
    }

    /// As [`Collection::from_bytes`].
    pub fn read(&self, name: impl AsRef<Path>, bytes: &[u8]) -> Result<Collection, LevelError> {
        File::new(self, name.as_ref(), bytes).map(Collection::of_file)
    }

    /// Reads a file of moves, in any encoding that levels come in, with errors that show the line.
    pub fn read_moves(&self, bytes: &[u8]) -> Result<Moves, LevelError> {
        if bytes.len() > limits::FILE_BYTES {
            return Err(Problem::FileTooLarge.into());
        }
        let decoded = decode(bytes)?;
        let text = normalize(&decoded);
        Moves::parse_with(&text, &self.actions)
            .map_err(|error| LevelError::at(Problem::Moves(error.problem), &text, error.offset))
    }

    pub(crate) fn accepts_kind(&self, name: &str) -> bool {
        self.any_kind || self.kinds.iter().any(|kind| **kind == *name)
    }
}
