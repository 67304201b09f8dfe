//! Why text is not a move string.

use super::Moves;

/// Why text is not a move string, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {problem}")]
#[non_exhaustive]
pub struct MovesError {
    /// The cause.
    pub problem: MovesProblem,
    /// The line, counted from 1.
    pub line: usize,
    /// The character in that line, counted from 1.
    pub column: usize,
    /// The same place, in bytes from the start of the text.
    pub offset: usize,
}

impl MovesError {
    pub(super) fn new(problem: MovesProblem, text: &str, offset: usize) -> Self {
        let before = &text[..offset];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Self {
            problem,
            line: before.bytes().filter(|&byte| byte == b'\n').count() + 1,
            column: before[line_start..].chars().count() + 1,
            offset,
        }
    }
}

/// The cause of a [`MovesError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MovesProblem {
    /// A character that stands for nothing.
    #[error("{0:?} is not a move; the moves are u d l r, g x, q e, w, z y and !")]
    UnknownLetter(char),
    /// A count at the end of the string or of a group.
    #[error("this count has no move after it")]
    DanglingCount,
    /// A count of 0.
    #[error("a count must be at least 1")]
    ZeroCount,
    /// A `+` that does not stand between two players' inputs.
    #[error("`+` joins two players' inputs, as in r+l; not z, y, !, counts or brackets")]
    BadJoin,
    /// Square brackets that hold no cell.
    #[error("a cell is written [3,1], by its column and row from 0, and a drag [3,1>5,1]")]
    BadCell,
    /// A `(` without its `)`.
    #[error("this `(` is never closed")]
    Unclosed,
    /// A `)` without its `(`.
    #[error("this `)` closes nothing")]
    Unopened,
    /// `()`.
    #[error("these brackets hold no move")]
    EmptyGroup,
    /// More than [`Moves::MAX_STEPS`].
    #[error("over the limit of 10 million steps in a move string")]
    TooManySteps,
    /// More than [`Moves::MAX_NESTING`].
    #[error("over the limit of {} levels of nesting", Moves::MAX_NESTING)]
    TooDeep,
}
