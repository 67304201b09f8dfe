//! Where progress and games go. Writes leave the front end's thread, and those that fail are tried
//! again.

mod writer;

use std::{
    path::Path,
    sync::{Arc, mpsc},
    thread::{self, JoinHandle},
    time::Duration,
};

use muscleman_level::Level;
use muscleman_profile::{Profile, ProfileError, Progress};
use muscleman_sim::Save;

pub(crate) use self::writer::Change;
use self::writer::{Shared, Writer};
use crate::wake::Waker;

/// How long another program may hold the progress up, at each try.
const PATIENCE: Duration = Duration::from_secs(2);

/// What is left to say when play is over.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Farewell {
    /// What went wrong, and has not come right.
    pub warnings: Vec<String>,
    /// Why the file of [`Options::save_to`](crate::Options::save_to) could not be written.
    pub error: Option<String>,
}

pub(crate) struct Store {
    pub profile: Option<Profile>,
    /// With the changes that are still to be written, or can't be.
    pub progress: Progress,
    shared: Arc<Shared>,
    /// What tells the writer of a change, and its thread.
    writer: Option<(mpsc::Sender<()>, JoinHandle<()>)>,
}

impl Store {
    pub fn new(profile: Result<Profile, ProfileError>, waker: &Waker) -> Self {
        let shared = Arc::<Shared>::default();
        let profile = profile.map_err(|error| shared.warn(error)).ok();
        let profile = profile.map(|it| it.waiting_at_most(PATIENCE));
        let (nudge, nudges) = mpsc::channel();
        let writer = Writer {
            profile: profile.clone(),
            shared: shared.clone(),
            waker: waker.clone(),
        };
        let writer = Some((nudge, thread::spawn(move || writer.run(&nudges))));
        let mut store = Self {
            profile,
            progress: Progress::default(),
            shared,
            writer,
        };
        store.refresh();
        store
    }

    /// Catches up with what other programs have recorded.
    pub fn refresh(&mut self) {
        let pending = self.shared.lock().pending.clone();
        match self.profile.as_ref().map(Profile::progress) {
            Some(Ok(progress)) => self.progress = progress,
            Some(Err(error)) => self.warn(error),
            None => {}
        }
        pending
            .iter()
            .for_each(|(change, _)| change.apply(&mut self.progress));
    }

    pub fn change(&mut self, change: Change) {
        change.apply(&mut self.progress);
        let pending = &mut self.shared.lock().pending;
        pending.retain(|(earlier, _)| !change.replaces(earlier));
        pending.push((Arc::new(change), None));
        self.writer.iter().for_each(|(nudge, _)| _ = nudge.send(()));
    }

    /// Where the profile keeps the game on a board, unless it can't.
    pub fn game_file(&self, id: &str, level: &Level) -> Option<std::path::PathBuf> {
        let found = self.profile.as_ref()?.game_file(id, level);
        found.map_err(|error| self.warn(error)).ok()
    }

    /// The game in a file, or the one that is on its way there.
    pub fn game(&self, path: &Path) -> Result<Option<Save>, String> {
        let pending = self.shared.lock().pending.clone();
        for (change, _) in pending {
            if let Change::Game { file, game, .. } = &*change
                && file == path
            {
                return game
                    .as_ref()
                    .map(|it| it.finish())
                    .transpose()
                    .map_err(|it| it.to_string());
            }
        }
        self.shared.note_as_ours(path);
        let is_there = path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
        is_there
            .then(|| Save::read(path))
            .transpose()
            .map_err(|error| error.to_string())
    }

    pub fn note_as_ours(&self, path: &Path) {
        self.shared.note_as_ours(path);
    }

    pub fn warn(&self, warning: impl ToString) {
        self.shared.warn(warning);
    }

    /// What has gone wrong since the last call, once each.
    pub fn take_news(&self) -> Vec<String> {
        std::mem::take(&mut self.shared.lock().news)
    }

    /// Tries once more to write all that is pending, and waits for that.
    pub fn finish(&mut self) -> Farewell {
        if let Some((nudge, thread)) = self.writer.take() {
            drop(nudge);
            _ = thread.join();
        }
        let mut state = self.shared.lock();
        let mut farewell = Farewell {
            warnings: std::mem::take(&mut state.warnings),
            error: None,
        };
        for (change, failure) in state.pending.drain(..) {
            match (&*change, failure) {
                (Change::Game { is_named: true, .. }, failure) => farewell.error = failure,
                (_, Some(it)) if !farewell.warnings.contains(&it) => farewell.warnings.push(it),
                _ => {}
            }
        }
        farewell
    }
}
