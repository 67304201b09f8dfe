//! One sprite of the several that a thing is drawn with.

use muscleman_assets::Tile;

use crate::{
    CELL,
    art::{Art, WHOLE},
    math::*,
};

/// The depth between one part and the next.
pub(crate) const LAYER: f32 = 0.0002;

/// A tile, or a piece of one, placed relative to a thing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Part {
    pub tile: Tile,
    /// If set, the tile's dye is drawn too, in this colour.
    pub dye: Option<Color>,
    /// The piece of the tile that is drawn, from 0 to 1. It keeps its place within the cell.
    pub crop: Rect,
    pub offset: Vec3,
    pub angle: f32,
    pub flip: BVec2,
}

impl Part {
    pub fn new(tile: Tile) -> Self {
        Self {
            tile,
            dye: None,
            crop: WHOLE,
            offset: Vec3::ZERO,
            angle: 0.0,
            flip: BVec2::FALSE,
        }
    }

    pub fn dyed(self, color: Color) -> Self {
        Self {
            dye: Some(color),
            ..self
        }
    }

    pub fn shifted(self, by: Vec2) -> Self {
        Self {
            offset: self.offset + by.extend(0.0),
            ..self
        }
    }

    pub fn nearer(self, depth: f32) -> Self {
        Self {
            offset: self.offset + Vec3::Z * depth,
            ..self
        }
    }

    pub fn turned(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    pub fn mirrored(self, x: bool, y: bool) -> Self {
        Self {
            flip: BVec2::new(x, y),
            ..self
        }
    }

    /// The part lowered by that `share` of a cell, and cut off where it meets the ground.
    pub fn sunk(mut self, share: f32) -> Self {
        self.crop.max.y = (1.0 - share).clamp(self.crop.min.y, self.crop.max.y);
        self.shifted(Vec2::NEG_Y * share * CELL)
    }

    /// The sprite of the tile, and then that of its dye.
    pub fn sprites<A: Art>(self, art: &A) -> impl Iterator<Item = (A::Sprite, Transform)> {
        let off_center = (self.crop.center() - 0.5) * Vec2::new(CELL, -CELL);
        let dye = self
            .dye
            .map(|color| (self.tile.dye_place(), color, LAYER / 2.0));
        let planes = [(self.tile.place(), Color::WHITE, 0.0)]
            .into_iter()
            .chain(dye);
        planes.map(move |(place, color, depth)| {
            let sprite = art.cut(place, self.crop, color, self.flip);
            let transform = Transform::from_translation(self.offset + off_center.extend(depth));
            (
                sprite,
                transform.with_rotation(Quat::from_rotation_z(self.angle)),
            )
        })
    }
}
