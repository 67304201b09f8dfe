//! The file system.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
    time::UNIX_EPOCH,
};

use muscleman_level::{Collection, LevelError, Reader};
use muscleman_sim::{Save, SaveError, write_atomically};

use super::Stamp;

pub(crate) fn data_folder() -> Option<PathBuf> {
    named_data_folder().or_else(|| own_data_folder("muscleman"))
}

/// The folder of that name in the platform's data folder, unless the user has named one for all games.
pub(crate) fn own_data_folder(name: &str) -> Option<PathBuf> {
    let platform = directories::BaseDirs::new().filter(|_| named_data_folder().is_none())?;
    Some(platform.data_dir().join(name))
}

fn named_data_folder() -> Option<PathBuf> {
    env::var_os("MUSCLEMAN_DATA_DIR")
        .filter(|folder| !folder.is_empty())
        .map(PathBuf::from)
}

/// Where the levels of the game with that name go, unless the designer says.
pub fn levels_folder(_game: &str) -> PathBuf {
    env::current_dir().unwrap_or_default()
}

/// Whether anything is at `path`.
pub fn exists(path: &Path) -> bool {
    path.exists()
}

/// The length and the time of `path`, if it is a regular file.
pub fn stamp(path: &Path) -> Option<Stamp> {
    let details = path.metadata().ok().filter(fs::Metadata::is_file)?;
    let changed = details
        .modified()
        .ok()
        .and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    Some(Stamp {
        len: details.len(),
        changed: changed.unwrap_or_default(),
    })
}

/// The files and folders in `folder`, in no order.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).collect()
}

/// The files in `folder`, and in the folders within it.
pub fn list_deep(folder: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).into_iter().flatten();
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.map(walkdir::DirEntry::into_path).collect()
}

/// Opens a file to read it.
pub fn open(path: &Path) -> io::Result<impl io::Read + use<>> {
    fs::File::open(path)
}

/// Makes a folder, and those that lead to it.
pub fn make_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)
}

/// Replaces a file atomically, and makes the folders that it needs.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    path.parent().map_or(Ok(()), make_folder)?;
    write_atomically(path, bytes)
}

/// Removes a file.
pub fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

/// Moves a file, and makes the folders that it needs.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    to.parent().map_or(Ok(()), make_folder)?;
    match fs::rename(from, to) {
        Err(error) if error.kind() == io::ErrorKind::CrossesDevices => {
            write(to, fs::read(from)?)?;
            remove(from)
        }
        moved => moved,
    }
}

/// Reads a file or a folder of levels.
pub fn read_levels(reader: &Reader, path: &Path) -> Result<Collection, LevelError> {
    reader.open(path)
}

/// Reads a save.
pub fn read_save(path: &Path) -> Result<Save, SaveError> {
    Save::read(path)
}

/// Writes a save, unless that would overwrite something else.
pub fn write_save(path: &Path, save: &Save) -> Result<(), SaveError> {
    save.write(path)
}
