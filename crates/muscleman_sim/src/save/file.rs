//! A save, and its file.

use std::{
    fs,
    io::{self, Read},
    path::Path,
    sync::Arc,
};

use bevy_ecs::prelude::*;
use muscleman_level::Level;
use muscleman_rules::Rules;

use super::format;
use crate::{
    error::{
        SimError,
        save::{MAX_BYTES, SaveError, SaveProblem, VERSION},
    },
    history::{migration::Migration, registry::Registry, timeline::EntryKind, travel::roll_back},
    level::load::{check_ready, replace_level, spawn_level},
    save::{atomic::write_atomically, format::SavedGame, rebuild::rebuild},
    step::schedule::has_host_rules,
};

/// A game as data: its level, its whole history and its present state. It opens without the
/// level's file, and undo and redo go on where they were.
///
/// Get one from [`Sim::save`](crate::Sim::save) or from a file, and open it with
/// [`Sim::load_save`](crate::Sim::load_save), which checks that it is a possible game.
#[derive(Clone, Debug)]
#[doc(alias("savegame", "persistence"))]
pub struct Save {
    pub(super) game: SavedGame,
    /// The kinds and components of the game that made it, if it wasn't read from text.
    pub(super) registry: Arc<Registry>,
}

impl Save {
    /// The version of the format that this release writes, and the newest that it reads.
    pub const VERSION: u32 = VERSION;

    /// The largest save that is read or written: 2 GiB.
    pub const MAX_BYTES: u64 = MAX_BYTES;

    /// The level that the game started from.
    pub fn level(&self) -> &Level {
        &self.game.level
    }

    /// The save's level, fitted to the variables that `rules` declare, which may have changed since
    /// the save was written.
    pub fn level_under(&self, rules: &Rules) -> Level {
        self.game.level_under(rules)
    }

    /// The number of steps that lead to the saved state. See
    /// [`History::steps`](crate::History::steps).
    pub fn steps(&self) -> usize {
        let applied = self.game.history.split_whitespace().take(self.game.applied);
        let (mut steps, mut at_checkpoint) = (0, 0);
        for entry in applied {
            match format::parse_entry(entry) {
                Some((EntryKind::Restart, _)) => steps = at_checkpoint,
                Some((EntryKind::Checkpoint, _)) => at_checkpoint = steps,
                Some((EntryKind::Edit | EntryKind::Load, _)) => {}
                Some((EntryKind::Step, _)) | None => steps += 1,
            }
        }
        steps
    }

    /// Reads a save from its text.
    ///
    /// # Errors
    ///
    /// If the text is damaged, too long or from a newer version.
    pub fn from_ron(text: &str) -> Result<Self, SaveError> {
        check_size(text.len() as u64)?;
        let game = format::parse(text.trim_start_matches('\u{feff}'))?;
        Ok(Self {
            game,
            registry: Arc::default(),
        })
    }

    /// The save's text.
    pub fn to_ron(&self) -> String {
        format::print(&self.game)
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
        let mut save = read().map_err(|error| error.in_file(Some(path)))?;
        save.game.path = Some(path.to_owned());
        Ok(save)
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
            let mut text = self.to_ron();
            let is_sound =
                self.game.is_known_sound || check_sound(&Self::from_ron(&text)?, &self.registry)?;
            if is_sound && self.game.is_long() {
                text += &format::checksum_line(&text);
            }
            check_size(text.len() as u64)?;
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
    old.map(drop).map_err(|error| error.in_file(None))
}

/// Checks that a save is a possible game. Gives false for a save of another game, which can be
/// judged only by its syntax.
fn check_sound(save: &Save, registry: &Registry) -> Result<bool, SaveError> {
    if save.game.is_known_sound {
        return Ok(true);
    }
    // A save is judged with the tags that it gives its things.
    let game = Migration {
        registry,
        has_host_rules: true,
    };
    match rebuild(&save.game, &game) {
        Ok(_) => Ok(true),
        Err(SimError::Save(error))
            if !matches!(error.problem(), SaveProblem::UnknownComponent(_)) =>
        {
            Err(error)
        }
        Err(_) => format::check_syntax(&save.game).map(|()| false),
    }
}

/// Replaces the current game with a saved one, if that is a possible game.
pub(crate) fn load_save(world: &mut World, save: &Save) -> Result<(), SimError> {
    check_ready(world)?;
    let game = Migration {
        registry: world.resource(),
        has_host_rules: has_host_rules(world),
    };
    let (setup, history) = rebuild(&save.game, &game)?;
    replace_level(world, |world| {
        spawn_level(world, setup, history);
        roll_back(world);
    });
    Ok(())
}
