//! The screen on which a level is played.

mod controls;
mod hint;
mod hud;
mod pointer;
mod replay;
mod session;
mod stored;
mod win;

use bevy::prelude::*;
use muscleman_presenter::Keyboard;
use muscleman_sim::SimCommand;

pub use self::{
    hud::{Advice, SidePanel},
    replay::Replay,
    session::{Session, open},
};
use crate::{Phase, Screen};

pub fn plugin(app: &mut App) {
    app.add_plugins((session::plugin, hud::plugin, controls::plugin, win::plugin))
        .add_plugins((hint::plugin, pointer::plugin, replay::plugin))
        .add_systems(
            Update,
            is_playing.pipe(give_keys_to_board).in_set(Phase::Keys),
        );
}

/// Whether the board is the player's own game, and takes their input.
fn is_playing(
    screen: Res<State<Screen>>,
    session: Option<Res<Session>>,
    replay: Option<Res<Replay>>,
) -> bool {
    *screen == Screen::Play && session.is_some() && replay.is_none()
}

/// Puts another game on the board. A key that is still held was meant for the last one.
fn put_on_board(world: &mut World, load: SimCommand) {
    world.write_message(load);
    world.resource_mut::<Keyboard>().set_enabled(false);
}

fn give_keys_to_board(In(playing): In<bool>, mut keyboard: ResMut<Keyboard>) {
    keyboard.set_enabled(playing);
}
