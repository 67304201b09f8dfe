//! Where progress and games go. Writes leave the front end's thread, and those that fail are tried
//! again.

pub(crate) mod aside;
mod backup;
pub mod disk;
pub(crate) mod profile;
mod writer;

use std::{
    path::Path,
    sync::{Arc, mpsc},
    thread::{self, JoinHandle},
    time::Duration,
};

use crate::{
    store::profile::{Profile, ProfileError, Progress},
    wake::Waker,
};
use muscleman_sim::{Save, SimError};

pub use self::backup::{BackupError, is_backup};
use self::writer::{Pending, Writer};
pub(crate) use self::writer::{SaveLocation, StoreChange, may_open_later};

/// How long another program may hold the progress up, at each try.
const LOCK_TIMEOUT: Duration = Duration::from_secs(2);

/// What is left to say when play is over.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct ExitReport {
    /// What went wrong, and has not come right.
    pub warnings: Vec<String>,
    /// Why the file of [`Options::save_to`](crate::Options::save_to) could not be written.
    pub error: Option<String>,
}

/// Why what the player does is not being stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StorageProblem {
    /// There is no data folder, or the browser forbids storage.
    NoStorage,
    /// The file of progress can't be understood.
    DamagedProgress,
    /// Writes are failing, as when the storage is full.
    WritesFail,
}

impl StorageProblem {
    /// The id of the Fluent message that explains the problem to a player.
    pub fn message(self) -> &'static str {
        match self {
            Self::NoStorage => "storage-missing",
            Self::DamagedProgress => "storage-damaged",
            Self::WritesFail => "storage-fails",
        }
    }
}

pub(crate) struct Store {
    /// The progress, including changes that are still to be written or can't be.
    pub progress: Progress,
    pub writer: Arc<Writer>,
    is_progress_damaged: bool,
    /// The channel that signals a change to the writer, and the writer's thread. A browser has no
    /// thread, and writes at once.
    thread: Option<(mpsc::Sender<()>, JoinHandle<()>)>,
}

impl Store {
    pub fn new(profile: Result<Profile, ProfileError>, waker: Waker) -> Self {
        let error = profile.as_ref().err().map(ToString::to_string);
        let writer = Arc::new(Writer {
            profile: profile
                .ok()
                .map(|profile| profile.waiting_at_most(LOCK_TIMEOUT)),
            waker,
            state: Default::default(),
        });
        error.into_iter().for_each(|error| writer.warn(error));
        let (running, (signal, signals)) = (writer.clone(), mpsc::channel());
        Self {
            progress: Progress::default(),
            is_progress_damaged: false,
            thread: (!cfg!(target_family = "wasm"))
                .then(|| (signal, thread::spawn(move || running.run(&signals)))),
            writer,
        }
    }

    /// Catches up with what other programs have recorded.
    pub fn refresh(&mut self) {
        let pending = self.writer.lock().pending.clone();
        let progress = self.writer.profile.as_ref().map(Profile::progress);
        self.is_progress_damaged = matches!(progress, Some(Err(ProfileError::Damaged { .. })));
        match progress {
            Some(Ok(progress)) => self.progress = progress,
            Some(Err(error)) => self.writer.warn(error),
            None => {}
        }
        for Pending { change, .. } in pending {
            change.apply(&mut self.progress);
        }
    }

    pub fn change(&mut self, change: StoreChange) {
        change.apply(&mut self.progress);
        let mut state = self.writer.lock();
        state
            .pending
            .retain(|earlier| !change.replaces(&earlier.change));
        state.pending.push(Pending {
            change: Arc::new(change),
            failure: None,
        });
        drop(state);
        self.write_soon();
    }

    /// Has all that is pending written, or tried again.
    pub fn write_soon(&self) {
        match &self.thread {
            Some((signal, _)) => _ = signal.send(()),
            None => _ = self.writer.write_pending(),
        }
    }

