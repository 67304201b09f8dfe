//! The thread that writes.

use std::{
    collections::{HashMap, HashSet},
    error::Error,
    fmt::Display,
    io,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        mpsc::{Receiver, RecvTimeoutError},
    },
    time::Duration,
};

use crate::{
    store::{
        disk::{self, Stamp, stamp},
        profile::{Profile, Progress},
    },
    wake::Waker,
};
use muscleman_sim::{SaveDraft, SaveError, SaveProblem};

use super::{aside, has_contents};

/// The wait before a failed write is tried again. It doubles with each failure.
const FIRST_RETRY: Duration = Duration::from_secs(1);
/// The doubling stops here, so that a disk that works again is soon noticed.
const LONGEST_RETRY: Duration = Duration::from_secs(30);

/// Where a game is kept.
#[derive(Clone, PartialEq)]
pub(crate) struct SaveLocation {
    pub file: PathBuf,
    /// Whether the player named the file, which is then not the profile's.
    pub is_named: bool,
}

pub(crate) enum StoreChange {
    Visit(String),
    Win(String, usize),
    /// `None` removes the file, once the win that ended the game is stored.
    Game(SaveLocation, Option<Arc<SaveDraft>>),
    /// A designer's unsaved work, or the game's own data. `None` removes it.
    Text(PathBuf, Option<String>),
}

impl StoreChange {
    pub fn apply(&self, progress: &mut Progress) {
        match self {
            Self::Visit(id) => progress.record_visit(id),
            Self::Win(id, steps) => progress.record_win(id, *steps),
            Self::Game(..) | Self::Text(..) => {}
        }
    }

    pub fn replaces(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Visit(id), Self::Visit(other)) => id == other,
            // A removal may have to wait, and until then the last game is worth having.
            (Self::Game(_, None), Self::Game(_, Some(_))) => false,
            _ => self.has_same_file(earlier),
        }
    }

    fn has_same_file(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Game(location, _), Self::Game(other, _)) => location == other,
            (Self::Text(file, _), Self::Text(other, _)) => file == other,
            _ => false,
        }
    }
}

/// A change that has not been written yet.
#[derive(Clone)]
pub(super) struct Pending {
    pub change: Arc<StoreChange>,
    /// Why the last try to write the change failed, if it did.
    pub failure: Option<String>,
}

/// What the store and its thread both read and change, under the writer's lock.
#[derive(Default)]
pub(super) struct State {
    /// The changes to write, the oldest first.
    pub pending: Vec<Pending>,
    /// The warnings that no further try will mend, which are repeated when the player leaves.
    pub warnings: Vec<String>,
    pub notices: Vec<String>,
    notified: HashSet<String>,
    /// Each file of a game as it was last read or written here.
    stamps: HashMap<PathBuf, Option<Stamp>>,
    /// The text of each file of unsaved work as it was last read or written here.
    drafts: HashMap<PathBuf, String>,
}

impl State {
    /// Notes why `change` failed, or else takes it off the list, with earlier changes of its file.
    fn settle(&mut self, change: &Arc<StoreChange>, failure: Option<String>) {
        let mut pending = self.pending.iter();
        let Some(index) = pending.position(|other| Arc::ptr_eq(&other.change, change)) else {
            return;
        };
        if failure.is_some() {
            self.pending[index].failure = failure;
            return;
        }
        self.pending.remove(index);
        let is_outdated = |earlier: &mut Pending| change.has_same_file(&earlier.change);
        self.pending.extract_if(..index, is_outdated).for_each(drop);
    }

    fn notify(&mut self, notice: &str) {
        if self.notified.insert(notice.into()) {
            self.notices.push(notice.into());
        }
    }
}

/// What the store and its thread share.
pub(crate) struct Writer {
    pub profile: Option<Profile>,
    pub waker: Waker,
    pub(super) state: Mutex<State>,
}

impl Writer {
    /// Locks the shared state. The lock is never held during a write.
    pub(super) fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Tells the player something that needs no repeating when they leave.
    pub fn notify(&self, notice: &str) {
        self.lock().notify(notice);
    }

    pub fn warn(&self, warning: impl ToString) {
        let (warning, mut state) = (warning.to_string(), self.lock());
        state.notify(&warning);
        if !state.warnings.contains(&warning) {
            state.warnings.push(warning);
        }
    }

    pub fn note_as_ours(&self, path: &Path) {
        let stamp = stamp(path);
        self.lock().stamps.insert(path.to_owned(), stamp);
    }

    pub fn note_draft(&self, file: &Path, text: String) {
        self.lock().drafts.insert(file.to_owned(), text);
    }

    /// Moves a game that can't be opened out of the way of the next, and says `why` and where to.
    pub fn set_aside(&self, file: &Path, why: impl Display) -> io::Result<()> {
        // If the rename fails, the next write finds the file and tries again.
        self.lock().stamps.remove(file);
        let name = aside::free_name(file, aside::UNOPENED);
        disk::rename(file, &name)?;
        self.warn(format!("{why}; it is kept as {}", name.display()));
        Ok(())
    }

    /// Writes what is pending at each signal, and once more when the channel closes.
    pub(super) fn run(&self, signals: &Receiver<()>) {
        let (mut wait, mut is_last) = (Duration::MAX, false);
        while !is_last {
            _ = signals.recv_timeout(wait);
            let mut more = std::iter::repeat_with(|| signals.recv_timeout(Duration::ZERO));
            is_last = more.find_map(Result::err) == Some(RecvTimeoutError::Disconnected);
            wait = match (self.write_pending(), wait) {
                (true, _) => Duration::MAX,
                (false, Duration::MAX) => FIRST_RETRY,
                (false, _) => (wait * 2).min(LONGEST_RETRY),
            };
        }
    }

