//! Noticing that a file has been saved.
//!
//! Files are polled, as notifications would miss network mounts. The `notify` crate's `PollWatcher` won't do: it
//! refuses a file that doesn't exist yet, and walks hidden folders such as `.git`.

use std::{
    path::{Path, PathBuf},
    sync::mpsc::{self, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant, SystemTime},
};

use muscleman_level::{Collection, Reader};
use walkdir::{DirEntry, WalkDir};

/// The usual pause between polls, short enough for a saved file to seem to reload at once.
const POLL: Duration = Duration::from_millis(200);
/// The longest pause, however large the folder.
const SLOWEST_POLL: Duration = Duration::from_secs(2);
/// How long a file has to stay the same, so that an editor has finished writing it.
const SETTLE: Duration = Duration::from_millis(50);

/// Watches files and folders on a thread of its own, until it is dropped.
pub struct Watch {
    _running: Sender<()>,
}

impl Watch {
    /// As [`start`](Self::start), for files and folders of levels, and for the companions that editors' files among them have now.
    pub fn of_levels(
        reader: &Reader,
        mut paths: Vec<PathBuf>,
        on_change: impl FnMut() + Send + 'static,
    ) -> Self {
        paths.extend(Vec::from_iter(
            paths.iter().flat_map(|path| reader.companions(path)),
        ));
        Self::start(paths, Collection::may_depend_on, on_change)
    }

    /// Calls `on_change` after each change under `paths` from now on. Within a folder, only a file that `matters` counts.
    pub fn start(
        paths: Vec<PathBuf>,
        matters: fn(&Path) -> bool,
        mut on_change: impl FnMut() + Send + 'static,
    ) -> Self {
        let (_running, stop) = mpsc::channel();
        let (mut known, mut seen, mut pause) = (stamps(&paths, matters), Vec::new(), POLL);
        thread::spawn(move || {
            while stop.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                let start = Instant::now();
                let is_steady = std::mem::replace(&mut seen, stamps(&paths, matters)) == seen;
                // A large folder is polled less often, to keep to a hundredth of a core.
                let usual = (start.elapsed() * 100).clamp(POLL, SLOWEST_POLL);
                if is_steady && seen != known {
                    known.clone_from(&seen);
                    on_change();
                }
                pause = if seen == known { usual } else { SETTLE };
            }
        });
        Self { _running }
    }
}

/// What is compared to tell whether a file has changed.
#[derive(Clone, PartialEq)]
struct FileStamp {
    path: PathBuf,
    len: u64,
    modified: Option<SystemTime>,
}

/// The stamp of each file that `matters` under `paths`.
fn stamps(paths: &[PathBuf], matters: fn(&Path) -> bool) -> Vec<FileStamp> {
    let is_visible = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let walk = |path| WalkDir::new(path).follow_links(true).sort_by_file_name();
    (paths.iter())
        .flat_map(|path| walk(path).into_iter().filter_entry(is_visible).flatten())
        .filter(|entry| {
            entry.file_type().is_file() && (entry.depth() == 0 || matters(entry.path()))
        })
        .filter_map(|entry| {
            let details = entry.metadata().ok()?;
            Some(FileStamp {
                path: entry.into_path(),
                len: details.len(),
                modified: details.modified().ok(),
            })
        })
        .collect()
}
