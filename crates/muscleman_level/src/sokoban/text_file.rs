//! A file of Sokoban text.

use std::sync::OnceLock;

use super::{
    Extras, Header, Span,
    board::{Board, Fault},
    check_squares,
    edges::{Extent, extent},
    id_numbers::id_numbers,
    lines::{Lines, without_comment},
    notes::{Key, Note, notes, value_of},
    scan::find_boards,
    solution::solution,
    titles::{Layout, is_numbering, title},
};
use crate::{
    Level, LevelError, Problem,
    sniff::why_no_levels,
    text::{count_lines, offset_in, shortened},
};

#[derive(Default)]
pub(crate) struct TextFile {
    pub header: Header,
    text: String,
    boards: Vec<Span>,
    layout: Layout,
    id_numbers: OnceLock<Vec<Option<u32>>>,
}

impl TextFile {
    pub fn new(text: String) -> Result<Self, LevelError> {
        let mut file = Self {
            boards: find_boards(&text),
            text,
            ..Self::default()
        };
        let count = file.len();
        if count == 0 {
            return Err(why_no_levels(&file.text));
        }
        let second = (count > 1).then(|| file.notes(1));
        let [first, last_but_one, last] = [0, count - 1, count].map(|gap| file.notes(gap));
        let layout = Layout::of(&first, second.as_deref(), &last_but_one, &last);
        check_game(&first)?;
        let header = header(&first, layout.divide(&first, true));
        header.check_squares()?;
        (file.header, file.layout) = (header, layout);
        Ok(file)
    }

    pub fn len(&self) -> usize {
        self.boards.len()
    }

    /// What follows the `#` in the id of the level with that index.
    pub fn id_number(&self, index: usize) -> String {
        match (self.id_numbers).get_or_init(|| id_numbers(&self.text, &self.boards))[index] {
            Some(number) => number.to_string(),
            None => format!("line{}", self.boards[index].lines_before + 1),
        }
    }

    pub fn level_title(&self, index: usize) -> String {
        title(
            &self.leading_notes(index),
            &self.trailing_notes(index),
            index == 0,
        )
    }

    pub fn level(&self, index: usize) -> Result<Level, LevelError> {
        let Extent { rows, doubt } = self.extent(index);
        let rows = &self.text[rows];
        let (lead, tail) = (self.leading_notes(index), self.trailing_notes(index));
        let read = || {
            let board = Board::read(Lines(rows).map(without_comment))?;
            (check_game(&lead).and(check_game(&tail))).map_err(|problem| (problem, rows))?;
            match (board.level(), doubt) {
                // The player may be in the doubtful line.
                (Ok(_) | Err(Problem::NoPlayer), Some(doubt)) => Err(doubt),
                (level, _) => level.map_err(|problem| (problem, rows)),
            }
        };
        let field = |key| value_of(&tail, key).or_else(|| value_of(&lead, key));
        let level = read().map_err(|fault| self.error(index, fault))?;
        let (_, moves) = solution(&tail, || self.bare_level(index))
            .found
            .unwrap_or_default();
        Ok(level
            .with_title(title(&lead, &tail, index == 0))
            .with_author(field(Key::Author).unwrap_or(&self.header.author))
            .with_hint(field(Key::Hint).unwrap_or_default())
            .with_solution(moves))
    }

    /// What is wrong with a solution that the level is read without.
    pub fn warning(&self, index: usize) -> Option<LevelError> {
        Some(self.error(index, solution(&self.trailing_notes(index), || None).fault?))
    }

