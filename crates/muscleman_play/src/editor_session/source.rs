//! Where a draft comes from, and what else is there.

use std::{
    fmt::Write,
    io::{self, Read},
    path::{Path, PathBuf},
};

use crate::{
    error::PlayError,
    game::Game,
    library::Library,
    link::Link,
    store::disk::{self, is_file},
};
use muscleman_core::{Pos, Size};
use muscleman_level::{Collection, Draft, LevelError, sort_key};
use serde::{Deserialize, Serialize};
use web_time::UNIX_EPOCH;
use xxhash_rust::xxh3::xxh3_64;

const NEW_ROOM: Size = Size::new(9, 7);

/// Where a draft comes from.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Source {
    /// A level file, which may not exist yet.
    File(PathBuf),
    /// The level with that number in what [`Library::open`] makes of the path. It is saved elsewhere.
    Copy(PathBuf, usize),
    /// A new level, which is known by when it was begun, in microseconds since the Unix epoch.
    New(u64),
    /// Unsaved work that opening its source doesn't bring back: there is later work on that, or
    /// another level has taken its name. It is saved elsewhere.
    #[serde(skip)]
    Aside {
        /// What the work began from.
        of: Box<Source>,
        /// The file in which the work is kept.
        file: PathBuf,
    },
}

/// What a [`Source`] holds now.
pub(super) struct Original {
    pub draft: Draft,
    /// The [`fingerprint`] of its file.
    pub fingerprint: Option<u64>,
    /// Whether the draft is from a level file that saving would replace.
    pub is_saved: bool,
    /// A hash of its cells, which tells it from another level of its name. A file that is missing
    /// or empty has none.
    pub board: Option<u64>,
}

impl Original {
    /// An empty room, for a source that holds nothing.
    pub fn blank(game: &Game) -> Self {
        Self {
            draft: Draft::new(&game.reader(), NEW_ROOM),
            fingerprint: None,
            is_saved: false,
            board: None,
        }
    }

    /// Whether the source now holds another level than the one with that `board`.
    pub fn differs_from(&self, board: Option<u64>) -> bool {
        (self.board.zip(board)).is_some_and(|(ours, theirs)| ours != theirs)
    }
}

/// A hash of the draft's cells. Unsaved work is stored with it, so it must never change.
pub(super) fn board_hash(draft: &Draft) -> u64 {
    let mut text = String::new();
    for cell in draft.size().cells(Pos::default()) {
        for item in draft.cell(cell) {
            _ = writeln!(text, "{} {} {item}", cell.x, cell.y);
        }
    }
    xxh3_64(text.as_bytes())
}

impl Source {
    /// A level that has not been begun before.
    pub fn untitled() -> Self {
        Self::New(UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as u64)
    }

    /// What a path or a built-in name stands for: in a folder or a collection, the level with that `number`,
    /// or else the first. Where there is nothing, it is a file to be made.
    pub fn of(game: &Game, path: &Path, number: Option<usize>) -> Result<Self, PlayError> {
        let file = |path: &Path| Ok(Self::File(absolute(path)));
        if path.is_dir() && number.is_none() {
            let first = list(path)
                .into_iter()
                .find(|file| is_file(file) && is_ron(file));
            if let Some(first) =
                first.or_else(|| list(path).is_empty().then(|| path.join("level.ron")))
            {
                return file(&first);
            }
        }
        match Library::open(game, path, number) {
            Ok(library) => Ok(Self::in_library(&library, path, library.entry().number())),
            Err(PlayError::NotFound(_)) => file(&with_extension(path)),
            // The file may hold a draft that is no valid level yet.
            Err(PlayError::Level(_)) if is_file(path) && is_ron(path) => file(path),
            Err(error) => Err(error),
        }
    }

    pub(super) fn in_library(library: &Library, path: &Path, number: usize) -> Self {
        match library.collection.entry(number) {
            Some(entry)
                if let Some(file) = library.source_of(&entry).filter(|file| is_ron(file)) =>
            {
                Self::File(absolute(&file))
            }
            _ if library.is_built_in => Self::Copy(crate::CAMPAIGN.into(), number),
            _ if let Some(link) = Link::in_path(path) => {
                Self::Copy(link.to_string().into(), number)
            }
            Some(entry) if is_ron(entry.path()) && library.save.is_none() => {
                Self::File(absolute(entry.path()))
            }
            _ => Self::Copy(absolute(path), number),
        }
    }

    /// What to call the source in a list or a message.
    pub fn name(&self) -> String {
        let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
        match self {
            Self::File(path) => name(path),
            Self::Copy(path, _) if Link::in_path(path).is_some() => "a copy of a link".into(),
            Self::Copy(path, number) => format!("a copy of level {number} of {}", name(path)),
            Self::New(_) => "a new level".into(),
            Self::Aside { of, .. } => format!("other work on {}", of.name()),
        }
    }

    /// What the work on it began from.
    pub(super) fn origin(&self) -> &Self {
        match self {
            Self::Aside { of, .. } => of,
            source => source,
        }
    }

