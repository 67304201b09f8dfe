//! Replacing a file without ever leaving half of one.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

/// Writes `contents` to a new file beside `path`, flushes it to the disk, and renames it over
/// `path`. A kill or a full disk leaves the old file as it was.
///
/// A symbolic link is followed, even to a file that doesn't exist yet, and the old file's
/// permissions are kept.
///
/// # Errors
///
/// If `path` is not a regular file, is read-only, or can't be written.
pub fn write_atomically(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let path = follow_links(path.as_ref())?;
    match fs::metadata(&path).ok() {
        Some(old) if !old.is_file() => return Err(io::Error::other("it is not a regular file")),
        Some(old) if old.permissions().readonly() => {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        _ => {}
    }
    replace(&path, contents.as_ref())
}

#[cfg(not(target_family = "wasm"))]
fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
    io::Write::write_all(&mut file, contents)?;
    file.commit()
}

/// A browser has no files.
#[cfg(target_family = "wasm")]
fn replace(_: &Path, _: &[u8]) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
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
