//! The window, for Muscleman or a game of your own. It uses the sim through its public API alone,
//! and holds no rule.

mod action;
mod edit;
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

use std::{ffi::OsString, num::NonZero, path::PathBuf, process::ExitCode};

use bevy::prelude::*;
use clap::{CommandFactory, FromArgMatches, Parser};
use muscleman_level::printable;
use muscleman_play::{CAMPAIGN, Game, Options, Play, PlayError, Source, Workshop};
use muscleman_presenter::{KeyboardSystems, prelude::*};
use muscleman_profile::{Profile, ProfileError};
use muscleman_sim::{MusclemanPlugin, RulesPlugin};

use crate::{edit::Editor, notices::Notices, settings::Settings};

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
    /// Open the level editor: on PATH, which need not exist yet, or else on your unsaved work or a new level
    #[arg(long, conflicts_with = "save")]
    edit: bool,
}

/// What the window opens with.
struct Start {
    play: Play,
    screen: Screen,
    workshop: Option<Workshop>,
}

impl Arguments {
    fn start(
        self,
        game: &Game,
        profile: Result<Profile, ProfileError>,
    ) -> Result<Start, PlayError> {
        let (mut options, level) = (Options::default(), self.level.map(NonZero::get));
        (options.game, options.most_cells, options.waits_for_mending) =
            (game.clone(), Some(MOST_CELLS), true);
        if self.edit {
            let (play, path) = (
                Play::new(&options, profile)?,
                self.path.or(level.map(|_| CAMPAIGN.into())),
            );
            let source = path.map(|it| Source::of(game, &it, level)).transpose()?;
            let workshop = Some(Workshop::new(&play, source)?);
            return Ok(Start {
                play,
                screen: Screen::Edit,
                workshop,
            });
        }
        let plays = self.path.is_some() || level.is_some() || self.save.is_some();
        (options.path, options.save_to, options.level) = (self.path, self.save, level);
        Ok(Start {
            play: Play::new(&options, profile)?,
            screen: if plays { Screen::Play } else { Screen::Title },
            workshop: None,
        })
    }
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Screen {
    #[default]
    Title,
    Levels,
    Play,
    Help,
    Edit,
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

/// Plays `game` in a window, as the program's arguments say, and gives the exit status.
pub fn run(game: &Game) -> ExitCode {
    run_with(game, std::env::args_os())
}

/// As [`run`], with these arguments. The first is the command's name.
pub fn run_with(game: &Game, arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    let mut command = Arguments::command();
    if game.catalog().is_some() {
        command = command
            .name(game.name().to_owned())
            .about(format!("Plays {} in a window", game.name()));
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
    let mut app = launch::windowed_app(game.catalog().map_or("Muscleman", |it| &it.game));
    add_game(&mut app, start);
    app.add_plugins(idle::plugin);
    match app.run() {
        AppExit::Success => ExitCode::SUCCESS,
        AppExit::Error(code) => code.get().into(),
    }
}

/// Adds all that works without a window too.
fn add_game(
    app: &mut App,
    Start {
        mut play,
        screen,
        workshop,
    }: Start,
) {
    let game = play.library.game.clone();
    let (settings, problem) = match play.folder() {
        Some(folder) => Settings::open(&folder.join("settings.ron")),
        None => default(),
    };
    let before_sim = (Phase::Keys, Phase::Input, Phase::Act)
        .chain()
        .before(KeyboardSystems);
    let mut keymap = settings.keymap();
    for &(letter, _) in game.catalog().iter().flat_map(|it| &it.actions) {
        let key = ron::from_str(&format!("Key{}", letter.to_ascii_uppercase()));
        let input = muscleman_core::Input::Custom(letter);
        key.into_iter().for_each(|key| {
            keymap.bind(key, muscleman_presenter::KeyAction::Play { seat: 0, input })
        });
    }
    app.add_plugins((
        MusclemanPlugin::default(),
        RulesPlugin(game.rules().clone()),
        PresenterPlugin,
        KeyboardPlugin,
    ))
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
    .add_plugins((action::plugin, screens::plugin, play::plugin, edit::plugin))
    .insert_resource(keymap);
    app.world_mut()
        .resource_mut::<Playback>()
        .set_speed(settings.speed);
    app.insert_resource(settings);
    if let Some(problem) = problem {
        app.world_mut().resource_mut::<Notices>().add(problem);
    }

    if let Some(workshop) = workshop {
        app.insert_resource(Editor::new(workshop));
    }
    app.insert_state(screen);
    play.wants_verdicts = play.is_watching();
    if screen == Screen::Play {
        // If it is broken, the screen shows that.
        _ = play.open(play.current, app.world_mut());
    }
    app.insert_resource(play);
}
