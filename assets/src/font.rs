//! The pixel font.

mod glyphs;

use std::{collections::BTreeMap, sync::LazyLock};

pub use self::glyphs::FONT_SIZE;
use self::glyphs::{Glyph, glyphs};
use crate::source;

static GLYPHS: LazyLock<BTreeMap<char, Glyph>> = LazyLock::new(glyphs);

/// The game's pixel font, as a TrueType file: the Latin letters of Europe, Greek, Cyrillic,
/// `← → ↑ ↓ ↺ ↻ ★ ✓` and some punctuation.
#[cfg(feature = "font")]
pub fn font() -> Vec<u8> {
    include_bytes!(concat!(env!("OUT_DIR"), "/font.ttf")).to_vec()
}

/// Whether the [`font`] has all the characters of `text`.
pub fn font_covers(text: &str) -> bool {
    text.chars()
        .all(|character| character == '\n' || GLYPHS.contains_key(&character))
}

/// Lays out one line of `text` in the [`font`], and gives its width and its inked pixels. Pixels
/// count from the left end of the baseline, with `y` up, and capitals are 7 high. A character that
/// the font lacks becomes a question mark.
pub fn lettering(text: &str) -> (i16, Vec<(i16, i16)>) {
    let (mut left, mut pixels) = (0, Vec::new());
    for character in text.chars() {
        let glyph = GLYPHS.get(&character).unwrap_or(&GLYPHS[&'?']);
        pixels.extend(glyph.pixels.iter().map(|&(x, y)| (left + x, y)));
        left += glyph.width + 1;
    }
    ((left - 1).max(0), pixels)
}

#[cfg(test)]
mod tests {
    use super::{
        glyphs::{ACCENTED, ALIKE},
        *,
    };

    #[test]
    fn latin_greek_and_cyrillic_are_whole() {
        let scripts = [
            'À'..='ž',
            'Ș'..='ț',
            'Ά'..='Ρ',
            'Σ'..='ώ',
            'Ѐ'..='џ',
            'Ґ'..='ґ',
        ];
        let letters = scripts
            .into_iter()
            .flatten()
            .filter(|letter| letter.is_alphabetic());
        assert_eq!(
            String::from_iter(letters.filter(|letter| !GLYPHS.contains_key(letter))),
            ""
        );
        for (accented, plain) in ACCENTED
            .map(|(_, accented, plain)| (accented, plain))
            .into_iter()
            .chain(ALIKE)
        {
            assert_eq!(
                accented.chars().count(),
                plain.chars().count(),
                "{accented}"
            );
        }
        assert!(font_covers("Zażółć gęślą\nСклад") && !font_covers("倉庫"));
    }

    #[test]
    fn every_ascii_character_has_a_glyph_of_its_own() {
        let glyphs = glyphs();
        let mut seen = BTreeMap::new();
        for character in ' '..='~' {
            let glyph = &glyphs[&character];
            assert!(glyph.pixels.iter().all(|&(x, _)| x < glyph.width));
            assert_eq!(seen.insert(&glyph.pixels, character), None, "{character}");
        }
    }
}
