//! The thread that writes.

use std::{
    collections::{HashMap, HashSet},
    error::Error,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        mpsc::{Receiver, RecvTimeoutError},
    },
    time::Duration,
};

use muscleman_profile::{
    Profile, Progress,
    disk::{self, Stamp, stamp},
};
use muscleman_sim::SaveDraft;

use crate::wake::Waker;

/// The wait before a failed write is tried again, which doubles up to the longest.
const RETRY: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(30)];

/// Where a game is kept.
#[derive(Clone, PartialEq)]
pub(crate) struct Place {
    pub file: PathBuf,
    /// Whether the player named the file, which is then not the profile's.
    pub is_named: bool,
}

pub(crate) enum Change {
    Visit(String),
    Win(String, usize),
    /// `None` removes the file.
    Game(Place, Option<Arc<SaveDraft>>),
    /// The same for the text of a designer's unsaved work.
    Draft(PathBuf, Option<String>),
}

impl Change {
    pub fn apply(&self, progress: &mut Progress) {
        match self {
            Self::Visit(id) => progress.record_visit(id),
            Self::Win(id, steps) => progress.record_win(id, *steps),
            Self::Game(..) | Self::Draft(..) => {}
        }
    }

    pub fn replaces(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Visit(id), Self::Visit(other)) => id == other,
            (Self::Game(place, _), Self::Game(other, _)) => place == other,
            (Self::Draft(file, _), Self::Draft(other, _)) => file == other,
            _ => false,
        }
    }
}

#[derive(Default)]
pub(super) struct State {
    /// In order, each with why it last failed.
    pub pending: Vec<(Arc<Change>, Option<String>)>,
    /// What no further try will mend.
    pub warnings: Vec<String>,
    pub news: Vec<String>,
    told: HashSet<String>,
    /// Each file of a game as it was last read or written here.
    stamps: HashMap<PathBuf, Option<Stamp>>,
    /// Where another program's game from such a file is put.
    copies: HashMap<PathBuf, PathBuf>,
}

impl State {
    fn tell(&mut self, news: &str) {
        if self.told.insert(news.into()) {
            self.news.push(news.into());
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
    /// Never held during a write.
    pub(super) fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn warn(&self, warning: impl ToString) {
        let (warning, mut state) = (warning.to_string(), self.lock());
        state.tell(&warning);
        if !state.warnings.contains(&warning) {
            state.warnings.push(warning);
        }
    }

    pub fn note_as_ours(&self, path: &Path) {
        let stamp = stamp(path);
        self.lock().stamps.insert(path.to_owned(), stamp);
    }

    /// Writes what is pending at each nudge, and once more when the nudges end.
    pub(super) fn run(&self, nudges: &Receiver<()>) {
        let (mut wait, mut is_last) = (Duration::MAX, false);
        while !is_last {
            _ = nudges.recv_timeout(wait);
            let mut more = std::iter::repeat_with(|| nudges.recv_timeout(Duration::ZERO));
            is_last = more.find_map(Result::err) == Some(RecvTimeoutError::Disconnected);
            wait = match (self.write_pending(), wait) {
                (true, _) => Duration::MAX,
                (false, Duration::MAX) => RETRY[0],
                (false, _) => (wait * 2).min(RETRY[1]),
            };
        }
    }

    /// Says whether all of it was written.
    pub(super) fn write_pending(&self) -> bool {
        let pending = self.lock().pending.clone();
        // Changes of the progress stay in order, and a held lock is waited for once.
        let (mut stuck, mut is_all_written) = (None, true);
        for (change, _) in pending {
            let write = || self.write(&change).err().map(|error| error.to_string());
            let failure = match *change {
                Change::Game(..) | Change::Draft(..) => write(),
                _ => stuck
                    .clone()
                    .or_else(write)
                    .inspect(|it| stuck = Some(it.clone())),
            };
            is_all_written &= failure.is_none();
            let mut state = self.lock();
            failure.iter().for_each(|failure| state.tell(failure));
            state.pending.retain_mut(|(it, last_failure)| {
                let is_it = Arc::ptr_eq(it, &change);
                is_it.then(|| last_failure.clone_from(&failure));
                !is_it || failure.is_some()
            });
            if !state.news.is_empty() {
                self.waker.wake();
            }
        }
        is_all_written
    }

    fn write(&self, change: &Change) -> Result<(), Box<dyn Error>> {
        match (change, &self.profile) {
            (Change::Visit(id), Some(profile)) => _ = profile.record_visit(id)?,
            (Change::Win(id, steps), Some(profile)) => _ = profile.record_win(id, *steps)?,
            (Change::Game(place, game), _) => self.write_game(place, game.as_deref())?,
            (Change::Draft(file, text), _) => {
                write_draft(file, text.as_deref()).map_err(|error| {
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

    fn write_game(&self, place: &Place, game: Option<&SaveDraft>) -> Result<(), Box<dyn Error>> {
        let (file, now) = (&place.file, stamp(&place.file));
        let failed = |error| format!("{}: {error}; the game is not being kept", file.display());
        let is_anothers = now.is_some() && self.lock().stamps.get(file) != Some(&now);
        match game {
            None if is_anothers || now.is_none() => return Ok(()),
            None => disk::remove(file).map_err(failed)?,
            Some(game) => {
                if is_anothers {
                    self.copy_aside(file).map_err(failed)?;
                } else if let Some(games) = file.parent().filter(|_| !place.is_named) {
                    disk::make_folder(games).map_err(failed)?;
                }
                disk::write_save(file, &game.finish()?)?;
            }
        }
        self.note_as_ours(file);
        Ok(())
    }

    /// Keeps the game that another program has written to `file`, and says where.
    fn copy_aside(&self, file: &Path) -> std::io::Result<()> {
        let mut names = (1..).map(|number| file.with_extension(format!("other-{number}.ron")));
        let known = self.lock().copies.get(file).cloned();
        let copy = known.unwrap_or_else(|| names.find(|it| !disk::exists(it)).unwrap_or_default());
        disk::write(&copy, &disk::read_text(file)?)?;
        let news = "another program is playing this level too; its game is kept as";
        self.warn(format!("{news} {}", copy.display()));
        self.lock().copies.insert(file.to_owned(), copy);
        Ok(())
    }
}

fn write_draft(file: &Path, text: Option<&str>) -> std::io::Result<()> {
    match text {
        Some(text) => disk::write(file, text),
        None if disk::exists(file) => disk::remove(file),
        None => Ok(()),
    }
}
