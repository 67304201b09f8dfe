//! The clipboard, the text field and dropped files, on a desktop.

mod field;

use std::path::PathBuf;

use bevy::{clipboard::Clipboard, prelude::*};
use muscleman_play::{Play, disk, say};

use crate::{
    action::{Action, Outgoing},
    frame::Phase,
    notices::Notices,
    press::Press,
};

pub fn plugin(app: &mut App) {
    app.add_plugins(field::plugin)
        .add_systems(Update, (drop_files, paste).in_set(Phase::Input))
        .add_systems(Update, send.in_set(Phase::React));
}

fn drop_files(mut drops: MessageReader<FileDragAndDrop>, mut actions: MessageWriter<Action>) {
    actions.write_batch(drops.read().filter_map(|event| match event {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(Action::Open(path_buf.clone())),
        _ => None,
    }));
}

fn paste(
    mut presses: MessageReader<Press>,
    mut clipboard: ResMut<Clipboard>,
    mut actions: MessageWriter<Action>,
) {
    if presses.read().any(|press| press.is_shortcut(KeyCode::KeyV)) {
        let text = clipboard.fetch_text().poll_result().and_then(Result::ok);
        actions.write(Action::Paste(text.unwrap_or_default()));
    }
}

fn send(
    mut outgoing: MessageReader<Outgoing>,
    mut clipboard: ResMut<Clipboard>,
    mut notices: ResMut<Notices>,
    play: Res<Play>,
) {
    for message in outgoing.read() {
        match message {
            Outgoing::Link(link) => {
                let text = link.at(std::env::var("MUSCLEMAN_SITE").ok().as_deref());
                match clipboard.set_text(&text) {
                    Ok(()) => notices.show_info(play.language.say("link-copied")),
                    Err(_) => notices.warn_once(format!(
                        "there is no clipboard, so here is the link: {text}"
                    )),
                }
            }
            Outgoing::File { name, bytes } => {
                let path = disk::free_path(&downloads().join(name));
                match disk::write(&path, bytes) {
                    Ok(()) => notices.show_info(say!(
                        play.language,
                        "file-saved",
                        path = path.to_string_lossy()
                    )),
                    Err(error) => notices.show_error(format!("{}: {error}", path.display())),
                }
            }
        }
    }
}

fn downloads() -> PathBuf {
    let user = directories::UserDirs::new();
    user.map(|user| user.download_dir().unwrap_or(user.home_dir()).into())
        .unwrap_or_default()
}
