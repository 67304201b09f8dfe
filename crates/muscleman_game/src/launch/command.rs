//! The window as a command.

use std::{
    ffi::OsString,
    panic,
    process::{self, ExitCode},
};

use bevy::prelude::*;
use clap::{CommandFactory, FromArgMatches};
use muscleman_level::printable;
use muscleman_play::{Feature, Game};

use super::{arguments::Arguments, bevy_plugins};
use crate::plugins::GamePlugins;

/// Words from the panics of Bevy and winit over missing hardware, each with its cause in plain
/// words.
const KNOWN_PANICS: [(&str, &str); 5] = [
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
    explain_missing_hardware(name, game.name().into());
    let mut app = App::new();
    start.prepare(app.add_plugins(bevy_plugins(game)));
    app.add_plugins(GamePlugins::new(game.clone()));
    match app.run() {
        AppExit::Success => ExitCode::SUCCESS,
        AppExit::Error(code) => code.get().into(),
    }
}

/// Sets a panic hook that explains a missing display or adapter, which Bevy reports only by
/// panicking.
fn explain_missing_hardware(name: String, terminal_game: String) {
    let usual_report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let message = panic.payload_as_str().unwrap_or_default();
        let Some((_, cause)) = KNOWN_PANICS
            .iter()
            .find(|(words, _)| message.contains(words))
        else {
            return usual_report(panic);
        };
        eprintln!(
            "{name}: can't open a window, as {cause}; run `{terminal_game}` to play in the terminal"
        );
        process::exit(2);
    }));
}
