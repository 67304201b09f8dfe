//! The numbers in the ids of a text file's levels.
//!
//! Progress is stored under an id, so a board keeps the number that release 0.1 gave it. That
//! release took some titles for levels, and this is how it counted. Never change it.

use std::ops::Range;

use super::{
    Span,
    board::glyph,
    lines::{Lines, has_player, without_comment},
};
use crate::text::offset_in;

/// The number of each of `boards`, or `None` for one that release 0.1 didn't tell from the board before.
pub(super) fn id_numbers(text: &str, boards: &[Span]) -> Vec<Option<u32>> {
    let counted = counted_as_levels(text);
    let mut last = None;
    let number = |board: &Span| {
        let board = board.range();
        let first = counted.partition_point(|level| level.end <= board.start);
        let overlaps = |&at: &usize| counted[at].start < board.end;
        let mut parts = (first..counted.len()).take_while(overlaps);
        let played = parts
            .clone()
            .find(|&at| has_player(&text[counted[at].clone()]));
        let index = played.or(parts.next()).filter(|&at| Some(at) != last)?;
        last = Some(index);
        Some(index as u32 + 1)
    };
    boards.iter().map(number).collect()
}

fn counted_as_levels(text: &str) -> Vec<Range<usize>> {
    let mut boards: Vec<Range<usize>> = Vec::new();
    let mut lines = Lines(text);
    // Whether only open lines have come since the last board, and whether that has a player.
    let (mut adjoins, mut has_own_player) = (false, false);
    while let Some(first) = lines.next() {
        let first_shape = shape(first);
        if matches!(first_shape, Shape::Open | Shape::Prose) {
            adjoins &= first_shape == Shape::Open;
            continue;
        }
        let (last, sure) = take_run(first, first_shape, &mut lines);
        let run = offset_in(text, first)..offset_in(text, last) + last.len();
        let player = has_player(&text[run.clone()]);
        match boards.last_mut() {
            Some(board) if adjoins && !(has_own_player && player) => {
                board.end = run.end;
                has_own_player |= player;
            }
            _ if !sure || is_ornament(&text[run.clone()]) => adjoins = false,
            _ => {
                boards.push(run);
                (adjoins, has_own_player) = (true, player);
            }
        }
    }
    boards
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
fn take_run<'a>(first: &'a str, first_shape: Shape, lines: &mut Lines<'a>) -> (&'a str, bool) {
    let (mut last, mut sure) = (first, first_shape == Shape::Row);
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
