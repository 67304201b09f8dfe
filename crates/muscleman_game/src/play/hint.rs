//! The cells that a hint points to.

use bevy::prelude::*;
use muscleman_play::Play;
use muscleman_presenter::{Playback, Skin, Tile, cell_center};
use muscleman_sim::prelude::*;

use crate::{
    Phase,
    ui::{View, palette},
};

const DEPTH: f32 = 41.0;

pub fn plugin(app: &mut App) {
    app.world_mut().spawn((
        View::<Vec<Pos>>::new(),
        Transform::default(),
        Visibility::default(),
    ));
    app.add_systems(Update, mark.in_set(Phase::Show));
}

fn mark(
    mut commands: Commands,
    node: Single<(Entity, &mut View<Vec<Pos>>)>,
    play: Res<Play>,
    playback: Res<Playback>,
    skin: Res<Skin>,
) {
    let ((entity, mut view), board) = (node.into_inner(), playback.picture());
    let cells = match play.advised().first() {
        Some(PlayCommand::Step(inputs)) if !playback.is_busy() => {
            let acts = board.tagged(Tags::PLAYER).zip(inputs.iter());
            acts.filter_map(|(player, &input)| target(board, player, input))
                .collect()
        }
        _ => Vec::new(),
    };
    view.show(commands.entity(entity), cells, |parent, cells| {
        for &cell in cells {
            let at = |depth| Transform::from_translation(cell_center(cell).extend(depth));
            parent.spawn((skin.sprite(Tile::Frame), at(DEPTH)));
            parent.spawn((skin.dye(Tile::Frame, palette::GOOD), at(DEPTH + 0.1)));
        }
    });
}

/// The cell that an input is aimed at.
fn target(board: &Picture, player: &Thing, input: Input) -> Option<Pos> {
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
