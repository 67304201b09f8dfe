//! Levels that come in or go out, as links or as files.

use std::path::PathBuf;

use bevy::{ecs::message::MessageCursor, prelude::*};
use muscleman_play::{Link, Play};
use muscleman_sim::History;

use crate::{
    Phase, Screen,
    action::Action,
    edit::{Edit, Editor},
    notices::Notices,
};

pub fn plugin(app: &mut App) {
    app.add_message::<Outgoing>()
        .add_systems(Update, take_in.after(Phase::Input).before(Phase::Act))
        .add_systems(Update, share.in_set(Phase::Act));
}

/// For the desktop or the page to pass on.
#[derive(Message, Debug, PartialEq)]
pub enum Outgoing {
    Link(Link),
    File { name: String, text: String },
}

fn share(
    mut actions: MessageReader<Action>,
    (play, history): (Res<Play>, Res<History>),
    mut notices: ResMut<Notices>,
    mut outgoing: MessageWriter<Outgoing>,
) {
    for action in actions.read() {
        if let (&Action::Share { with_solution }, Some(session)) = (action, &play.session) {
            match Link::new(
                &session.level.clone().with_solution(history.moves()),
                with_solution,
            ) {
                Ok(link) => _ = outgoing.write(Outgoing::Link(link)),
                Err(error) => notices.show(error.to_string()),
            }
        }
    }
}

fn take_in(world: &mut World, mut cursor: Local<MessageCursor<Action>>) {
    let actions: Vec<_> = cursor.read(world.resource()).cloned().collect();
    for action in actions {
        match action {
            Action::Open(path) => open(world, path),
            Action::Paste(text)
                if world
                    .get_resource_mut::<Editor>()
                    .is_some_and(|mut it| it.paste(&text)) => {}
            Action::Paste(text) => match Link::find(&text) {
                Some(link) => open(world, Some(link.to_string().into())),
                None => world
                    .resource_mut::<Notices>()
                    .show("What was pasted is no link to a level.".into()),
            },
            _ => {}
        }
    }
}

/// In the editor if that is up, and else to play.
fn open(world: &mut World, path: Option<PathBuf>) {
    if let (Some(path), Screen::Edit) = (&path, **world.resource::<State<Screen>>()) {
        world.write_message(Action::from(Edit::OpenPath(path.clone())));
        return;
    }
    world.resource_scope(
        |world, mut play: Mut<Play>| match play.switch(path, world) {
            Ok(()) => {
                play.wants_verdicts = play.is_watching();
                world.resource_mut::<NextState<_>>().set(Screen::Levels);
                if play.library.collection.count() == 1 {
                    world.write_message(Action::Play(1));
                }
            }
            Err(error) => world.resource_mut::<Notices>().show(error.to_string()),
        },
    );
}
