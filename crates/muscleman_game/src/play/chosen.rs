//! Marks which of several players the first set of keys, the mouse or a finger moves.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use muscleman_presenter::{CELL, Keyboard, Skin, ThingSprite, Tile};
use muscleman_sim::{Board, SimBoard};

use crate::{
    board::is_playing,
    frame::Phase,
    ui::{
        marks::{self, Layer, Mark, OVER},
        palette,
    },
};

#[derive(Component)]
struct ChosenMark;

pub fn plugin(app: &mut App) {
    app.world_mut().spawn(marks::layer(ChosenMark));
    app.add_systems(Update, is_playing.pipe(show).in_set(Phase::Show));
}

fn show(
    In(is_playing): In<bool>,
    mut commands: Commands,
    layer: Layer<ChosenMark>,
    sprites: Query<(&ThingSprite, &Transform)>,
    board: SimBoard,
    keyboard: Res<Keyboard>,
    skin: Res<Skin>,
) {
    let seats = board.seats();
    let chosen = (is_playing && seats.len() > 1).then(|| seats[keyboard.player_of(0, seats.len())]);
    let sprite = chosen.and_then(|id| sprites.iter().find(|(sprite, _)| sprite.id() == id));
    let arrow = sprite.map(|(_, at)| {
        // The arrow is at the edge of its tile.
        let above = (at.translation.xy() + Vec2::Y * CELL * 1.3).extend(OVER);
        let pose =
            Transform::from_translation(above).with_rotation(Quat::from_rotation_z(-FRAC_PI_2));
        Mark::Tile(Tile::Pointer, palette::HIGHLIGHT, pose)
    });
    marks::show(&mut commands, layer, &skin, Vec::from_iter(arrow));
}
