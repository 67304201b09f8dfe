//! The entry point for reading: a [`Reader`] knows one game, and opens files, folders and text for it.

use std::{
    cell::RefCell,
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use muscleman_core::{Catalog, Item, Moves, MovesError};
use muscleman_rules::Rules;

use crate::{
    Collection, Level, LevelError, Mapping, Problem, companions,
    encoding::{self, decode},
    file::File,
    folder,
    glyph::{Legend, standard_items},
    limits,
    map::{Map, MapError},
    ron_file,
    text::normalize,
};

/// Reads the levels of one game. A kind that the game lacks is an error, so a misspelt one is found.
///
/// ```
/// use muscleman_level::Reader;
/// use muscleman_rules::{Goals, Rules, Walk};
///
/// let maze = Reader::for_game(&Rules::blank("maze").with(Walk).with(Goals));
/// assert!(maze.level_from_ron(r#"Level(map: ["@ E"])"#).is_ok());
/// assert!(maze.level_from_ron(r#"Level(map: ["@$E"])"#).is_err());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader {
    pub(crate) rules: Rules,
    pub(crate) any_kind: bool,
    pub(crate) mapping: Mapping,
}

impl Reader {
    /// A reader of Muscleman's levels.
    pub fn new() -> Self {
        Self::default()
    }

    /// A reader for the game with these rules. A level file that names no game is taken to be of this
    /// one.
    pub fn for_game(rules: &Rules) -> Self {
        Self {
            rules: rules.clone(),
            ..Self::default()
        }
    }

    /// Accepts the levels of every game, every name in a legend, and every free letter in a solution.
    #[must_use]
    pub fn any_custom(mut self) -> Self {
        self.any_kind = true;
        self
    }

    /// Reads names and letters by `mapping`. For an editor's file, it overrides the file
    /// [`Mapping::FILE`].
    #[must_use]
    pub fn with_mapping(mut self, mapping: Mapping) -> Self {
        self.mapping = mapping;
        self
    }

    /// Reads a level file. A solution that can't be read is an error here, and a
    /// [warning](crate::Entry::warning) in a collection.
    pub fn level_from_ron(&self, text: &str) -> Result<Level, LevelError> {
        if text.len() > limits::FILE_BYTES {
            return Err(Problem::FileTooLarge.into());
        }
        let file = ron_file::read_file(self, &normalize(text))?;
        file.warning.map_or(Ok(file.level), Err)
    }

    /// Makes a level from rows of glyphs, as [`Level::from_rows`] does, with the game's own glyphs too.
    ///
    /// # Errors
    ///
    /// If the rows and the legend are no level.
    pub fn level_from_rows(
        &self,
        rows: impl IntoIterator<Item = impl AsRef<str>>,
        legend: impl IntoIterator<Item = (char, Vec<Item>)>,
    ) -> Result<Level, LevelError> {
        let mut glyphs = Legend::default();
        for (glyph, items) in legend {
            if items.len() > limits::ITEMS_IN_A_CELL {
                return Err(Problem::TooManyItems.into());
            }
            items
                .iter()
                .try_for_each(|item| ron_file::check_writable(self, item))?;
            if glyphs.insert(glyph, items).is_some() {
                return Err(Problem::RepeatedGlyph(glyph).into());
            }
        }
        let rows: Vec<_> = rows.into_iter().take(limits::SIDE + 1).collect();
        self.level_of(&rows, glyphs)
            .map_err(|(problem, cell)| match cell {
                Some(cell) => LevelError::in_row(
                    problem,
                    cell.y as usize + 1,
                    rows[cell.y as usize].as_ref(),
                    cell.x as usize,
                ),
                None => problem.into(),
            })
    }

    /// The checked level with these rows, in the glyphs of `legend` and of the game.
    pub(crate) fn level_of(
        &self,
        rows: &[impl AsRef<str>],
        legend: Legend,
    ) -> Result<Level, MapError> {
        let map = Map::unchecked(rows, &self.with_own_glyphs(legend), self.catalog())?;
        let level = (Level::new(map).read_for(self.catalog())).with_game(self.game_name());
        level.check(&self.rules).map(|()| level)
    }

