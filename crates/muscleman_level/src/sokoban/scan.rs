//! Finds the boards in Sokoban text.
//!
//! A mistyped row has to stay in its board. Taken for prose, it would cut the level in two and
//! change the number of every level after it.

use super::{Span, board::glyph};
use crate::text::{count_lines, offset_in};

/// The lines of a text, with each `Comment:` … `Comment-End:` block reduced to its first.
#[derive(Clone)]
pub(super) struct Lines<'a>(pub &'a str);

impl<'a> Lines<'a> {
    #[inline]
    fn raw_line(&mut self) -> Option<&'a str> {
        let end = self.0.bytes().position(|byte| byte == b'\n');
        let (line, rest) = match end {
            Some(end) => (&self.0[..end], &self.0[end + 1..]),
            None if self.0.is_empty() => return None,
            None => self.0.split_at(self.0.len()),
        };
        self.0 = rest;
        Some(line)
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        let line = self.raw_line()?;
        if comment_marker(line) == Some(Marker::Start) {
            // Without an end before the next start, the comment is this line alone.
            let mut ahead = self.clone();
            if std::iter::from_fn(|| ahead.raw_line()).find_map(comment_marker) == Some(Marker::End)
            {
                *self = ahead;
            }
        }
        // Files that were joined end to end have their marks in the middle.
        Some(
            (line
                .trim_start_matches('\u{feff}')
                .trim_end_matches('\u{1a}'))
            .trim_end(),
        )
    }
}

#[derive(PartialEq)]
enum Marker {
    Start,
    End,
}

#[inline]
fn comment_marker(line: &str) -> Option<Marker> {
    let (word, rest) = line.trim_ascii_start().split_at_checked("comment".len())?;
    if !word.eq_ignore_ascii_case("comment") {
        return None;
    }
    let end = rest.trim_start_matches(['-', '_', ' ']).trim_end();
    if end.trim_end_matches(':').eq_ignore_ascii_case("end") {
        Some(Marker::End)
    } else {
        rest.trim_start().starts_with(':').then_some(Marker::Start)
    }
}

/// A board's line without the comment after it.
#[inline]
pub(super) fn without_comment(line: &str) -> &str {
    let end = line.bytes().position(|byte| byte == b';');
    line[..end.unwrap_or(line.len())].trim_end()
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    /// Board characters only, with a wall or a box on a goal among them.
    Row,
    /// Part of a board if it touches one: a row with a typing error, or with pieces but no wall.
    Doubtful,
    /// Floor and goals only: a row if it is inside a board, and otherwise a rule.
    Open,
    Prose,
}

#[inline]
fn shape(line: &str) -> Shape {
    let line = without_comment(line).trim_start();
    let has_letters_only = line.bytes().all(|byte| byte.is_ascii_alphabetic());
    if has_letters_only || line.starts_with("::") {
        return Shape::Prose;
    }
    let (mut wall, mut piece, mut foreign, mut written) = (false, false, false, false);
    let (mut word, mut longest_word) = (0, 0);
    for c in line.chars() {
        wall |= matches!(c, '#' | '*');
        piece |= matches!(c, '@' | '$');
        written |= c.is_alphanumeric();
        foreign |= glyph(c).is_none() && !matches!(c, '0'..='9' | '(' | ')' | '|' | '\t');
        word = if c.is_alphabetic() { word + 1 } else { 0 };
        longest_word = longest_word.max(word);
    }
    let is_numbering = || {
        let number = line.strip_prefix('#').unwrap_or(line).trim_start();
        !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit())
    };
    let walled = || line.starts_with('#') && line.ends_with('#');
    match (wall, foreign) {
        (true, false) if !is_numbering() => Shape::Row,
        (true, true) if piece && walled() => Shape::Row,
        (true, true) if longest_word < 2 || (longest_word == 2 && walled()) => Shape::Doubtful,
        (false, false) if !written && piece => Shape::Doubtful,
        (false, false) if !written => Shape::Open,
        _ => Shape::Prose,
    }
}

fn has_player(rows: &str) -> bool {
    rows.contains(['@', '+', 'p', 'P'])
}

/// Whether this board is only a rule across the page, such as `* * *` or `*** 12 ***`.
fn is_ornament(board: &str) -> bool {
    let is_short = |run: &str| run.len() < 4;
    board.len() <= 200
        && !has_player(board)
        && !board.contains(['\n', '|', '(', '$', 'b', '.'])
        && board.split(|c: char| !c.is_ascii_digit()).all(is_short)
}

/// Takes the lines that continue the board which `first` starts. Returns the last of them, and
/// whether any is beyond doubt.
fn take_run<'a>(first: (&'a str, Shape), lines: &mut Lines<'a>) -> (&'a str, bool) {
    let (mut last, mut sure) = (first.0, first.1 == Shape::Row);
    let mut ahead = lines.clone();
    while let Some(line) = ahead.next() {
        match shape(line) {
            Shape::Row => sure = true,
            Shape::Doubtful => {}
            Shape::Open | Shape::Prose => break,
        }
        (last, *lines) = (line, ahead.clone());
    }
    (last, sure)
}

pub(super) fn find_boards(text: &str) -> Vec<Span> {
    let mut boards: Vec<Span> = Vec::new();
    let mut lines = Lines(text);
    // Whether only open lines have come since the last board, and whether that has a player.
    let (mut adjoins, mut has_own_player) = (false, false);
    while let Some(first) = lines.next() {
        let first_shape = shape(first);
        if matches!(first_shape, Shape::Open | Shape::Prose) {
            adjoins &= first_shape == Shape::Open;
            continue;
        }
        let (last, sure) = take_run((first, first_shape), &mut lines);
        let (start, end) = (offset_in(text, first), offset_in(text, last) + last.len());
        let run = &text[start..end];
        let player = has_player(run);
        match boards.last_mut() {
            Some(board) if adjoins && !(has_own_player && player) => {
                board.end = end as u32;
                has_own_player |= player;
            }
            _ if !sure || is_ornament(run) => adjoins = false,
            previous => {
                let (from, lines) = previous.map_or((0, 0), |span| (span.start, span.lines_before));
                boards.push(Span {
                    start: start as u32,
                    end: end as u32,
                    lines_before: lines
                        + count_lines(&text.as_bytes()[from as usize..start]) as u32,
                });
                (adjoins, has_own_player) = (true, player);
            }
        }
    }
    boards
}