    /// Reads what the source holds now.
    pub(super) fn read(&self, game: &Game) -> Result<Original, PlayError> {
        let (reader, mut bytes) = (game.reader(), None);
        let draft = match self {
            Self::Copy(path, number) => {
                let mut draft = Draft::of(
                    &reader,
                    &Library::open(game, path, Some(*number))?.entry().level()?,
                );
                // Progress is kept by id, and this will be another level.
                _ = draft.set_field("id", "");
                Some(draft)
            }
            Self::File(path) => {
                bytes = contents(path)?;
                let typed = bytes
                    .as_deref()
                    .filter(|bytes| !bytes.trim_ascii().is_empty());
                typed
                    .map(|bytes| Draft::read(&reader, bytes))
                    .transpose()
                    .map_err(|error| error.in_file(path))?
            }
            Self::New(_) | Self::Aside { .. } => None,
        };
        Ok(Original {
            fingerprint: bytes.as_deref().map(xxh3_64),
            is_saved: draft.is_some() && bytes.is_some(),
            board: draft.as_ref().map(board_hash),
            draft: draft.unwrap_or_else(|| Original::blank(game).draft),
        })
    }

    /// The next in its folder or its collection, or the one before.
    pub(super) fn neighbour(&self, game: &Game, forward: bool) -> Option<Self> {
        match self {
            Self::File(path) => {
                let mut files = list(path.parent()?);
                files.retain(|file| file != path && is_file(file) && is_ron(file));
                let place = files.partition_point(|file| order(file) < order(path));
                files
                    .get(place.checked_sub((!forward).into())?)
                    .cloned()
                    .map(Self::File)
            }
            Self::Copy(path, number) => Self::of(
                game,
                path,
                Some(if forward { number + 1 } else { number - 1 }),
            )
            .ok(),
            Self::New(_) | Self::Aside { .. } => None,
        }
    }
}

fn contents(path: &Path) -> Result<Option<Vec<u8>>, LevelError> {
    let (mut bytes, most) = (Vec::new(), Collection::MAX_FILE_BYTES as u64 + 1);
    // Reading a pipe might never end.
    let read = match disk::exists(path) && !is_file(path) {
        true => Err(io::Error::other("it is not a regular file")),
        false => disk::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)),
    };
    match read {
        Ok(_) => Ok(Some(bytes)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(LevelError::from(error).in_file(path)),
    }
}

/// Writes a draft's `text`, in the encoding of the file if that is the draft's own. Gives the new
/// [`fingerprint`].
pub(super) fn write(game: &Game, path: &Path, text: &str, is_own: bool) -> Result<u64, LevelError> {
    let written = match contents(path)?.filter(|_| is_own) {
        Some(old) => {
            let bytes = game.reader().encode_like(&old, text);
            let bytes = bytes.map_err(|error| error.in_file(path))?;
            disk::write(path, &bytes).map(|()| xxh3_64(&bytes))
        }
        None => disk::write(path, text).map(|()| xxh3_64(text.as_bytes())),
    };
    written.map_err(|error| LevelError::from(error).in_file(path))
}

/// A hash of the file, if there is one.
pub(super) fn fingerprint(path: &Path) -> Result<Option<u64>, LevelError> {
    Ok(contents(path)?.as_deref().map(xxh3_64))
}

/// One path for all the ways to name a file, as far as its folder exists.
pub(super) fn absolute(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
    folder
        .zip(path.file_name())
        .map_or(path.clone(), |(folder, name)| folder.join(name))
}

fn is_ron(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
}

pub(super) fn with_extension(path: &Path) -> PathBuf {
    if is_ron(path) {
        path.into()
    } else {
        path.with_added_extension("ron")
    }
}

fn order(path: &Path) -> impl Ord + use<> {
    sort_key(&path.file_name().unwrap_or_default().to_string_lossy())
}

/// The folders and the files of levels in a folder, in order.
pub(super) fn list(folder: &Path) -> Vec<PathBuf> {
    let mut paths = disk::list(folder);
    let is_hidden = |path: &Path| {
        path.file_name()
            .is_none_or(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    // A browser's folder has only levels, under whatever name they were saved or opened.
    if !cfg!(target_family = "wasm") {
        paths.retain(|path| {
            !is_hidden(path) && (path.is_dir() || Collection::may_hold_levels(path))
        });
    }
    paths.sort_by_cached_key(|path| (is_file(path), order(path)));
    paths
}

/// Refuses a name that would put a file in another folder, or out of sight.
pub(super) fn check_name(name: &str) -> Result<(), &'static str> {
    match name {
        "" => Err("Type a name for the file."),
        _ if name.starts_with('.') => Err("A name can't start with a dot."),
        _ if name.contains(['/', '\\']) || name.contains(char::is_control) => {
            Err("A name can't have a slash or a control character in it.")
        }
        _ => Ok(()),
    }
}

/// The title of `draft`, as the name of a file.
pub(super) fn file_stem(draft: &Draft) -> Option<String> {
    /// A title may be a whole sentence, which would make an unwieldy name.
    const MOST_WORDS: usize = 8;
    const MOST_CHARS: usize = 60;
    let title = draft.field("title").to_lowercase();
    let words = title
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty());
    let stem: String = Vec::from_iter(words.take(MOST_WORDS))
        .join("-")
        .chars()
        .take(MOST_CHARS)
        .collect();
    Some(stem).filter(|stem| !stem.is_empty())
}
