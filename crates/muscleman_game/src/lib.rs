//! The window, for Muscleman or a game of your own. It uses the sim through its public API alone,
//! and holds no rule.

mod action;
#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod edit;
mod input;
mod notices;
mod play;
mod plugins;
mod prompt;
mod screens;
mod settings;
mod sharing;
mod sight;
#[cfg(test)]
mod tests;
mod ui;
mod window;

use std::process::ExitCode;

use bevy::prelude::*;
use muscleman_play::Game;

#[cfg(not(target_family = "wasm"))]
pub use crate::desktop::run_with;
pub use crate::{
    plugins::{
        EditorPlugin, EndingScreen, GamePlugins, HelpScreen, IdlePlugin, LevelsScreen,
        PlatformPlugin, SettingsScreen, ShellPlugin, TitleScreen,
    },
    window::bevy_plugins,
};

const IN_BROWSER: bool = cfg!(target_family = "wasm");

/// What the window shows. Set `NextState<Screen>` to go to another, and `LevelSelection` to play a level.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Screen {
    /// The title and the main menu.
    #[default]
    Title,
    /// The choice of a level.
    Levels,
    /// A level in play.
    Play,
    /// The rules and the keys.
    Help,
    /// The player's settings.
    Settings,
    /// The level editor.
    Edit,
    /// The player's own levels.
    Library,
    /// What follows the last level.
    Ending,
}

/// The order of a frame. The presenter's keyboard, the sim and the presenter run after `Act`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Phase {
    /// Fingers become gestures, and a text field or a control that waits for its key takes the presses.
    Keys,
    /// Presses and clicks become [`action::Action`]s.
    Input,
    /// What is being typed is taken in, before the actions that follow it.
    Answer,
    /// Actions are carried out.
    Act,
    /// What the sim has done is noted.
    React,
    /// The screen is brought up to date.
    Show,
}

/// Plays `game` in a window, as the program's arguments say, and gives the exit status. In the site that
/// `web/build` makes, it plays in the page.
pub fn run(game: &Game) -> ExitCode {
    cfg_select! {
        target_family = "wasm" => browser::run(game),
        _ => run_with(game, std::env::args_os()),
    }
}

/// In a browser, hints are sought by a second copy of your program. Call this first in a `main` of your own, and
/// return if it says that this is that copy. Elsewhere it never is.
pub fn serves_search(game: &Game) -> bool {
    cfg_select! {
        target_family = "wasm" => muscleman_play::serve_search(game),
        _ => { _ = game; false }
    }
}