    /// The game in a file, or the one that is on its way there.
    pub fn game(&self, file: &Path) -> Result<Option<Save>, SimError> {
        let pending = self.writer.lock().pending.clone();
        for Pending { change, .. } in pending.into_iter().rev() {
            if let StoreChange::Game(location, game) = &*change
                && location.file == file
            {
                return game.as_ref().map(|game| game.finish()).transpose();
            }
        }
        self.writer.note_as_ours(file);
        Ok(has_contents(file)
            .then(|| disk::read_save(file))
            .transpose()?)
    }

    /// The text in a file, or that which is on its way there.
    pub fn text(&self, file: &Path) -> std::io::Result<Option<String>> {
        match self.pending_text(file) {
            Some(text) => Ok(text),
            None => disk::exists(file)
                .then(|| disk::read_text(file))
                .transpose(),
        }
    }

    /// Lets a change replace that `text`, which has been read from `file` and understood.
    pub fn note_read(&self, file: &Path, text: String) {
        if self.pending_text(file).is_none() {
            self.writer.note_draft(file, text);
        }
    }

    fn pending_text(&self, file: &Path) -> Option<Option<String>> {
        self.writer
            .lock()
            .pending
            .iter()
            .rev()
            .find_map(|pending| match &*pending.change {
                StoreChange::Text(other, text) if other == file => Some(text.clone()),
                _ => None,
            })
    }

    /// The files of unsaved work that are still there only because the writer has not caught up.
    pub fn drafts_being_removed(&self) -> Vec<std::path::PathBuf> {
        let state = self.writer.lock();
        let removed = state
            .pending
            .iter()
            .filter_map(|pending| match &*pending.change {
                StoreChange::Text(file, None) => Some(file.clone()),
                _ => None,
            });
        removed.collect()
    }

    /// What keeps things from being stored, for as long as it does.
    pub fn storage_problem(&self) -> Option<StorageProblem> {
        if self.writer.profile.is_none() {
            Some(StorageProblem::NoStorage)
        } else if self.is_progress_damaged {
            Some(StorageProblem::DamagedProgress)
        } else {
            let has_failed = self
                .writer
                .lock()
                .pending
                .iter()
                .any(|pending| pending.failure.is_some());
            has_failed.then_some(StorageProblem::WritesFail)
        }
    }

    /// Moves a damaged file of progress out of the way, so that progress is kept again.
    pub fn set_progress_aside(&mut self) -> std::io::Result<()> {
        self.refresh();
        if let Some(profile) = self
            .writer
            .profile
            .as_ref()
            .filter(|_| self.is_progress_damaged)
        {
            let file = profile.progress_path();
            disk::rename(&file, &aside::free_name(&file, aside::UNOPENED))?;
            self.refresh();
            self.write_soon();
        }
        Ok(())
    }

    /// What has gone wrong since the last call, once each.
    pub fn take_notices(&self) -> Vec<String> {
        std::mem::take(&mut self.writer.lock().notices)
    }

    /// Tries once more to write all that is pending, and waits for that.
    pub fn finish(&mut self) -> ExitReport {
        if let Some((signal, thread)) = self.thread.take() {
            drop(signal);
            _ = thread.join();
        }
        let state = std::mem::take(&mut *self.writer.lock());
        let (mut warnings, mut error) = (state.warnings, None);
        for Pending { change, failure } in state.pending {
            match &*change {
                StoreChange::Game(location, _) if location.is_named => error = failure,
                _ => warnings.extend(failure.filter(|failure| !warnings.contains(failure))),
            }
        }
        ExitReport { warnings, error }
    }
}

/// Pending writes are finished on drop, as macOS ends an app by dropping its world without an exit
/// message.
impl Drop for Store {
    fn drop(&mut self) {
        self.finish();
    }
}

pub(crate) fn has_contents(file: &Path) -> bool {
    disk::stamp(file).is_some_and(|stamp| stamp.len > 0)
}
