//! The text between boards: whose it is, and what it says.

use super::scan::Lines;
use crate::text::offset_in;

/// What one line between boards is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Note<'a> {
    Blank,
    Field(Key, &'a str),
    Moves(&'a str),
    /// A line that could be a title.
    Bare(&'a str),
    /// The same after a `;`.
    Remark(&'a str),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Key {
    Title,
    Author,
    Hint,
    Collection,
    Solution,
    Other,
}

/// The notes of `text`, each with the offset of its line. `::` comments and rules are left out.
pub(super) fn notes(text: &str) -> impl Iterator<Item = (usize, Note<'_>)> {
    let mut previous = Note::Blank;
    Lines(text).filter_map(move |line| {
        previous = note(line.trim_start(), previous)?;
        Some((offset_in(text, line), previous))
    })
}

fn note<'a>(line: &'a str, previous: Note) -> Option<Note<'a>> {
    if line.is_empty() {
        return Some(Note::Blank);
    }
    let in_solution = matches!(previous, Note::Moves(_) | Note::Field(Key::Solution, _));
    // First, as a solution can have millions of lines.
    if in_solution && is_lurd(line) {
        return Some(Note::Moves(line));
    }
    let body = line.trim_start_matches(';').trim_start();
    let is_remark = body.len() < line.len();
    if line.starts_with("::") || !body.contains(char::is_alphanumeric) {
        // The last line of a wrapped solution may be a lone bracket.
        (in_solution && line.starts_with(')')).then_some(Note::Moves(line))
    } else if let Some((key, value)) = field(body) {
        Some(Note::Field(key, value))
    } else if is_remark {
        Some(Note::Remark(body))
    } else if is_lurd(body) && !is_word(body) {
        Some(Note::Moves(body))
    } else {
        Some(Note::Bare(body))
    }
}

fn field(line: &str) -> Option<(Key, &str)> {
    let (name, value) = line.split_once(':').unwrap_or((line, ""));
    let is_any = |word: &str, names: &str| names.split(' ').any(|n| n.eq_ignore_ascii_case(word));
    let mut words = name.split([' ', '/', '(']).filter(|word| !word.is_empty());
    let first = words.next()?;
    let second = words.next().unwrap_or_default();
    let key = if is_any(first, "solution solutions")
        || (is_any(first, "best") && is_any(second, "solution"))
    {
        Key::Solution
    } else if name.len() == line.len() {
        return None;
    } else if is_any(first, "date copyright") {
        Key::Other
    } else {
        const OTHERS: &str = "comment description difficulty e-mail email homepage moves note \
            notes pushes url website";
        [
            ("title", Key::Title),
            ("author authors", Key::Author),
            ("hint", Key::Hint),
            ("collection set", Key::Collection),
            (OTHERS, Key::Other),
        ]
        .into_iter()
        .find_map(|(names, key)| is_any(name.trim_end(), names).then_some(key))?
    };
    Some((key, value.trim_start()))
}

fn is_lurd(text: &str) -> bool {
    let is_move = |byte: u8| matches!(byte.to_ascii_lowercase(), b'l' | b'u' | b'r' | b'd');
    (text.bytes()).all(|byte| is_move(byte) || matches!(byte, b'0'..=b'9' | b'(' | b')' | b' '))
        && text.bytes().any(is_move)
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

/// The value of the first field with that key.
pub(super) fn value_of(text: &str, wanted: Key) -> Option<&str> {
    notes(text).find_map(|(_, note)| match note {
        Note::Field(key, value) if key == wanted && !value.is_empty() => Some(value),
        _ => None,
    })
}

/// The lines of the first solution.
pub(super) fn solution_lines(text: &str) -> impl Iterator<Item = &str> {
    notes(text)
        .map(|(_, note)| match note {
            Note::Field(Key::Solution, moves) if is_lurd(moves) => (Some(moves), true),
            Note::Moves(moves) => (Some(moves), false),
            _ => (None, false),
        })
        .skip_while(|(moves, _)| moves.is_none())
        .enumerate()
        .map_while(|(index, (moves, starts))| moves.filter(|_| index == 0 || !starts))
}

/// Where the notes about the board before `gap` end, and those about the board after it start.
///
/// Only the last paragraph can be about the next board, and it goes with the board that it
/// touches. If it touches both or neither, its fields go where the file's other fields are.
pub(super) fn divide(gap: &str, is_header: bool, fields_lead: bool) -> usize {
    let (mut paragraph, mut after_fields, mut after_moves) = (gap.len(), gap.len(), gap.len());
    let (mut touches_previous, mut touches_next) = (!is_header, true);
    let (mut after_blank, mut previous) = (false, Note::Blank);
    for (at, note) in notes(gap) {
        touches_next = note != Note::Blank;
        match previous {
            _ if note == Note::Blank => after_blank = true,
            Note::Blank => {
                (paragraph, after_fields, after_moves) = (at, at, at);
                touches_previous &= !after_blank;
            }
            Note::Field(Key::Solution, _) | Note::Moves(_) => {
                (after_fields, after_moves) = (at, at)
            }
            Note::Field(..) => after_fields = at,
            Note::Bare(_) | Note::Remark(_) => {}
        }
        match note {
            Note::Field(Key::Solution, _) | Note::Moves(_) => {
                (after_fields, after_moves) = (gap.len(), gap.len());
            }
            Note::Field(..) => after_fields = gap.len(),
            _ => {}
        }
        previous = note;
    }
    match (touches_previous, touches_next) {
        (true, false) => gap.len(),
        (false, true) => after_moves,
        _ if fields_lead => after_moves,
        (false, false) if after_fields > paragraph && is_header => gap.len(),
        _ => after_fields,
    }
}

/// The title in a paragraph without a `Title:`. Longer paragraphs than `longest` are prose.
pub(super) fn loose_title(paragraph: &str, longest: usize) -> Option<String> {
    let (mut numbering, mut nickname, mut bare, mut remark) = (None, None, None, None);
    let lines = notes(paragraph).take_while(|(_, note)| *note != Note::Blank);
    let mut count = 0;
    for (_, note) in lines {
        count += 1;
        match note {
            Note::Bare(line) | Note::Remark(line) if is_numbering(line) => numbering = Some(line),
            Note::Bare(line) if line.starts_with(['\'', '"']) => nickname = Some(line),
            Note::Bare(line) => bare = Some(line),
            Note::Remark(line) => remark = Some(line),
            _ => {}
        }
    }
    match (numbering, nickname) {
        (Some(number), Some(nickname)) => Some(format!("{number} {nickname}")),
        (None, _) if count > longest => None,
        _ => (numbering.or(nickname).or(bare).or(remark)).map(str::to_owned),
    }
}

/// `12`, `#12` or `Level 12`.
fn is_numbering(line: &str) -> bool {
    let label = line.trim_end_matches(|c: char| c.is_ascii_digit());
    let word = label.trim_end_matches([' ', '#']);
    label.len() < line.len() && (word.is_empty() || word.eq_ignore_ascii_case("level"))
}
