//! The files that keep the encoding in which release 0.1 read them, whatever the detector guesses.
//!
//! Release 0.1 obeyed an XML declaration, and read anything else that is not UTF-8 as Windows-1252.
//! Progress is kept by a level's id and board, so a better guess must not change either.

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use crate::{
    Format, Reader, ron_file,
    sniff::{Content, sniff},
    sokoban,
    text::normalize,
};

/// The encoding that has to overrule `guess` for a file without a byte order mark, if one does.
pub(super) fn encoding(
    reader: &Reader,
    bytes: &[u8],
    guess: &'static Encoding,
) -> Option<&'static Encoding> {
    if guess == UTF_8 {
        return None;
    }
    declared_by_xml(bytes).or_else(|| changes_a_level(reader, bytes, guess).then_some(WINDOWS_1252))
}

/// Whether a board or an id that the file has in Windows-1252 would be another in `guess`.
fn changes_a_level(reader: &Reader, bytes: &[u8], guess: &'static Encoding) -> bool {
    const NO_BREAK_SPACE: u8 = 0xa0;
    if guess == WINDOWS_1252 {
        return false;
    }
    // Boards that were pasted from a web page have no-break spaces for floor.
    let has_pasted_floor = |line: &[u8]| {
        let row = line.split(|&byte| byte == b';').next().unwrap_or_default();
        !row.is_ascii() && (row.iter()).all(|&byte| byte.is_ascii() || byte == NO_BREAK_SPACE)
    };
    if guess.decode(&[NO_BREAK_SPACE]).0 != "\u{a0}"
        && (bytes.split(|byte| b"\r\n<".contains(byte))).any(has_pasted_floor)
    {
        return true;
    }

    let [former, guessed] = [WINDOWS_1252, guess].map(|encoding| encoding.decode(bytes).0);
    let (former, guessed) = (normalize(&former), normalize(&guessed));
    match sniff(&former) {
        Content::Levels(Format::Ron) => {
            let identity = |text| {
                let level = ron_file::read_file(reader, text).ok()?.level;
                Some((level.id().map(str::to_owned), level.map))
            };
            identity(&former).is_some_and(|former| Some(former) != identity(&guessed))
        }
        Content::Levels(Format::Sokoban) => {
            sokoban::id_numbers_in(&former) != sokoban::id_numbers_in(&guessed)
        }
        _ => false,
    }
}

/// The encoding that an XML declaration names. Unicode is ignored, as the bytes are known not to be
/// UTF-8.
fn declared_by_xml(bytes: &[u8]) -> Option<&'static Encoding> {
    let mut xml = quick_xml::Reader::from_reader(bytes.trim_ascii_start());
    let Ok(quick_xml::events::Event::Decl(declaration)) = xml.read_event() else {
        return None;
    };
    Encoding::for_label_no_replacement(&declaration.encoding()?.ok()?)
        .filter(|encoding| encoding.output_encoding() != UTF_8)
}
