//! Levels in chapters.

use std::{path::Path, sync::Arc};

use crate::{
    Entry, Format, Level, LevelError, Reader, companions,
    entry::simplified,
    file::{File, number_extension, stem},
    folder, limits,
};

/// The levels of a file or a folder, in chapters. Never empty, and cheap to clone.
///
/// A broken level keeps its number and leaves the others usable.
///
/// ```
/// use muscleman_level::Collection;
///
/// let text = "; Nudge\n#@$.#\n\n; Nobody home\n# $.#\n\n; Again\n#.$@#\n";
/// let collection = Collection::from_bytes("tiny.xsb", text.as_bytes())?;
/// let entries: Vec<_> = collection.entries().collect();
/// assert_eq!(entries[1].level().unwrap_err().line(), Some(5));
/// assert_eq!(entries[2].level()?.title(), Some("Again"));
/// assert_eq!(entries[2].id(), "tiny#3");
/// # Ok::<(), muscleman_level::LevelError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Collection {
    title: Arc<str>,
    chapters: Arc<[Chapter]>,
}

/// Consecutive levels of a [`Collection`]: one subfolder, or one file with several levels. A chapter is
/// never empty.
#[derive(Clone, Debug)]
pub struct Chapter {
    pub(crate) title: String,
    /// The first level of each file.
    pub(crate) starts: Vec<Entry>,
}

impl Collection {
    /// The largest file of levels that is read or written: 32 MiB.
    pub const MAX_FILE_BYTES: usize = limits::FILE_BYTES;

    /// Opens a level file, a Sokoban file or a folder of them. The format is told by the content.
    ///
    /// A folder gives [its files of levels](Self::may_hold_levels) and then its subfolders, both in
    /// the order of their names, with `2` before `10`. Saves, hidden files and text without a board
    /// are passed over there. A save named directly is the error
    /// [`Problem::Save`](crate::Problem::Save).
    pub fn open(path: impl AsRef<Path>) -> Result<Self, LevelError> {
        Reader::new().open(path)
    }

    /// Whether a file of that name is read as part of a folder: one that ends in `.ron`, `.xsb`,
    /// `.sok`, `.txt`, `.slc`, `.ldtk`, `.tmx` or a number, as `screen.12` does.
    pub fn may_hold_levels(path: impl AsRef<Path>) -> bool {
        Format::from_path(&path).is_some()
            || number_extension(path.as_ref()).is_some()
            || companions::is_editors_file(path.as_ref())
    }

    /// Whether a folder's levels may depend on a file of that name: one [of levels](Self::may_hold_levels), or a tileset, a
    /// template, a separate level of LDtk's or a mapping.
    pub fn may_depend_on(path: &Path) -> bool {
        Self::may_hold_levels(path) || companions::is_companion(path)
    }

    /// Reads the bytes of a file. `name` serves for ids and errors, and is not opened.
    pub fn from_bytes(name: impl AsRef<Path>, bytes: &[u8]) -> Result<Self, LevelError> {
        Reader::new().read(name, bytes)
    }

    /// Reads a folder that is in memory, given as its files' paths within it and their bytes.
    pub fn from_files<'a>(
        title: &str,
        files: impl IntoIterator<Item = (&'a str, &'a [u8])>,
    ) -> Result<Self, LevelError> {
        Reader::new().read_files(title, files)
    }

    /// A collection of `level` alone, as if it had been read from a file of that name.
    pub fn from_level(name: impl AsRef<Path>, level: Level) -> Self {
        Self::of_file(File::single(name.as_ref(), Ok(level)))
    }

    /// A collection of one broken level, to stand for a file that can't be read until it is mended.
    pub fn from_error(name: impl AsRef<Path>, error: LevelError) -> Self {
        Self::of_file(File::single(name.as_ref(), Err(error)))
    }

    pub(crate) fn new(title: &str, chapters: Vec<Chapter>) -> Self {
        Self {
            title: title.into(),
            chapters: chapters.into(),
        }
    }

    pub(crate) fn of_file(file: File) -> Self {
        let title = (file.title()).map_or_else(|| folder::label(&stem(&file.path)), str::to_owned);
        let starts = vec![Entry {
            file: Arc::new(file),
            index: 0,
            number: 1,
        }];
        Self::new(&title.clone(), vec![Chapter { title, starts }])
    }

    /// The title that the file gives, or else one made from the file's or the folder's name.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The chapters. A single file makes one.
    pub fn chapters(&self) -> &[Chapter] {
        &self.chapters
    }

    /// The levels of all chapters, in order.
    pub fn entries(&self) -> impl Iterator<Item = Entry> + Clone + '_ {
        self.chapters.iter().flat_map(Chapter::entries)
    }

    /// How many levels there are, broken ones included.
    pub fn count(&self) -> usize {
        self.chapters.last().map_or(0, |last| *last.numbers().end())
    }

    /// The level with that number, counted from 1.
    pub fn entry(&self, number: usize) -> Option<Entry> {
        let starts = &self.chapter_of(number)?.starts;
        let start = &starts[starts.partition_point(|start| start.number <= number) - 1];
        Some(following(start, number - start.number))
    }

    /// The chapter that has the level with that number.
    pub fn chapter_of(&self, number: usize) -> Option<&Chapter> {
        let before = (self.chapters).partition_point(|chapter| *chapter.numbers().end() < number);
        self.chapters.get(before).filter(|_| number > 0)
    }

    /// The level with that [id](Entry::id), or else the first whose id, file name or title reads
    /// like `name`, whatever the case, the punctuation and the number that orders a file.
    pub fn find(&self, name: &str) -> Option<Entry> {
        let alike = |name: &str| {
            let simple = Some(simplified(name)).filter(|simple| !simple.is_empty())?;
            self.entries().find(|entry| entry.answers_to(&simple))
        };
        (self.entries().find(|entry| entry.id() == name))
            .or_else(|| alike(name))
            .or_else(|| alike(crate::folder::without_ordinal(name)))
    }
}

impl Chapter {
    /// The title of the chapter's file, or one made from its folder's name: `02-deep-water` gives `Deep
    /// water`.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The chapter's levels, in order.
    pub fn entries(&self) -> impl Iterator<Item = Entry> + Clone + '_ {
        (self.starts.iter())
            .flat_map(|start| (0..start.file.len()).map(move |index| following(start, index)))
    }

    /// The numbers that the chapter's levels have in the collection.
    pub fn numbers(&self) -> std::ops::RangeInclusive<usize> {
        let (first, last) = (&self.starts[0], &self.starts[self.starts.len() - 1]);
        first.number..=last.number + last.file.len() - 1
    }
}

/// The level `index` places after `start`, the first of its file.
fn following(start: &Entry, index: usize) -> Entry {
    Entry {
        file: start.file.clone(),
        index,
        number: start.number + index,
    }
}
