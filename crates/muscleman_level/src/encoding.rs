//! From bytes to text, and back.

mod former;

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::{
    LevelError, Problem, Reader,
    text::{BYTE_ORDER_MARK, normalize},
};

/// The text of a file, with its byte order mark if it has one.
pub(crate) fn decode<'a>(reader: &Reader, bytes: &'a [u8]) -> Result<Cow<'a, str>, Problem> {
    if matches!(bytes, [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..]) {
        let message = "this file is in UTF-32; save it as UTF-8";
        return Err(Problem::Syntax(message.into()));
    }
    if matches!(bytes, [0, 1..=255, ..] | [1..=255, 0, ..]) {
        return Err(Problem::UnmarkedUtf16);
    }
    let (text, _) = encoding_of(reader, bytes).decode_without_bom_handling(bytes);
    Ok(text)
}

fn encoding_of(reader: &Reader, bytes: &[u8]) -> &'static Encoding {
    if let Some((marked, _)) = Encoding::for_bom(bytes) {
        return marked;
    }
    // The detector would say the same of UTF-8, but many times more slowly.
    let guess = if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(None, Utf8Detection::Allow)
    };
    former::encoding(reader, bytes, guess).unwrap_or(guess)
}

/// `text` in the encoding of `file`, and with its byte order mark.
pub(crate) fn encode_like(reader: &Reader, file: &[u8], text: &str) -> Result<Vec<u8>, LevelError> {
    let encoding = encoding_of(reader, file);
    let (old, _) = encoding.decode_without_bom_handling(file);
    let refuse = |why: &str, text: &str, offset: usize| {
        let (encoding, why) = (encoding.name(), why.to_owned());
        let offset = normalize(&text[..offset]).len();
        LevelError::at(
            Problem::Encoding { encoding, why },
            &normalize(text),
            offset,
        )
    };

    let old_again = encode(encoding, &old);
    if old_again != file {
        let kept = std::iter::zip(&*old_again, file).take_while(|(again, byte)| again == byte);
        let (before, _) = encoding.decode_without_bom_handling(&file[..kept.count()]);
        let offset = first_difference(&old, before.trim_end_matches(char::REPLACEMENT_CHARACTER));
        let why = "these bytes would not be written back as they are";
        return Err(refuse(why, &old, offset.unwrap_or(0)));
    }

    let mark = &old[..old.len() - old.trim_start_matches(BYTE_ORDER_MARK).len()];
    let new = mark.to_owned() + text.trim_start_matches(BYTE_ORDER_MARK);
    let bytes = encode(encoding, &new);
    let (written, _) = encoding.decode_without_bom_handling(&bytes);
    if let Some(offset) = first_difference(&new, &written) {
        return Err(refuse("this character can't be written", &new, offset));
    }
    // Nothing marks a legacy encoding, so new text can make a file pass for one in another.
    if let Some(offset) = first_difference(&new, &decode(reader, &bytes)?) {
        let why = "this character would be read back as another";
        return Err(refuse(why, &new, offset));
    }
    Ok(bytes.into_owned())
}

fn encode<'a>(encoding: &'static Encoding, text: &'a str) -> Cow<'a, [u8]> {
    // The library only reads UTF-16.
    if encoding == UTF_16LE {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        encoding.encode(text).0
    }
}

/// The offset of the first character of `text` that `other` doesn't have in its place.
fn first_difference(text: &str, other: &str) -> Option<usize> {
    let mut others = other.chars();
    text.find(|character| others.next() != Some(character))
}
