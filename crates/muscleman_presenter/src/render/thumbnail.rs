//! A board as one small image.

use bevy::{prelude::*, render::render_resource::TextureFormat};
use muscleman_core::Picture;

use super::skin::rgba_image;
use crate::{
    CELL, Playback, Skin,
    canvas::{Bitmap, Canvas, Stamp},
    scenery,
};

impl Skin {
    /// A board at rest, with `cell` pixels to the side of a cell, for a list of levels. It costs one node where
    /// [`draw`](Self::draw) costs hundreds. Sprites whose pixels are not in `images` are left out.
    pub fn thumbnail(&self, picture: Picture, cell: u32, images: &Assets<Image>) -> Image {
        let mut playback = Playback::default();
        playback.show(picture);
        let mut canvas = Canvas::new(playback.extent().unwrap_or_default(), cell as f32 / CELL);
        for (sprite, at) in scenery::whole(&playback, self) {
            if let Some(stamp) = stamp(&sprite, images) {
                canvas.paint(&stamp, &at, canvas.whole());
            }
        }
        rgba_image(canvas.size, canvas.pixels.into_flattened())
    }
}

fn stamp<'a>(sprite: &Sprite, images: &'a Assets<Image>) -> Option<Stamp<'a>> {
    // A plain colour has no image.
    let source = if sprite.image == Handle::default() {
        None
    } else {
        let image = images
            .get(&sprite.image)
            .filter(|image| image.texture_descriptor.format == TextureFormat::Rgba8UnormSrgb)?;
        let bitmap = Bitmap {
            rgba: image.data.as_ref()?,
            width: image.width(),
        };
        Some((
            bitmap,
            sprite
                .rect
                .unwrap_or(Rect::from_corners(Vec2::ZERO, image.size_f32())),
        ))
    };
    Some(Stamp {
        source,
        size: sprite.custom_size?,
        color: sprite.color,
        flip: BVec2::new(sprite.flip_x, sprite.flip_y),
    })
}
