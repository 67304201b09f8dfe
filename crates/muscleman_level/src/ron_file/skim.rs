//! The outline of RON text, found many times faster than a parser can skip through it.

use crate::text::BYTE_ORDER_MARK;

/// A bracket or a colon.
#[derive(Clone, Copy)]
pub struct Mark {
    /// The offset of the mark in the text, in bytes.
    pub offset: usize,
    /// The bracket or the colon itself.
    pub byte: u8,
    /// The number of brackets around the mark.
    pub depth: usize,
    /// Where the last word before it ends.
    word_end: usize,
}

/// The marks of `text` that are outside strings and comments.
pub fn outline(text: &str) -> impl Iterator<Item = Mark> {
    let bytes = text.as_bytes();
    let after = |from: usize, end: &str| {
        let found = text[from..].find(end);
        found.map_or(text.len(), |at| from + at + end.len())
    };
    let (mut at, mut depth) = (0, 0_usize);
    let mut word_end = 0;
    std::iter::from_fn(move || {
        loop {
            let byte = *bytes.get(at)?;
            let mark = move |depth| Mark {
                offset: at,
                byte,
                depth,
                word_end,
            };
            at += 1;
            match (byte, bytes.get(at)) {
                (b'/', Some(b'*' | b'/')) => at = text.len() - after_comment(&text[at - 1..]).len(),
                (b':', _) => return Some(mark(depth)),
                (b'(' | b'[' | b'{', _) => {
                    depth += 1;
                    return Some(mark(depth - 1));
                }
                (b')' | b']' | b'}', _) => {
                    depth = depth.saturating_sub(1);
                    return Some(mark(depth));
                }
                (b'r', Some(b'"' | b'#')) => {
                    let hashes = bytes[at..].iter().take_while(|&&byte| byte == b'#').count();
                    at += hashes;
                    if bytes.get(at) == Some(&b'"') {
                        at = after(at + 1, &format!("\"{}", "#".repeat(hashes)));
                    }
                }
                (b'\'', Some(b'\'')) => at += 2,
                (b'"' | b'\'', _) => {
                    while let Some(&inner) = bytes.get(at) {
                        at += if inner == b'\\' { 2 } else { 1 };
                        if inner == byte {
                            break;
                        }
                    }
                }
                (b'a'..=b'z' | b'A'..=b'Z', _) => word_end = at,
                _ => {}
            }
        }
    })
}

/// `text` without the comment that it starts with.
fn after_comment(text: &str) -> &str {
    if text.starts_with("//") {
        return text.split_once('\n').unwrap_or_default().1;
    }
    let (mut at, mut depth) = (0, 0_usize);
    while let Some(pair) = text.as_bytes().get(at..at + 2) {
        match pair {
            b"/*" => (at, depth) = (at + 2, depth + 1),
            b"*/" if depth == 1 => return &text[at + 2..],
            b"*/" => (at, depth) = (at + 2, depth - 1),
            _ => at += 1,
        }
    }
    ""
}

/// Skips blanks, comments and attributes.
pub(crate) fn skip_preamble(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || c == BYTE_ORDER_MARK);
        text = if text.starts_with("//") || text.starts_with("/*") {
            after_comment(text)
        } else if text.starts_with("#![") {
            text.split_once(']').unwrap_or_default().1
        } else {
            return text;
        };
    }
}

/// The offset of the first bracket that nests too deep.
pub(super) fn too_deep(text: &str) -> Option<usize> {
    let found =
        outline(text).find(|mark| mark.depth == crate::limits::NESTING && mark.byte != b':');
    found.map(|mark| mark.offset)
}

/// The name of each outermost field and the text after its colon, in a file that may be wrong in
/// any other way.
pub(super) fn outer_fields(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let colons = outline(text).filter(|mark| (mark.byte, mark.depth) == (b':', 1));
    colons.map(|colon| {
        let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
        let before = text[..colon.word_end].trim_end_matches(is_in_word);
        let after = text[colon.word_end..].trim_start_matches(is_in_word);
        (
            &text[before.len()..text.len() - after.len()],
            &text[colon.offset + 1..],
        )
    })
}

/// The text after the outermost `version:`.
pub fn after_version(text: &str) -> Option<&str> {
    outer_fields(text).find_map(|(name, after)| (name == "version").then_some(after))
}
