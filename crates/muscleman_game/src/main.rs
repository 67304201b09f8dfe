//! Muscleman, the puzzle game, in a window. It uses the sim through its public API alone, and holds
//! no rule.

mod action;
mod designer;
mod idle;
mod job;
mod launch;
mod pacing;
mod play;
mod progress;
mod screens;
mod settings;
mod shelf;
#[cfg(test)]
mod tests;
mod trouble;
mod ui;

use std::{num::NonZero, path::PathBuf, process::ExitCode};

use bevy::prelude::*;
use clap::Parser;
use muscleman_presenter::{KeyboardSystems, prelude::*};
use muscleman_profile::Profile;
use muscleman_sim::MusclemanPlugin;

use crate::{launch::Start, progress::Progress, settings::Settings, trouble::Trouble};

/// Muscleman, the puzzle game, in a window.
#[derive(Parser)]
#[command(
    name = "muscleman-game",
    version,
    after_help = "Progress and settings.ron are kept in the folder that MUSCLEMAN_DATA_DIR names, \
                  or else in `muscleman` in your data folder. F1 in the game lists the keys."
)]
struct Arguments {
    /// A level, a folder of levels or a Sokoban collection, which is reloaded when it is saved; or
    /// the name of a built-in level
    path: Option<PathBuf>,
    /// Start at this level, counted from 1
    #[arg(long, value_name = "N")]
    level: Option<NonZero<usize>>,
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Screen {
    #[default]
    Title,
    Levels,
    Play,
    Help,
}

/// The order of a frame. The presenter's keyboard, the sim and the presenter run after `Act`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Phase {
    /// Keys become the messages that menus read.
    Keys,
    /// Keys, clicks and saved files become [`action::Action`]s.
    Input,
    /// Actions are carried out.
    Act,
    /// What the sim has done is noted.
    React,
    /// The screen is brought up to date.
    Show,
}

fn main() -> ExitCode {
    let Arguments { path, level } = Arguments::parse();
    let start = match Start::new(path, level.map(NonZero::get)) {
        Ok(start) => start,
        Err(error) => {
            eprintln!("muscleman-game: {error}");
            return ExitCode::from(2);
        }
    };
    let mut app = launch::windowed_app();
    app.add_plugins(idle::plugin);
    add_game(&mut app, start, Progress::open(Profile::new()));
    match app.run() {
        AppExit::Success => ExitCode::SUCCESS,
        AppExit::Error(code) => code.get().into(),
    }
}

/// Adds all that works without a window too.
fn add_game(app: &mut App, start: Start, progress: Progress) {
    let (settings, problem) = match progress.folder() {
        Some(folder) => Settings::open(&folder.join("settings.ron")),
        None => default(),
    };
    let before_sim = (Phase::Keys, Phase::Input, Phase::Act)
        .chain()
        .before(KeyboardSystems);
    app.add_plugins((MusclemanPlugin::default(), PresenterPlugin, KeyboardPlugin))
        .configure_sets(Update, before_sim)
        .configure_sets(
            Update,
            (Phase::React, Phase::Show).chain().after(PresenterSystems),
        )
        .init_resource::<idle::Waker>()
        .add_plugins((
            ui::plugin,
            ui::menu::plugin,
            trouble::plugin,
            pacing::plugin,
        ))
        .add_plugins((
            action::plugin,
            progress::plugin,
            screens::plugin,
            play::plugin,
        ))
        .insert_resource(settings.keymap())
        .insert_resource(progress);
    app.world_mut()
        .resource_mut::<Playback>()
        .set_speed(settings.speed);
    app.insert_resource(settings);
    if let Some(problem) = problem {
        app.world_mut().resource_mut::<Trouble>().notify(problem);
    }
    start.begin(app);
}
