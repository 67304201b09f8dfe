//! Long lists of small numbers, in a byte or two each.

use std::fmt;

use base64::{Engine, display::Base64Display, prelude::BASE64_STANDARD_NO_PAD};
use serde::Deserialize;

/// In LEB128, every byte of a number but its last has this bit.
const CONTINUES: u8 = 0x80;

/// Lets postcard write onto the end of a `Vec`.
pub(crate) struct Appender<'a>(pub &'a mut Vec<u8>);

impl Extend<u8> for Appender<'_> {
    fn extend<T: IntoIterator<Item = u8>>(&mut self, bytes: T) {
        self.0.extend(bytes);
    }
}

/// Numbers as postcard writes them, in LEB128. As text, they are Base64.
#[derive(Clone, Default, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Numbers(Vec<u8>);

impl Numbers {
    #[inline]
    pub fn push(&mut self, number: u32) {
        postcard::to_extend(&number, Appender(&mut self.0)).expect("a Vec takes any number");
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = u32> {
        let mut rest = &self.0[..];
        std::iter::from_fn(move || {
            let number;
            (number, rest) = postcard::take_from_bytes(rest).ok()?;
            Some(number)
        })
    }
}

impl fmt::Display for Numbers {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Base64Display::new(&self.0, &BASE64_STANDARD_NO_PAD).fmt(f)
    }
}

impl TryFrom<String> for Numbers {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let bytes = BASE64_STANDARD_NO_PAD.decode(text);
        let numbers = Self(bytes.or(Err("a packed list is not Base64"))?);
        let ends = numbers.0.iter().filter(|&&byte| byte < CONTINUES).count();
        match numbers.iter().count() == ends && numbers.0.last() < Some(&CONTINUES) {
            true => Ok(numbers),
            false => Err("a packed list has bytes that are no number"),
        }
    }
}

/// The entry of the history that each change of a log belongs to.
#[derive(Clone, Default)]
pub(crate) struct Entries {
    /// The difference between each change's entry and that of the change before it.
    pub gaps: Numbers,
    last: u32,
}

impl Entries {
    pub fn from_gaps(gaps: Numbers) -> Self {
        Self { gaps, last: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.gaps.0.is_empty()
    }

    /// Adds `count` changes, at least one, in an entry that is no earlier than the last.
    #[inline]
    pub fn push(&mut self, entry: u32, count: usize) {
        self.gaps.push(entry - self.last);
        self.gaps.0.extend(std::iter::repeat_n(0, count - 1));
        self.last = entry;
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = u32> {
        self.gaps.iter().scan(0u32, |entry, gap| {
            *entry = entry.saturating_add(gap);
            Some(*entry)
        })
    }
}
