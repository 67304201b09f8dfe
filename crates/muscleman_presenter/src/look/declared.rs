//! The looks that a game's own rules declare.

use bevy::prelude::*;
use muscleman_core::Look;

use crate::CELL;

/// A sprite for each run of like pixels, about the middle of a cell.
pub(crate) fn pixel_sprites(look: &Look, middle: Vec3) -> Vec<(Sprite, Transform)> {
    let [red, green, blue] = look.colour;
    let color = Color::srgb_u8(red, green, blue);
    let rows: Vec<_> = look.pixels.split_whitespace().collect();
    let rows = if rows.is_empty() { vec!["#"] } else { rows };
    let mut sprites = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        let pixel = CELL / Vec2::new(row.len() as f32, rows.len() as f32);
        let mut x = 0.0;
        for run in row.as_bytes().chunk_by(|a, b| a == b) {
            let length = run.len() as f32;
            let center = Vec2::new(x + length / 2.0, y as f32 + 0.5) * pixel - CELL / 2.0;
            x += length;
            let shade = match run[0] {
                b'#' => color,
                b'+' => color.mix(&Color::WHITE, 0.5),
                b'o' => color.mix(&Color::BLACK, 0.5),
                _ => continue,
            };
            let place = Transform::from_translation(middle + Vec3::new(center.x, -center.y, 0.0));
            sprites.push((
                Sprite::from_color(shade, pixel * Vec2::new(length, 1.0)),
                place,
            ));
        }
    }
    sprites
}
