//! The window, for Muscleman or a game of your own. It uses the sim through its public API alone,
//! and holds no rule.

mod action;
mod board;
#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod edit;
mod frame;
mod idle;
mod input;
mod launch;
mod notices;
mod play;
mod plugins;
mod press;
mod prompt;
mod prompt_answers;
mod screen_history;
mod screens;
mod settings;
mod sharing;
mod shortcuts;
#[cfg(test)]
mod tests;
mod theme;
mod ui;
mod zoom;

#[cfg(not(target_family = "wasm"))]
pub use crate::launch::run_with;
pub use crate::{
    frame::Screen,
    launch::{bevy_plugins, run, serves_search},
    plugins::{
        EditorPlugin, EndingScreen, GamePlugins, HelpScreen, IdlePlugin, LevelsScreen,
        PlatformPlugin, SettingsScreen, ShellPlugin, TitleScreen,
    },
};
