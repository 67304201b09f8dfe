//! The outline of RON text, found many times faster than a parser can skip through it.

/// The brackets and colons of `text` that are outside strings and comments. Each comes as its
/// offset, itself, and the number of brackets around it.
pub fn outline(text: &str) -> impl Iterator<Item = (usize, u8, usize)> {
    let bytes = text.as_bytes();
    let after = |from: usize, end: &str| {
        let found = text[from..].find(end);
        found.map_or(text.len(), |at| from + at + end.len())
    };
    let (mut at, mut depth, mut comments) = (0, 0_usize, 0);
    std::iter::from_fn(move || {
        loop {
            let byte = *bytes.get(at)?;
            at += 1;
            match (byte, bytes.get(at)) {
                (b'/', Some(b'*')) => (at, comments) = (at + 1, comments + 1),
                (b'*', Some(b'/')) if comments > 0 => (at, comments) = (at + 1, comments - 1),
                _ if comments > 0 => {}
                (b'/', Some(b'/')) => at = after(at, "\n"),
                (b':', _) => return Some((at - 1, byte, depth)),
                (b'(' | b'[' | b'{', _) => {
                    depth += 1;
                    return Some((at - 1, byte, depth - 1));
                }
                (b')' | b']' | b'}', _) => {
                    depth = depth.saturating_sub(1);
                    return Some((at - 1, byte, depth));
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
                _ => {}
            }
        }
    })
}

/// The offset of the first bracket that nests too deep.
pub(super) fn too_deep(text: &str) -> Option<usize> {
    let mut marks = outline(text);
    let found = marks.find(|&(_, mark, depth)| depth == crate::limits::NESTING && mark != b':');
    found.map(|(offset, ..)| offset)
}

/// The text after `version:`, in a file that may be wrong in any other way.
pub(super) fn after_version(text: &str) -> Option<&str> {
    let mut colons = outline(text).filter(|&(_, mark, depth)| (mark, depth) == (b':', 1));
    colons.find_map(|(offset, ..)| {
        let before = text[..offset].trim_end().strip_suffix("version")?;
        let is_whole_word = !before.ends_with(|c: char| c.is_alphanumeric() || c == '_');
        is_whole_word.then(|| &text[offset + 1..])
    })
}
