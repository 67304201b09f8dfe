//! Saved games.

mod error;
mod format;
mod rebuild;
mod skeleton;

use std::{
    collections::BTreeMap,
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy_ecs::prelude::*;
use muscleman_level::Level;

pub use self::error::{SaveError, SaveProblem};
pub(crate) use self::rebuild::rebuild;
use crate::{
    History, SimError,
    history::{ColumnText, EntryKind},
    registry::Registry,
    runner::check_playing,
    write_atomically,
};

/// A game as data: its level, its whole history and its present state. It opens without the
/// level's file, and undo and redo go on where they were.
///
/// Get one from [`Sim::save`](crate::Sim::save) or from a file, and open it with
/// [`Sim::load_save`](crate::Sim::load_save), which checks that it is a possible game.
#[derive(Clone, Debug)]
pub struct Save {
    level: Arc<Level>,
    /// The entries after the load, as move-string items with `*` for an edit, between spaces.
    history: String,
    /// How many of those are in effect.
    applied: usize,
    columns: BTreeMap<String, ColumnText>,
    /// Where it was read from, for errors.
    path: Option<PathBuf>,
    lines: BTreeMap<String, [usize; 2]>,
    /// The kinds and components of the game that made it, if it wasn't read from text.
    registry: Arc<Registry>,
}

impl Save {
    /// The version of the format that this release writes, and the newest that it reads.
    pub const VERSION: u32 = 1;

    /// The largest save that is read or written: 2 GiB.
    pub const MAX_BYTES: u64 = 2 << 30;

    /// The level that the game started from.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Reads a save from its text.
    ///
    /// # Errors
    ///
    /// If the text is damaged, too long or from a newer version.
    pub fn from_ron(text: &str) -> Result<Self, SaveError> {
        check_size(text.len() as u64)?;
        format::parse(text.trim_start_matches('\u{feff}'))
    }

    /// The save's text.
    pub fn to_ron(&self) -> String {
        format::print(self)
    }

    /// Reads a save from a file.
    ///
    /// # Errors
    ///
    /// As for [`Save::from_ron`], and if the file can't be read. The error names the file.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, SaveError> {
        let path = path.as_ref();
        let read = || {
            let file = fs::File::open(path).map_err(SaveProblem::Read)?;
            check_size(file.metadata().map_err(SaveProblem::Read)?.len())?;
            let mut bytes = Vec::new();
            file.take(Self::MAX_BYTES + 1)
                .read_to_end(&mut bytes)
                .map_err(SaveProblem::Read)?;
            Self::from_ron(&format::decode(bytes)?)
        };
        let save = read().map_err(|error| error.in_file(Some(path)))?;
        Ok(Self {
            path: Some(path.to_owned()),
            ..save
        })
    }

    /// Writes the save to a file, [atomically](write_atomically).
    ///
    /// # Errors
    ///
    /// If the file can't be written, if the save couldn't be read back, or if there is a file at
    /// `path` that is not a sound save of a known version. The old file is then left as it was.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), SaveError> {
        let path = path.as_ref();
        let write = || {
            check_replaceable(path, &self.registry)
                .map_err(|why| SaveProblem::WouldOverwrite(Box::new(why)))?;
            let text = self.to_ron();
            check_sound(&Self::from_ron(&text)?, &self.registry)?;
            Ok(write_atomically(path, text).map_err(SaveProblem::Write)?)
        };
        write().map_err(|error: SaveError| error.in_file(Some(path)))
    }
}

fn check_size(bytes: u64) -> Result<(), SaveError> {
    if bytes > Save::MAX_BYTES {
        Err(SaveProblem::TooLarge.into())
    } else {
        Ok(())
    }
}

/// Succeeds if nothing of value would be lost with the file at `path`.
fn check_replaceable(path: &Path, registry: &Registry) -> Result<(), SaveError> {
    match fs::metadata(path) {
        // Writing reports what is wrong with these, if anything is.
        Ok(old) if old.len() == 0 || !old.is_file() => return Ok(()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        _ => {}
    }
    let old = Save::read(path).and_then(|old| check_sound(&old, registry));
    old.map_err(|error| error.in_file(None))
}

fn check_sound(save: &Save, registry: &Registry) -> Result<(), SaveError> {
    match rebuild(save, registry) {
        Ok(_) => Ok(()),
        Err(SimError::Save(error))
            if !matches!(error.problem(), SaveProblem::UnknownComponent(_)) =>
        {
            Err(error)
        }
        // One with kinds or components of another game can be judged only by its syntax.
        Err(_) => format::check_syntax(save),
    }
}

/// The game in `world`, as of its last batch.
pub(crate) fn save(world: &World) -> Result<Save, SimError> {
    let level = check_playing(world)?
        .level
        .clone()
        .ok_or(SimError::NotFromLevel)?;
    let History { columns, timeline } = world.resource();

    let mut history = String::new();
    let mut entries = vec![Vec::new(); columns.len()];
    for entry in 0..timeline.len() {
        for segment in timeline.segments(entry) {
            entries[segment.column].extend(std::iter::repeat_n(entry as u32, segment.count));
        }
        if timeline.kind(entry) != EntryKind::Load {
            format::print_entry(&mut history, timeline.kind(entry), timeline.inputs(entry));
        }
    }
    let mut texts = BTreeMap::new();
    for (track, entries) in columns.iter().zip(entries) {
        texts.extend(
            track
                .export(&entries)?
                .map(|text| (track.name().to_string(), text)),
        );
    }
    let applied = timeline.applied() - 1;
    Ok(Save {
        level,
        history,
        applied,
        columns: texts,
        path: None,
        lines: BTreeMap::new(),
        registry: Arc::new(world.resource::<Registry>().clone()),
    })
}
