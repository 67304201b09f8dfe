//! The group of plugins with parts of it left out.

use muscleman_play::LevelSelection;

use super::*;
use crate::{EditorPlugin, EndingScreen, HelpScreen, LevelsScreen, SettingsScreen, TitleScreen};

fn start(home: &TempDir, choose: fn(PluginGroupBuilder) -> PluginGroupBuilder) -> Game {
    Game::start_choosing(home, &default(), default(), choose).unwrap()
}

#[test]
fn screens_of_ones_own_start_a_level_by_selecting_it() {
    let home = home(&[]);
    let mut game = start(&home, |all| {
        let own_title = |app: &mut App| {
            app.add_systems(OnEnter(Screen::Title), |mut commands: Commands| {
                commands.spawn((DespawnOnExit(Screen::Title), Text::new("Mine")));
            });
        };
        (all.disable::<TitleScreen>()
            .disable::<LevelsScreen>()
            .disable::<HelpScreen>())
        .disable::<SettingsScreen>()
        .disable::<EndingScreen>()
        .disable::<EditorPlugin>()
        .add(own_title)
    });
    assert_eq!(game.words(), "Mine\n");

    game.0.insert_resource(LevelSelection::Number(2));
    game.tap(&[]);
    game.tap(&[KeyCode::F2]);
    assert_eq!(game.screen(), Screen::Play);
    let words = game.words();
    assert!(
        words.contains("level 2 of") && !words.contains("Edit"),
        "{words}"
    );
    game.tap(&[Escape]);
    assert_eq!(
        (game.screen(), game.words()),
        (Screen::Levels, String::new())
    );
}

#[test]
fn the_editor_opens_by_its_state_alone() {
    let home = home(&[]);
    let mut game = start(&home, |all| {
        all.disable::<TitleScreen>().disable::<LevelsScreen>()
    });
    game.0
        .world_mut()
        .resource_mut::<NextState<Screen>>()
        .set(Screen::Edit);
    game.wait_for("Paint");
}

#[test]
fn the_editor_stands_alone_in_an_app_with_its_own_play() {
    let (home, own) = (home(&[]), muscleman_play::Game::default());
    let mut game = Game(headless_app());
    game.0
        .add_plugins(muscleman_play::PlayPlugin::new(own.clone()).with_data_in(home.path()));
    game.0
        .add_plugins(GamePlugins::editor_only(own).disable::<PlatformPlugin>());
    game.0.insert_resource(LevelSelection::Number(1));
    game.tap(&[KeyD, F1, KeyCode::F2, Escape]);
    assert_eq!(
        (game.screen(), game.moves(), game.words()),
        (Screen::Away, String::new(), String::new())
    );
    assert!(!game.board().things.is_empty());

    game.0
        .world_mut()
        .resource_mut::<NextState<Screen>>()
        .set(Screen::Edit);
    game.wait_for("Paint");
    game.tap(&[Escape]);
    assert_eq!((game.screen(), game.words()), (Screen::Away, String::new()));
}
