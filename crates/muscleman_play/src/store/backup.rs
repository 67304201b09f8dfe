//! All that is stored for a player, as one file.

use std::{
    collections::BTreeMap,
    io::{self, Read},
    path::{Component, Path, PathBuf},
};

use crate::store::{
    disk,
    profile::{LOCK_FILE, PROGRESS_FILE, Profile, ProfileError},
};
use base64::{Engine, prelude::BASE64_STANDARD as BASE64};
use muscleman_level::Collection;
use serde::{Deserialize, Serialize};

use super::{Store, StoreChange, aside, writer::Pending};

const VERSION: u32 = 1;
const START: &str = "Backup(";
/// The size of the largest backup, both to write and to restore. A web page cuts off any file that is
/// larger than a file of levels may be, which is still more than a browser's storage holds.
const MOST_BYTES: usize = if cfg!(target_family = "wasm") {
    Collection::MAX_FILE_BYTES
} else {
    256 << 20
};
const SETTINGS_FILE: &str = "settings.ron";
/// The folder of the levels that a browser keeps.
const LEVELS: &str = "levels";
/// These files are of use only where they are.
const LEFT_OUT: [&str; 2] = [LOCK_FILE, "editor.ron"];

#[derive(Serialize, Deserialize)]
struct Backup {
    version: u32,
    /// The files, by their paths within the player's folder, with `/` between the parts.
    files: BTreeMap<String, Contents>,
}

#[derive(Serialize, Deserialize)]
enum Contents {
    Text(String),
    Base64(String),
}

/// Why a backup can't be made or put back.
#[derive(Debug, thiserror::Error)]
pub enum BackupError {
    /// The backup can't be understood, for this reason.
    #[error("this backup is damaged: {0:.200}")]
    Damaged(String),
    /// The backup has this version, which is from a later release.
    #[error("this backup is of version {0}, newer than this program")]
    Newer(u32),
    /// The player's files would make a backup that is too large to restore.
    #[error(
        "no backup was made, as it would be over {} MiB; copy the player's folder instead",
        MOST_BYTES >> 20
    )]
    TooLargeToWrite,
    /// The backup is over the size limit.
    #[error("this backup is too large: at most {} MiB can be restored here", MOST_BYTES >> 20)]
    TooLargeToRestore,
    /// A file can't be read or written.
    #[error("the backup was not finished: {0}")]
    Io(#[from] io::Error),
    /// The progress can't be read or written.
    #[error(transparent)]
    Progress(#[from] ProfileError),
}

/// Whether a file that starts with these bytes is a backup.
pub fn is_backup(start: &[u8]) -> bool {
    let start = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start);
    start.trim_ascii_start().starts_with(START.as_bytes())
}

/// Where the file of that name in a backup is kept, for the game of that name.
fn path_of(name: &Path, profile: &Path, game: &str) -> PathBuf {
    match name.strip_prefix(LEVELS) {
        Ok(level) if cfg!(target_family = "wasm") => disk::levels_folder(game).join(level),
        _ => profile.join(name),
    }
}

impl Store {
    /// The text of a backup, which includes the changes that could not be written.
    pub fn backup(&mut self, game: &str) -> Result<String, BackupError> {
        self.refresh();
        let pending = self.writer.lock().pending.clone();
        let profile = self
            .writer
            .profile
            .as_ref()
            .map_or(Path::new("data"), Profile::folder);
        let levels = path_of(Path::new(LEVELS), profile, game);
        let name_of = |file: &Path| {
            let name = match file.strip_prefix(&levels) {
                Ok(level) => Path::new(LEVELS).join(level),
                Err(_) => file.strip_prefix(profile).ok()?.to_owned(),
            };
            Some(Vec::from_iter(name.iter().map(|part| part.to_string_lossy())).join("/"))
        };

        let mut files = BTreeMap::new();
        for file in [profile, &levels].into_iter().flat_map(disk::list_deep) {
            match (name_of(&file), disk::read(&file)) {
                // The file is being replaced or removed.
                (_, Err(error)) if error.kind() == io::ErrorKind::NotFound => {}
                (Some(name), bytes) if !LEFT_OUT.contains(&&*name) => {
                    _ = files.insert(name, bytes?)
                }
                _ => {}
            }
        }
        for Pending { change, .. } in pending {
            let (file, text) = match &*change {
                StoreChange::Game(location, Some(game)) => (
                    &location.file,
                    game.finish().map_err(io::Error::other)?.to_ron(),
                ),
                StoreChange::Text(file, Some(text)) => (file, text.clone()),
                _ => continue,
            };
            files.extend(name_of(file).map(|name| (name, text.into_bytes())));
        }
        let on_disk = files.insert(PROGRESS_FILE.into(), self.progress.to_ron().into_bytes());
        if self
            .writer
            .profile
            .as_ref()
            .is_some_and(|profile| profile.progress().is_err())
        {
            files.extend(on_disk.map(|bytes| (format!("progress.{}.ron", aside::UNOPENED), bytes)));
        }

        write(files, MOST_BYTES)
    }

