//! Replacing a file without ever leaving half of one.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    time::Duration,
};

const PREFIX: &str = ".muscleman-";
const SUFFIX: &str = ".tmp";

/// Writes `contents` to a new file beside `path`, flushes it to the disk, and renames it over
/// `path`. A kill or a full disk leaves the old file as it was.
///
/// A symbolic link is followed, even to a file that doesn't exist yet, and the old file's
/// permissions are kept. New files that killed programs left in the folder are removed.
///
/// # Errors
///
/// If `path` is not a regular file, is read-only, or can't be written.
pub fn write_atomically(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let path = follow_links(path.as_ref())?;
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
    remove_leftovers(folder);
    // Unlike the crate's own way of creating it, this gives the usual permissions.
    let mut file = (tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX))
        .make_in(folder, |path| fs::File::create_new(path))?;
    // Where there are no locks, nothing is taken for a leftover either.
    _ = file.as_file().lock();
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

fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(target) => path = path.with_file_name(target),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("its symbolic links go in a circle"))
}

/// A writer locks its new file before the first byte, and a kill frees the lock.
fn remove_leftovers(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let is_ours =
            (name.to_str()).is_some_and(|it| it.starts_with(PREFIX) && it.ends_with(SUFFIX));
        let was_begun = |details: fs::Metadata| {
            let age = details.modified().ok().and_then(|time| time.elapsed().ok());
            details.is_file() && (details.len() > 0 || age > Some(Duration::from_secs(60)))
        };
        if is_ours
            && entry.metadata().is_ok_and(was_begun)
            && fs::File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok())
        {
            _ = fs::remove_file(entry.path());
        }
    }
}
