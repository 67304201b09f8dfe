//! The tiles as one image.

use std::collections::HashMap;

use crate::{Tile, source};

const PALETTE: &str = include_str!("../art/palette.txt");
const TILES: [&str; 4] = [
    include_str!("../art/terrain.txt"),
    include_str!("../art/pieces.txt"),
    include_str!("../art/actors.txt"),
    include_str!("../art/marks.txt"),
];

/// Every [`Tile`] on one image, with no gaps between them.
///
/// The upper half is drawn as it is. The lower half repeats its layout and holds each tile's
/// *dye*: grey pixels that are multiplied by the colour of a player or a channel.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet {
    pixels: Vec<[u8; 4]>,
}

impl Sheet {
    /// The side of a tile, in pixels.
    pub const TILE: u32 = 16;
    /// The width in tiles.
    pub const COLUMNS: u32 = 16;
    /// The height in tiles, of both halves.
    pub const ROWS: u32 = 16;
    /// The width in pixels.
    pub const WIDTH: u32 = Self::COLUMNS * Self::TILE;
    /// The height in pixels.
    pub const HEIGHT: u32 = Self::ROWS * Self::TILE;

    /// Draws the embedded art.
    pub fn built_in() -> Self {
        let palette = palette();
        let drawings: HashMap<_, _> = (TILES.iter())
            .flat_map(|text| source::blocks(text, "tile"))
            .collect();
        let mut sheet = Self {
            pixels: vec![[0; 4]; (Self::WIDTH * Self::HEIGHT) as usize],
        };
        for &tile in Tile::ALL {
            let rows = (drawings.get(tile.name()))
                .unwrap_or_else(|| panic!("the art has no `tile {tile:?}`"));
            sheet.draw(tile, rows, &palette);
        }
        sheet
    }

    /// The red, green, blue and alpha of a pixel, if it is on the sheet.
    pub fn pixel(&self, x: u32, y: u32) -> Option<[u8; 4]> {
        (x < Self::WIDTH && y < Self::HEIGHT).then(|| self.pixels[(y * Self::WIDTH + x) as usize])
    }

    /// All the pixels in reading order, four bytes each, in sRGB.
    pub fn rgba(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    fn draw(&mut self, tile: Tile, rows: &[&str], palette: &HashMap<char, Paint>) {
        let side = Self::TILE as usize;
        assert!(
            rows.len() == side && rows.iter().all(|row| row.chars().count() == side),
            "`tile {tile:?}` is not {side} characters square"
        );
        for (row, y) in rows.iter().zip(0..) {
            for (character, x) in row.chars().zip(0..) {
                let paint = palette.get(&character).unwrap_or_else(|| {
                    panic!("{character:?} in `tile {tile:?}` is not in the palette")
                });
                let place = if paint.dye {
                    tile.dye_place()
                } else {
                    tile.place()
                };
                let [left, top] = place.map(|place| place * Self::TILE);
                self.pixels[((top + y) * Self::WIDTH + left + x) as usize] = paint.rgba;
            }
        }
    }
}

struct Paint {
    rgba: [u8; 4],
    dye: bool,
}

fn palette() -> HashMap<char, Paint> {
    let entry = |line: &str| {
        let mut words = line.split_whitespace();
        let (character, hex) = (words.next()?.parse().ok()?, words.next()?);
        let rgba = u32::from_str_radix(&format!("{hex:f<8}"), 16)
            .ok()?
            .to_be_bytes();
        let dye = words.next() == Some("dye");
        Some((character, Paint { rgba, dye }))
    };
    source::lines(PALETTE)
        .map(|line| entry(line).unwrap_or_else(|| panic!("{line:?} is not a palette entry")))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_template_shows_the_art() {
        let file = std::io::Cursor::new(include_bytes!("../sheet.png"));
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut rgba = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut rgba).unwrap();
        assert!(
            rgba == Sheet::built_in().rgba(),
            "sheet.png is stale: run `cargo run -p muscleman_assets --example export`"
        );
    }

    #[test]
    fn every_drawing_is_one_tile_and_no_two_are_alike() {
        let drawings: Vec<_> = (TILES.iter())
            .flat_map(|text| source::blocks(text, "tile"))
            .collect();
        assert_eq!(drawings.len(), Tile::ALL.len());
        assert!(Tile::ALL.len() as u32 <= Sheet::COLUMNS * Sheet::ROWS / 2);
        let mut seen = HashMap::new();
        for (name, rows) in drawings {
            assert_eq!(seen.insert(rows, name), None, "{name} is a copy");
        }
    }
}
