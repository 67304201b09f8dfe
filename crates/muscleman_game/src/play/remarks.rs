//! Words on the last step: what it brought about, or why it failed.

use bevy::prelude::*;
use muscleman_core::{Command, Origin};
use muscleman_play::{Play, remark};
use muscleman_presenter::KeyboardSystems;
use muscleman_sim::{SimBatch, SimBoard, SimCommand, SimDriver};

use crate::{action::Action, board::is_playing, frame::Phase};

pub fn plugin(app: &mut App) {
    app.init_resource::<Remark>()
        .add_systems(Update, note.after(KeyboardSystems).before(SimDriver))
        .add_systems(Update, is_playing.pipe(explain).in_set(Phase::React));
}

#[derive(Resource, Default)]
pub struct Remark {
    pub words: Option<String>,
    /// The last command of this frame.
    command: Option<Command>,
}

fn note(mut commands: MessageReader<SimCommand>, mut remark: ResMut<Remark>) {
    remark.command = match commands.read().last() {
        Some(SimCommand::Play(command)) => Some(command.clone()),
        _ => None,
    };
}

fn explain(
    In(is_playing): In<bool>,
    (mut batches, mut actions): (MessageReader<SimBatch>, MessageReader<Action>),
    (board, play): (SimBoard, Res<Play>),
    mut last: ResMut<Remark>,
) {
    let is_asked = actions
        .read()
        .filter(|action| **action == Action::Hint)
        .count()
        > 0;
    let batch = batches.read().last().map(|message| &message.batch);
    if is_asked || batch.is_some() || !is_playing {
        let played = last
            .command
            .take()
            .zip(batch)
            .filter(|(_, batch)| is_playing && batch.origin() != Origin::Load);
        last.words = played
            .and_then(|(command, batch)| remark(&board.picture(), &command, batch, &play.language));
    }
}
