//! What is drawn over a board.

use bevy::{prelude::*, text::FontHinting};
use muscleman_assets::FONT_SIZE;
use muscleman_core::{Picture, Pos, Size, Tags};
use muscleman_presenter::{CELL, Skin, Tile, cell_center};

use super::{View, palette};
use crate::theme::PIXEL_FONT;

/// The depth of marks in front of the pieces.
pub const OVER: f32 = 42.0;
/// The depth of marks over the floor and all that lies on it, and under pieces.
pub const UNDER: f32 = 9.0;

#[derive(Clone, PartialEq)]
pub enum Mark {
    /// A coloured rectangle, at a depth.
    Patch(Rect, palette::Shade, f32),
    /// A tile with its dye, at a place, a depth, an angle and a size.
    Tile(Tile, palette::Shade, Transform),
    Letter(String, palette::Shade, Vec2),
}

/// An entity whose children are marks. `Owner` tells it from the others.
pub fn layer<Owner: Component>(owner: Owner) -> impl Bundle {
    (
        owner,
        View::<Vec<Mark>>::new(),
        Transform::default(),
        Visibility::default(),
    )
}

pub type Layer<'w, 's, Owner> = Single<'w, 's, (Entity, &'static mut View<Vec<Mark>>), With<Owner>>;

/// Makes `layer` show `marks`. Later marks are in front of earlier ones of their depth.
pub fn show<Owner: Component>(
    commands: &mut Commands,
    layer: Layer<Owner>,
    skin: &Skin,
    marks: Vec<Mark>,
) {
    let (entity, mut view) = layer.into_inner();
    view.show(commands.entity(entity), marks, |parent, marks| {
        for (place, mark) in marks.iter().enumerate() {
            let lift = 0.5 / marks.len() as f32;
            let at = |point: Vec2, depth: f32| {
                Transform::from_translation(point.extend(depth + lift * place as f32))
            };
            match mark {
                Mark::Patch(rect, color, depth) => {
                    _ = parent.spawn((
                        Sprite::sized(rect.size()),
                        palette::Ink(*color),
                        at(rect.center(), *depth),
                    ))
                }
                Mark::Tile(tile, color, pose) => {
                    parent.spawn((skin.sprite(*tile), at(Vec2::ZERO, 0.0) * *pose));
                    parent.spawn((
                        skin.dye(*tile, Color::WHITE),
                        palette::Ink(*color),
                        at(Vec2::ZERO, lift / 2.0) * *pose,
                    ));
                }
                Mark::Letter(letter, color, point) => {
                    // The letter is drawn this much larger and shrunk, so that it is sharp at any
                    // zoom.
                    const TIMES: f32 = 8.0;
                    let plate = (
                        Sprite::sized(Vec2::splat(9.0)),
                        palette::Ink(palette::BACKGROUND.with_alpha(0.94)),
                    );
                    parent.spawn((plate, at(*point, OVER - lift / 2.0)));
                    parent.spawn((
                        (
                            Text2d::new(letter),
                            palette::Ink(*color),
                            FontHinting::Disabled,
                        ),
                        TextFont::from_font_size(f32::from(FONT_SIZE) * TIMES)
                            .with_font(PIXEL_FONT),
                        at(*point + Vec2::new(0.5, -0.5), OVER)
                            .with_scale(Vec3::splat(1.0 / TIMES)),
                    ));
                }
            }
        }
    });
}

pub fn rect((corner, size): (Pos, Size)) -> Rect {
    let top_left = cell_center(corner) + Vec2::new(-CELL, CELL) / 2.0;
    Rect::from_corners(
        top_left,
        top_left + Vec2::new(size.width.into(), -f32::from(size.height)) * CELL,
    )
}

pub fn cell(at: Pos) -> Rect {
    rect((at, Size::ONE))
}

pub fn tile(tile: Tile, color: palette::Shade, cell: Pos, depth: f32) -> Mark {
    Mark::Tile(
        tile,
        color,
        Transform::from_translation(cell_center(cell).extend(depth)),
    )
}

pub fn frame(rect: Rect, color: palette::Shade) -> [Mark; 4] {
    let (Rect { min, max }, inner) = (rect, rect.inflate(-1.0));
    let sides = [
        Rect::new(min.x, min.y, max.x, inner.min.y),
        Rect::new(min.x, inner.max.y, max.x, max.y),
        Rect::new(min.x, inner.min.y, inner.min.x, inner.max.y),
        Rect::new(inner.max.x, inner.min.y, max.x, inner.max.y),
    ];
    sides.map(|side| Mark::Patch(side, color, OVER))
}

/// One round of each patrol from where it is, with a dot for each stop and a square for a pause.
pub fn routes(picture: &Picture) -> Vec<Mark> {
    /// The most marks for routes, as more would be a tangle.
    const MOST: usize = 2000;
    let mut marks = Vec::new();
    for patrol in picture.tagged(Tags::PATROL) {
        let (moves, mut at) = (
            patrol.route.as_ref().map_or(&[][..], |route| route.moves()),
            patrol.pos,
        );
        for step in moves
            .iter()
            .cycle()
            .skip(patrol.route_step as usize)
            .take(moves.len().min(MOST.saturating_sub(marks.len())))
        {
            let from = cell_center(at);
            at = step.map_or(at, |dir| at + dir);
            let stop = Rect::from_center_size(
                cell_center(at),
                Vec2::splat(if step.is_some() { 4.0 } else { 8.0 }),
            );
            let line = Rect::from_corners(from, cell_center(at)).inflate(1.0);
            marks.extend([line, stop].map(|patch| Mark::Patch(patch, palette::ROUTE, UNDER)));
        }
    }
    marks
}
