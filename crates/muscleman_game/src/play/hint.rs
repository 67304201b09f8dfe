//! The cells that a hint points to.

use bevy::prelude::*;
use muscleman_play::Play;
use muscleman_presenter::{Playback, Skin, Tile};
use muscleman_sim::prelude::*;

use crate::{
    frame::Phase,
    ui::{
        marks::{self, Layer, OVER},
        palette,
    },
};

#[derive(Component)]
struct HintMarks;

pub fn plugin(app: &mut App) {
    app.world_mut().spawn(marks::layer(HintMarks));
    app.add_systems(Update, mark.in_set(Phase::Show));
}

fn mark(
    mut commands: Commands,
    layer: Layer<HintMarks>,
    play: Res<Play>,
    playback: Res<Playback>,
    skin: Res<Skin>,
) {
    let board = playback.picture();
    let frames = match play.advised().first() {
        Some(PlayCommand::Step(inputs)) if !playback.is_busy() => {
            let acts = board.tagged(Tags::PLAYER).zip(inputs.iter());
            let cells = acts.filter_map(|(player, &input)| target(board, player, input));
            (cells.chain(play.advised_cells()))
                .map(|cell| marks::tile(Tile::Frame, palette::GOOD, cell, OVER + 1.0))
                .collect()
        }
        _ => Vec::new(),
    };
    marks::show(&mut commands, layer, &skin, frames);
}

/// The cell that an input is aimed at.
pub fn target(board: &Picture, player: &Thing, input: Input) -> Option<Pos> {
    let held = player
        .holding
        .and_then(|id| board.thing(id))
        .map(|piece| piece.pos);
    match input {
        Input::Move(dir) => Some(player.pos + dir),
        Input::Grab | Input::Drop => held.or(Some(player.pos + player.facing?)),
        Input::Swing(turn) => Some(player.pos + player.pos.dir_to(held?)?.turned(turn)),
        _ => None,
    }
}
