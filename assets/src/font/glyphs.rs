//! The letters, as sets of pixels. The build script reads this too.

use std::collections::BTreeMap;

use super::source;

/// The size at which one pixel of the [`font`](crate::font()) is one pixel of the screen. Multiples of it are
/// crisp too.
pub const FONT_SIZE: u16 = 10;

/// Rows of a drawing that stand above the baseline.
const CAP_HEIGHT: i16 = 7;
const X_HEIGHT: i16 = 5;

/// Each accent, the letters that carry it, and those letters without it.
pub(crate) const ACCENTED: [(char, &str, &str); 15] = [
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
pub(crate) const ALIKE: [(&str, &str); 4] = [
    ("‘“’”ʼ‚—\u{a0}Đĸµ", "'\"'\"',– Ðκμ"),
    ("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧνο", "ABEZHIKMNOPTYXvo"),
    ("АВГЕКМНОПРСТФХЅІЈ", "ABΓEKMHOΠPCTΦXSIJ"),
    ("аекорсухѕіјћ", "aeκopcyxsijħ"),
];

#[derive(Clone, Default)]
pub(crate) struct Glyph {
    pub width: i16,
    /// The bottom left corner of each inked pixel, with `y` up from the baseline.
    pub pixels: Vec<(i16, i16)>,
}

pub(crate) fn glyphs() -> BTreeMap<char, Glyph> {
    let mut glyphs = BTreeMap::<char, Glyph>::new();
    glyphs.entry(' ').or_default().width = 3;
    for (characters, rows) in source::blocks(include_str!("../../art/font.txt"), "glyphs") {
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
