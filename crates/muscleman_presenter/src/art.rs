//! The source of sprites that a board is drawn with: Bevy's, or the painter's.

use muscleman_assets::{Tile, theme::Situation};
use muscleman_core::{Pos, Thing};

use crate::math::*;

/// The crop that takes all of a tile.
pub(crate) const WHOLE: Rect = Rect {
    min: Vec2::ZERO,
    max: Vec2::ONE,
};

/// A source of sprites. Sizes are in world units.
pub(crate) trait Art {
    type Sprite;

    /// The part `crop` of the sheet's tile at `place`, where a whole tile runs from 0 to 1.
    fn cut(&self, place: [u32; 2], crop: Rect, color: Color, flip: BVec2) -> Self::Sprite;

    /// A rectangle of one colour.
    fn plain(&self, color: Color, size: Vec2) -> Self::Sprite;

    /// The game's own sprite for `thing`, which is of that `size`, if it replaces the built-in one.
    fn own(
        &self,
        thing: &Thing,
        size: Vec2,
        situation: impl FnOnce() -> Situation,
    ) -> Option<Self::Sprite>;

    /// The game's own sprite for the floor, if it replaces the built-in one.
    fn own_floor(&self, cell: Pos, frame: u32) -> Option<Self::Sprite>;

    fn scaled(sprite: Self::Sprite, factor: f32) -> Self::Sprite;

    fn tile(&self, tile: Tile) -> Self::Sprite {
        self.cut(tile.place(), WHOLE, Color::WHITE, BVec2::FALSE)
    }

    fn floor(&self, cell: Pos, frame: u32) -> Self::Sprite {
        let usual =
            || self.tile(*checkered(&[Tile::Floor, Tile::FloorAlt], cell).expect("there are two"));
        self.own_floor(cell, frame).unwrap_or_else(usual)
    }
}

/// The entry of `all` for `cell`, with the entries alternating as on a chessboard.
pub(crate) fn checkered<T>(all: &[T], cell: Pos) -> Option<&T> {
    all.get((i64::from(cell.x) + i64::from(cell.y)).checked_rem_euclid(all.len() as i64)? as usize)
}

/// The part `crop` of the tile at `place`, among tiles of that `side`.
pub(crate) fn pixels_of(place: [u32; 2], crop: Rect, side: u32) -> Rect {
    let (corner, side) = (UVec2::from(place).as_vec2(), side as f32);
    // The inset keeps a rounding error from sampling the next tile.
    Rect::from_corners((corner + crop.min) * side, (corner + crop.max) * side).inflate(-0.01)
}

/// The colour of the outlines in the built-in art.
pub(crate) const DARK_INK: Color = Color::srgb_u8(0x23, 0x1a, 0x2e);

const RED: Color = Color::srgb_u8(0xf0, 0x46, 0x40);
const BLUE: Color = Color::srgb_u8(0x4c, 0x8c, 0xff);
const GREEN: Color = Color::srgb_u8(0x62, 0xd8, 0x5c);
const YELLOW: Color = Color::srgb_u8(0xff, 0xd2, 0x3f);
const CYAN: Color = Color::srgb_u8(0x46, 0xd8, 0xe6);
const PINK: Color = Color::srgb_u8(0xff, 0x78, 0xc8);
const ORANGE: Color = Color::srgb_u8(0xff, 0x96, 0x32);

/// The colour of the player of that `rank`, counted from 0.
pub fn player_color(rank: usize) -> Color {
    [RED, BLUE, GREEN, YELLOW, PINK, CYAN, ORANGE][rank % 7]
}

/// The colour of a channel. With the eight symbols, the seven colours make 56 pairs before one
/// repeats.
pub(crate) fn channel_color(index: usize) -> Color {
    [CYAN, PINK, GREEN, ORANGE, BLUE, RED, YELLOW][index % 7]
}
