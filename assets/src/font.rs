//! The letters, as sets of pixels.

mod truetype;

use std::{collections::BTreeMap, sync::LazyLock};

use crate::source;

/// The size at which one pixel of the [`font`] is one pixel of the screen. Multiples of it are
/// crisp too.
pub const FONT_SIZE: u16 = 10;

/// Rows of a drawing that stand above the baseline.
const CAP_HEIGHT: i16 = 7;
const X_HEIGHT: i16 = 5;

/// Each accent, the letters that carry it, and those letters without it.
const ACCENTED: [(char, &str, &str); 15] = [
    ('`', "àèìòùÀÈÌÒÙѐѝЀЍ", "aeıouAEIOUeиEИ"),
    (
        '´',
        "áéíóúýćĺńŕśźÁÉÍÓÚÝĆĹŃŔŚŹάέήίόύώΆΈΉΊΌΎΏѓќЃЌģ",
        "aeıouyclnrszAEIOUYCLNRSZαεηιoυωAEHIOYΩгκΓKg",
    ),
    ('ˆ', "âêîôûĉĝĥĵŝŵŷÂÊÎÔÛĈĜĤĴŜŴŶ", "aeıoucghȷswyAEIOUCGHJSWY"),
    ('¨', "äëïöüÿÄËÏÖÜŸϊϋΪΫёїЁЇ", "aeıouyAEIOUYιυIYeıEI"),
    ('˜', "ãñõĩũÃÑÕĨŨ", "anoıuANOIU"),
    ('˚', "åůÅŮ", "auAU"),
    ('ˇ', "čěňřšžǎǐǒǔČĎĚŇŘŠŤŽǍǏǑǓ", "cenrszaıouCDENRSTZAIOU"),
    ('˘', "ăĕğĭŏŭĂĔĞĬŎŬйўЙЎ", "aegıouAEGIOUиyИУ"),
    ('¯', "āēīōūĀĒĪŌŪ", "aeıouAEIOU"),
    ('˙', "ċėġżĊĖĠİŻ", "cegzCEGIZ"),
    ('˝', "őűŐŰ", "ouOU"),
    ('΅', "ΐΰ", "ιυ"),
    ('¸', "şţÇŞŢ", "stCST"),
    ('˛', "ąęįųĄĘĮŲ", "aeiuAEIU"),
    ('ˌ', "ķļņŗșțĢĶĻŅŖȘȚ", "klnrstGKLNRST"),
];

/// Characters without a drawing of their own, and what stands in for them.
const ALIKE: [(&str, &str); 4] = [
    ("‘“’”ʼ‚—\u{a0}Đĸµ", "'\"'\"',– Ðκμ"),
    ("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧνο", "ABEZHIKMNOPTYXvo"),
    ("АВГЕКМНОПРСТФХЅІЈ", "ABΓEKMHOΠPCTΦXSIJ"),
    ("аекорсухѕіјћ", "aeκopcyxsijħ"),
];

static GLYPHS: LazyLock<BTreeMap<char, Glyph>> = LazyLock::new(glyphs);

#[derive(Clone, Default)]
struct Glyph {
    width: i16,
    /// The bottom left corner of each inked pixel, with `y` up from the baseline.
    pixels: Vec<(i16, i16)>,
}

/// The game's pixel font, as a TrueType file: the Latin letters of Europe, Greek, Cyrillic,
/// `← → ↑ ↓ ↺ ↻ ★ ✓` and some punctuation.
pub fn font() -> Vec<u8> {
    // As wide as a letter of any script, so that a page has room to draw such text in another font.
    let missing = Glyph {
        width: FONT_SIZE as i16 - 1,
        ..GLYPHS[&char::REPLACEMENT_CHARACTER].clone()
    };
    truetype::write(&missing, &GLYPHS)
}

/// Whether the [`font`] has all the characters of `text`.
pub fn font_covers(text: &str) -> bool {
    text.chars()
        .all(|character| character == '\n' || GLYPHS.contains_key(&character))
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
    for (mark, accented, plain) in ACCENTED {
        for (accented, plain) in accented.chars().zip(plain.chars()) {
            let (mut glyph, accent) = (glyphs[&plain].clone(), &glyphs[&mark]);
            let spare = (glyph.width - accent.width).max(0);
            let right = if mark == '˛' { spare } else { spare / 2 };
            let is_tall = glyph.pixels.iter().any(|&(_, y)| y == CAP_HEIGHT - 1);
            let up = match accent.pixels.iter().all(|&(_, y)| y < 0) {
                true => 0,
                false if is_tall => CAP_HEIGHT - X_HEIGHT,
                false => 1,
            };
            (glyph.pixels).extend(accent.pixels.iter().map(|&(x, y)| (x + right, y + up)));
            glyphs.insert(accented, glyph);
        }
    }
    for (character, stand_in) in ALIKE
        .iter()
        .flat_map(|(characters, stand_ins)| characters.chars().zip(stand_ins.chars()))
    {
        glyphs.insert(character, glyphs[&stand_in].clone());
    }
    glyphs
}

#[cfg(test)]
mod tests {
    use super::*;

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
