//! A plain text file of many boards in a game's own glyphs.
//!
//! Blank lines part the boards. A line that starts with `;` is the title of the next, and one that starts with
//! `message` is said with it.

use std::{ops::Range, path::Path};

use muscleman_core::Kind;

use crate::{
    Level, LevelError, Problem, Reader,
    companions::has_extension,
    glyph::{Legend, meaning, standard_items},
    limits,
    text::offset_in,
};

/// The glyphs that Sokoban's boards share with Muscleman's.
const SOKOBAN_GLYPHS: &str = "#@+$*.-_ ";

/// A text file of boards. A board is built only when it is asked for, as a file can have millions.
pub(crate) struct BoardsFile {
    reader: Reader,
    text: String,
    boards: Vec<Board>,
}

#[derive(Default)]
struct Board {
    /// The lines before the board, which hold its title and messages.
    notes: Range<usize>,
    rows: Range<usize>,
    lines_before: usize,
}

enum Line<'a> {
    Blank,
    Title(&'a str),
    Message(&'a str),
    Row,
}

impl<'a> Line<'a> {
    fn of(line: &'a str) -> Self {
        let line = line.trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        if let Some(title) = line.strip_prefix(';') {
            Self::Title(title.trim())
        } else if word.eq_ignore_ascii_case("message") {
            Self::Message(rest.trim())
        } else if line.is_empty() {
            Self::Blank
        } else {
            Self::Row
        }
    }
}

fn rows(text: &str) -> impl Iterator<Item = &str> {
    (text
        .lines()
        .filter(|line| matches!(Line::of(line), Line::Row)))
    .map(str::trim_end)
}

impl BoardsFile {
    /// Whether `text` has boards in the glyphs of the reader's game, and not Sokoban's. A game with all
    /// of Sokoban's kinds can play either, so its file counts only if some row has a glyph of the game's
    /// own.
    pub fn recognises(reader: &Reader, path: &Path, text: &str) -> bool {
        let game = reader.catalog();
        if game.named().is_none() {
            return false;
        } else if ![Kind::Player, Kind::Box, Kind::Goal]
            .into_iter()
            .all(|kind| game.allows(kind))
        {
            return true;
        }
        let legend = reader.with_own_glyphs(Legend::default());
        let is_own = |glyph| {
            !SOKOBAN_GLYPHS.contains(glyph) || meaning(&legend, glyph) != standard_items(glyph)
        };
        let is_own_row = |row: &str| {
            row.matches('#').nth(1).is_some()
                && row.chars().all(|glyph| meaning(&legend, glyph).is_some())
                && row.chars().any(is_own)
        };
        !has_extension(path, &["xsb", "sok"]) && rows(text).any(is_own_row)
    }

    pub fn new(reader: &Reader, text: String) -> Result<Self, LevelError> {
        let (mut boards, mut is_in_board) = (Vec::<Board>::new(), false);
        for (lines_before, line) in text.lines().enumerate() {
            let is_row = matches!(Line::of(line), Line::Row);
            let start = offset_in(&text, line);
            if is_row && !is_in_board {
                let notes = boards.last().map_or(0, |last| last.rows.end)..start;
                boards.push(Board {
                    notes,
                    rows: start..start,
                    lines_before,
                });
            }
            if let Some(board) = boards.last_mut().filter(|_| is_row) {
                board.rows.end = start + line.len();
            }
            is_in_board = is_row;
        }
        if boards.is_empty() {
            return Err(if text.trim().is_empty() {
                Problem::EmptyFile
            } else {
                Problem::NoBoards
            }
            .into());
        }
        let reader = reader.clone();
        Ok(Self {
            reader,
            text,
            boards,
        })
    }

    pub fn len(&self) -> usize {
        self.boards.len()
    }

    /// Whether so few of the characters are glyphs that the file must be prose, such as a read-me.
    pub fn is_prose(&self) -> bool {
        const SAMPLE: usize = 10_000;
        let legend = self.reader.with_own_glyphs(Legend::default());
        let characters = rows(&self.text)
            .flat_map(str::chars)
            .filter(|&glyph| glyph != ' ');
        let (glyphs, others): (Vec<_>, Vec<_>) =
            (characters.take(SAMPLE)).partition(|&glyph| meaning(&legend, glyph).is_some());
        glyphs.len() < 2 * others.len()
    }

    /// The last title before the board.
    pub fn level_title(&self, index: usize) -> String {
        let notes = self.text[self.boards[index].notes.clone()].lines().rev();
        let mut titles = notes.filter_map(|line| match Line::of(line) {
            Line::Title(title) => Some(title),
            _ => None,
        });
        titles.next().unwrap_or_default().into()
    }

    pub fn level(&self, index: usize) -> Result<Level, LevelError> {
        let board = &self.boards[index];
        let rows = Vec::from_iter(rows(&self.text[board.rows.clone()]).take(limits::SIDE + 1));
        let level = self
            .reader
            .level_of(&rows, Legend::default())
            .map_err(|(problem, cell)| {
                let (x, y) = cell.map_or((0, 0), |cell| (cell.x as usize, cell.y as usize));
                let problem = match problem {
                    Problem::UnknownGlyph(glyph) => Problem::NotOfGame(glyph),
                    other => other,
                };
                LevelError::in_row(problem, board.lines_before + y + 1, rows[y], x)
            })?;
        let after = if index + 1 == self.len() {
            &self.text[board.rows.end..]
        } else {
            ""
        };
        let notes = self.text[board.notes.clone()].lines().chain(after.lines());
        let messages = notes.filter_map(|line| match Line::of(line) {
            Line::Message(message) if !message.is_empty() => Some(message),
            _ => None,
        });
        Ok((level.with_title(self.level_title(index)))
            .with_hint(Vec::from_iter(messages).join(" ")))
    }
}
