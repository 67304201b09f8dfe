//! A level that is being edited.

mod fields;
mod paint;
mod reshape;
mod revisions;
mod settings;

use std::{collections::BTreeSet, fmt, sync::Arc};

use muscleman_core::{Catalog, Item, Kind, Picture, Pos, Size, Thing};
use rustc_hash::FxHashMap;

pub use self::{reshape::Axis, revisions::Revisions, settings::Setting};
use crate::{
    Level, LevelError, Problem, Reader,
    encoding::decode,
    glyph::{GlyphAllocator, Legend, standard_items},
    limits,
    map::Map,
    ron_file,
    text::normalize,
};

/// A board with its title and the rest, which need not be a valid [`Level`] yet. Cheap to clone.
///
/// Nothing on it settles or moves by itself. An edit of a cell that is off the board does nothing.
///
/// ```
/// use muscleman_core::{Kind, Pos};
/// use muscleman_level::{Draft, Problem, Reader};
///
/// let mut draft = Draft::read(&Reader::new(), br#"Level(map: [" $."]) // Mine"#)?;
/// assert_eq!(draft.level().unwrap_err().problem, Problem::NoPlayer);
///
/// draft.paint([Pos::new(0, 0)], &Kind::Player.into());
/// assert!(draft.level().is_ok());
/// assert_eq!(draft.to_ron()?, r#"Level(map: ["@$."]) // Mine"#);
/// # Ok::<(), muscleman_level::LevelError>(())
/// ```
#[derive(Clone)]
pub struct Draft {
    /// The map of this level has not been checked.
    level: Level,
    locked: Arc<BTreeSet<Pos>>,
    origin: Arc<Origin>,
}

/// What a draft's edits never change.
struct Origin {
    reader: Reader,
    /// The glyphs of the file and of the game.
    legend: Legend,
    file: Option<OriginalFile>,
}

/// The level file that a draft started from.
struct OriginalFile {
    /// The text as it was typed.
    text: String,
    /// What that text reads as.
    level: Level,
}

/// What keeps a [`Draft`] from being a level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem}")]
#[non_exhaustive]
pub struct DraftError {
    /// What is wrong.
    pub problem: Problem,
    /// The cell to blame, if there is one.
    pub cell: Option<Pos>,
}

impl Draft {
    /// An empty room with a wall round it, for the game of `reader`. `size` includes the wall.
    pub fn new(reader: &Reader, size: Size) -> Self {
        let nothing = Map::of_cells(Size::ONE, [&[][..]].into_iter());
        let mut draft = Self::of(reader, &Level::new(nothing).with_game(reader.game_name()));
        let (size, wall) = (reshape::allowed(size), [Item::Plain(Kind::Wall)]);
        let inside = Size::new(size.width.saturating_sub(2), size.height.saturating_sub(2));
        let cells = size.cells(Pos::new(-1, -1));
        draft.redraw(
            size,
            cells.map(|cell| {
                if inside.contains(cell) {
                    &[][..]
                } else {
                    &wall
                }
            }),
        );
        draft
    }

    /// Starts from `level`.
    pub fn of(reader: &Reader, level: &Level) -> Self {
        let legend = reader.with_own_glyphs(Legend::default());
        Self::with_origin(
            level.clone(),
            Origin {
                reader: reader.clone(),
                legend,
                file: None,
            },
        )
    }

    /// Starts from a level file, whose comments, glyphs and layout [`to_ron`](Self::to_ron) keeps.
    ///
    /// # Errors
    ///
    /// If the text is at fault. A board that is no level yet is taken as it is.
    pub fn read(reader: &Reader, bytes: &[u8]) -> Result<Self, LevelError> {
        if bytes.len() > limits::FILE_BYTES {
            return Err(Problem::FileTooLarge.into());
        }
        let text = decode(reader, bytes)?;
        let check = |level: &Level, _: Option<&Catalog>| match level.map.cells.is_empty() {
            true => Err((Problem::EmptyMap, None)),
            false => level.map.check_arguments(),
        };
        let ron_file::Contents { level, legend, .. } =
            ron_file::read_checking(reader, &normalize(&text), check)?;
        let file = Some(OriginalFile {
            text: text.into_owned(),
            level: level.clone(),
        });
        Ok(Self::with_origin(
            level,
            Origin {
                reader: reader.clone(),
                legend,
                file,
            },
        ))
    }

    fn with_origin(level: Level, origin: Origin) -> Self {
        Self {
            level: level.read_for(origin.reader.catalog()),
            locked: Arc::default(),
            origin: Arc::new(origin),
        }
    }

    /// Checks the draft, and gives it as a level.
    ///
    /// # Errors
    ///
    /// If the draft is not a valid level yet.
    pub fn level(&self) -> Result<Level, DraftError> {
        let checked = self.level.check(&self.origin.reader.rules);
        checked.map_err(|(problem, cell)| DraftError { problem, cell })?;
        Ok(self.level.clone())
    }

