//! The lines of Sokoban text.

use crate::text::BYTE_ORDER_MARK;

/// Ctrl-Z, with which old collections end.
const DOS_END_OF_FILE: char = '\u{1a}';

/// The lines of a text, with each `Comment:` … `Comment-End:` block as one.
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
        let text = self.0;
        let mut line = self.raw_line()?;
        if comment_marker(line) == Some(Marker::Start) {
            // Without an end before the next start, the comment is this line alone.
            let mut ahead = self.clone();
            if std::iter::from_fn(|| ahead.raw_line()).find_map(comment_marker) == Some(Marker::End)
            {
                *self = ahead;
                line = &text[..text.len() - self.0.len()];
            }
        }
        // Files that were joined end to end have byte order marks and end-of-file marks in the middle.
        Some(
            (line
                .trim_start_matches(BYTE_ORDER_MARK)
                .trim_end_matches(DOS_END_OF_FILE))
            .trim_end(),
        )
    }
}

#[derive(PartialEq)]
pub(super) enum Marker {
    Start,
    End,
}

#[inline]
pub(super) fn comment_marker(line: &str) -> Option<Marker> {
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

#[inline]
pub(super) fn has_player(rows: &str) -> bool {
    rows.contains(['@', '+', 'p', 'P'])
}
