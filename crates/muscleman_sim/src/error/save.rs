//! Why a save can't be used.

use std::{
    fmt, io,
    path::{Path, PathBuf},
};

use muscleman_level::{LevelError, Problem, printable};

/// The version of the format that is written, and the newest that is read.
pub(crate) const VERSION: u32 = 1;
pub(crate) const MAX_BYTES: u64 = 2 << 30;
const LONGEST_MESSAGE: usize = 500;

/// A save that can't be read, opened or written. It displays the file and line, where known.
#[derive(Debug)]
pub struct SaveError(Box<Details>);

#[derive(Debug)]
struct Details {
    problem: SaveProblem,
    path: Option<PathBuf>,
    line: Option<usize>,
}

/// The cause of a [`SaveError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveProblem {
    /// The file can't be read.
    #[error("the save can't be read: {0}")]
    Read(io::Error),
    /// The file can't be written.
    #[error("the save can't be written: {0}")]
    Write(io::Error),
    /// The save is over [`Save::MAX_BYTES`](crate::Save::MAX_BYTES).
    #[error("the save is over the limit of {} GiB", MAX_BYTES >> 30)]
    TooLarge,
    /// A later release wrote the save, in this version of the format.
    #[error(
        "the save is version {0}, and this program reads up to version {VERSION}: use a newer release"
    )]
    Newer(u64),
    /// The save's text doesn't parse.
    #[error("the save is damaged: {}", printable(.0))]
    Damaged(String),
    /// The level in the save is not a valid one.
    #[error("the level in the save is damaged: {}", .0.problem())]
    Level(LevelError),
    /// The save parses, but no game could have led to it.
    #[error("the save describes an impossible game: {}", printable(.0))]
    Impossible(String),
    /// The save holds a component, of this name, that is not registered.
    #[error("the save has a component `{}` that this game doesn't know", printable(.0))]
    UnknownComponent(String),
    /// The file to be replaced is not a sound save, for this reason.
    #[error("refusing to overwrite this file, which doesn't open as a save ({0})")]
    WouldOverwrite(Box<SaveError>),
}

impl SaveError {
    /// What is wrong.
    pub fn problem(&self) -> &SaveProblem {
        &self.0.problem
    }

    /// The line where it is wrong, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// Whether a later release wrote the save or its level, and so may open it.
    pub fn is_from_newer_release(&self) -> bool {
        match self.problem() {
            SaveProblem::Newer(_) => true,
            SaveProblem::Level(error) => matches!(error.problem(), Problem::NewerVersion(_)),
            SaveProblem::WouldOverwrite(why) => why.is_from_newer_release(),
            _ => false,
        }
    }

    pub(crate) fn in_file(mut self, path: Option<&Path>) -> Self {
        self.0.path = path.map(Path::to_owned);
        self
    }

    pub(crate) fn on_line(mut self, line: Option<usize>) -> Self {
        self.0.line = line;
        self
    }
}

impl From<SaveProblem> for SaveError {
    fn from(problem: SaveProblem) -> Self {
        Self(Box::new(Details {
            problem,
            path: None,
            line: None,
        }))
    }
}

impl fmt::Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let path = self.0.path.as_ref().map(|path| path.to_string_lossy());
        match (path.as_deref().map(printable), self.0.line) {
            (Some(path), Some(line)) => write!(f, "{path}:{line}: ")?,
            (Some(path), None) => write!(f, "{path}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        // Any problem may quote the file, which can hold anything at any length.
        let problem = self.0.problem.to_string();
        let shown = &problem[..problem.floor_char_boundary(LONGEST_MESSAGE)];
        let cut = if shown.len() < problem.len() {
            "…"
        } else {
            ""
        };
        write!(f, "{}{cut}", printable(shown))
    }
}

impl std::error::Error for SaveError {}
