//! What comes from the page: files, links, typing, and its Back button.

use std::{
    path::{Path, PathBuf},
    sync::mpsc,
};

use bevy::prelude::*;
use muscleman_level::{Collection, Draft};
use muscleman_play::{Link, Play, disk};
use wasm_bindgen::prelude::*;

use crate::{
    action::{Action, Edit},
    frame::Phase,
    notices::Notices,
    prompt::Typing,
};

#[wasm_bindgen(js_namespace = muscleman)]
extern "C" {
    fn listen(most_bytes: usize, on_event: JsValue);
    fn fragment() -> String;
}

/// A `PageEvent` of `host.d.ts`.
struct PageEvent {
    kind: String,
    text: String,
    bytes: Vec<u8>,
}

pub fn plugin(app: &mut App) {
    let (sender, events) = mpsc::channel();
    let waker = app.world().resource::<Play>().waker.clone();
    let on_event = move |kind: String, text: String, bytes: Vec<u8>| {
        _ = sender.send(PageEvent { kind, text, bytes });
        waker.wake();
    };
    if let Some(link) = Link::find(&fragment()) {
        on_event("paste".into(), link.to_string(), Vec::new());
    }
    let on_event = Closure::<dyn Fn(String, String, Vec<u8>)>::new(on_event);
    listen(Collection::MAX_FILE_BYTES + 1, on_event.into_js_value());
    app.insert_non_send(events)
        .add_systems(Update, receive.in_set(Phase::Keys));
}

fn receive(
    events: NonSend<mpsc::Receiver<PageEvent>>,
    play: Res<Play>,
    (mut typing, mut notices): (ResMut<Typing>, ResMut<Notices>),
    mut actions: MessageWriter<Action>,
) {
    for PageEvent { kind, text, bytes } in events.try_iter() {
        actions.write(match &*kind {
            "file" => Action::Open(store_file(&text, &bytes, &play, &mut notices)),
            "paste" => Action::Paste(text),
            "back" => Action::Retrace(text.parse().unwrap_or_default()),
            "answer" => Action::Answer,
            "cancel" => Action::Cancel,
            "save" => Edit::Save.into(),
            "typing" if let Some(prompt) = &mut typing.0 => {
                prompt.text = text;
                continue;
            }
            _ => continue,
        });
    }
}

/// Stores a file of levels under its name, so that its progress goes on, and gives its path. Any other file
/// is there only until the page is left.
fn store_file(name: &str, bytes: &[u8], play: &Play, notices: &mut Notices) -> PathBuf {
    let (name, game) = (
        Path::new(Path::new(name).file_name().unwrap_or_default()),
        &play.library.game,
    );
    let has_level = |levels: Collection| levels.entries().any(|entry| entry.level().is_ok());
    if !game.reader().read(name, bytes).is_ok_and(has_level)
        && Draft::read(&game.reader(), bytes).is_err()
    {
        disk::open_temporary(name, bytes);
        return name.into();
    }
    let path = disk::levels_folder(game.name()).join(name);
    let stored = match disk::read(&path) {
        Ok(old) if old == bytes => return path,
        Ok(_) => play
            .delete_file(&path)
            .and_then(|()| disk::write(&path, bytes))
            .map(|()| {
                notices.show_info(format!(
                    "The earlier {} is among the deleted, in Your levels.",
                    name.display()
                ));
            }),
        Err(_) => disk::write(&path, bytes),
    };
    if let Err(why) = stored {
        notices.show_error(format!(
            "{} is here only until you leave the page: {why}",
            name.display()
        ));
        disk::open_temporary(&path, bytes);
    }
    path
}
