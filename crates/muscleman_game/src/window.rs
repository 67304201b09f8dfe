//! What the game needs only with a real window, on a desktop or in a page.

mod idle;

use bevy::{
    app::PluginGroupBuilder,
    log::{Level, LogPlugin},
    prelude::*,
};
use muscleman_play::Game;

pub fn plugins(game: &Game, window: Window) -> PluginGroupBuilder {
    let title = game.catalog().named().unwrap_or("Muscleman").into();
    DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(Window { title, ..window }),
            ..default()
        })
        .set(LogPlugin {
            level: Level::ERROR,
            filter: "wgpu_hal=off".into(),
            ..default()
        })
}

pub fn plugin(app: &mut App) {
    app.add_plugins(idle::plugin);
    #[cfg(any(feature = "audio", not(target_os = "linux")))]
    app.add_plugins(muscleman_presenter::SoundPlugin)
        .add_systems(
            PreUpdate,
            |settings: Res<crate::Settings>, mut global: ResMut<GlobalVolume>| {
                global.volume = bevy::audio::Volume::Linear(settings.loudness());
            },
        );
}
