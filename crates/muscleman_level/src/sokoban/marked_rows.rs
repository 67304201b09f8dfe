//! Rows with a remark, a label or a typing error, which have to be told from titles.

use super::board::glyph;

/// Whether `c` is a board character that is not a letter too.
fn is_symbol(c: char) -> bool {
    glyph(c).is_some() && !c.is_alphabetic()
}

/// Whether `c` can be in a row, plain or run-length.
pub(super) fn is_in_rows(c: char) -> bool {
    glyph(c).is_some() || matches!(c, '0'..='9' | '(' | ')' | '|' | '\t')
}

/// Whether `cells` have a player or a box between things as solid as walls. No title does.
fn has_walled_piece(cells: &str) -> bool {
    let walls = cells.find(['#', '*']).zip(cells.rfind(['#', '*']));
    walls.is_some_and(|(first, last)| cells[first..last].contains(['@', '$']))
}

/// Whether `line` starts with a row that has a player or a box, as `*@ $#  <- here` does.
pub(super) fn starts_with_pieces(line: &str) -> bool {
    let cells = line.split(|c| !is_in_rows(c)).next();
    cells.is_some_and(has_walled_piece) && !is_heading(line)
}

/// Whether a row with a player or a box is anywhere in `line`, as in `here -> #@ $#`.
pub(super) fn holds_pieces(line: &str) -> bool {
    line.split(|c| !is_in_rows(c)).any(has_walled_piece) && !is_heading(line)
}

/// The board characters that `line` starts with, up to any letter or digit.
fn opening(line: &str) -> &str {
    let line = line.trim_start();
    let symbols = line.split(|c| !is_symbol(c)).next();
    symbols.unwrap_or_default().trim_end()
}

/// Whether `line` is words with an ornament: `## Attic`, `*** 12 ***`, `@ann`.
fn is_heading(line: &str) -> bool {
    let (line, ornament) = (line.trim_start(), opening(line));
    let rest = &line[ornament.len()..];
    let is_spaced = rest.starts_with(' ');
    let words = rest.strip_prefix(' ').unwrap_or(rest);
    let letters = words.chars().take_while(|c| c.is_alphabetic()).count();
    let is_typing_error = letters == 1 && !is_spaced && words.is_ascii();
    let is_text = words.starts_with(char::is_alphanumeric) && !is_typing_error;
    let mirrored: String = ornament.chars().rev().collect();
    let is_framed = rest.ends_with(ornament) || rest.ends_with(&mirrored);
    let is_bullet = matches!(ornament, "#" | "##" | "*" | "**" | "-" | "--" | "@" | "+");
    !ornament.is_empty() && is_text && (is_framed || is_bullet)
}

/// Whether `line` starts with so much of a row that it can hardly be anything else.
pub(super) fn is_likely_row(line: &str) -> bool {
    let cells = opening(line);
    let is_mixed = cells.contains('#') && cells.contains(['*', '$', '@', '.']);
    is_mixed && cells.len() > 2 && !is_heading(line)
}

/// Whether `line` could be a row at all: one with a remark after it, a label before it or a wrong
/// character in it.
pub(super) fn is_possible_row(line: &str) -> bool {
    let line = line.trim();
    let first_word = line.split([' ', '\t']).next().unwrap_or_default();
    // A count comes before a cell, but `3.` is a number in a list.
    let is_counted = first_word.starts_with(|c: char| c.is_ascii_digit())
        && first_word.chars().all(is_in_rows)
        && first_word.trim_end_matches(['.', ')']).ends_with(is_symbol);
    let ending = line.rsplit(|c| !is_symbol(c)).next().unwrap_or_default();
    let ends_in_cells = ending.trim().len() > 1
        && (ending.contains(['#', '$', '@'])
            || ending.contains(['-', '_']) && ending.contains(['.', '*']));
    (is_counted || !opening(line).is_empty() || ends_in_cells) && !is_heading(line)
}
