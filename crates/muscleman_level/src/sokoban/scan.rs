//! Finds the boards in Sokoban text.
//!
//! A board is a run of rows, with any rows of floor between them. A mistyped row has to stay in
//! its board, to be reported there, and a title such as `#14.` has to stay out of it. The
//! rows at its edges that could as well be something else are left to `edges`.

use std::ops::Range;

use super::{
    Span,
    board::glyph,
    lines::{Lines, has_player, without_comment},
    marked_rows::{holds_pieces, is_in_rows, starts_with_pieces},
    notes::is_field,
};
use crate::text::offset_in;

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Row,
    /// A row if it is inside a board: floor and goals only, pieces as letters, or cells after words.
    Doubtful,
    Text,
}

#[inline]
fn shape(line: &str) -> Shape {
    let line = line.trim_start();
    if line.bytes().all(|byte| byte.is_ascii_alphabetic()) && !line.contains("BBB") {
        return Shape::Text;
    }
    let (mut hashes, mut star, mut piece, mut digit, mut foreign) = (0, false, false, false, false);
    let (mut word, mut longest_word) = (0, 0);
    for c in line.chars() {
        hashes += usize::from(c == '#');
        star |= c == '*';
        piece |= matches!(c, '@' | '$');
        digit |= c.is_ascii_digit();
        foreign |= !is_in_rows(c);
        word = if c.is_alphabetic() { word + 1 } else { 0 };
        longest_word = longest_word.max(word);
    }
    let cells = line.trim_end_matches([')', '|']);
    // A count is never written before a lone space, as in `### 12 ###`.
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit()) && !word.is_empty();
    let has_number = || line.split(' ').skip(1).any(is_number);

    let is_row = if foreign {
        let is_walled = line.starts_with('#') && line.ends_with('#');
        let is_terse = longest_word < 2 || (is_walled && longest_word == 2);
        let is_row_with_remark = || {
            let row = line.rfind('#').map_or("", |last| &line[..last]);
            row.starts_with('#')
                && row.contains(|c| c != '#')
                && row.chars().all(|c| glyph(c).is_some())
        };
        is_row_with_remark()
            || starts_with_pieces(line)
            || !line.starts_with("::")
                && (is_walled && piece || (hashes > 1 || piece && hashes > 0) && is_terse)
    } else if digit {
        let is_walled = hashes > 1 || cells.ends_with(['#', '*']) || line.contains('|');
        (hashes > 0 || star) && (piece || is_walled && !has_number()) || is_run_length(line)
    } else {
        hashes > 0 || star || piece || line.contains("BBB")
    };
    let is_counted_floor =
        || line.contains('|') || cells.ends_with(['-', '_']) && !line.contains('.');
    let is_floor = || hashes + longest_word == 0 && (!digit || is_counted_floor());
    let is_lettered = || longest_word > 0 && !digit && line.contains(['-', '_', '.', ' ']);
    let is_labelled = || !line.starts_with("::") && !is_field(line) && holds_pieces(line);
    match foreign {
        _ if is_row => Shape::Row,
        false if is_floor() || is_lettered() => Shape::Doubtful,
        true if is_labelled() => Shape::Doubtful,
        _ => Shape::Text,
    }
}

/// Whether `line` has counted floor and something on it, as `2-.2-` has and no title does.
fn is_run_length(line: &str) -> bool {
    let counts_floor = |pair: &[u8]| matches!(pair, [b'2'..=b'9', b'-' | b'_']);
    let last_count = line.trim_end_matches(|c: char| !c.is_ascii_digit()).len();
    line.as_bytes().windows(2).any(counts_floor)
        && line.contains(['#', '@', '+', '$', '*', '.'])
        && !line.contains(' ')
        // `#5-2` and `#5-2.` are titles.
        && !matches!(&line[last_count..], "" | "." | ")")
}

/// Rows that touch, or have only doubtful lines between them.
struct Run {
    range: Range<usize>,
    has_player: bool,
}

/// Whether these rows are meant as a level, unlike a banner or a rule such as `* * *`.
fn is_level(rows: &str, has_player: bool) -> bool {
    let has = |glyphs: &[char]| Lines(rows).any(|line| without_comment(line).contains(glyphs));
    // A huge count makes this a level, so that reading its board reports the limit.
    let is_huge = || {
        rows.split(|c: char| !c.is_ascii_digit())
            .any(|count| count.len() > 3)
    };
    let has_rows = || rows.contains(['\n', '|']);
    has(&['#', '*'])
        && (has_player
            || has(&['$', 'b'])
            || has_rows() && (has(&['.']) || has(&['#']) && has(&['*']))
            || is_huge())
}

/// The runs of rows in `text`. Doubtful lines join two unless each has a player.
fn runs(text: &str) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    let mut keep = |run: Run, is_joined: bool| match runs.last_mut() {
        Some(last) if is_joined && !(last.has_player && run.has_player) => {
            last.range.end = run.range.end;
            last.has_player |= run.has_player;
        }
        _ => runs.push(run),
    };
    let (mut open, mut is_joined) = (None::<Run>, false);
    for line in Lines(text).chain([""]) {
        let row = without_comment(line);
        let shape = shape(row);
        if shape == Shape::Row {
            let start = offset_in(text, line);
            let run = open.get_or_insert(Run {
                range: start..start,
                has_player: false,
            });
            run.range.end = start + line.len();
            run.has_player |= has_player(row);
            continue;
        }
        if let Some(run) = open.take() {
            keep(run, is_joined);
            is_joined = true;
        }
        is_joined &= shape == Shape::Doubtful;
    }
    runs
}

pub(super) fn find_boards(text: &str) -> Vec<Span> {
    let mut boards: Vec<Span> = Vec::new();
    for Run { range, has_player } in runs(text) {
        if is_level(&text[range.clone()], has_player) {
            boards.push(Span::after(boards.last(), text, range));
        }
    }
    boards
}
