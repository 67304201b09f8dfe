//! Noticing that a file of levels has been saved.
//!
//! Files are polled, as notifications would miss network mounts. The `notify` crate's `PollWatcher` won't do: it
//! refuses a file that doesn't exist yet, and walks hidden folders such as `.git`.

use std::{
    path::PathBuf,
    sync::mpsc::{self, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant, SystemTime},
};

use muscleman_level::Collection;
use walkdir::{DirEntry, WalkDir};

const POLL: Duration = Duration::from_millis(200);
/// Long enough for an editor to finish writing.
const SETTLE: Duration = Duration::from_millis(50);

/// Watches files and folders of levels on a thread of its own, until it is dropped.
pub struct Watch {
    _running: Sender<()>,
}

impl Watch {
    /// Calls `on_change` after each change under `paths` from now on.
    pub fn start(paths: Vec<PathBuf>, mut on_change: impl FnMut() + Send + 'static) -> Self {
        let (_running, stop) = mpsc::channel();
        let (mut known, mut seen, mut pause) = (stamps(&paths), Vec::new(), POLL);
        thread::spawn(move || {
            while stop.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                let start = Instant::now();
                let is_steady = std::mem::replace(&mut seen, stamps(&paths)) == seen;
                // A large folder is polled less often, to keep to a hundredth of a core.
                let usual = (start.elapsed() * 100).clamp(POLL, POLL * 10);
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

/// Each file of levels under `paths`, with its length and the time of its last change.
fn stamps(paths: &[PathBuf]) -> Vec<(PathBuf, u64, Option<SystemTime>)> {
    let is_visible =
        |it: &DirEntry| it.depth() == 0 || !it.file_name().as_encoded_bytes().starts_with(b".");
    // Editors' backups and a report that is being written beside the levels are no change.
    let may_be_level = |it: &DirEntry| it.depth() == 0 || Collection::may_hold_levels(it.path());
    let walk = |path| WalkDir::new(path).follow_links(true).sort_by_file_name();
    (paths.iter())
        .flat_map(|path| walk(path).into_iter().filter_entry(is_visible).flatten())
        .filter(|it| it.file_type().is_file() && may_be_level(it))
        .filter_map(|it| {
            let details = it.metadata().ok()?;
            Some((it.into_path(), details.len(), details.modified().ok()))
        })
        .collect()
}