    /// Opens a file or a folder of this game's levels, as [`Collection::open`] does for Muscleman's.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Collection, LevelError> {
        let path = path.as_ref();
        if path.is_dir() {
            folder::open(self, path)
        } else {
            File::open(self, path).map(Collection::of_file)
        }
    }

    /// Reads the bytes of a file of this game's levels. `name` serves for ids and errors, and is not
    /// opened.
    pub fn read(&self, name: impl AsRef<Path>, bytes: &[u8]) -> Result<Collection, LevelError> {
        self.read_with(name, bytes, companions::nothing)
    }

    /// As [`read`](Self::read), for a file of LDtk's or Tiled's that may refer to others. `fetch` gives the bytes of such a
    /// *companion*, by a path that starts from the folder of `name`.
    ///
    /// # Errors
    ///
    /// If the file or a companion that it needs can't be read.
    pub fn read_with(
        &self,
        name: impl AsRef<Path>,
        bytes: &[u8],
        fetch: impl Fn(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Collection, LevelError> {
        File::new(self, name.as_ref(), bytes, &fetch).map(Collection::of_file)
    }

    /// The paths of the companions that the file at `path`, or the files in that folder, refer to. They
    /// need not exist.
    pub fn companions(&self, path: &Path) -> Vec<PathBuf> {
        let asked = RefCell::new(std::collections::BTreeSet::new());
        let files = walkdir::WalkDir::new(path)
            .into_iter()
            .flatten()
            .map(walkdir::DirEntry::into_path);
        for file in files.filter(|file| companions::is_editors_file(file)) {
            _ = self.read_with(
                &file,
                &companions::from_disk(&file).unwrap_or_default(),
                |companion| {
                    asked.borrow_mut().insert(companion.to_owned());
                    companions::from_disk(companion)
                },
            );
        }
        asked.into_inner().into_iter().collect()
    }

    /// Reads a folder that is in memory, given as its files' paths within it and their bytes.
    ///
    /// # Errors
    ///
    /// If none of the files holds levels.
    pub fn read_files<'a>(
        &self,
        title: &str,
        files: impl IntoIterator<Item = (&'a str, &'a [u8])>,
    ) -> Result<Collection, LevelError> {
        let (companions, files): (Vec<_>, Vec<_>) = files
            .into_iter()
            .partition(|(path, _)| companions::is_companion(Path::new(path)));
        let fetch = |wanted: &Path| {
            let found = companions
                .iter()
                .find(|(path, _)| Path::new(path) == wanted);
            found.map(|(_, bytes)| bytes.to_vec()).ok_or_else(|| {
                io::Error::new(io::ErrorKind::NotFound, "it is not in the folder of levels")
            })
        };
        let files = files
            .into_iter()
            .map(|(path, bytes)| (path.into(), File::new(self, Path::new(path), bytes, &fetch)));
        folder::arrange(title, Path::new(""), files.collect())
    }

    /// Reads a file of moves, in any encoding that levels come in, with errors that show the line. What follows a `;` is a
    /// note, and so is a heading such as `Solution:`.
    pub fn read_moves(&self, bytes: &[u8]) -> Result<Moves, LevelError> {
        if bytes.len() > limits::FILE_BYTES {
            return Err(Problem::FileTooLarge.into());
        }
        let decoded = decode(self, bytes)?;
        let text = normalize(&decoded);
        // Blanks in place of notes keep each error at its place.
        let moves = |line: &str| {
            let is_heading = line
                .trim_start()
                .get(.."solution".len())
                .is_some_and(|word| word.eq_ignore_ascii_case("solution"));
            let start = if is_heading {
                line.find(':').map_or(line.len(), |colon| colon + 1)
            } else {
                0
            };
            let end = line.find(';').unwrap_or(line.len()).max(start);
            " ".repeat(start) + &line[start..end] + &" ".repeat(line.len() - end)
        };
        self.parse_moves(&Vec::from_iter(text.split('\n').map(moves)).join("\n"))
            .map_err(|error| LevelError::at(Problem::Moves(error.problem), &text, error.offset))
    }

    /// The bytes with which to replace those of `file` so that it holds `text`: in the encoding that
    /// it has, and with its byte order mark.
    ///
    /// # Errors
    ///
    /// [`Problem::Encoding`], if `text` would not be read back, or a byte of `file` not be kept.
    pub fn encode_like(&self, file: &[u8], text: &str) -> Result<Vec<u8>, LevelError> {
        encoding::encode_like(self, file, text)
    }

    pub(crate) fn game_name(&self) -> &str {
        &self.catalog().game
    }

    pub(crate) fn catalog(&self) -> &Arc<Catalog> {
        self.rules.catalog()
    }

    /// Reads a move string, with the game's actions.
    pub(crate) fn parse_moves(&self, text: &str) -> Result<Moves, MovesError> {
        let letters = match self.any_kind {
            true => Vec::from_iter('a'..='z'),
            false => self.catalog().action_letters(),
        };
        Moves::parse_with(text, &letters)
    }

    pub(crate) fn with_own_glyphs(&self, mut legend: Legend) -> Legend {
        let catalog = self.catalog();
        for sign in catalog.kinds.iter().flat_map(|kind| &kind.signs) {
            legend
                .entry(sign.glyph)
                .or_insert_with(|| Vec::from_iter(catalog.item_of(sign.glyph)));
        }
        for (glyph, items) in catalog.glyphs.iter().filter(|_| catalog.has_own_rules) {
            if standard_items(*glyph) != Some(items) {
                legend.entry(*glyph).or_insert_with(|| items.clone());
            }
        }
        legend
    }
}
