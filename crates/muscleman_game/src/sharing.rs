//! What comes in or goes out: links, files of levels, and backups.

use std::{
    io::Read,
    path::{Path, PathBuf},
};

use bevy::{ecs::message::MessageCursor, prelude::*};
use muscleman_play::{BackupError, Link, Play, disk, is_backup};
use muscleman_sim::History;

use crate::{
    action::{Action, Outgoing},
    edit::Editor,
    frame::{Phase, Screen},
    notices::Notices,
    screen_history::ScreenHistory,
    settings::Settings,
};

/// How much of the start of a file is read to tell whether it is a backup.
const SNIFFED_BYTES: u64 = 64;

pub fn plugin(app: &mut App) {
    app.add_message::<Outgoing>()
        .add_systems(
            Update,
            open_incoming.after(Phase::Answer).before(Phase::Act),
        )
        .add_systems(Update, (share, back_up_or_set_aside).in_set(Phase::Act));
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
                Err(error) => notices.show_error(error),
            }
        }
    }
}

fn back_up_or_set_aside(
    mut actions: MessageReader<Action>,
    mut play: ResMut<Play>,
    mut notices: ResMut<Notices>,
    mut outgoing: MessageWriter<Outgoing>,
) {
    for action in actions.read() {
        match action {
            Action::Backup => match play.backup() {
                Ok(text) => {
                    let name = format!("{}-backup.ron", play.library.game.name());
                    outgoing.write(Outgoing::File {
                        name,
                        bytes: text.into(),
                    });
                }
                Err(error) => notices.show_error(error),
            },
            Action::SetProgressAside => match play.set_progress_aside() {
                Ok(()) => notices.show_info(play.language.say("set-aside-done")),
                Err(error) => notices.show_error(error),
            },
            _ => {}
        }
    }
}

fn open_incoming(world: &mut World, mut cursor: Local<MessageCursor<Action>>) {
    let actions: Vec<_> = cursor.read(world.resource()).cloned().collect();
    for action in actions {
        match action {
            _ if *world.resource::<State<Screen>>() == Screen::Away => {}
            _ if !action.is_offered_by(&world.resource::<Play>().library.game) => {}
            Action::Switch(path) => switch(world, path),
            Action::Open(path) => open(world, path),
            Action::Paste(text) => match Link::find(&text) {
                Some(link) => open(world, link.to_string().into()),
                None => {
                    let words = world.resource::<Play>().language.say("link-missing");
                    world.resource_mut::<Notices>().show_error(words)
                }
            },
            _ => {}
        }
    }
}

/// Opens a file or a link. Levels open in the editor for someone who is there or has come from
/// there, and otherwise for play.
fn open(world: &mut World, path: PathBuf) {
    let is_editing = match **world.resource::<State<Screen>>() {
        Screen::Library => world.resource::<ScreenHistory>().before() == Screen::Edit,
        screen => screen == Screen::Edit,
    };
    let mut start = Vec::new();
    // Reading a pipe would wait for ever.
    if disk::is_file(&path) {
        _ = disk::open(&path).and_then(|file| file.take(SNIFFED_BYTES).read_to_end(&mut start));
    }
    if is_backup(&start) {
        restore(world, &path);
    } else if is_editing && world.contains_resource::<Editor>() {
        world.write_message(Action::EditFile(path));
    } else {
        switch(world, Some(path));
    }
}

fn restore(world: &mut World, backup: &Path) {
    let file = disk::open(backup).map_err(BackupError::from);
    let restored = file.and_then(|file| world.resource_mut::<Play>().restore(file));
    let problem = world.resource_mut::<Settings>().reload();
    // The screen is built anew, to show the restored progress and settings.
    let screen = **world.resource::<State<Screen>>();
    world.resource_mut::<NextState<Screen>>().set(screen);
    let done = world.resource::<Play>().language.say("backup-restored");
    let mut notices = world.resource_mut::<Notices>();
    match restored.err().map(|error| error.to_string()).or(problem) {
        None => notices.show_info(done),
        Some(why) => notices.show_error(why),
    }
}

fn switch(world: &mut World, path: Option<PathBuf>) {
    world.resource_scope(
        |world, mut play: Mut<Play>| match play.switch(path, world) {
            Ok(()) => {
                play.wants_verdicts = play.is_watching();
                world.resource_mut::<NextState<_>>().set(Screen::Levels);
                if play.library.collection.count() == 1 {
                    world.write_message(Action::Play(1));
                }
            }
            Err(error) => world.resource_mut::<Notices>().show_error(error),
        },
    );
}
