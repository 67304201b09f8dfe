//! Just enough of the TrueType format to hold glyphs made of squares.

use std::collections::BTreeMap;

use super::{FONT_SIZE, Glyph};

/// Font units in one pixel.
const UNIT: i32 = 128;
const ASCENT: i32 = 9 * UNIT;
const DESCENT: i32 = -3 * UNIT;
const WIDEST: i32 = 8 * UNIT;

/// The font file, with `missing` for any character that it lacks.
pub(super) fn write(missing: &Glyph, characters: &BTreeMap<char, Glyph>) -> Vec<u8> {
    let glyphs: Vec<_> = [missing].into_iter().chain(characters.values()).collect();
    let count = glyphs.len() as i32;
    let (mut outlines, mut offsets, mut metrics) = (Vec::new(), vec![0; 4], Vec::new());
    for glyph in &glyphs {
        outlines.extend(outline(glyph));
        offsets.extend((outlines.len() as u32).to_be_bytes());
        metrics.extend(words(&[i32::from(glyph.width + 1) * UNIT, 0]));
    }
    let squares = (glyphs.iter().map(|glyph| glyph.pixels.len() as i32).max()).unwrap_or(0);

    let head = [
        words(&[
            1,
            0,
            1,
            0,
            0,
            0,
            0x5f0f,
            0x3cf5,
            1,
            i32::from(FONT_SIZE) * UNIT,
        ]),
        vec![0; 16], // Two dates.
        words(&[0, DESCENT, WIDEST, ASCENT, 0, FONT_SIZE.into(), 2, 1, 0]),
    ];
    let hhea = [
        words(&[1, 0, ASCENT, DESCENT, 0, WIDEST, 0, 0, WIDEST, 1]),
        vec![0; 14],
        words(&[count]),
    ];
    let maxp = [
        words(&[1, 0, count, squares * 4, squares, 0, 0, 1]),
        vec![0; 16],
    ];
    let post = [words(&[3, 0]), vec![0; 28]];
    file(&[
        (b"cmap", character_map(characters.keys().copied())),
        (b"glyf", outlines),
        (b"head", head.concat()),
        (b"hhea", hhea.concat()),
        (b"hmtx", metrics),
        (b"loca", offsets),
        (b"maxp", maxp.concat()),
        (b"name", family_name("Muscleman")),
        (b"post", post.concat()),
    ])
}

/// Numbers as 16 bits each, signed or not.
fn words(numbers: &[i32]) -> Vec<u8> {
    (numbers.iter())
        .flat_map(|&number| (number as u16).to_be_bytes())
        .collect()
}

/// One square contour for each pixel.
fn outline(glyph: &Glyph) -> Vec<u8> {
    if glyph.pixels.is_empty() {
        return Vec::new();
    }
    let squares = glyph.pixels.len() as i32;
    let points: Vec<_> = (glyph.pixels.iter())
        .flat_map(|&(x, y)| [[x, y], [x, y + 1], [x + 1, y + 1], [x + 1, y]])
        .map(|point| point.map(|pixels| i32::from(pixels) * UNIT))
        .collect();
    let mut data = words(&[squares, 0, DESCENT, WIDEST, ASCENT]);
    data.extend((1..=squares).flat_map(|square| words(&[square * 4 - 1])));
    data.extend(words(&[0])); // No hinting instructions.
    data.extend(points.iter().map(|_| 1)); // Every point is on the curve.
    for axis in 0..2 {
        let mut previous = 0;
        for point in &points {
            data.extend(words(&[point[axis] - previous]));
            previous = point[axis];
        }
    }
    data
}

/// A table of format 12, in which the characters have the glyphs from 1 on.
fn character_map(characters: impl ExactSizeIterator<Item = char>) -> Vec<u8> {
    let count = characters.len() as u32;
    let groups = (characters.zip(1..))
        .flat_map(|(character, glyph)| [character.into(), character.into(), glyph]);
    let numbers = [16 + 12 * count, 0, count].into_iter().chain(groups);
    let mut data = words(&[0, 1, 3, 10, 0, 12, 12, 0]);
    data.extend(numbers.flat_map(u32::to_be_bytes));
    data
}

fn family_name(name: &str) -> Vec<u8> {
    let text: Vec<_> = name.encode_utf16().flat_map(u16::to_be_bytes).collect();
    [
        words(&[0, 1, 18, 3, 1, 0x409, 1, text.len() as i32, 0]),
        text,
    ]
    .concat()
}

/// A directory of the tables, which must be in order of tag, and then their data.
fn file(tables: &[(&[u8; 4], Vec<u8>)]) -> Vec<u8> {
    let count = tables.len() as i32;
    let depth = count.ilog2() as i32;
    let mut directory = words(&[1, 0, count, 16 << depth, depth, 16 * count - (16 << depth)]);
    let mut body = Vec::new();
    for (tag, data) in tables {
        let start = body.len();
        body.extend(data);
        body.resize(body.len().next_multiple_of(4), 0);
        let checksum = (body[start..].as_chunks().0.iter()).fold(0, |sum: u32, &bytes| {
            sum.wrapping_add(u32::from_be_bytes(bytes))
        });
        let offset = 12 + 16 * tables.len() + start;
        directory.extend(*tag);
        directory.extend(
            [checksum, offset as u32, data.len() as u32]
                .map(u32::to_be_bytes)
                .concat(),
        );
    }
    [directory, body].concat()
}
