//! The files in the data folder.

use std::{
    env,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use muscleman_level::Level;
use muscleman_sim::{Save, write_atomically};

use crate::{ProfileError, Progress};

/// A folder with a player's progress in `progress.ron`, and in `games/` a save for each level that
/// they left unfinished. Nothing is cached, and nothing is created until there is something to keep.
#[derive(Clone, Debug)]
pub struct Profile {
    folder: PathBuf,
}

impl Profile {
    /// The profile in the folder that `MUSCLEMAN_DATA_DIR` names, or else in `muscleman` in the
    /// platform's data folder.
    pub fn new() -> Result<Self, ProfileError> {
        let named = env::var_os("MUSCLEMAN_DATA_DIR").filter(|folder| !folder.is_empty());
        let usual = || Some(directories::BaseDirs::new()?.data_dir().join("muscleman"));
        let folder = named.map(PathBuf::from).or_else(usual);
        folder.map(Self::in_folder).ok_or(ProfileError::NoFolder)
    }

    /// The profile in `folder`.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self {
            folder: folder.into(),
        }
    }

    /// Where it is.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Reads the progress. A new player's is empty.
    pub fn progress(&self) -> Result<Progress, ProfileError> {
        let path = self.progress_path();
        match fs::read(&path) {
            Ok(bytes) => Progress::from_ron(&path, &bytes),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Progress::default()),
            Err(error) => Err(failed(&path)(error)),
        }
    }

    /// Notes that the player has opened a level, for [`Progress::resume`]. Returns the progress as
    /// it now is.
    pub fn record_visit(&self, id: &str) -> Result<Progress, ProfileError> {
        self.change(|progress| progress.record_visit(id))
    }

    /// Notes a win, keeping the fewest steps. Returns the progress as it now is.
    pub fn record_win(&self, id: &str, steps: usize) -> Result<Progress, ProfileError> {
        self.change(|progress| progress.record_win(id, steps))
    }

    /// The unfinished game on a level, unless its board or its rules have changed since.
    pub fn game(&self, id: &str, level: &Level) -> Result<Option<Save>, ProfileError> {
        Ok(self.read_game(id)?.filter(|save| {
            let saved = save.level();
            (saved.size(), saved.rules()) == (level.size(), level.rules())
                && saved.items().eq(level.items())
        }))
    }

    /// Keeps `save` as the unfinished game on a level, in place of the last.
    pub fn keep_game(&self, id: &str, save: &Save) -> Result<(), ProfileError> {
        let games = self.folder.join("games");
        fs::create_dir_all(&games).map_err(failed(&games))?;
        Ok(save.write(self.game_path(id))?)
    }

    /// Removes the unfinished game on a level, as after a win.
    pub fn forget_game(&self, id: &str) -> Result<(), ProfileError> {
        let path = self.game_path(id);
        match self.read_game(id)?.map(|_| fs::remove_file(&path)) {
            Some(Err(error)) if error.kind() != io::ErrorKind::NotFound => {
                Err(failed(&path)(error))
            }
            _ => Ok(()),
        }
    }

    fn read_game(&self, id: &str) -> Result<Option<Save>, ProfileError> {
        let path = self.game_path(id);
        Ok(path.exists().then(|| Save::read(&path)).transpose()?)
    }

    fn change(&self, change: impl FnOnce(&mut Progress)) -> Result<Progress, ProfileError> {
        let _lock = self.lock()?;
        let mut progress = self.progress()?;
        change(&mut progress);
        let path = self.progress_path();
        write_atomically(&path, progress.to_ron().as_bytes()).map_err(failed(&path))?;
        Ok(progress)
    }

    /// Holds other programs off until the file is closed. It is a file of its own because the
    /// progress is replaced, not rewritten.
    fn lock(&self) -> Result<File, ProfileError> {
        fs::create_dir_all(&self.folder).map_err(failed(&self.folder))?;
        let path = self.folder.join("progress.lock");
        let file = File::create(&path).map_err(failed(&path))?;
        match file.lock() {
            Err(error) if error.kind() != io::ErrorKind::Unsupported => Err(failed(&path)(error)),
            _ => Ok(file),
        }
    }

    fn progress_path(&self) -> PathBuf {
        self.folder.join("progress.ron")
    }

    /// An id can be any text, so the name is a readable part of it and a hash of all of it.
    fn game_path(&self, id: &str) -> PathBuf {
        let safe = |c: char| if c.is_ascii_alphanumeric() { c } else { '-' };
        let readable: String = id.chars().take(40).map(safe).collect();
        let hash = xxhash_rust::xxh3::xxh3_64(id.as_bytes());
        (self.folder.join("games"))
            .join(format!("{readable}_{hash:016x}.ron").trim_start_matches('-'))
    }
}

fn failed(path: &Path) -> impl FnOnce(io::Error) -> ProfileError {
    move |error| ProfileError::Io {
        path: path.to_owned(),
        error,
    }
}
