//! Places in a game that has several boards.

use std::fmt::{self, Write};
use std::{str::FromStr, sync::Arc};

use crate::Cell;

/// A place within a named container: a board, a map, a hand of cards. Cheap to clone.
///
/// Its [key](Self::key), which is also what it displays as, parses back with [`str::parse`].
///
/// ```
/// use muscleman_movement::Location;
///
/// assert_eq!(Location::cell("cellar", [4, -1]).key(), "cellar:cell:4,-1");
/// assert_eq!(Location::node("cellar", "4,-1").key(), "cellar:node:4,-1");
/// assert_eq!("hand:index:2".parse(), Ok(Location::index("hand", 2)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Location {
    /// The container's name: any text.
    pub container: Arc<str>,
    /// The place within it.
    pub coord: Coord,
}

/// A place within a container.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Coord {
    /// A cell of a square or hex board.
    Cell(Cell),
    /// A node of a graph, named by any text.
    Node(Arc<str>),
    /// A position in a row.
    Index(u64),
}

impl Location {
    /// A cell of a square or hex board.
    pub fn cell(container: impl Into<Arc<str>>, cell: Cell) -> Self {
        Self {
            container: container.into(),
            coord: Coord::Cell(cell),
        }
    }

    /// A node of a graph.
    pub fn node(container: impl Into<Arc<str>>, node: impl Into<Arc<str>>) -> Self {
        Self {
            container: container.into(),
            coord: Coord::Node(node.into()),
        }
    }

    /// A position in a row.
    pub fn index(container: impl Into<Arc<str>>, index: u64) -> Self {
        Self {
            container: container.into(),
            coord: Coord::Index(index),
        }
    }

    /// Stable text that no other location has: `CONTAINER:cell:X,Y`, `CONTAINER:node:NAME` or
    /// `CONTAINER:index:N`. A `:` or `\` in the container's name gets a `\` before it.
    pub fn key(&self) -> String {
        self.to_string()
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for letter in self.container.chars() {
            if matches!(letter, ':' | '\\') {
                f.write_char('\\')?;
            }
            f.write_char(letter)?;
        }
        match &self.coord {
            Coord::Cell([x, y]) => write!(f, ":cell:{x},{y}"),
            Coord::Node(node) => write!(f, ":node:{node}"),
            Coord::Index(index) => write!(f, ":index:{index}"),
        }
    }
}

/// Why a text is not the key of a [`Location`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a location key: expected {expected} at byte {offset}")]
pub struct ParseLocationError {
    expected: &'static str,
    offset: usize,
}

impl ParseLocationError {
    /// Where in the text the fault is, in bytes from its start.
    pub const fn offset(&self) -> usize {
        self.offset
    }
}

impl FromStr for Location {
    type Err = ParseLocationError;

    /// Accepts only what [`Location::key`] writes, so each location has just one key.
    fn from_str(key: &str) -> Result<Self, Self::Err> {
        let fault = |expected, rest: &str| ParseLocationError {
            expected,
            offset: key.len() - rest.len(),
        };
        let mut container = String::new();
        let mut letters = key.chars();
        loop {
            match letters.next() {
                Some(':') => break,
                Some('\\') if letters.as_str().starts_with([':', '\\']) => {
                    container.extend(letters.next())
                }
                Some('\\') => return Err(fault("`:` or `\\` after a backslash", letters.as_str())),
                Some(letter) => container.push(letter),
                None => return Err(fault("`:` after the container's name", "")),
            }
        }
        let rest = letters.as_str();
        let coord = match rest.split_once(':') {
            Some(("cell", text)) => {
                let cell = text
                    .split_once(',')
                    .and_then(|(x, y)| Some([plain_number(x)?, plain_number(y)?]));
                Coord::Cell(cell.ok_or(fault("two plain 32-bit integers, as in `3,-2`,", text))?)
            }
            Some(("node", text)) => Coord::Node(text.into()),
            Some(("index", text)) => Coord::Index(
                plain_number(text).ok_or(fault("a plain unsigned 64-bit integer", text))?,
            ),
            _ => return Err(fault("`cell:`, `node:` or `index:`", rest)),
        };
        Ok(Self {
            container: container.into(),
            coord,
        })
    }
}

/// Refuses `+1`, `01` and `-0`.
fn plain_number<T: FromStr + ToString>(text: &str) -> Option<T> {
    text.parse()
        .ok()
        .filter(|number: &T| number.to_string() == text)
}
