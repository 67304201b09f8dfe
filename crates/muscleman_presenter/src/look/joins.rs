//! Tiles that join up with their neighbours.

use muscleman_assets::Tile;
use muscleman_core::Pos;

use crate::{math::*, part::Part};

/// Five tiles from which all 47 ways of joining are put together. Each quarter of a cell is cut
/// from the tile that suits the three neighbours at its corner.
pub(super) struct Joins {
    alone: Tile,
    row: Tile,
    column: Tile,
    cross: Tile,
    full: Tile,
}

impl Joins {
    pub const WALL: Self = Self {
        alone: Tile::WallAlone,
        row: Tile::WallRow,
        column: Tile::WallColumn,
        cross: Tile::WallCross,
        full: Tile::WallFull,
    };
    pub const WATER: Self = Self {
        alone: Tile::WaterAlone,
        row: Tile::WaterRow,
        column: Tile::WaterColumn,
        cross: Tile::WaterCross,
        full: Tile::WaterFull,
    };
    pub const CRATE: Self = Self {
        alone: Tile::CrateAlone,
        row: Tile::CrateRow,
        column: Tile::CrateColumn,
        // A rectangle has no inner corner.
        cross: Tile::CrateFull,
        full: Tile::CrateFull,
    };

    /// The parts of a cell, given whether it joins the cell at each offset.
    pub fn cell(&self, joins: impl Fn(Pos) -> bool) -> Vec<Part> {
        let quarters = [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|(x, y)| {
            let tile = match [(x, 0), (0, y), (x, y)].map(|offset| joins(offset.into())) {
                [false, false, _] => self.alone,
                [true, false, _] => self.row,
                [false, true, _] => self.column,
                [true, true, false] => self.cross,
                [true, true, true] => self.full,
            };
            let corner = IVec2::new(x, y).max(IVec2::ZERO).as_vec2();
            Part {
                crop: Rect::from_corners(corner, Vec2::splat(0.5)),
                ..Part::new(tile)
            }
        });
        match quarters[0].tile {
            tile if quarters.iter().all(|part| part.tile == tile) => vec![Part::new(tile)],
            _ => quarters.into(),
        }
    }
}
