//! The game as a program of its own.

#[cfg(not(target_family = "wasm"))]
pub mod arguments;
#[cfg(not(target_family = "wasm"))]
mod command;

use std::process::ExitCode;

use bevy::{
    app::PluginGroupBuilder,
    log::{Level, LogPlugin},
    prelude::*,
    window::WindowResizeConstraints,
};
use muscleman_play::Game;

#[cfg(not(target_family = "wasm"))]
pub use self::command::run_with;
use crate::frame::IN_BROWSER;

/// Plays `game` in a window, as the program's arguments say, and gives the exit status. In the site that
/// `web/build` makes, it plays in the page.
pub fn run(game: &Game) -> ExitCode {
    cfg_select! {
        target_family = "wasm" => {
            if !serves_search(game) {
                App::new()
                    .add_plugins((bevy_plugins(game), crate::plugins::GamePlugins::new(game.clone())))
                    .run();
            }
            ExitCode::SUCCESS
        }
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

/// Bevy's `DefaultPlugins` as [`run`] has them: a window with the game's title or, in a browser, the
/// canvas of the site's page.
pub fn bevy_plugins(game: &Game) -> PluginGroupBuilder {
    let mut window = Window {
        title: game.about().title.clone(),
        ..default()
    };
    if IN_BROWSER {
        (window.canvas, window.fit_canvas_to_parent) = (Some("#game".into()), true);
    } else {
        window.resolution = (1280, 720).into();
        window.resize_constraints = WindowResizeConstraints {
            min_width: 400.0,
            min_height: 280.0,
            ..default()
        };
    }
    let plugins = DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window),
            ..default()
        })
        .set(LogPlugin {
            level: Level::ERROR,
            filter: "wgpu_hal=off".into(),
            ..default()
        });
    #[cfg(not(target_family = "wasm"))]
    let plugins = plugins
        // Pipelined rendering would show each key press a frame late, to no gain on so small a
        // scene.
        .disable::<bevy::render::pipelined_rendering::PipelinedRenderingPlugin>()
        // Bevy's handler of Ctrl+C would wait for a frame, which a sleeping game never runs.
        .disable::<bevy::app::TerminalCtrlCHandlerPlugin>();
    plugins
}
