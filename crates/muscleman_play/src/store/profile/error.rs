//! What can go wrong with a profile.

use std::{io, path::PathBuf};

use muscleman_sim::SaveError;

/// Why a profile can't be read or changed. Whatever the cause, its files are as they were.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProfileError {
    /// The platform names no data folder for this user.
    #[error("there is no data folder to keep progress in; name one in MUSCLEMAN_DATA_DIR")]
    NoFolder,
    /// The browser lets the page store nothing.
    #[error(
        "the browser forbids storage here, so progress and drafts last only until the page is left"
    )]
    NoStorage,
    /// A file can't be read or written.
    #[error("{}: {error}; progress is not being kept", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        error: io::Error,
    },
    /// The file of progress can't be understood.
    #[error(
        "{} is damaged ({detail}); no progress is kept until it is mended or moved away",
        path.display()
    )]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is wrong, and where.
        detail: String,
    },
    /// The file of progress was written by a later release.
    #[error(
        "{} is of version {version}, newer than this program; update it to keep progress",
        path.display()
    )]
    Newer {
        /// The file.
        path: PathBuf,
        /// The version that the file has.
        version: u64,
    },
    /// An unfinished game can't be read or written.
    #[error(transparent)]
    Game(#[from] SaveError),
}
