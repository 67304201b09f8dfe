//! The sprites of the floor, of marks, and of a whole board.

use muscleman_assets::Tile;
use muscleman_core::{Dir, Thing};

use crate::{
    Playback,
    art::Art,
    cell_center,
    inset::insets,
    look::{Appearance, FLOOR_DEPTH, SHADE_DEPTH, declared::pixel_sprites},
    math::*,
};

/// All of the board as it is now, from back to front.
pub(crate) fn whole<A: Art>(playback: &Playback, art: &A) -> Vec<(A::Sprite, Transform)> {
    let mut all = floor(playback, art);
    all.extend(
        marks(playback, art)
            .into_iter()
            .chain(insets(playback, art)),
    );
    for thing in &playback.picture().things {
        let appearance = Appearance::new(thing, playback);
        all.extend(
            appearance
                .sprites(art)
                .into_iter()
                .map(|(sprite, at)| (sprite, appearance.transform() * at)),
        );
    }
    all.sort_by(|(_, one), (_, other)| one.translation.z.total_cmp(&other.translation.z));
    all
}

pub(crate) fn marks<A: Art>(playback: &Playback, art: &A) -> Vec<(A::Sprite, Transform)> {
    /// Over all fixtures, and under pieces.
    const DEPTH: f32 = 8.9;
    let picture = playback.picture();
    let sprites = |mark: Thing| {
        let middle = cell_center(mark.pos).extend(DEPTH);
        match Appearance::new(&mark, playback).own_sprite(art) {
            Some(sprite) => Some(vec![(sprite, Transform::from_translation(middle))]),
            None => Some(pixel_sprites(
                art,
                &picture.catalog.look(&mark)?,
                &[],
                middle,
            )),
        }
    };
    picture
        .marks_as_things()
        .filter_map(sprites)
        .flatten()
        .collect()
}

pub(crate) fn floor<A: Art>(playback: &Playback, art: &A) -> Vec<(A::Sprite, Transform)> {
    let mut sprites = Vec::new();
    for cell in playback.survey.floor(playback.picture()) {
        let at = |depth| Transform::from_translation(cell_center(cell).extend(depth));
        sprites.push((art.floor(cell, playback.frame), at(FLOOR_DEPTH)));
        if playback.survey.walls.contains(&(cell + Dir::Up)) && art.own_floor(cell, 0).is_none() {
            sprites.push((art.tile(Tile::WallShadow), at(SHADE_DEPTH)));
        }
    }
    sprites
}
