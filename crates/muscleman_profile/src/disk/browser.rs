//! `localStorage` as files. A key is a path, and its value the time of writing, a line break and the text.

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

use super::Stamp;
use crate::ProfileError;

/// Other sites of the same host share the storage.
const PREFIX: &str = "muscleman:";

thread_local! {
    static LENT: RefCell<BTreeMap<PathBuf, Rc<[u8]>>> = RefCell::default();
}

fn storage() -> io::Result<Storage> {
    let storage = web_sys::window().and_then(|it| it.local_storage().ok()?);
    storage.ok_or_else(|| io::Error::other("the browser forbids storage here"))
}

fn key(path: &Path) -> String {
    format!("{PREFIX}{}", path.display())
}

fn find(path: &Path) -> Option<(Duration, Rc<[u8]>)> {
    let stored = || {
        let value = storage().ok()?.get_item(&key(path)).ok()??;
        let (time, text) = value.split_once('\n')?;
        Some((
            Duration::from_millis(time.parse().ok()?),
            text.as_bytes().into(),
        ))
    };
    stored().or_else(|| {
        Some((
            Duration::ZERO,
            LENT.with_borrow(|it| it.get(path).cloned())?,
        ))
    })
}

/// Makes a file of the player's readable in `folder` until the page is left, and gives its path. It takes
/// no storage, and hides no other file.
pub fn lend(folder: &Path, name: &str, bytes: &[u8]) -> PathBuf {
    let name = Path::new(Path::new(name).file_name().unwrap_or_default());
    let (stem, extension) = (name.file_stem().unwrap_or_default(), name.extension());
    let (mut path, mut number) = (folder.join(name), 1);
    while find(&path).is_some_and(|it| *it.1 != *bytes) {
        number += 1;
        let numbered = folder.join(format!("{} ({number})", stem.display()));
        path = numbered.with_added_extension(extension.unwrap_or_default());
    }
    LENT.with_borrow_mut(|it| it.insert(path.clone(), bytes.into()));
    path
}

pub(crate) fn data_folder() -> Result<PathBuf, ProfileError> {
    storage()
        .map(|_| "data".into())
        .or(Err(ProfileError::NoStorage))
}

pub fn levels_folder(game: &str) -> PathBuf {
    Path::new("levels").join(game)
}

pub fn exists(path: &Path) -> bool {
    find(path).is_some()
}

pub fn stamp(path: &Path) -> Option<Stamp> {
    find(path).map(|(changed, bytes)| Stamp {
        len: bytes.len() as u64,
        changed,
    })
}

pub fn list(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = LENT.with_borrow(|it| it.keys().cloned().collect());
    if let Ok(storage) = storage() {
        let keys = (0..).map_while(|index| storage.key(index).ok()?);
        paths.extend(keys.filter_map(|it| Some(it.strip_prefix(PREFIX)?.into())));
    }
    paths.retain(|it| it.parent() == Some(folder));
    paths.sort();
    paths.dedup();
    paths
}

pub fn open(path: &Path) -> io::Result<impl Read + use<>> {
    Ok(io::Cursor::new(
        find(path).ok_or(io::ErrorKind::NotFound)?.1,
    ))
}

pub fn make_folder(_folder: &Path) -> io::Result<()> {
    Ok(())
}

pub fn write(path: &Path, text: &str) -> io::Result<()> {
    let now = UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
    let written = storage()?.set_item(&key(path), &format!("{now}\n{text}"));
    written.map_err(|_| io::Error::other("the browser's storage is full"))
}

pub fn remove(path: &Path) -> io::Result<()> {
    _ = storage()?.remove_item(&key(path));
    Ok(())
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    write(to, &super::read_text(from)?)?;
    remove(from)
}

pub fn read_levels(reader: &Reader, path: &Path) -> Result<Collection, LevelError> {
    let missing = || LevelError::from(io::Error::from(io::ErrorKind::NotFound)).in_file(path);
    reader.read(path, &find(path).ok_or_else(missing)?.1)
}

pub fn read_save(path: &Path) -> Result<Save, SaveError> {
    Save::from_ron(&super::read_text(path).map_err(SaveProblem::Read)?)
}

pub fn write_save(path: &Path, save: &Save) -> Result<(), SaveError> {
    Ok(write(path, &save.to_ron()).map_err(SaveProblem::Write)?)
}
