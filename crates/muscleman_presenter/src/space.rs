//! Between cells and the world.

use muscleman_core::Pos;

use crate::math::*;

/// The side of a cell in world units, whatever the size of the [`Skin`](crate::Skin)'s tiles. One
/// unit is one pixel of the built-in art.
pub const CELL: f32 = 16.0;

/// The middle of a cell, relative to the [`BoardRoot`](crate::BoardRoot). Cell (0, 0) is at the
/// origin, and rows run down the screen.
pub fn cell_center(cell: Pos) -> Vec2 {
    Vec2::new(cell.x as f32, -(cell.y as f32)) * CELL
}

/// The cell that holds a point, which is relative to the [`BoardRoot`](crate::BoardRoot).
pub fn cell_at(point: Vec2) -> Pos {
    let cell = (point / CELL).round();
    Pos::new(cell.x as i32, -cell.y as i32)
}
