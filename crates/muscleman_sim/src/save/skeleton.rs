//! A save's text without its bulk, so that its fields are found without parsing all of it twice.

use muscleman_level::{Mark, outline};

/// The depth of a level's map and legend, and of the columns.
const BULK_DEPTH: usize = 2;

/// A text with nothing but its line ends left in the brackets that hold its bulk.
pub(super) struct Skeleton<'a> {
    whole: &'a str,
    pub text: String,
    /// For each emptied pair, the offset of its closing bracket here and in the whole.
    ends: Vec<(usize, usize)>,
}

impl<'a> Skeleton<'a> {
    pub fn of(whole: &'a str) -> Self {
        let (mut text, mut ends) = (String::new(), Vec::new());
        let (mut copied, mut inside) = (0, 0);
        for Mark { offset, byte, .. } in outline(whole).filter(|mark| mark.depth == BULK_DEPTH) {
            match byte {
                b'(' | b'[' | b'{' => inside = offset + 1,
                b')' | b']' | b'}' => {
                    text.push_str(&whole[copied..inside]);
                    let lines = whole[inside..offset].bytes().filter(|&byte| byte == b'\n');
                    text.extend(lines.map(char::from));
                    ends.push((text.len(), offset));
                    copied = offset;
                }
                _ => {}
            }
        }
        text.push_str(&whole[copied..]);
        Self { whole, text, ends }
    }

    /// Where `part`, a slice of [`text`](Self::text), starts in that.
    pub fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// `part`, a whole value in [`text`](Self::text), with its bulk back in it.
    pub fn filled(&self, part: &str) -> &'a str {
        let in_whole = |offset: usize| {
            let passed = &self.ends[..self.ends.partition_point(|&(here, _)| here <= offset)];
            (passed.last()).map_or(offset, |&(here, there)| there + (offset - here))
        };
        let start = self.offset_of(part);
        &self.whole[in_whole(start)..in_whole(start + part.len())]
    }
}
