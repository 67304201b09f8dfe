//! What the game needs only with a real window, on a desktop or in a page.

pub mod idle;

use bevy::{
    app::PluginGroupBuilder,
    log::{Level, LogPlugin},
    prelude::*,
    window::WindowResizeConstraints,
};
use muscleman_play::Game;

use crate::IN_BROWSER;

/// Bevy's `DefaultPlugins` as [`run`](crate::run) has them: a window with the game's title or, in a browser, the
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
        // It would show each key press a frame late, to no gain on so small a scene.
        .disable::<bevy::render::pipelined_rendering::PipelinedRenderingPlugin>()
        // It would wait for a frame, which a sleeping game never runs.
        .disable::<bevy::app::TerminalCtrlCHandlerPlugin>();
    plugins
}

pub fn platform(app: &mut App) {
    cfg_select! {
        target_family = "wasm" => { app.add_plugins(crate::browser::plugin); }
        _ => { app.add_plugins(crate::desktop::plugin); }
    }
    #[cfg(any(feature = "audio", not(target_os = "linux")))]
    app.add_systems(
        PreUpdate,
        |settings: Res<crate::settings::Settings>, mut global: ResMut<GlobalVolume>| {
            global.volume = bevy::audio::Volume::Linear(settings.loudness());
        },
    );
}
