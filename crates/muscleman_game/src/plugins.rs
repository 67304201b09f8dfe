//! The window as a group of plugins.

use bevy::{app::PluginGroupBuilder, prelude::*};
use muscleman_play::{Feature, Game, Options, Play, PlayPlugin};
use muscleman_presenter::{KeyboardSystems, prelude::*};

use crate::{
    action::Action,
    board::Editing,
    edit,
    frame::{MOST_CELLS, Phase, Screen},
    idle, input,
    notices::{self, Notices},
    play, prompt, prompt_answers, screen_history, screens,
    settings::{self, Settings},
    sharing, shortcuts, theme, ui, zoom,
};

/// A whole game in your app: its screens, controls, settings and editor. Add it after Bevy's own plugins.
///
/// To replace a screen, disable its plugin, and spawn your own on entering its [`Screen`].
///
/// ```no_run
/// # use bevy::prelude::*;
/// # use muscleman_game::{GamePlugins, Screen, TitleScreen};
/// # let game = muscleman_play::Game::default();
/// fn my_title(mut commands: Commands) {
///     commands.spawn((DespawnOnExit(Screen::Title), Text::new("Press any key")));
/// }
///
/// App::new()
///     .add_plugins((DefaultPlugins, GamePlugins::new(game).build().disable::<TitleScreen>()))
///     .add_systems(OnEnter(Screen::Title), my_title)
///     .run();
/// ```
#[derive(Debug)]
pub struct GamePlugins(Game);

impl GamePlugins {
    /// The plugins for `game`, which starts at its title screen.
    pub fn new(game: Game) -> Self {
        Self(game)
    }

    /// Only the editor, for an app with screens of its own. It starts at [`Screen::Away`]: set [`Screen::Edit`] to open the
    /// editor, which comes back there. Add it after your `PlayPlugin`, if you have one. It brings the presenter.
    pub fn editor_only(game: Game) -> PluginGroupBuilder {
        PluginGroupBuilder::start::<Self>()
            .add(|app: &mut App| {
                _ = app
                    .insert_state(Screen::Away)
                    .add_observer(offer_no_other_levels)
            })
            .add(ShellPlugin(game))
            .add(EditorPlugin)
            .add(PlatformPlugin)
    }
}

impl PluginGroup for GamePlugins {
    fn build(self) -> PluginGroupBuilder {
        let group = PluginGroupBuilder::start::<Self>()
            .add(ShellPlugin(self.0))
            .add(TitleScreen)
            .add(LevelsScreen)
            .add(HelpScreen)
            .add(SettingsScreen)
            .add(EndingScreen)
            .add(EditorPlugin)
            .add(PlatformPlugin)
            .add(IdlePlugin);
        #[cfg(any(feature = "audio", not(target_os = "linux")))]
        let group = group.add(muscleman_presenter::SoundPlugin);
        group
    }
}

pub(crate) fn options(game: &Game) -> Options {
    let mut options = Options::new(game.clone());
    (options.most_cells, options.tolerates_broken_files) = (Some(MOST_CELLS), true);
    options
}

/// The base that the other [`GamePlugins`] need: the sim, the play layer, the board, input, and
/// [`Screen::Play`].
#[derive(Debug)]
pub struct ShellPlugin(Game);

impl Plugin for ShellPlugin {
    fn build(&self, app: &mut App) {
        let game = &self.0;
        let mut play: Play = (app.world_mut().remove_resource()).unwrap_or_else(|| {
            Play::new(&options(game), game.profile()).expect("the campaign needs no file")
        });
        play.wants_verdicts = play.is_watching();
        let (mut settings, problem) = match play.folder() {
            Some(folder) => Settings::open(&folder.join("settings.ron")),
            None => default(),
        };
        play.read_messages(settings.language.as_deref());
        settings.own_letters = game.catalog().action_letters();

        let before_sim = (Phase::Keys, Phase::Input, Phase::Answer, Phase::Act)
            .chain()
            .before(KeyboardSystems);
        app.insert_resource(play)
            .insert_resource(settings)
            .init_resource::<Editing>();
        if !app.is_plugin_added::<PlayPlugin>() {
            app.add_plugins(PlayPlugin::new(game.clone()));
        }
        app.add_plugins((PresenterPlugin, KeyboardPlugin))
            .configure_sets(Update, before_sim)
            .configure_sets(
                Update,
                (Phase::React, Phase::Show).chain().after(PresenterSystems),
            )
            .add_plugins((
                theme::plugin,
                ui::plugin,
                ui::menu::plugin,
                notices::plugin,
                input::plugin,
                prompt::plugin,
            ))
            .add_plugins((
                shortcuts::plugin,
                prompt_answers::plugin,
                screen_history::plugin,
                screens::plugin,
                play::plugin,
            ))
            .add_plugins((zoom::plugin, sharing::plugin, settings::plugin))
            .add_systems(PreStartup, offer_no_missing_editor)
            .init_state::<Screen>();
        if let Some(problem) = problem {
            app.world_mut().resource_mut::<Notices>().warn_once(problem);
        }
    }

    fn finish(&self, app: &mut App) {
        offer_no_missing_editor(app.world_mut());
    }
}

/// Withdraws the buttons that play other levels, since the editor alone has no screen to play them
/// on.
fn offer_no_other_levels(added: On<Add, Action>, actions: Query<&Action>, mut commands: Commands) {
    if let Ok(Action::Switch(_)) = actions.get(added.entity) {
        commands.entity(added.entity).queue(ui::withdraw);
    }
}

#[derive(Resource)]
struct HasEditor;

fn offer_no_missing_editor(world: &mut World) {
    if !world.contains_resource::<HasEditor>() {
        let game = &mut world.resource_mut::<Play>().library.game;
        *game = game.clone().without(Feature::Editor);
    }
}

macro_rules! plugins {
    ($($(#[$doc:meta])* $name:ident: $plugins:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Debug, Default)]
        pub struct $name;

        impl Plugin for $name {
            fn build(&self, app: &mut App) {
                app.add_plugins($plugins);
            }
        }
    )*};
}

plugins! {
    /// The title and the main menu, at [`Screen::Title`].
    TitleScreen: screens::title::plugin;
    /// The level select, at [`Screen::Levels`].
    LevelsScreen: screens::levels::plugin;
    /// The rules and the keys, at [`Screen::Help`].
    HelpScreen: screens::help::plugin;
    /// The player's settings, at [`Screen::Settings`].
    SettingsScreen: screens::settings::plugin;
    /// What follows the last level, at [`Screen::Ending`].
    EndingScreen: screens::ending::plugin;
    /// The level editor at [`Screen::Edit`], and the player's own levels at [`Screen::Library`].
    /// Without this plugin, no screen offers the editor.
    EditorPlugin: (edit::plugin, screens::library::plugin, |app: &mut App| _ = app.insert_resource(HasEditor));
    /// The clipboard, text fields and dropped files, or in a browser the page. A headless test has none.
    PlatformPlugin: platform;
    /// Lets the app sleep while nothing changes. It wakes for the frames of a theme. Disable it if you animate anything yourself.
    IdlePlugin: idle::plugin;
}

fn platform(app: &mut App) {
    cfg_select! {
        target_family = "wasm" => { app.add_plugins(crate::browser::plugin); }
        _ => { app.add_plugins(crate::desktop::plugin); }
    }
    #[cfg(any(feature = "audio", not(target_os = "linux")))]
    app.add_systems(
        PreUpdate,
        |settings: Res<Settings>, mut global: ResMut<GlobalVolume>| {
            global.volume = bevy::audio::Volume::Linear(settings.loudness());
        },
    );
}
