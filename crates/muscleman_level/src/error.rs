//! What is wrong with a level, and where.

use std::{fmt, path::Path};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::{
    Problem,
    text::{count_lines, printable, printable_char, shortened},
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
    /// Where the caret goes, in bytes of `excerpt`.
    offset: usize,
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

    pub(crate) fn in_level(mut self, number: usize) -> Self {
        self.0.level = Some(number);
        self
    }

    /// Moves the error down by the `lines` that come before the part of the file in which it was found.
    pub(crate) fn below(mut self, lines: usize) -> Self {
        if let Some(place) = &mut self.0.place {
            place.line += lines;
        }
        self
    }

    /// An error `offset` bytes into `text`.
    pub(crate) fn at(problem: Problem, text: &str, offset: usize) -> Self {
        let (before, after) = text.split_at(text.floor_char_boundary(offset));
        let start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let end = before.len() + after.find('\n').unwrap_or(after.len());
        let number = count_lines(before.as_bytes()) + 1;
        Self::in_line(problem, number, &text[start..end], before.len() - start)
    }

    /// An error at the character in that `column`, from 0, of `row`, which has that line `number`.
    pub(crate) fn in_row(problem: Problem, number: usize, row: &str, column: usize) -> Self {
        let offset = row.char_indices().nth(column);
        Self::in_line(
            problem,
            number,
            row,
            offset.map_or(row.len(), |(offset, _)| offset),
        )
    }

    /// An error `offset` bytes into `line`, which has that `number`.
    pub(crate) fn in_line(problem: Problem, number: usize, line: &str, offset: usize) -> Self {
        let (before, after) = line.split_at(line.floor_char_boundary(offset));
        let column = before.chars().count() + 1;
        let mut excerpt = String::new();
        let start = before.char_indices().nth_back(WINDOW).map(|(at, _)| at);
        excerpt.extend(start.map(|_| '…'));
        excerpt.extend(before[start.unwrap_or(0)..].chars().map(printable_char));
        let offset = excerpt.len();
        excerpt.extend(after.chars().take(WINDOW).map(printable_char));
        excerpt.extend(after.chars().nth(WINDOW).map(|_| '…'));

        let mut error = Self::from(problem);
        error.0.place = Some(Place {
            line: number,
            column,
            excerpt,
            offset,
        });
        error
    }
}

impl From<std::io::Error> for LevelError {
    fn from(error: std::io::Error) -> Self {
        let (kind, message) = (error.kind(), error.to_string());
        Problem::Io { kind, message }.into()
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
            let caret = AnnotationKind::Primary.span(place.offset..place.offset);
            let snippet = Snippet::source(&place.excerpt).line_start(place.line);
            let report = Group::with_level(Level::ERROR).element(snippet.annotation(caret));
            // The excerpt is short already. The first line is an empty margin.
            let drawn = Renderer::plain().term_width(8 * WINDOW).render(&[report]);
            for line in drawn.lines().skip(1) {
                write!(f, "\n {}", line.trim_end())?;
            }
        }
        Ok(())
    }
}

/// Prints as `Display` does, so that `unwrap` and a `main` that returns the error show the line.
impl fmt::Debug for LevelError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for LevelError {}
