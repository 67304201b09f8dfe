//! What each line between boards is.

use super::lines::{Lines, Marker, comment_marker};
use crate::text::offset_in;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Note<'a> {
    Blank,
    /// A line without a word, a `::` comment, or the fence of a block in Markdown.
    Separator,
    Field {
        key: Key,
        value: &'a str,
        line: &'a str,
    },
    /// Lines of moves, under the line or the field's name that heads them, if one does.
    Moves {
        heading: &'a str,
        lines: &'a str,
    },
    /// A line that could be a title.
    Bare(&'a str),
    /// A line that starts with `;`, and could be a title too.
    Remark(&'a str),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Key {
    Title,
    Author,
    Hint,
    Collection,
    Copyright,
    Comment,
    Email,
    Url,
    Game,
    Other,
}

const KEYS: [(Key, &str); 10] = [
    (Key::Title, "title"),
    (Key::Author, "author authors"),
    (Key::Hint, "hint"),
    (Key::Collection, "collection set"),
    (Key::Copyright, "copyright"),
    (Key::Comment, "comment description"),
    (Key::Email, "email e-mail"),
    (Key::Url, "url homepage website"),
    (Key::Game, "game variant"),
    (
        Key::Other,
        "date difficulty moves note notes optimizer pushes solver",
    ),
];

impl<'a> Note<'a> {
    pub fn text(self) -> Option<&'a str> {
        match self {
            Self::Bare(text) | Self::Remark(text) => Some(text),
            _ => None,
        }
    }

    pub fn is_spacing(self) -> bool {
        matches!(self, Self::Blank | Self::Separator)
    }
}

/// The value of the first field with that key.
pub(super) fn value_of<'a>(notes: &[Note<'a>], wanted: Key) -> Option<&'a str> {
    notes.iter().find_map(|note| match *note {
        Note::Field { key, value, .. } if key == wanted && !value.is_empty() => Some(value),
        _ => None,
    })
}

/// The notes of `gap`, the text between two boards or at either end of the file.
pub(super) fn notes(gap: &str, after_board: bool, before_board: bool) -> Vec<Note<'_>> {
    let mut notes = Vec::new();
    let mut lines = Lines(gap);
    while let Some(line) = lines.next() {
        let line = line.trim_start();
        let mut note = note(line);
        if after_board && !line.is_empty() {
            let is_last = || before_board && lines.0.trim_start().is_empty();
            let goes_on = || lines.clone().next().is_some_and(is_lurd);
            if let Some(moves) = as_moves(gap, line, &mut notes, is_last, goes_on) {
                note = moves;
            }
        }
        if !note.is_spacing() || notes.last() != Some(&note) {
            notes.push(note);
        }
    }
    notes
}

fn note(line: &str) -> Note<'_> {
    let body = line.trim_start_matches(';').trim_start();
    if line.is_empty() {
        Note::Blank
    } else if ["::", "```", "~~~"]
        .iter()
        .any(|mark| line.starts_with(mark))
        || !body.contains(char::is_alphanumeric)
    {
        Note::Separator
    } else if let Some((key, value)) = field(body) {
        let line = body;
        Note::Field { key, value, line }
    } else if body.len() < line.len() {
        Note::Remark(body)
    } else {
        Note::Bare(body)
    }
}

/// Whether `line` starts with the name of a field, such as `Title:`.
pub(super) fn is_field(line: &str) -> bool {
    field(line.trim_start()).is_some()
}

fn field(line: &str) -> Option<(Key, &str)> {
    let (name, mut value) = line.split_once(':')?;
    let (name, first_word) = (name.trim_end(), name.split([' ', '/', '(']).next()?);
    let key = match KEYS.into_iter().find(|(_, names)| is_any(name, names)) {
        Some((key, _)) => key,
        None if is_any(first_word, "date copyright") || names_moves(name) => Key::Other,
        None => return None,
    };
    if let Some((block, last)) = value.rsplit_once('\n')
        && comment_marker(last) == Some(Marker::End)
    {
        value = block;
    }
    Some((key, value.trim()))
}

