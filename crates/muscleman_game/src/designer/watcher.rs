//! Notices when a level file, or any in a folder, is saved.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
    thread,
    time::{Duration, Instant, SystemTime},
};

use bevy::prelude::Resource;
use muscleman_level::{Collection, LevelError};

use crate::idle::Waker;

const POLL: Duration = Duration::from_millis(250);
/// Long enough for an editor to finish writing.
const SETTLE: Duration = Duration::from_millis(60);
/// Deeper than any campaign, and an end to a link that leads in a circle.
const DEEPEST: usize = 8;

type Reread = Result<Collection, LevelError>;

/// Polls on a thread of its own, which works with every editor's way of saving and on any file
/// system, and wakes the game only when there is news. The thread ends when this is dropped.
#[derive(Resource)]
pub struct Watcher(Arc<Mutex<Option<Reread>>>);

impl Watcher {
    /// Reports any change from `known`.
    pub fn new(path: PathBuf, mut known: Stamps, waker: Waker) -> Self {
        let news = Arc::new(Mutex::new(None));
        let outbox = Arc::downgrade(&news);
        thread::spawn(move || {
            while let Some(outbox) = outbox.upgrade() {
                let start = Instant::now();
                let now = Stamps::of(&path);
                // A large folder is polled less often, to keep to a hundredth of a core.
                let pause = (start.elapsed() * 100).clamp(POLL, POLL * 8);
                if now == known {
                    thread::sleep(pause);
                    continue;
                }
                thread::sleep(SETTLE);
                if Stamps::of(&path) == now {
                    known = now;
                    let reread = Collection::open(&path);
                    if let Ok(mut news) = outbox.lock() {
                        *news = Some(reread);
                    }
                    waker.wake();
                }
            }
        });
        Self(news)
    }

    /// What the path holds, if it has been saved since the last call.
    pub fn take_news(&self) -> Option<Reread> {
        self.0.lock().ok()?.take()
    }
}

/// The name, length and time of each level file at or below a path.
#[derive(PartialEq)]
pub struct Stamps(Vec<(PathBuf, u64, Option<SystemTime>)>);

impl Stamps {
    pub fn of(path: &Path) -> Self {
        Self(stamps(path, DEEPEST))
    }
}

fn stamps(path: &Path, depth: usize) -> Vec<(PathBuf, u64, Option<SystemTime>)> {
    let Ok(entries) = fs::read_dir(path) else {
        let stamp =
            fs::metadata(path).map(|file| (path.to_owned(), file.len(), file.modified().ok()));
        return stamp.into_iter().collect();
    };
    let visible = entries
        .flatten()
        .filter(|it| !it.file_name().as_encoded_bytes().starts_with(b"."));
    let mut all: Vec<_> = (visible.map(|entry| entry.path()))
        .filter(|path| Collection::may_hold_levels(path) || (depth > 0 && path.is_dir()))
        .flat_map(|path| stamps(&path, depth.saturating_sub(1)))
        .collect();
    all.sort();
    all
}
