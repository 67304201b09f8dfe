//! A browser's `localStorage` as files.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    io::{self, Read},
    path::{Path, PathBuf},
    rc::Rc,
    time::Duration,
};

use muscleman_level::{Collection, LevelError, Reader};
use muscleman_sim::{Save, SaveError, SaveProblem};
use web_sys::Storage;
use web_time::UNIX_EPOCH;

use super::{
    Stamp,
    local_storage::{decode, encode, key, path_of},
};

thread_local! {
    static TEMPORARY_FILES: RefCell<BTreeMap<PathBuf, Rc<[u8]>>> = RefCell::default();
}

fn storage() -> io::Result<Storage> {
    let storage = web_sys::window().and_then(|window| window.local_storage().ok()?);
    storage.ok_or_else(|| io::Error::other("the browser forbids storage here"))
}

fn find(path: &Path) -> Option<(Duration, Rc<[u8]>)> {
    if let Some(bytes) = TEMPORARY_FILES.with_borrow(|files| files.get(path).cloned()) {
        return Some((Duration::ZERO, bytes));
    }
    let value = storage().ok()?.get_item(&key(path)).ok()??;
    decode(&value)
}

/// Makes `bytes` readable at `path` until the page is left. That takes no storage, and their time is zero.
pub fn open_temporary(path: &Path, bytes: &[u8]) {
    TEMPORARY_FILES.with_borrow_mut(|files| files.insert(path.to_owned(), bytes.into()));
}

pub(crate) fn data_folder() -> Option<PathBuf> {
    storage().map(|_| "data".into()).ok()
}

/// A game needs no folder of its own, as each site has its own storage.
pub(crate) fn own_data_folder(_name: &str) -> Option<PathBuf> {
    None
}

/// Where the levels of the game with that name go, unless the designer says.
pub fn levels_folder(game: &str) -> PathBuf {
    Path::new("levels").join(game)
}

/// Whether anything is at `path`.
pub fn exists(path: &Path) -> bool {
    find(path).is_some()
}

/// The length and the time of `path`, if it is a regular file.
pub fn stamp(path: &Path) -> Option<Stamp> {
    find(path).map(|(changed, bytes)| Stamp {
        len: bytes.len() as u64,
        changed,
    })
}

/// What is in `folder`, in no order.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    let mut paths = list_deep(folder);
    paths.retain(|path| path.parent() == Some(folder));
    paths
}

/// The files in `folder`, and in the folders within it.
pub fn list_deep(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = TEMPORARY_FILES.with_borrow(|files| files.keys().cloned().collect());
    if let Ok(storage) = storage() {
        let keys = (0..).map_while(|index| storage.key(index).ok()?);
        paths.extend(keys.filter_map(|key| path_of(&key)));
    }
    paths.retain(|path| path.starts_with(folder));
    paths.sort();
    paths.dedup();
    paths
}

/// Opens a file to read it.
pub fn open(path: &Path) -> io::Result<impl Read + use<>> {
    Ok(io::Cursor::new(
        find(path).ok_or(io::ErrorKind::NotFound)?.1,
    ))
}

/// Makes a folder, and those that lead to it.
pub fn make_folder(_folder: &Path) -> io::Result<()> {
    Ok(())
}

/// Replaces a file, all at once.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    let value = encode(UNIX_EPOCH.elapsed().unwrap_or_default(), bytes.as_ref());
    let written = storage()?.set_item(&key(path), &value);
    written.map_err(|_| io::Error::other("the browser's storage is full"))?;
    TEMPORARY_FILES.with_borrow_mut(|files| files.remove(path));
    Ok(())
}

/// Removes a file.
pub fn remove(path: &Path) -> io::Result<()> {
    if TEMPORARY_FILES
        .with_borrow_mut(|files| files.remove(path))
        .is_none()
    {
        _ = storage()?.remove_item(&key(path));
    }
    Ok(())
}

/// Moves a file. The old one is removed first, as there may be no room for two. Nothing else runs
/// meanwhile.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let (time, bytes) = find(from).ok_or(io::ErrorKind::NotFound)?;
    remove(from)?;
    if time.is_zero() {
        open_temporary(to, &bytes);
        return Ok(());
    }
    write(to, &bytes)
        .inspect_err(|_| write(from, &bytes).unwrap_or_else(|_| open_temporary(from, &bytes)))
}

/// Reads a file or a folder of levels.
pub fn read_levels(reader: &Reader, path: &Path) -> Result<Collection, LevelError> {
    let missing = || LevelError::from(io::Error::from(io::ErrorKind::NotFound)).in_file(path);
    reader.read(path, &find(path).ok_or_else(missing)?.1)
}

/// Reads a save.
pub fn read_save(path: &Path) -> Result<Save, SaveError> {
    Save::from_ron(&super::read_text(path).map_err(SaveProblem::Read)?)
}

/// Writes a save, unless that would overwrite something else.
pub fn write_save(path: &Path, save: &Save) -> Result<(), SaveError> {
    Ok(write(path, &save.to_ron()).map_err(SaveProblem::Write)?)
}
