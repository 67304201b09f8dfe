//! A player's data folder: their progress, and where their games are.
//!
//! A file of progress that is damaged, or from a newer version, is reported and left alone. Each change is made to
//! what is on disk, under a lock, so programs that are open at once keep each other's progress.

mod board_id;
mod error;
mod progress;

use std::{
    fs::{self, File, TryLockError},
    io::{self, Read},
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

use muscleman_level::Level;
use muscleman_sim::Save;

pub(crate) use self::board_id::is_same_board;
use self::board_id::{board_hash, split, with_legacy_id};
pub use self::{board_id::board_id, error::ProfileError, progress::Progress};
use super::disk;

pub(super) const PROGRESS_FILE: &str = "progress.ron";
pub(super) const LOCK_FILE: &str = "progress.lock";
const GAMES_FOLDER: &str = "games";
/// The pause between tries for the lock, which another program holds only for one small write.
const LOCK_POLL: Duration = Duration::from_millis(5);
/// How much of an id goes into the name of a file. Stored games are found by that name, so this never changes.
const READABLE_CHARS: usize = 40;

/// A folder with a player's progress in `progress.ron`, and in `games/` a save for each level that
/// they left unfinished. Nothing is cached, and nothing is created until there is something to keep.
#[derive(Clone, Debug)]
pub struct Profile {
    folder: PathBuf,
    lock_timeout: Duration,
}

impl Profile {
    /// The profile in the folder that `MUSCLEMAN_DATA_DIR` names, or else in `muscleman` in the
    /// platform's data folder. In a browser it is in `localStorage`.
    pub fn new() -> Result<Self, ProfileError> {
        disk::data_folder()
            .map(Self::in_folder)
            .ok_or(match cfg!(target_family = "wasm") {
                true => ProfileError::NoStorage,
                false => ProfileError::NoFolder,
            })
    }

    /// The profile in `folder`.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self {
            folder: folder.into(),
            lock_timeout: Duration::MAX,
        }
    }

    /// The same player's profile for the game with that name, which is in `other-games` here.
    #[must_use]
    pub fn for_game(self, name: &str) -> Self {
        Self {
            folder: self.folder.join("other-games").join(game_stem(name)),
            ..self
        }
    }

    /// Moves to the folder `other`, if one is given. The profile stays where it is only if it exists and
    /// `other` doesn't.
    #[must_use]
    pub fn preferring_folder(self, other: Option<PathBuf>) -> Self {
        match other {
            Some(folder) if folder.exists() || !self.folder.exists() => Self { folder, ..self },
            _ => self,
        }
    }

    /// Makes a change of the progress fail if another program holds it up for this long. Otherwise
    /// it waits for ever.
    #[must_use]
    pub fn waiting_at_most(self, lock_timeout: Duration) -> Self {
        Self {
            lock_timeout,
            ..self
        }
    }

    /// The folder that holds the profile.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Reads the progress. A new player's is empty.
    pub fn progress(&self) -> Result<Progress, ProfileError> {
        let path = self.progress_path();
        let mut bytes = Vec::new();
        match disk::open(&path).and_then(|mut file| file.read_to_end(&mut bytes)) {
            Ok(_) => Progress::from_ron(&path, &bytes),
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

    /// Adds the progress in the bytes of another file of progress, keeping the better of two bests.
    pub fn merge_progress(&self, bytes: &[u8]) -> Result<Progress, ProfileError> {
        let other = Progress::from_ron(Path::new(PROGRESS_FILE), bytes)?;
        self.change(|progress| progress.merge(other))
    }

    /// The file in which the unfinished game on this board of a level is, or would be.
    pub fn game_file(&self, id: &str, level: &Level) -> PathBuf {
        self.find_game(split(id).0, &board_hash(level))
    }

    /// The files of the unfinished games on the board of `level`, under any id. The latest is first.
    pub fn game_files_on(&self, level: &Level) -> Vec<PathBuf> {
        let board = board_hash(level);
        let mut files = self.game_files();
        files.retain(|file| match name_of(file).split('_').nth(2) {
            Some(named) => named == board,
            None => disk::read_save(file).is_ok_and(|save| board_hash(save.level()) == board),
        });
        disk::sort_latest_first(&mut files);
        files
    }

    /// The files of unfinished games, without those that were set aside, whose names have a second
    /// extension.
    fn game_files(&self) -> Vec<PathBuf> {
        let mut files = disk::list(&self.folder.join(GAMES_FOLDER));
        files.retain(|file| !name_of(file).contains('.'));
        files
    }

    /// The file for the game on `board`. A file named after the id alone, as release 0.1 wrote them,
    /// stays in use if it is of that board or can't be read.
    fn find_game(&self, id: &str, board: &str) -> PathBuf {
        let games = self.folder.join(GAMES_FOLDER);
        let own = games.join(format!("{}_{board}.ron", game_stem(id)));
        let may_be_of_board = |file: &PathBuf| {
            read_game(file).map_or(true, |save| {
                save.is_some_and(|save| board_hash(save.level()) == board)
            })
        };
        let former = with_legacy_id(id).filter(|_| !disk::exists(&own));
        let former = former
            .map(|id| games.join(game_stem(id) + ".ron"))
            .find(may_be_of_board);
        former.unwrap_or(own)
    }

    fn change(&self, change: impl FnOnce(&mut Progress)) -> Result<Progress, ProfileError> {
        // A browser has no locks, and runs this without a pause.
        let _lock = (!cfg!(target_family = "wasm"))
            .then(|| self.lock())
            .transpose()?;
        let mut progress = self.progress()?;
        change(&mut progress);
        let path = self.progress_path();
        disk::write(&path, progress.to_ron()).map_err(failed(&path))?;
        Ok(progress)
    }

    /// Holds other programs off until the file is closed. It is a file of its own because the
    /// progress is replaced, not rewritten.
    fn lock(&self) -> Result<File, ProfileError> {
        fs::create_dir_all(&self.folder).map_err(failed(&self.folder))?;
        let path = self.folder.join(LOCK_FILE);
        let file = File::create(&path).map_err(failed(&path))?;
        let start = Instant::now();
        loop {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) if start.elapsed() < self.lock_timeout => {
                    thread::sleep(LOCK_POLL);
                }
                Err(TryLockError::WouldBlock) => {
                    let cause = "another program is holding it";
                    return Err(failed(&path)(io::Error::new(
                        io::ErrorKind::TimedOut,
                        cause,
                    )));
                }
                Err(TryLockError::Error(error)) if error.kind() != io::ErrorKind::Unsupported => {
                    return Err(failed(&path)(error));
                }
                _ => return Ok(file),
            }
        }
    }

    /// The path of the file of progress.
    pub fn progress_path(&self) -> PathBuf {
        self.folder.join(PROGRESS_FILE)
    }
}

/// A file's name without its extension.
fn name_of(file: &Path) -> &str {
    let name = file.file_stem().and_then(|name| name.to_str());
    name.unwrap_or_default()
}

fn read_game(path: &Path) -> Result<Option<Save>, ProfileError> {
    Ok(disk::exists(path)
        .then(|| disk::read_save(path))
        .transpose()?)
}

/// An id can be any text, so the name is a readable part of it and a hash of all of it.
fn game_stem(id: &str) -> String {
    let safe = |c: char| if c.is_ascii_alphanumeric() { c } else { '-' };
    let readable: String = id.chars().take(READABLE_CHARS).map(safe).collect();
    let hash = xxhash_rust::xxh3::xxh3_64(id.as_bytes());
    format!("{}_{hash:016x}", readable.trim_start_matches('-'))
}

fn failed(path: &Path) -> impl FnOnce(io::Error) -> ProfileError {
    move |error| ProfileError::Io {
        path: path.to_owned(),
        error,
    }
}
