//! Running again whenever a file changes.
//!
//! Files are polled. Notifications would miss network mounts, and need care for editors that save
//! by renaming and for paths that don't exist yet; a folder of levels is small enough to look at.

use std::{
    path::PathBuf,
    thread,
    time::{Duration, SystemTime},
};

use muscleman_solver::Cancel;
use walkdir::{DirEntry, WalkDir};

use crate::outcome::{Outcome, report};

const POLL_EVERY: Duration = Duration::from_millis(100);

/// Calls `check` now and after each change under `paths`, until it fails. A change cancels the
/// call that is under way.
pub fn run(paths: &[PathBuf], mut check: impl FnMut(&Cancel) -> Outcome) -> Outcome {
    loop {
        let (before, cancel) = (look_at(paths), Cancel::new());
        thread::scope(|scope| -> Outcome<()> {
            thread::Builder::new().spawn_scoped(scope, || {
                while !cancel.is_cancelled() && look_at(paths) == before {
                    thread::sleep(POLL_EVERY);
                }
                cancel.cancel();
            })?;
            check(&cancel).inspect_err(|_| cancel.cancel())?;
            if !cancel.is_cancelled() {
                report("watching", "save a level to check it again; Ctrl-C stops");
            }
            Ok(())
        })?;
        // Let an editor finish writing.
        thread::sleep(POLL_EVERY / 4);
    }
}

/// Each visible file under `paths`, with its length and the time of its last change.
fn look_at(paths: &[PathBuf]) -> Vec<(PathBuf, u64, Option<SystemTime>)> {
    let is_visible =
        |it: &DirEntry| it.depth() == 0 || !it.file_name().as_encoded_bytes().starts_with(b".");
    // Editors' backups and a report that is being written beside the levels are no change.
    let may_be_level =
        |it: &DirEntry| it.depth() == 0 || muscleman_level::Collection::may_hold_levels(it.path());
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
