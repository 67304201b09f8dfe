//! What can keep a level from being played.

use std::path::PathBuf;

use muscleman_core::Size;
use muscleman_level::LevelError;
use muscleman_sim::{SaveError, SimError};

use crate::words::counted;

pub(crate) const MOST_LINK_CHARS: usize = 8000;
pub(crate) const MOST_LINKED_BYTES: usize = 256 << 10;

/// Why a [`Link`](crate::Link) can't be made or read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LinkError {
    /// The level or the link is over the size limits.
    #[error(
        "the level is too large for a link, which holds {} characters and unpacks to {} KiB at most; share it as a file",
        MOST_LINK_CHARS, MOST_LINKED_BYTES >> 10
    )]
    TooLarge,
    /// Part of the link is missing or changed.
    #[error("this link is cut short or damaged; ask for all of it again")]
    Damaged,
    /// The link has this version, which is from a later release.
    #[error("this link is of version {0}, newer than this program")]
    Newer(u32),
}

/// Why levels can't be opened, or one of them played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// A file of levels can't be read, or the level is broken.
    #[error(transparent)]
    Level(#[from] LevelError),
    /// A save can't be read or written.
    #[error(transparent)]
    Save(#[from] SaveError),
    /// A link can't be read.
    #[error(transparent)]
    Link(#[from] LinkError),
    /// The path or name leads to nothing.
    #[error(
        "{0}: there is no such file, folder or level; `muscleman list` names the built-in ones"
    )]
    NotFound(PathBuf),
    /// The path has fewer levels than the number asked for.
    #[error("{path}: there is no level {number}; it has {}, counted from 1", counted(*count, "level"))]
    NoSuchLevel {
        /// The path or name.
        path: PathBuf,
        /// The number asked for.
        number: usize,
        /// How many levels it has.
        count: usize,
    },
    /// The game keeps this level of its campaign shut for now.
    #[error("Level {0} is locked. Solve more of those before it.")]
    Locked(usize),
    /// The sim refuses a level of this file.
    #[error("{0}: {1}")]
    Refused(PathBuf, SimError),
    /// The map in this file, of this size, has more cells than the front end can show.
    #[error(
        "{0}: the map is {1}, and at most {2} cells can be shown; `muscleman play` can open it"
    )]
    TooLarge(PathBuf, Size, usize),
    /// The file to keep the game in holds a save of another level or game, which would be lost.
    #[error("{0}: this is a save of another {1}, which is not overwritten; name another file")]
    OtherGame(PathBuf, &'static str),
}

impl PlayError {
    pub(crate) fn of_sim(path: &std::path::Path, error: SimError) -> Self {
        match error {
            // A save's error names the file already.
            SimError::Save(error) => error.into(),
            error => Self::Refused(path.to_owned(), error),
        }
    }
}
