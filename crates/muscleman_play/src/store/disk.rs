//! Files, on a disk or in a browser's storage. Each is replaced atomically, so a kill or a full disk leaves the
//! old one.

#[cfg(any(target_family = "wasm", test))]
mod local_storage;
#[cfg_attr(not(target_family = "wasm"), path = "disk/native.rs")]
#[cfg_attr(target_family = "wasm", path = "disk/browser.rs")]
mod platform;

use std::{
    cmp::Reverse,
    io,
    path::{Path, PathBuf},
    time::Duration,
};

pub use self::platform::*;

/// A regular file's length, and when it was last changed.
#[derive(Clone, Copy, PartialEq)]
pub struct Stamp {
    /// The length in bytes.
    pub len: u64,
    /// The time of the last change, since the Unix epoch.
    pub changed: Duration,
}

/// Whether `path` is a regular file.
pub fn is_file(path: &Path) -> bool {
    stamp(path).is_some()
}

/// Sorts `files` by the time of their last change.
pub fn sort_latest_first(files: &mut [PathBuf]) {
    files
        .sort_by_cached_key(|file| Reverse((stamp(file).map(|stamp| stamp.changed), file.clone())));
}

/// The bytes of a file.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    io::Read::read_to_end(&mut open(path)?, &mut bytes)?;
    Ok(bytes)
}

/// `path`, or if that is taken the first that is free of `name (2).ron`, `name (3).ron` and so on.
pub fn free_path(path: &Path) -> PathBuf {
    let (stem, extension) = (path.file_stem().unwrap_or_default(), path.extension());
    let numbered = (2..).map(|number| {
        let name = path.with_file_name(format!("{} ({number})", stem.display()));
        name.with_added_extension(extension.unwrap_or_default())
    });
    let mut paths = [path.to_owned()].into_iter().chain(numbered);
    paths.find(|path| !exists(path)).unwrap_or_default()
}

/// The text of a file.
pub fn read_text(path: &Path) -> io::Result<String> {
    io::read_to_string(open(path)?)
}
