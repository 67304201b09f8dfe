//! Opens the window, or says in one line why it can't.

use std::{panic, process};

use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    log::{Level, LogPlugin},
    prelude::*,
    render::pipelined_rendering::PipelinedRenderingPlugin,
    window::WindowResizeConstraints,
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

pub fn windowed_app(title: &str) -> App {
    explain_missing_hardware();
    let window = Window {
        title: title.into(),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints {
            min_width: 400.0,
            min_height: 280.0,
            ..default()
        },
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window),
            ..default()
        })
        .set(LogPlugin {
            level: Level::ERROR,
            filter: "wgpu_hal=off".into(),
            ..default()
        })
        // It would show each key press a frame late, to no gain on so small a scene.
        .disable::<PipelinedRenderingPlugin>()
        // It would wait for a frame, which a sleeping game never runs.
        .disable::<TerminalCtrlCHandlerPlugin>();
    let mut app = App::new();
    app.add_plugins(plugins);
    app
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
