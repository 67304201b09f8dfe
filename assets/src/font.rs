//! The letters, as sets of pixels.

mod truetype;

use std::collections::BTreeMap;

use crate::source;

/// The size at which one pixel of the [`font`] is one pixel of the screen. Multiples of it are
/// crisp too.
pub const FONT_SIZE: u16 = 10;

/// Rows of a drawing that stand above the baseline.
const CAP_HEIGHT: i16 = 7;
const X_HEIGHT: i16 = 5;

/// Each accent, the letters that carry it, and those letters without it.
const ACCENTED: [(char, &str, &str); 6] = [
    ('`', "àèìòùÀÈÌÒÙ", "aeıouAEIOU"),
    ('´', "áéíóúýÁÉÍÓÚÝ", "aeıouyAEIOUY"),
    ('ˆ', "âêîôûÂÊÎÔÛ", "aeıouAEIOU"),
    ('¨', "äëïöüÿÄËÏÖÜ", "aeıouyAEIOU"),
    ('˜', "ãñõÃÑÕ", "anoANO"),
    ('˚', "åÅ", "aA"),
];

/// Characters without a drawing of their own, and what stands in for them.
const ALIKE: (&str, &str) = ("‘’“”—\u{a0}", "''\"\"– ");

#[derive(Clone, Default)]
struct Glyph {
    width: i16,
    /// The bottom left corner of each inked pixel, with `y` up from the baseline.
    pixels: Vec<(i16, i16)>,
}

/// The game's pixel font, as a TrueType file: ASCII, most accented letters of western Europe,
/// `← → ↑ ↓ ↺ ↻ ★ ✓` and some punctuation.
pub fn font() -> Vec<u8> {
    let glyphs = glyphs();
    truetype::write(&glyphs[&char::REPLACEMENT_CHARACTER], &glyphs)
}

fn glyphs() -> BTreeMap<char, Glyph> {
    let mut glyphs = BTreeMap::<char, Glyph>::new();
    glyphs.entry(' ').or_default().width = 3;
    for (characters, rows) in source::blocks(include_str!("../art/font.txt"), "glyphs") {
        for (row, depth) in rows.iter().zip(1..) {
            let characters = characters.chars().filter(|&character| character != ' ');
            for (character, pixels) in characters.zip(row.split(' ')) {
                let glyph = glyphs.entry(character).or_default();
                glyph.width = pixels.len() as i16;
                let inked = (0..).zip(pixels.chars()).filter(|&(_, pixel)| pixel == '#');
                (glyph.pixels).extend(inked.map(|(x, _)| (x, CAP_HEIGHT - depth)));
            }
        }
    }
    for (accent, accented, plain) in ACCENTED {
        for (accented, plain) in accented.chars().zip(plain.chars()) {
            let (mut glyph, accent) = (glyphs[&plain].clone(), &glyphs[&accent]);
            let right = (glyph.width - accent.width).max(0) / 2;
            let up = if plain.is_uppercase() {
                CAP_HEIGHT - X_HEIGHT
            } else {
                1
            };
            (glyph.pixels).extend(accent.pixels.iter().map(|&(x, y)| (x + right, y + up)));
            glyphs.insert(accented, glyph);
        }
    }
    for (character, stand_in) in ALIKE.0.chars().zip(ALIKE.1.chars()) {
        glyphs.insert(character, glyphs[&stand_in].clone());
    }
    glyphs
}

#[cfg(test)]
mod tests {
    use super::*;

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
