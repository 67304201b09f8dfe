//! Sprites drawn without a graphics adapter.

use crate::math::*;

/// A borrowed image, with four bytes to a pixel.
#[derive(Clone, Copy)]
pub(crate) struct Bitmap<'a> {
    pub rgba: &'a [u8],
    pub width: u32,
}

/// A sprite that a [`Canvas`] can paint.
#[derive(Clone, Copy)]
pub(crate) struct Stamp<'a> {
    /// The image and the part of it that is drawn, or `None` for a plain colour.
    pub source: Option<(Bitmap<'a>, Rect)>,
    /// The size in world units.
    pub size: Vec2,
    pub color: Color,
    pub flip: BVec2,
}

/// An image of a part of the world.
pub(crate) struct Canvas {
    pub size: UVec2,
    /// The pixels in reading order.
    pub pixels: Vec<[u8; 4]>,
    top_left: Vec2,
    /// Pixels to a world unit.
    zoom: f32,
}

/// Where a stamp lies on a canvas, in pixels.
struct Placement {
    middle: Vec2,
    size: Vec2,
    /// The cosine and the sine of the angle by which it is turned.
    turn: Vec2,
}

impl Canvas {
    /// A transparent canvas that covers `view`.
    pub fn new(view: Rect, zoom: f32) -> Self {
        let size = (view.size() * zoom).round().as_uvec2().max(UVec2::ONE);
        Self {
            size,
            pixels: vec![[0; 4]; size.element_product() as usize],
            top_left: Vec2::new(view.min.x, view.max.y),
            zoom,
        }
    }

    pub fn whole(&self) -> URect {
        URect::from_corners(UVec2::ZERO, self.size)
    }

    fn place(&self, stamp: &Stamp, at: &Transform) -> Placement {
        let middle = (at.translation.xy() - self.top_left) * Vec2::new(self.zoom, -self.zoom);
        Placement {
            middle,
            size: stamp.size * at.scale.xy() * self.zoom,
            turn: (at.rotation * Vec3::X).xy(),
        }
    }

    /// The pixels that `stamp` may cover.
    pub fn reach(&self, stamp: &Stamp, at: &Transform) -> URect {
        let Placement { middle, size, turn } = self.place(stamp, at);
        let half = (size * turn.x.abs() + size.yx() * turn.y.abs()) / 2.0;
        URect::from_corners(
            (middle - half).as_uvec2(),
            (middle + half).ceil().as_uvec2(),
        )
        .intersect(self.whole())
    }

    /// Draws the part of `stamp` that is `within` those pixels.
    pub fn paint(&mut self, stamp: &Stamp, at: &Transform, within: URect) {
        let area = self.reach(stamp, at).intersect(within);
        let Placement { middle, size, turn } = self.place(stamp, at);
        let (tint, flip) = (
            stamp.color.to_srgba().to_u8_array(),
            Vec2::select(stamp.flip, -Vec2::ONE, Vec2::ONE),
        );
        let times = |one: u8, other: u8| ((u32::from(one) * u32::from(other) + 127) / 255) as u8;
        for (x, y) in
            (area.min.y..area.max.y).flat_map(|y| (area.min.x..area.max.x).map(move |x| (x, y)))
        {
            let share = turn.rotate(UVec2::new(x, y).as_vec2() + 0.5 - middle) * flip / size + 0.5;
            if !(share.min_element() >= 0.0 && share.max_element() < 1.0) {
                continue;
            }
            let texel = stamp.source.map_or(Some([255; 4]), |(bitmap, part)| {
                let texel = (part.min + share * part.size()).as_uvec2();
                bitmap
                    .rgba
                    .as_chunks()
                    .0
                    .get((texel.y * bitmap.width + texel.x) as usize)
                    .copied()
            });
            let Some(texel) = texel else { continue };
            let (alpha, pixel) = (
                times(texel[3], tint[3]),
                &mut self.pixels[(y * self.size.x + x) as usize],
            );
            for channel in 0..4 {
                let color = if channel == 3 {
                    255
                } else {
                    times(texel[channel], tint[channel])
                };
                pixel[channel] =
                    times(color, alpha).saturating_add(times(pixel[channel], 255 - alpha));
            }
        }
    }
}
