//! A board as one small image.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use muscleman_core::Picture;

use crate::{CELL, Skin};

impl Skin {
    /// A board at rest, with `cell` pixels to the side of a cell, for a list of levels. It costs one node where
    /// [`draw`](Self::draw) costs hundreds. Sprites whose pixels are not in `images` are left out.
    pub fn thumbnail(&self, picture: Picture, cell: u32, images: &Assets<Image>) -> Image {
        let cells = picture.bounds.map_or(UVec2::ONE, |it| {
            UVec2::new(it.width.into(), it.height.into())
        });
        let (size, zoom) = ((cells * cell).max(UVec2::ONE), cell as f32 / CELL);
        let mut pixels = vec![Vec4::ZERO; (size.x * size.y) as usize];
        for (sprite, at) in self.draw(picture) {
            let image = images.get(&sprite.image);
            let whole = Rect::from_corners(Vec2::ZERO, image.map_or(Vec2::ONE, Image::size_f32));
            let (source, side) = (
                sprite.rect.unwrap_or(whole),
                sprite.custom_size.unwrap_or(whole.size()) * zoom,
            );
            let middle = (Vec2::new(at.translation.x, -at.translation.y) + CELL / 2.0) * zoom;
            let turn = Vec2::from_angle(at.rotation.to_euler(EulerRot::ZYX).0);
            let flip = Vec2::select(
                BVec2::new(sprite.flip_x, sprite.flip_y),
                -Vec2::ONE,
                Vec2::ONE,
            );
            let reach = side.max_element() / 2.0;
            let (low, high) = (
                (middle - reach).as_uvec2(),
                (middle + reach).ceil().as_uvec2().min(size),
            );
            let tint = sprite.color.to_srgba().to_vec4();
            for (x, y) in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| (x, y))) {
                let share =
                    turn.rotate(UVec2::new(x, y).as_vec2() + 0.5 - middle) * flip / side + 0.5;
                if share.min_element() < 0.0 || share.max_element() >= 1.0 {
                    continue;
                }
                let texel = (source.min + share * source.size()).as_uvec2();
                let color = match image.map(|it| it.pixel_bytes(texel.extend(0))) {
                    Some(Ok(&[r, g, b, a])) => Srgba::rgba_u8(r, g, b, a).to_vec4() * tint,
                    // A plain colour has no image.
                    None if sprite.image == Handle::default() => tint,
                    _ => continue,
                };
                let pixel = &mut pixels[(y * size.x + x) as usize];
                *pixel = pixel.lerp(color.with_w(1.0), color.w);
            }
        }
        Image::new(
            Extent3d {
                width: size.x,
                height: size.y,
                depth_or_array_layers: 1,
            },
            TextureDimension::D2,
            pixels
                .iter()
                .flat_map(|&it| Srgba::from_vec4(it).to_u8_array())
                .collect(),
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::default(),
        )
    }
}
