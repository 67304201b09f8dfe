//! Sokoban's formats: plain text and SLC.

mod board;
mod edges;
mod id_numbers;
mod letters;
mod lines;
mod marked_rows;
mod notes;
mod scan;
mod slc;
mod solution;
mod text_file;
mod titles;
mod write;

use std::ops::Range;

pub(crate) use letters::with_standard_letters;
pub(crate) use slc::SlcFile;
pub(crate) use text_file::TextFile;
pub(crate) use write::{NOT_IN_XML, SLC_FOOTER, rows, slc_head, slc_level, text_head, text_level};

use crate::{Problem, text::count_lines};

/// What a file says of itself as a whole. What it doesn't say is empty.
#[derive(Clone, Default)]
pub(crate) struct Header {
    pub title: String,
    /// The author of every level that names none.
    pub author: String,
    pub copyright: String,
    pub description: String,
    pub email: String,
    pub url: String,
}

/// What Sokoban text says about a level that a [`Level`](crate::Level) has no place for.
#[derive(Default)]
pub(crate) struct Extras {
    /// Fields such as `Date:`, each as its line.
    pub fields: Vec<String>,
    pub comment: String,
    /// Further solutions and saved games, each as its heading and its moves.
    pub move_lists: Vec<(String, String)>,
}

/// Refuses the games that are written as Sokoban is, but are not played on squares.
pub(crate) fn check_squares(game: &str) -> Result<(), Problem> {
    match &*game.to_lowercase() {
        "hexoban" | "hsb" => Err(Problem::Hexoban),
        "trioban" | "tsb" => Err(Problem::Trioban),
        _ => Ok(()),
    }
}

/// Whether `text` has any Sokoban board.
pub(crate) fn has_boards(text: &str) -> bool {
    !scan::find_boards(text).is_empty()
}

/// The numbers in the ids of the levels of Sokoban text.
pub(crate) fn id_numbers_in(text: &str) -> Vec<Option<u32>> {
    id_numbers::id_numbers(text, &scan::find_boards(text))
}

impl Header {
    /// Refuses a collection of Trioban. Hexoban shows in its boards, but Trioban only in its name.
    fn check_squares(&self) -> Result<(), Problem> {
        let words = self.title.split(|c: char| !c.is_alphabetic());
        let opening = self.description.split(|c: char| !c.is_alphabetic()).take(1);
        (words.chain(opening))
            .filter(|word| word.eq_ignore_ascii_case("trioban"))
            .try_for_each(check_squares)
    }
}

/// Where a level is in its file. The fields are narrow, as a file can have millions of levels.
#[derive(Clone, Copy)]
struct Span {
    start: u32,
    end: u32,
    lines_before: u32,
}

impl Span {
    /// The span of `range` in `text`, with its lines counted on from the `previous` one.
    fn after(previous: Option<&Self>, text: &str, range: Range<usize>) -> Self {
        let (from, lines) = previous.map_or((0, 0), |span| (span.start, span.lines_before));
        Self {
            start: range.start as u32,
            end: range.end as u32,
            lines_before: lines + count_lines(&text.as_bytes()[from as usize..range.start]) as u32,
        }
    }

    fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}