    /// The text of the draft's level file, which [`read`](Self::read) accepts even if the draft is no
    /// valid level. Locks are left out. To replace an existing file in its own encoding, pass the text
    /// to [`Reader::encode_like`].
    ///
    /// # Errors
    ///
    /// If the text would not read back as this draft, as when it is over a limit.
    pub fn to_ron(&self) -> Result<String, LevelError> {
        let Origin {
            reader,
            legend,
            file,
        } = &*self.origin;
        let text = match file {
            None => Some(self.level.to_ron()),
            Some(file) if file.level == self.level => return Ok(file.text.clone()),
            Some(file) => ron_file::rewrite(reader, &file.text, legend, [&file.level, &self.level]),
        };
        let lost = || Problem::WouldLose {
            format: crate::Format::Ron,
            what: "an edit".into(),
        };
        let text = text.ok_or_else(lost)?;
        let read = Self::read(reader, text.as_bytes())?.level;
        // A file keeps its own order of ideas.
        let needs = |level| BTreeSet::from_iter(ron_file::written_needs(level));
        let is_same = needs(&read) == needs(&self.level)
            && read.with_needs(self.level.needs().to_vec()) == self.level;
        Ok(is_same.then_some(text).ok_or_else(lost)?)
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.level.size()
    }

    /// What a cell holds, from the floor up.
    pub fn cell(&self, at: Pos) -> &[Item] {
        self.level.map.tile(at).map_or(&[], |tile| &tile.items)
    }

    /// Everything on the board, as [`Level::items`] lists it.
    pub fn items(&self) -> impl Iterator<Item = (Pos, &Item)> + Clone {
        self.level.items()
    }

    /// What the draft's game has declared.
    pub fn catalog(&self) -> &Arc<Catalog> {
        self.origin.reader.catalog()
    }

    /// The board, to draw.
    pub fn picture(&self) -> Picture {
        self.level.picture()
    }

    /// What `item` makes in this game, with its tags and its variables.
    pub fn thing(&self, item: &Item) -> Thing {
        self.origin.reader.catalog().sample(item)
    }

    /// The cells that suggestions leave alone.
    pub fn locked(&self) -> &BTreeSet<Pos> {
        &self.locked
    }

    /// Locks or unlocks cells.
    pub fn lock(&mut self, cells: impl IntoIterator<Item = Pos>, is_locked: bool) {
        let (size, locked) = (self.size(), Arc::make_mut(&mut self.locked));
        for cell in cells.into_iter().filter(|&cell| size.contains(cell)) {
            _ = if is_locked {
                locked.insert(cell)
            } else {
                locked.remove(&cell)
            };
        }
    }

    /// Makes each of these cells hold just these items.
    pub fn set(&mut self, cells: impl IntoIterator<Item = (Pos, Vec<Item>)>) {
        let (new, map): (FxHashMap<_, _>, _) =
            (cells.into_iter().collect(), self.level.map.clone());
        let cells = map
            .contents()
            .map(|(at, old)| new.get(&at).map_or(old, Vec::as_slice));
        self.redraw(map.size, cells);
    }

    /// Replaces the map. Cell contents that the old map had too keep their glyphs.
    fn redraw<'a>(&mut self, size: Size, cells: impl Iterator<Item = &'a [Item]>) {
        let (mut map, legend) = (Map::of_cells(size, cells), &self.origin.legend);
        let old: FxHashMap<_, _> = self
            .level
            .map
            .palette
            .iter()
            .map(|tile| (&*tile.items, tile.glyph))
            .collect();
        for tile in &mut map.palette {
            tile.glyph = old.get(&*tile.items).copied().flatten();
        }
        let mut glyphs = GlyphAllocator::new(
            legend,
            map.palette.iter().filter_map(|tile| tile.glyph).collect(),
        );
        for tile in &mut map.palette {
            let glyph = *tile.glyph.get_or_insert_with(|| glyphs.choose(&tile.items));
            let standard = standard_items(glyph)
                .filter(|&items| *items == *tile.items && !legend.contains_key(&glyph));
            if let Some(items) = standard {
                tile.items = items.into();
            }
        }
        self.level.map = Arc::new(map);
    }
}

/// Drafts of files that were typed differently differ, as they would be saved differently.
impl PartialEq for Draft {
    fn eq(&self, other: &Self) -> bool {
        let [typed, others] =
            [self, other].map(|draft| draft.origin.file.as_ref().map(|file| &file.text));
        (&self.level, &self.locked, typed) == (&other.level, &other.locked, others)
    }
}

impl Eq for Draft {}

impl fmt::Debug for Draft {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.level.fmt(f)
    }
}
