//! Muscleman, the puzzle game, in a window. It uses the sim through its public API alone, and holds
//! no rule.

mod action;
mod idle;
mod launch;
mod notices;
mod pacing;
mod play;
mod screens;
mod settings;
#[cfg(test)]
mod tests;
mod ui;

use std::{num::NonZero, path::PathBuf, process::ExitCode};

use bevy::prelude::*;
use clap::Parser;
use muscleman_level::printable;
use muscleman_play::{Options, Play};
use muscleman_presenter::{KeyboardSystems, prelude::*};
use muscleman_profile::Profile;
use muscleman_sim::MusclemanPlugin;

use crate::{notices::Notices, settings::Settings};

/// Each cell is a sprite or more, and on a larger board only a speck.
const MOST_CELLS: usize = 256 * 256;

/// Muscleman, the puzzle game, in a window.
#[derive(Parser)]
#[command(
    name = "muscleman-game",
    version,
    after_help = "Progress and settings.ron are kept in the folder that MUSCLEMAN_DATA_DIR names, \
                  or else in `muscleman` in your data folder. F1 in the game lists the keys."
)]
struct Arguments {
    /// A level, a folder of levels or a Sokoban collection, which is reloaded when it is saved; a
    /// save; or the name of a built-in level
    path: Option<PathBuf>,
    /// Start at this level, counted from 1
    #[arg(long, value_name = "N")]
    level: Option<NonZero<usize>>,
    /// Keep the game in this file too, as you play. A game that it holds goes on
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

impl Arguments {
    fn options(&self) -> Options {
        let mut options = Options::default();
        (options.path, options.save_to) = (self.path.clone(), self.save.clone());
        (options.level, options.most_cells) = (self.level.map(NonZero::get), Some(MOST_CELLS));
        options.waits_for_mending = true;
        options
    }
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
    /// Keys and clicks become [`action::Action`]s.
    Input,
    /// Actions are carried out.
    Act,
    /// What the sim has done is noted.
    React,
    /// The screen is brought up to date.
    Show,
}

fn main() -> ExitCode {
    let options = Arguments::parse().options();
    let play = match Play::new(&options, Profile::new()) {
        Ok(play) => play,
        Err(error) => {
            eprintln!("muscleman-game: {}", printable(&error.to_string()));
            return ExitCode::from(2);
        }
    };
    let mut app = launch::windowed_app();
    add_game(&mut app, play, &options);
    app.add_plugins(idle::plugin);
    match app.run() {
        AppExit::Success => ExitCode::SUCCESS,
        AppExit::Error(code) => code.get().into(),
    }
}

/// Adds all that works without a window too.
fn add_game(app: &mut App, mut play: Play, options: &Options) {
    let (settings, problem) = match play.folder() {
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
        .add_plugins((
            ui::plugin,
            ui::menu::plugin,
            notices::plugin,
            pacing::plugin,
        ))
        .add_plugins((action::plugin, screens::plugin, play::plugin))
        .insert_resource(settings.keymap());
    app.world_mut()
        .resource_mut::<Playback>()
        .set_speed(settings.speed);
    app.insert_resource(settings);
    if let Some(problem) = problem {
        app.world_mut().resource_mut::<Notices>().add(problem);
    }

    let plays = options.path.is_some() || options.level.is_some() || options.save_to.is_some();
    app.insert_state(if plays { Screen::Play } else { Screen::Title });
    play.wants_verdicts = play.is_watching();
    if plays {
        // If it is broken, the screen shows that.
        _ = play.open(play.current, app.world_mut());
    }
    app.insert_resource(play);
}
