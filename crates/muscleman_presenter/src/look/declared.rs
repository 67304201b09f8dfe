//! The looks that a game's own rules declare.

use muscleman_assets::lettering;
use muscleman_core::{Dir, Look};

use super::heading;
use crate::{
    CELL,
    art::{Art, DARK_INK},
    math::*,
    part::LAYER,
};

/// The height of a capital, and of a line, in pixels of the font.
const CAPITAL: f32 = 7.0;
const LINE: f32 = 9.0;
const MOST_LETTERS: usize = 6;
/// A longer label is split over two lines.
const LETTERS_TO_A_LINE: usize = 4;
/// On a colour of more luminance than this, dark letters are easier to read than white ones.
const LIGHT_LUMINANCE: f32 = 0.15;

type Sprites<A> = Vec<(<A as Art>::Sprite, Transform)>;

fn color_of(look: &Look) -> Color {
    let [red, green, blue] = look.colour;
    Color::srgb_u8(red, green, blue)
}

/// The rows of the look's picture, which is one pixel if it has none.
fn rows_of(look: &Look) -> Vec<&'static [u8]> {
    let rows = Vec::from_iter(look.pixels.split_whitespace().map(str::as_bytes));
    if rows.is_empty() { vec![b"#"] } else { rows }
}

/// The sprites of `look`, about the `middle` of a cell. On the `merged` sides it runs on to the edge, where the
/// next part of its body does too.
pub(crate) fn pixel_sprites<A: Art>(
    art: &A,
    look: &Look,
    merged: &[Dir],
    middle: Vec3,
) -> Sprites<A> {
    let (color, rows, mut sprites) = (color_of(look), rows_of(look), Vec::new());
    let stretched = |place: usize, count: usize, [before, after]: [Dir; 2]| {
        let side = if place < count / 2 { before } else { after };
        if merged.contains(&side) {
            count / 2
        } else {
            place
        }
    };
    for y in 0..rows.len() {
        let row = rows[stretched(y, rows.len(), [Dir::Up, Dir::Down])];
        let row = Vec::from_iter(
            (0..row.len()).map(|x| row[stretched(x, row.len(), [Dir::Left, Dir::Right])]),
        );
        let pixel = CELL / Vec2::new(row.len() as f32, rows.len() as f32);
        let mut x = 0.0;
        for run in row.chunk_by(|a, b| a == b) {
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
            sprites.push((art.plain(shade, pixel * Vec2::new(length, 1.0)), place));
        }
    }
    sprites.extend(label(art, look, middle + Vec3::Z * LAYER));
    sprites
}

/// Half of the bar between two things that a rule has joined.
pub(super) fn join_sprite<A: Art>(art: &A, side: Dir, middle: Vec3) -> (A::Sprite, Transform) {
    let size = Vec2::splat(CELL / 4.0) + heading(side).abs() * CELL / 4.0;
    let place = middle + (heading(side) * CELL / 4.0).extend(-LAYER);
    (
        art.plain(DARK_INK, size),
        Transform::from_translation(place),
    )
}

/// The label on one line, or on two if it has over four letters, as large as fits.
fn label<A: Art>(art: &A, look: &Look, middle: Vec3) -> Sprites<A> {
    let letters = Vec::from_iter(look.label().chars().take(MOST_LETTERS));
    let to_a_line = if letters.len() > LETTERS_TO_A_LINE {
        letters.len().div_ceil(2)
    } else {
        LETTERS_TO_A_LINE
    };
    let lines = Vec::from_iter(
        letters
            .chunks(to_a_line)
            .map(|line| lettering(&String::from_iter(line))),
    );
    let widest = lines.iter().map(|&(width, _)| width).max().unwrap_or(0);
    let block = Vec2::new(widest.into(), LINE * (lines.len() as f32 - 1.0) + CAPITAL);
    let pixel = ((CELL - 3.0) / block.max_element()).min(1.0);
    let ink = if color_of(look).luminance() > LIGHT_LUMINANCE {
        DARK_INK
    } else {
        Color::WHITE
    };

    let mut sprites = Vec::new();
    for (place, (width, pixels)) in lines.into_iter().enumerate() {
        let baseline = block.y / 2.0 - CAPITAL - LINE * place as f32;
        let start = Vec2::new(-f32::from(width) / 2.0, baseline) + 0.5;
        sprites.extend(pixels.into_iter().map(|(x, y)| {
            let at = (start + Vec2::new(x.into(), y.into())) * pixel;
            (
                art.plain(ink, Vec2::splat(pixel)),
                Transform::from_translation(middle + at.extend(0.0)),
            )
        }));
    }
    sprites
}
