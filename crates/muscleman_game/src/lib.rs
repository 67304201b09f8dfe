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
use muscleman_play::{Game, Options, Play, Workshop};
use muscleman_presenter::{KeyboardSystems, prelude::*};
use muscleman_sim::{MusclemanPlugin, RulesPlugin};

#[cfg(not(target_family = "wasm"))]
pub use crate::desktop::run_with;
use crate::{edit::Editor, notices::Notices, settings::Settings};

const IN_BROWSER: bool = cfg!(target_family = "wasm");

/// Each cell is a sprite or more, and on a larger board only a speck.
const MOST_CELLS: usize = 256 * 256;

/// What the window opens with.
struct Start {
    play: Play,
    screen: Screen,
    workshop: Option<Workshop>,
}

fn options(game: &Game) -> Options {
    let mut options = Options::new(game.clone());
    (options.most_cells, options.waits_for_mending) = (Some(MOST_CELLS), true);
    options
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Screen {
    #[default]
    Title,
    Levels,
    Play,
    Help,
    Settings,
    Edit,
    Library,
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
    let (mut settings, problem) = match play.folder() {
        Some(folder) => Settings::open(&folder.join("settings.ron")),
        None => default(),
    };
    settings.own_letters = game.catalog().action_letters();
    let before_sim = (Phase::Keys, Phase::Input, Phase::Answer, Phase::Act)
        .chain()
        .before(KeyboardSystems);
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
        input::plugin,
        prompt::plugin,
    ))
    .add_plugins((action::plugin, screens::plugin, play::plugin, edit::plugin))
    .add_plugins((sight::plugin, sharing::plugin, settings::plugin))
    .insert_resource(settings);
    if let Some(problem) = problem {
        app.world_mut().resource_mut::<Notices>().add(problem);
    }

    if let Some(workshop) = workshop {
        app.insert_resource(Editor::new(workshop));
    }
    app.insert_state(screen);
    play.wants_verdicts = play.is_watching();
    app.insert_resource(play);
}
