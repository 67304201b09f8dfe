//! Text as people save it, and text that is safe to show.

use std::borrow::Cow;

pub(crate) const BYTE_ORDER_MARK: char = '\u{feff}';

/// `text` without what could command a terminal or reorder a line: control characters and
/// bidirectional overrides become spaces if they are white space, and `�` otherwise.
///
/// Pass a level's title, author and hint through this before printing them.
pub fn printable(text: &str) -> Cow<'_, str> {
    if text.chars().all(|c| printable_char(c) == c) {
        Cow::Borrowed(text)
    } else {
        text.chars().map(printable_char).collect()
    }
}

pub(crate) fn printable_char(c: char) -> char {
    let reorders = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    match (c.is_control() || reorders, c.is_whitespace()) {
        (false, _) => c,
        (true, true) => ' ',
        (true, false) => char::REPLACEMENT_CHARACTER,
    }
}

/// `text` without a byte order mark, and with every line ended by LF.
pub(crate) fn normalize(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches(BYTE_ORDER_MARK);
    if !text.contains('\r') {
        return Cow::Borrowed(text);
    }
    let parts =
        lines_with_ends(text).map(|(line, end)| [line, if end.is_empty() { "" } else { "\n" }]);
    parts.flatten().collect()
}

/// Each line, and what ends it: LF, CRLF, CR, or for the last line nothing.
pub(crate) fn lines_with_ends(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split_inclusive('\n').flat_map(|part| {
        // A file that was converted to CRLF twice has two CRs before each LF.
        let body = (part.strip_suffix('\n')).map_or(part, |body| body.trim_end_matches('\r'));
        let (earlier, last) = body.split_at(body.rfind('\r').map_or(0, |at| at + 1));
        let earlier = earlier.split_terminator('\r').map(|line| (line, "\r"));
        earlier.chain([(last, &part[body.len()..])])
    })
}

pub(crate) fn count_lines(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| byte == b'\n').count()
}

/// Where `part`, a slice of `text`, starts.
pub(crate) fn offset_in(text: &str, part: &str) -> usize {
    (part.as_ptr().addr().saturating_sub(text.as_ptr().addr())).min(text.len())
}

/// The start of `text`, short enough for a message.
pub(crate) fn shortened(text: &str) -> String {
    /// Three lines of a terminal are enough to recognise any text.
    const MOST_CHARS: usize = 240;
    match text.char_indices().nth(MOST_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
