//! The game as a program of its own: its window, the clipboard and dropped files.

pub mod arguments;
mod field;

use std::{
    ffi::OsString,
    panic,
    path::PathBuf,
    process::{self, ExitCode},
};

use bevy::{clipboard::Clipboard, prelude::*};
use clap::{CommandFactory, FromArgMatches};
use muscleman_level::printable;
use muscleman_play::disk;
use muscleman_play::{Feature, Game, Play, say};

use self::arguments::Arguments;
use crate::{
    GamePlugins, Phase, action::Action, bevy_plugins, input::Press, notices::Notices,
    sharing::Outgoing,
};

/// What Bevy and winit say when they panic for want of something, and what is wanting.
const WANTS: [(&str, &str); 5] = [
    ("Failed to build event loop", "there is no display"),
    ("libxkbcommon", "the library libxkbcommon-x11 is missing"),
    ("Unable to find a GPU", "there is no graphics adapter"),
    (
        "Failed to create wgpu surface",
        "there is no graphics adapter",
    ),
    ("RequestDeviceError", "the graphics adapter can't be used"),
];

/// As [`run`](crate::run), with these arguments. The first is the command's name.
pub fn run_with(game: &Game, arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    let mut command = Arguments::command();
    if !game.is_muscleman() {
        command = command
            .name(game.name().to_owned())
            .version(game.about().version.clone())
            .after_help(None)
            .about(format!("Plays {} in a window", game.about().title));
    }
    if !game.has(Feature::Editor) {
        command = command.mut_arg("edit", |edit| edit.hide(true));
    }
    let name = command.get_name().to_owned();
    let arguments = Arguments::from_arg_matches(&command.get_matches_from(arguments));
    let start = match arguments
        .unwrap_or_else(|error| error.exit())
        .start(game, game.profile())
    {
        Ok(start) => start,
        Err(error) => {
            eprintln!("{name}: {}", printable(&error.to_string()));
            return ExitCode::from(2);
        }
    };
    explain_missing_hardware();
    let mut app = App::new();
    start.prepare(app.add_plugins(bevy_plugins(game)));
    app.add_plugins(GamePlugins::new(game.clone()));
    match app.run() {
        AppExit::Success => ExitCode::SUCCESS,
        AppExit::Error(code) => code.get().into(),
    }
}

pub fn plugin(app: &mut App) {
    app.add_plugins(field::plugin)
        .add_systems(Update, (drop_files, paste).in_set(Phase::Input))
        .add_systems(Update, send.in_set(Phase::React));
}

fn drop_files(mut drops: MessageReader<FileDragAndDrop>, mut actions: MessageWriter<Action>) {
    actions.write_batch(drops.read().filter_map(|it| match it {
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
                    Ok(()) => notices.tell(play.language.say("link-copied")),
                    Err(_) => notices.add(format!(
                        "there is no clipboard, so here is the link: {text}"
                    )),
                }
            }
            Outgoing::File { name, bytes } => {
                let path = disk::free_path(&downloads().join(name));
                match disk::write(&path, bytes) {
                    Ok(()) => notices.tell(say!(
                        play.language,
                        "file-saved",
                        path = path.to_string_lossy()
                    )),
                    Err(error) => notices.show(format!("{}: {error}", path.display())),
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

/// Bevy reports a missing display or adapter only by panicking.
fn explain_missing_hardware() {
    let usual_report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let message = panic.payload_as_str().unwrap_or_default();
        let Some((_, want)) = WANTS.iter().find(|(words, _)| message.contains(words)) else {
            return usual_report(panic);
        };
        eprintln!(
            "muscleman-game: can't open a window, as {want}; run `muscleman` to play in the terminal"
        );
        process::exit(2);
    }));
}
