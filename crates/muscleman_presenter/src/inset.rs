//! Small pictures, in the corners of a cell, of the terrain that is covered there.

use muscleman_core::{Id, Kind, Pos, Size, Tags, Thing};

use crate::{
    CELL, Playback,
    art::{Art, DARK_INK},
    cell_center,
    look::Appearance,
    math::*,
    part::LAYER,
};

/// Insets are in front of pieces and actors, and behind sparks.
const DEPTH: f32 = 40.0;
/// The side of an inset, as a share of a cell's.
const SCALE: f32 = 0.5;
/// The corners of a cell, in the order in which they are filled. The last two are also where a
/// piece has its badges.
const CORNERS: [Vec2; 4] = [
    Vec2::new(1.0, -1.0),
    Vec2::new(-1.0, 1.0),
    Vec2::new(-1.0, -1.0),
    Vec2::new(1.0, 1.0),
];

/// The sprites of every inset on the board.
pub(crate) fn insets<A: Art>(playback: &Playback, art: &A) -> Vec<(A::Sprite, Transform)> {
    let (survey, mut sprites) = (&playback.survey, Vec::new());
    let size = survey.size.unwrap_or(Size::ONE);
    (playback.picture()).for_each_stack(survey.corner, size, |cell, stack| {
        if stack.len() > 1 {
            for (thing, corner) in hidden(stack, playback, art).into_iter().zip(CORNERS) {
                sprites.extend(inset(thing, cell, corner, playback, art));
            }
        }
    });
    sprites
}

/// The terrain of `stack` that can't be made out as it is drawn, goals and exits first.
fn hidden<'a, A: Art>(stack: &[&'a Thing], playback: &Playback, art: &A) -> Vec<&'a Thing> {
    let depth = |thing: &Thing| Appearance::new(thing, playback).depth();
    // The marks of a game's rules are meant to be seen through, and to be stood on.
    let things = || stack.iter().copied().filter(|thing| thing.id != Id::LEVEL);
    let is_hidden = |under: &&Thing| {
        let mut over = things().filter(|over| over.id != under.id && depth(over) >= depth(under));
        over.any(|over| covers(over, under, playback, art))
    };
    let has_badge = |terrain: &Thing| {
        let wears_badges = |thing: &Thing| {
            thing.tags.contains(Tags::PUSHABLE)
                && Appearance::new(thing, playback).own_sprite(art).is_none()
        };
        terrain.tags.intersects(Tags::GOAL | Tags::PLATE) && things().any(wears_badges)
    };
    let terrain = things().filter(|thing| !thing.tags.is_occupant() && !has_badge(thing));
    let mut hidden: Vec<_> = terrain.filter(is_hidden).collect();
    hidden.sort_by_key(|thing| !thing.tags.intersects(Tags::GOAL | Tags::EXIT));
    hidden
}

/// Whether too little of `under` shows round `over`.
fn covers<A: Art>(over: &Thing, under: &Thing, playback: &Playback, art: &A) -> bool {
    // Layered and stackable kinds are drawn to be seen in a pile, unless the top one fills most of
    // the cell.
    if Appearance::new(over, playback).stands() {
        let pixels = playback
            .picture()
            .catalog
            .look(over)
            .map_or("", |look| look.pixels);
        return pixels.matches('.').count() * 4 < pixels.len().max(1);
    }
    if over.tags.is_actor() {
        // Actors are slim, so they cover only what lies in the middle of a cell.
        return under.tags.intersects(Tags::GOAL | Tags::PLATE | Tags::DOOR);
    }
    let is_built_in = Appearance::new(over, playback).own_sprite(art).is_none()
        && playback.picture().catalog.look(over).is_none();
    let floats = is_built_in && over.tags.is_occupant() && over.kind != Kind::BigCrate;
    !(floats && under.kind == Kind::Water)
}

/// The sprites of `thing` on a piece of floor, in that `corner` of `cell`.
fn inset<A: Art>(
    thing: &Thing,
    cell: Pos,
    corner: Vec2,
    playback: &Playback,
    art: &A,
) -> impl Iterator<Item = (A::Sprite, Transform)> {
    let mut one_cell = thing.clone();
    one_cell.size = Size::ONE;
    let behind = |layers: f32| Transform::from_xyz(0.0, 0.0, -layers * LAYER);
    let outline = art.plain(DARK_INK, Vec2::splat(CELL + 2.0));
    let backing = [
        (outline, behind(2.0)),
        (art.floor(Pos::default(), 0), behind(1.0)),
    ];

    let middle = (cell_center(cell) + corner * (CELL * SCALE + 1.0) / 2.0).extend(DEPTH);
    let sprites = Appearance::new(&one_cell, playback).sprites(art);
    (backing.into_iter().chain(sprites)).map(move |(sprite, at)| {
        let offset = at.translation * Vec3::new(SCALE, SCALE, 1.0);
        (
            A::scaled(sprite, SCALE),
            at.with_translation(middle + offset),
        )
    })
}
