//! What is wrong with a level, and where.

use std::{fmt, path::Path};

use muscleman_core::{Kind, MovesProblem, Name, Pos, RouteError};
use unicode_width::UnicodeWidthChar;

use crate::{
    limits,
    text::{printable, printable_char, shortened},
};

/// Why a level can't be read or written.
///
/// Displayed with as much of the place as is known, and never with a control character from the
/// file:
///
/// ```text
/// cellar.ron:4:13: unknown glyph '?'; add it to the legend
///  4 |         "#@ ? #",
///    |             ^
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct LevelError(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    problem: Problem,
    file: Option<String>,
    level: Option<usize>,
    place: Option<Place>,
}

#[derive(Clone, PartialEq, Eq)]
struct Place {
    line: usize,
    column: usize,
    excerpt: String,
    /// The terminal columns of `excerpt` before the caret.
    indent: usize,
}

/// How many characters of a long line are shown on each side of the caret.
const WINDOW: usize = 50;

impl LevelError {
    /// The cause.
    pub fn problem(&self) -> &Problem {
        &self.0.problem
    }

    /// The line, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.place.as_ref().map(|place| place.line)
    }

    /// The character in that line, counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.place.as_ref().map(|place| place.column)
    }

    /// The number of the level in its collection, counted from 1.
    pub fn level(&self) -> Option<usize> {
        self.0.level
    }

    /// Names the file that the text came from.
    #[must_use]
    pub fn in_file(mut self, path: impl AsRef<Path>) -> Self {
        self.0.file = Some(path.as_ref().display().to_string());
        self
    }

    /// An error `offset` bytes into `text`.
    pub(crate) fn at(problem: Problem, text: &str, offset: usize) -> Self {
        let (before, after) = text.split_at(text.floor_char_boundary(offset));
        let start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let end = before.len() + after.find('\n').unwrap_or(after.len());
        let number = before.bytes().filter(|&byte| byte == b'\n').count() + 1;
        Self::in_line(problem, number, &text[start..end], before.len() - start)
    }

    /// An error `offset` bytes into `line`, which has that `number`.
    pub(crate) fn in_line(problem: Problem, number: usize, line: &str, offset: usize) -> Self {
        let (before, after) = line.split_at(line.floor_char_boundary(offset));
        let column = before.chars().count() + 1;
        let mut excerpt = String::new();
        let start = before.char_indices().nth_back(WINDOW).map(|(at, _)| at);
        excerpt.extend(start.map(|_| '…'));
        excerpt.extend(before[start.unwrap_or(0)..].chars().map(printable_char));
        let indent = excerpt.chars().filter_map(|c| c.width()).sum();
        excerpt.extend(after.chars().take(WINDOW).map(printable_char));
        excerpt.extend(after.chars().nth(WINDOW).map(|_| '…'));

        let mut error = Self::from(problem);
        error.0.place = Some(Place {
            line: number,
            column,
            excerpt,
            indent,
        });
        error
    }
}

impl From<Problem> for LevelError {
    fn from(problem: Problem) -> Self {
        Self(Box::new(Details {
            problem,
            file: None,
            level: None,
            place: None,
        }))
    }
}

impl fmt::Display for LevelError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let details = &*self.0;
        match (details.file.as_deref().map(printable), &details.place) {
            (Some(file), Some(place)) => write!(f, "{file}:{}:{}: ", place.line, place.column)?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(place)) => write!(f, "line {}, column {}: ", place.line, place.column)?,
            (None, None) => {}
        }
        if let Some(number) = details.level {
            write!(f, "level {number}: ")?;
        }
        f.write_str(&printable(&shortened(&details.problem.to_string())))?;
        if let Some(place) = &details.place {
            let number = place.line.to_string();
            let (margin, indent) = (number.len(), place.indent);
            write!(f, "\n {number} | {}", place.excerpt.trim_end())?;
            write!(f, "\n {:margin$} | {:indent$}^", "", "")?;
        }
        Ok(())
    }
}

/// As `Display`, so that `unwrap` and a `main` that returns the error show the line.
impl fmt::Debug for LevelError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for LevelError {}

/// The cause of a [`LevelError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// The text breaks the rules of its format: a missing bracket, an unknown field.
    #[error("{0}")]
    Syntax(String),
    /// The level has this format version, which came after this program.
    #[error(
        "this level is of version {0}, and this program reads up to version {known}; update it",
        known = crate::ron_file::VERSION
    )]
    NewerVersion(u64),
    /// A character of the map that stands for nothing.
    #[error("unknown glyph {0:?}; add it to the legend")]
    UnknownGlyph(char),
    /// A tab in a board.
    #[error("a tab in a board could stand for any number of cells; use spaces")]
    Tab,
    /// A legend item that is neither built in nor known to the [`Reader`](crate::Reader).
    #[error("unknown item `{0}`; the items are {ITEMS}")]
    UnknownItem(String),
    /// A legend item with the wrong arguments, or without those that it needs.
    #[error("`{name}` is written like this: {example}")]
    Arguments {
        /// The item's name.
        name: String,
        /// The item, written properly.
        example: String,
    },
    /// A legend that has this glyph twice.
    #[error("the legend has {0:?} twice")]
    RepeatedGlyph(char),
    /// A patrol's route that can't be read.
    #[error("{0}")]
    Route(RouteError),
    /// A stored solution that can't be read.
    #[error("in the solution: {0}")]
    Solution(MovesProblem),
    /// A map without a player.
    #[error("the map has no player; put a `@` on it")]
    NoPlayer,
    /// Two pieces or actors in one cell.
    #[error("cell {cell} holds both a {first} and a {second}; a cell takes one piece or actor")]
    Crowded {
        /// The cell.
        cell: Pos,
        /// One of them.
        first: Kind,
        /// The other.
        second: Kind,
    },
    /// A piece or an actor on terrain that can't hold it.
    #[error("the {occupant} in cell {cell} can't share it with {terrain}")]
    Misplaced {
        /// The cell.
        cell: Pos,
        /// The piece or the actor.
        occupant: Kind,
        /// What keeps it out.
        terrain: Kind,
    },
    /// A big crate, anchored in this cell, that reaches past the map.
    #[error("the BigCrate in cell {0} reaches past the edge of the map")]
    OffTheMap(Pos),
    /// A door on this channel, which no plate is on.
    #[error("this door's channel {0:?} has no plate; add a Plate({0:?})")]
    NoPlate(Name),
    /// A file of more than 32 MiB.
    #[error("over the limit of {} MiB for a file", limits::FILE_BYTES >> 20)]
    FileTooLarge,
    /// A map of more than 1024 rows or columns.
    #[error("over the limit of {side} × {side} cells for a map", side = limits::SIDE)]
    MapTooLarge,
    /// Brackets more than 32 deep.
    #[error("over the limit of {} levels of nesting", limits::NESTING)]
    TooDeep,
    /// A legend entry of more than 8 items.
    #[error("over the limit of {} items in a cell", limits::ITEMS_IN_A_CELL)]
    TooManyItems,
}

const ITEMS: &str = "Player, PlayerFacing, Wall, WeakWall, Box, BoxWith, HeavyBox, Hammer, Nut, \
    NutWith, KeyHalf, Key, LockedDoor, Water, Bridge, Goal, Exit, Plate, Door, LatchDoor, \
    Conveyor, Patrol and BigCrate";