/// `line` as moves, if it is moves. The earlier moves that it continues, or its heading, are taken off
/// `notes`.
fn as_moves<'a>(
    gap: &'a str,
    line: &'a str,
    notes: &mut Vec<Note<'a>>,
    is_last: impl Fn() -> bool,
    goes_on: impl Fn() -> bool,
) -> Option<Note<'a>> {
    /// A line of up to this many letters of moves, such as `R2D2`, may be a title.
    const LONGEST_TITLE: usize = 8;
    /// A line just before a board, where titles usually are, may be a title up to this length.
    const LONGEST_TITLE_BEFORE_BOARD: usize = 20;
    let is_short = line.len() <= LONGEST_TITLE;
    // `L1` and `R2D2` are titles, as a count never comes last.
    let is_title = || is_short && line.ends_with(|c: char| c.is_ascii_digit()) && !goes_on();

    if let Some(&Note::Moves { heading, lines }) = notes.last() {
        let is_bracket = line.bytes().all(|byte| b")]}*".contains(&byte));
        let is_mistyped = || {
            (line.len() > LONGEST_TITLE_BEFORE_BOARD || !is_short && !is_last())
                && is_mostly_lurd(line)
        };
        if is_bracket || is_lurd(line) && !is_title() || is_mistyped() {
            notes.pop();
            let lines = &gap[offset_in(gap, lines)..offset_in(gap, line) + line.len()];
            return Some(Note::Moves { heading, lines });
        }
    }
    if let Some((heading, lines)) = line.trim_start_matches([';', ' ']).split_once(':')
        && names_moves(heading)
        && let lines = without_remark(lines)
        && is_mostly_lurd(lines)
    {
        let lines = lines.trim_start();
        return Some(Note::Moves { heading, lines });
    }

    let above = notes.iter().rposition(|note| *note != Note::Blank);
    let touches = above.is_some_and(|at| at + 1 == notes.len());
    let heading = match above.map(|at| notes[at]) {
        Some(Note::Field { key, line, .. }) if key == Key::Other && names_moves(line) => line,
        Some(Note::Bare(text) | Note::Remark(text)) if touches || names_moves(text) => text,
        _ => "",
    };
    let is_moves = if names_moves(heading) && touches {
        is_mostly_lurd(line)
    } else {
        // Levels may be lettered, from `A` to `Z` and on.
        let is_letter = || line.len() <= 2 && !line.contains(char::is_lowercase);
        let stands_as_title =
            || heading.is_empty() && notes.last() == Some(&Note::Blank) && is_last();
        is_lurd(line) && !(is_title() || is_word(line) || is_letter() && stands_as_title())
    };
    if is_moves && !heading.is_empty() {
        notes.truncate(above?);
    }
    is_moves.then_some(Note::Moves {
        heading,
        lines: line,
    })
}

/// `moves` without words or figures in brackets after them, as in `RR (2 moves)`.
fn without_remark(moves: &str) -> &str {
    match moves.rsplit_once(" (") {
        Some((moves, remark)) if remark.ends_with(')') && !is_mostly_lurd(remark) => moves,
        _ => moves,
    }
}

fn is_any(word: &str, names: &str) -> bool {
    names.split(' ').any(|name| name.eq_ignore_ascii_case(word))
}

fn first_words(heading: &str) -> impl Iterator<Item = &str> {
    let name = heading.split(':').next().unwrap_or_default();
    let words = name.split(|c: char| !c.is_alphabetic());
    words.filter(|word| !word.is_empty()).take(2)
}

pub(super) fn names_solution(heading: &str) -> bool {
    first_words(heading).any(|word| is_any(word, "solution solutions"))
}

pub(super) fn names_saved_game(heading: &str) -> bool {
    let is_one = |word| is_any(word, "save saved savegame savedgame snapshot snapshots");
    first_words(heading).any(is_one) && !names_solution(heading)
}

fn names_moves(heading: &str) -> bool {
    names_solution(heading) || names_saved_game(heading)
}

fn is_move(byte: u8) -> bool {
    matches!(byte.to_ascii_lowercase(), b'l' | b'u' | b'r' | b'd')
}

fn is_in_moves(byte: u8) -> bool {
    is_move(byte) || byte.is_ascii_digit() || b"() *[]{}".contains(&byte)
}

fn is_lurd(text: &str) -> bool {
    text.bytes().all(is_in_moves) && text.bytes().any(is_move)
}

/// Whether `text` is moves, perhaps mistyped, and not words such as `25 moves` or `not found`.
fn is_mostly_lurd(text: &str) -> bool {
    let moves = text.bytes().filter(|&byte| is_move(byte)).count();
    let strays = text.bytes().filter(|&byte| !is_in_moves(byte)).count();
    moves > 0 && strays * 2 <= moves
}

/// Whether letters that spell moves are more likely a title: `Dull`, `3D`.
fn is_word(text: &str) -> bool {
    match text.as_bytes() {
        [b'0'..=b'9', b'd' | b'D'] | [b'0'..=b'9', b'0'..=b'9', b'd' | b'D'] => true,
        [b'A'..=b'Z', b'u', rest @ ..] => {
            (1..4).contains(&rest.len()) && rest.iter().all(u8::is_ascii_lowercase)
        }
        _ => false,
    }
}
