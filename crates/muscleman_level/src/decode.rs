//! From bytes to text, in the encodings that level files come in.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::Problem;

pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Problem> {
    if matches!(bytes, [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..]) {
        let message = "this file is in UTF-32; save it as UTF-8";
        return Err(Problem::Syntax(message.into()));
    }
    let encoding = match unmarked_utf_16(bytes) {
        Some(encoding) => encoding,
        None if str::from_utf8(bytes).is_ok() => UTF_8,
        None => declared_by_xml(bytes).unwrap_or(WINDOWS_1252),
    };
    // A byte order mark overrules the guess.
    Ok(encoding.decode(bytes).0)
}

/// Boards are ASCII, which in UTF-16 has a zero in every other byte.
fn unmarked_utf_16(bytes: &[u8]) -> Option<&'static Encoding> {
    let units = bytes.chunks_exact(2).take(4096);
    let zeros = [0, 1].map(|at| units.clone().filter(|unit| unit[at] == 0).count());
    // A run of zeros, as a crash can leave in a file, has as many on both sides.
    let mostly_zero = |at: usize| zeros[at] * 4 > units.len() && zeros[at] > zeros[1 - at] * 4;
    match (mostly_zero(0), mostly_zero(1)) {
        (true, false) => Some(UTF_16BE),
        (false, true) => Some(UTF_16LE),
        _ => None,
    }
}

/// The encoding that an XML declaration names, unless that is Unicode, which the bytes belie.
fn declared_by_xml(bytes: &[u8]) -> Option<&'static Encoding> {
    let mut xml = quick_xml::Reader::from_reader(bytes.trim_ascii_start());
    let Ok(quick_xml::events::Event::Decl(declaration)) = xml.read_event() else {
        return None;
    };
    Encoding::for_label_no_replacement(&declaration.encoding()?.ok()?)
        .filter(|encoding| encoding.output_encoding() != UTF_8)
}