    pub fn doubts(&self, index: usize) -> Vec<&'static str> {
        let rows = || Lines(&self.text[self.extent(index).rows]).map(without_comment);
        let has = |letter| rows().any(|row| row.contains(letter));
        [
            (Board::read(rows()).is_ok_and(|board| board.is_open()), "the walls are open, so the player can walk off: spaces may have been lost when the board was copied"),
            (has('B'), "`B` was read as a box on a goal; if it is a plain box, add --map B=Box"),
            (has('P'), "`P` was read as a player on a goal; if there is no goal there, add --map P=Player"),
            (has('*') && !has('$') && !has('b') && has('.'), "`*` was read as a box on a goal; if it is a plain box, add --map '*=Box'"),
        ]
        .into_iter()
        .filter_map(|(is_so, doubt)| is_so.then_some(doubt))
        .collect()
    }

    pub fn extras(&self, index: usize) -> Extras {
        let (lead, mut tail) = (self.leading_notes(index), self.trailing_notes(index));
        let title = title(&lead, &tail, index == 0);
        if let Some((place, _)) = solution(&tail, || self.bare_level(index)).found {
            tail.remove(place);
        }
        let (mut extras, mut comment) = (Extras::default(), Vec::new());
        // Until the first board, only a title is surely the level's.
        for note in lead
            .iter()
            .filter(|note| index > 0 || note.text().is_none())
            .chain(&tail)
        {
            match *note {
                Note::Field { key, value, line } => match key {
                    Key::Title | Key::Author | Key::Hint => {}
                    Key::Comment => comment.push(value),
                    _ => extras.fields.push(line.to_owned()),
                },
                Note::Moves { heading, lines } => {
                    extras.move_lists.push((heading.into(), lines.into()));
                }
                _ => comment.extend(note.text().filter(|line| !is_title(line, &title))),
            }
        }
        extras.comment = comment.join("\n");
        extras
    }

    /// The level without its notes.
    fn bare_level(&self, index: usize) -> Option<Level> {
        Board::read(Lines(&self.text[self.extent(index).rows]).map(without_comment))
            .ok()?
            .level()
            .ok()
    }

    fn extent(&self, index: usize) -> Extent<'_> {
        extent(&self.text, &self.boards, index)
    }

    /// The notes before the board of that index, back to the board before it.
    fn notes(&self, index: usize) -> Vec<Note<'_>> {
        let end = match index < self.len() {
            true => self.extent(index).rows.start,
            false => self.text.len(),
        };
        let gap = match index.checked_sub(1) {
            None => &self.text[..end],
            Some(previous) => {
                let gap = &self.text[self.extent(previous).rows.end.min(end)..end];
                gap.split_once('\n')
                    .map_or(&gap[gap.len()..], |(_, rest)| rest)
            }
        };
        notes(gap, index > 0, index < self.len())
    }

    /// The notes before a board that are about it.
    fn leading_notes(&self, index: usize) -> Vec<Note<'_>> {
        let mut notes = self.notes(index);
        notes.split_off(self.layout.divide(&notes, index == 0))
    }

    /// The notes after a board that are about it.
    fn trailing_notes(&self, index: usize) -> Vec<Note<'_>> {
        let mut notes = self.notes(index + 1);
        if index + 1 < self.len() {
            notes.truncate(self.layout.divide(&notes, false));
        }
        notes
    }

    /// An error in or beside the board of that index.
    fn error(&self, index: usize, (problem, part): Fault) -> LevelError {
        let (board, offset) = (self.boards[index], offset_in(&self.text, part));
        // Lines are counted from the board, so that an error costs no more in a long file.
        let line_start = self.text[..offset].rfind('\n').map_or(0, |at| at + 1);
        let start = line_start.min(board.start as usize);
        let lines_above = count_lines(&self.text.as_bytes()[start..board.start as usize]);
        LevelError::at(problem, &self.text[start..], offset - start)
            .below(board.lines_before as usize - lines_above)
    }
}

fn check_game(notes: &[Note]) -> Result<(), Problem> {
    let game = value_of(notes, Key::Game).unwrap_or_default();
    game.split_whitespace().try_for_each(check_squares)
}

fn is_title(line: &str, title: &str) -> bool {
    title.ends_with(line) || is_numbering(line)
}

/// What the `notes` before the first board say of the file. The notes from index `lead` on belong to
/// that board, except for their prose.
fn header(notes: &[Note], lead: usize) -> Header {
    let first_title = title(&notes[lead..], &[], true);
    let is_prose = |note: &&Note| {
        note.text()
            .is_some_and(|line| !is_title(line, &first_title))
    };
    let (own, prose) = (&notes[..lead], notes[lead..].iter().filter(is_prose));
    let value = |key| value_of(own, key).unwrap_or_default().to_owned();
    let description: Vec<_> = (own.iter().chain(prose))
        .filter_map(|note| match *note {
            Note::Field {
                key: Key::Comment,
                value,
                ..
            } => Some(value),
            Note::Field {
                key: Key::Hint | Key::Game | Key::Other,
                line,
                ..
            } => Some(line),
            _ => note.text(),
        })
        .collect();
    Header {
        title: value_of(own, Key::Collection).map_or_else(|| value(Key::Title), str::to_owned),
        // The author is shortened, as every level gets a copy.
        author: shortened(&value(Key::Author)),
        copyright: value(Key::Copyright),
        description: description.join("\n"),
        email: value(Key::Email),
        url: value(Key::Url),
    }
}
