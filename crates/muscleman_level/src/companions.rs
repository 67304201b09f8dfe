//! The other files that an editor's file is read with: tilesets, templates, separate levels and a mapping.

use std::{
    io::{self, Read},
    path::Path,
};

use crate::{Mapping, limits};

/// A callback that gives the bytes of a companion file.
pub(crate) type Fetch<'a> = &'a dyn Fn(&Path) -> io::Result<Vec<u8>>;

/// The [`Fetch`] for a file that came without any companions.
pub(crate) fn nothing(_: &Path) -> io::Result<Vec<u8>> {
    Err(io::Error::new(
        io::ErrorKind::NotFound,
        "it did not come with this file",
    ))
}

/// Reads a file up to one byte past the limit, which is enough to tell that it is too large.
pub(crate) fn read_limited(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?
        .take(limits::FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The [`Fetch`] for the disk. It takes only regular files, as reading a pipe or a device might never
/// end.
pub(crate) fn from_disk(path: &Path) -> io::Result<Vec<u8>> {
    match path.metadata()?.is_file() {
        true => read_limited(path),
        false => Err(io::Error::other("it is no regular file")),
    }
}

/// Whether `path` has one of these `extensions`, in any case.
pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let extension = path.extension().unwrap_or_default();
    extensions
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

/// Whether `path` is a Tiled map or an LDtk project, other than the old versions that LDtk keeps in
/// `backups`.
pub(crate) fn is_editors_file(path: &Path) -> bool {
    let is_backup = || {
        path.iter()
            .rev()
            .skip(1)
            .take(2)
            .any(|folder| folder == "backups")
    };
    has_extension(path, &["tmx"]) || has_extension(path, &["ldtk"]) && !is_backup()
}

pub(crate) fn is_companion(path: &Path) -> bool {
    has_extension(path, &["ldtkl", "tsx", "tx"]) || path.ends_with(Mapping::FILE)
}
