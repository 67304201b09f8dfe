//! The names of files that are kept beside another, so that nothing is written over them.

use std::path::{Path, PathBuf};

use crate::store::disk;

/// Marks what another window or program has written.
pub(crate) const OTHER: &str = "other";

/// Marks a game, or progress, that can't be opened.
pub(super) const UNOPENED: &str = "unopened";

/// `name.label-1.ron`, `name.label-2.ron` and so on, for `name.ron`.
pub(crate) fn names(file: &Path, label: &str) -> impl Iterator<Item = PathBuf> {
    (1..).map(move |number| file.with_extension(format!("{label}-{number}.ron")))
}

/// The first of the [`names`] that no file has.
pub(super) fn free_name(file: &Path, label: &str) -> PathBuf {
    let free = names(file, label).find(|name| !disk::exists(name));
    free.unwrap_or_default()
}

/// The files whose names differ from that of `file` in their extensions at most.
pub(crate) fn family(file: &Path) -> Vec<PathBuf> {
    let mut files = file.parent().map(disk::list).unwrap_or_default();
    files.retain(|other| other.file_prefix() == file.file_prefix());
    files
}