    /// Adds the files of a backup to those that are here, and loses none of either.
    pub fn restore(&mut self, backup: impl Read, game: &str) -> Result<(), BackupError> {
        let files = read(backup, MOST_BYTES)?;
        let profile = self
            .writer
            .profile
            .as_ref()
            .ok_or_else(|| io::Error::other("nothing can be kept here"))?;
        for (name, bytes) in files {
            let file = path_of(&name, profile.folder(), game);
            let has_same_bytes =
                |other: &PathBuf| disk::read(other).is_ok_and(|there| there == bytes);
            if name == Path::new(PROGRESS_FILE) {
                profile.merge_progress(&bytes)?;
            } else if !disk::exists(&file) {
                disk::write(&file, bytes)?;
            } else if name == Path::new(SETTINGS_FILE) && !has_same_bytes(&file) {
                disk::rename(&file, &aside::free_name(&file, aside::OTHER))?;
                disk::write(&file, bytes)?;
            } else if !file
                .parent()
                .map(disk::list)
                .unwrap_or_default()
                .iter()
                .any(has_same_bytes)
            {
                let beside = match name.starts_with(LEVELS) {
                    true => disk::free_path(&file),
                    false => aside::free_name(&file, aside::OTHER),
                };
                disk::write(&beside, bytes)?;
            }
        }
        self.refresh();
        Ok(())
    }
}

/// The text of a backup of `files`, unless [`read`] would refuse it as longer than `most_bytes`.
fn write(files: BTreeMap<String, Vec<u8>>, most_bytes: usize) -> Result<String, BackupError> {
    let contents = |(name, bytes)| match String::from_utf8(bytes) {
        Ok(text) => (name, Contents::Text(text)),
        Err(error) => (name, Contents::Base64(BASE64.encode(error.as_bytes()))),
    };
    let backup = Backup {
        version: VERSION,
        files: files.into_iter().map(contents).collect(),
    };
    let style = ron::ser::PrettyConfig::new().struct_names(true);
    let text = ron::ser::to_string_pretty(&backup, style).map_err(io::Error::other)?;
    if text.len() > most_bytes {
        return Err(BackupError::TooLargeToWrite);
    }
    Ok(text)
}

/// Each file of a backup, with its name. All are checked before any is written.
fn read(backup: impl Read, most_bytes: usize) -> Result<Vec<(PathBuf, Vec<u8>)>, BackupError> {
    #[derive(Deserialize)]
    #[serde(rename = "Backup")]
    struct Head {
        version: u32,
    }

    let mut bytes = Vec::new();
    backup.take(most_bytes as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > most_bytes {
        return Err(BackupError::TooLargeToRestore);
    }
    let damaged = |why: &dyn ToString| BackupError::Damaged(why.to_string());
    let text = str::from_utf8(&bytes).map_err(|error| damaged(&error))?;
    let text = text.trim_start_matches('\u{feff}');
    let Head { version } = ron::from_str(text).map_err(|error| damaged(&error))?;
    if version > VERSION {
        return Err(BackupError::Newer(version));
    }
    let Backup { files, .. } = ron::from_str(text).map_err(|error| damaged(&error))?;
    let checked = |(name, contents): (String, Contents)| {
        let is_inside = |part| matches!(part, Component::Normal(_));
        if name.is_empty() || !Path::new(&name).components().all(is_inside) {
            return Err(damaged(&format!(
                "it names {name:?}, which is outside the player's folder"
            )));
        }
        let bytes = match contents {
            Contents::Text(text) => text.into_bytes(),
            Contents::Base64(text) => BASE64.decode(text).map_err(|error| damaged(&error))?,
        };
        Ok((name.into(), bytes))
    };
    files.into_iter().map(checked).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_backup_is_written_only_if_it_is_small_enough_to_restore() {
        let files = BTreeMap::from([("a.ron".to_owned(), "é".repeat(50).into_bytes())]);
        let text = write(files.clone(), MOST_BYTES).unwrap();
        let limit = text.len();
        assert_eq!(write(files.clone(), limit).unwrap(), text);
        assert_eq!(
            read(text.as_bytes(), limit).unwrap(),
            [(PathBuf::from("a.ron"), files["a.ron"].clone())]
        );
        assert!(matches!(
            write(files, limit - 1),
            Err(BackupError::TooLargeToWrite)
        ));
        // Some of these limits fall within a letter.
        for lower in 0..limit {
            let refused = read(text.as_bytes(), lower);
            assert!(
                matches!(refused, Err(BackupError::TooLargeToRestore)),
                "{lower}"
            );
        }
    }
}
