//! Replacing a file without ever leaving half of one.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

/// Writes `contents` to a new file beside `path`, flushes it to the disk, and renames it over
/// `path`. A kill or a full disk leaves the old file as it was.
///
/// A symbolic link is followed, and the old file's permissions are kept.
///
/// # Errors
///
/// If `path` is not a regular file, is read-only, or can't be written.
pub fn write_atomically(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let path = fs::canonicalize(&path).unwrap_or_else(|_| path.as_ref().to_owned());
    let old = fs::metadata(&path).ok();
    match &old {
        Some(old) if !old.is_file() => return Err(io::Error::other("it is not a regular file")),
        Some(old) if old.permissions().readonly() => {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        _ => {}
    }

    let folder = path
        .parent()
        .filter(|it| !it.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    // Unlike the crate's own way of creating it, this gives the usual permissions.
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file_mut().write_all(contents.as_ref())?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    // The rename is durable once the folder is. Not every platform can open one, and it is done.
    _ = fs::File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}