    /// Tries each pending change, and says whether all were written.
    pub(super) fn write_pending(&self) -> bool {
        let pending = self.lock().pending.clone();
        // Changes of the progress stay in order, and a held lock is waited for once.
        let (mut stuck, mut is_all_written) = (None, true);
        let mut is_win_unstored = false;
        for Pending {
            change,
            failure: last_failure,
        } in pending
        {
            let write = || self.write(&change).err().map(|error| error.to_string());
            let failure = match *change {
                StoreChange::Game(_, None) if is_win_unstored => continue,
                StoreChange::Game(..) | StoreChange::Text(..) => write(),
                _ => stuck
                    .clone()
                    .or_else(write)
                    .inspect(|failure| stuck = Some(failure.clone())),
            };
            is_all_written &= failure.is_none();
            is_win_unstored |= failure.is_some() && matches!(*change, StoreChange::Win(..));
            let mut state = self.lock();
            failure.iter().for_each(|failure| state.notify(failure));
            let is_another_outcome = failure.is_some() != last_failure.is_some();
            state.settle(&change, failure);
            if !state.notices.is_empty() || is_another_outcome {
                self.waker.wake();
            }
        }
        is_all_written
    }

    fn write(&self, change: &StoreChange) -> Result<(), Box<dyn Error>> {
        match (change, &self.profile) {
            (StoreChange::Visit(id), Some(profile)) => _ = profile.record_visit(id)?,
            (StoreChange::Win(id, steps), Some(profile)) => _ = profile.record_win(id, *steps)?,
            (StoreChange::Game(location, game), _) => self.write_game(location, game.as_deref())?,
            (StoreChange::Text(file, text), _) => {
                self.write_draft(file, text.as_deref()).map_err(|error| {
                    format!(
                        "{}: {error}; unsaved work is not being kept",
                        file.display()
                    )
                })?
            }
            (_, None) => {}
        }
        Ok(())
    }

    fn write_game(
        &self,
        location: &SaveLocation,
        game: Option<&SaveDraft>,
    ) -> Result<(), Box<dyn Error>> {
        let (file, now) = (&location.file, stamp(&location.file));
        let failed = |error| format!("{}: {error}; the game is not being kept", file.display());
        let is_foreign = now.is_some() && self.lock().stamps.get(file) != Some(&now);
        let Some(game) = game else {
            if now.is_some() && !is_foreign {
                disk::remove(file).map_err(failed)?;
            }
            return Ok(());
        };
        let save = game.finish()?;
        // A file that the player named may hold anything of theirs, so it stays where it is.
        let move_aside = |why: SaveError| -> Result<(), Box<dyn Error>> {
            match location.is_named || may_open_later(&why) {
                true => Err(why.into()),
                false => Ok(self.set_aside(file, why).map_err(failed)?),
            }
        };
        if is_foreign && has_contents(file) {
            match disk::read_save(file) {
                Ok(_) => self.copy_aside(file).map_err(failed)?,
                Err(why) => move_aside(why)?,
            }
        } else if let Some(games) = file.parent().filter(|_| !location.is_named) {
            disk::make_folder(games).map_err(failed)?;
        }
        match disk::write_save(file, &save) {
            Err(why) if matches!(why.problem(), SaveProblem::WouldOverwrite(_)) => {
                move_aside(why)?;
                disk::write_save(file, &save)?;
            }
            written => written?,
        }
        self.note_as_ours(file);
        Ok(())
    }

    /// Keeps the game that another program has written to `file`, and says where.
    fn copy_aside(&self, file: &Path) -> io::Result<()> {
        let copy = aside::free_name(file, aside::OTHER);
        disk::write(&copy, disk::read_text(file)?)?;
        self.note_as_ours(file);
        let notice = "another program is playing this level too; its game is kept as";
        self.warn(format!("{notice} {}", copy.display()));
        Ok(())
    }

    /// Replaces or removes only the work that was last read or written here. Another window's is
    /// kept beside it.
    fn write_draft(&self, file: &Path, text: Option<&str>) -> io::Result<()> {
        let ours = self.lock().drafts.get(file).cloned();
        let found = disk::exists(file)
            .then(|| disk::read_text(file))
            .transpose()?;
        let is_in_place = found == ours;
        if let Some(text) = text {
            if let Some(theirs) = found.filter(|_| !is_in_place) {
                disk::write(&aside::free_name(file, aside::OTHER), &theirs)?;
                self.note_draft(file, theirs);
                self.notify(match file.parent() == self.profile.as_ref().map(Profile::folder) {
                    true => "the game's data had changed since it was read, and that is kept beside it",
                    false => "another window has unsaved work on this level too; Open lists it",
                });
            }
            disk::write(file, text)?;
            self.note_draft(file, text.into());
        }
        if text.is_none() || !is_in_place {
            // The other window may have put our last text aside, and that copy is now outdated.
            for outdated in aside::family(file) {
                if ours.is_some()
                    && disk::read_text(&outdated).ok() == ours
                    && ours.as_deref() != text
                {
                    disk::remove(&outdated)?;
                }
            }
        }
        Ok(())
    }
}

/// Whether a save that failed for this reason may be sound, and so is left where it is.
pub(crate) fn may_open_later(why: &SaveError) -> bool {
    why.is_from_newer_release() || matches!(why.problem(), SaveProblem::Read(_))
}
