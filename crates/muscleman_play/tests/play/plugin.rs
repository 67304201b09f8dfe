//! The play layer in an app with no renderer.

use bevy_app::{App, AppExit};
use bevy_ecs::prelude::*;
use muscleman_play::{Advice, LevelSelection, PlayNews, PlayPlugin, PlayRequest, Unlocking};
use muscleman_rules::Rules;
use serde::{Deserialize, Serialize};

use super::*;

/// State of the game's own, which counts the steps.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Blisters(u8);

fn blisters(app: &mut App) {
    let count = |mut blisters: Single<&mut Blisters>| blisters.0 += 1;
    app.init_sim_level_component::<Blisters>("blisters")
        .add_systems(SimStep, count.in_set(SimSystems::Act));
}

fn hike() -> Game {
    let level = |map| format!(r#"Level(map: ["{map}"])"#);
    let levels = [
        ("1-a/1.ron", level("@--E")),
        ("1-a/2.ron", level("@E")),
        ("2-b/3.ron", level("E@")),
    ];
    Game::new(
        Rules::new("hike"),
        levels.iter().map(|(path, text)| (*path, &**text)),
    )
    .with_plugin(blisters)
}

struct Player(App);

impl Player {
    fn of(game: Game, home: &Home) -> Self {
        let mut app = App::new();
        app.add_plugins(PlayPlugin::new(game).with_data_in(home.path("data")));
        Self(app)
    }

    fn news(&mut self) -> Vec<PlayNews> {
        self.0.update();
        self.0
            .world_mut()
            .resource_mut::<Messages<PlayNews>>()
            .drain()
            .collect()
    }

    fn select(&mut self, level: LevelSelection) -> Vec<PlayNews> {
        self.0.insert_resource(level);
        self.news()
    }

    fn write(&mut self, moves: &str) {
        let moves: Moves = moves.parse().unwrap();
        self.0
            .world_mut()
            .write_message_batch(moves.iter().map(SimCommand::from));
    }

    fn play(&mut self) -> Mut<'_, Play> {
        self.0.world_mut().resource_mut()
    }

    fn quit(mut self) {
        self.0.world_mut().write_message(AppExit::Success);
        self.0.update();
    }
}

#[test]
fn a_game_goes_on_where_it_was_left_with_its_registered_components_and_gets_hints() {
    let home = Home::with(&[]);
    let mut player = Player::of(hike(), &home);
    assert_eq!(player.select(LevelSelection::Resume), [PlayNews::Opened(1)]);
    player.write("rr");
    player.quit();

    let mut player = Player::of(hike(), &home);
    assert_eq!(player.select(LevelSelection::Resume), [PlayNews::Opened(1)]);
    assert_eq!(
        player.0.world().sim_board().unwrap().get(Id::LEVEL),
        Some(&Blisters(2))
    );

    player.0.world_mut().write_message(PlayRequest::Hint);
    let is_given =
        |news: &PlayNews| matches!(news, PlayNews::Hint(advice) if *advice != Advice::Thinking);
    while !player.news().iter().any(is_given) {
        thread::sleep(Duration::from_millis(5));
    }
    player.0.world_mut().write_message(PlayRequest::TakeHint);
    let news = [player.news(), player.news()].concat();
    assert!(
        matches!(
            news[..],
            [PlayNews::Won {
                number: 1,
                steps: 3,
                ..
            }]
        ),
        "{news:?}"
    );
}

#[test]
fn a_win_counts_with_its_steps_though_another_level_is_loaded_in_its_frame() {
    let home = Home::with(&[]);
    let mut player = Player::of(hike(), &home);
    player.select(LevelSelection::Number(1));
    player.write("rrr");
    let news = player.select(LevelSelection::Next);
    assert!(
        matches!(
            news[..],
            [
                PlayNews::Won {
                    number: 1,
                    steps: 3,
                    is_finale: false,
                    ..
                },
                PlayNews::Opened(2)
            ]
        ),
        "{news:?}"
    );

    player.write("r");
    let overworld = Level::from_ron(r#"Level(map: ["@----E"])"#).unwrap();
    player
        .0
        .world_mut()
        .write_message(SimCommand::load(overworld));
    player.write("r");
    assert!(matches!(
        player.news()[..],
        [PlayNews::Won {
            number: 2,
            steps: 1,
            ..
        }]
    ));
    assert_eq!(
        *player.0.world().resource::<LevelSelection>(),
        LevelSelection::None
    );
    let play = player.play();
    let bests = Vec::from_iter(
        play.library
            .collection
            .entries()
            .map(|entry| play.best(&entry)),
    );
    assert_eq!(bests, [Some(3), Some(1), None]);
}

#[test]
fn levels_unlock_as_the_game_says() {
    for (unlocking, at_first, after_one) in [
        (Unlocking::AllOpen, 3, 3),
        (Unlocking::InOrder { skips: 0 }, 1, 2),
        (Unlocking::InOrder { skips: 1 }, 2, 3),
        (Unlocking::ByChapter { skips: 0 }, 2, 2),
        (Unlocking::ByChapter { skips: 1 }, 2, 3),
    ] {
        let home = Home::with(&[]);
        let mut player = Player::of(hike().with_unlocking(unlocking), &home);
        let open = |player: &mut Player| {
            let opens = |&number: &usize| {
                player.select(LevelSelection::Number(number)) == [PlayNews::Opened(number)]
            };
            (1..=3).rev().find(opens)
        };
        assert_eq!(open(&mut player), Some(at_first), "{unlocking:?}");
        player.select(LevelSelection::Number(1));
        player.write("rrr");
        player.news();
        assert_eq!(open(&mut player), Some(after_one), "{unlocking:?}");
    }
}

#[test]
fn a_level_that_is_not_there_is_refused_and_the_one_in_hand_stays() {
    let home = Home::with(&[]);
    let mut player = Player::of(hike(), &home);
    player.select(LevelSelection::Number(2));
    for wanted in [
        LevelSelection::Number(0),
        LevelSelection::Id("nowhere".into()),
    ] {
        assert!(matches!(player.select(wanted)[..], [PlayNews::Refused(_)]));
        assert_eq!(
            *player.0.world().resource::<LevelSelection>(),
            LevelSelection::Number(2)
        );
    }
}

#[test]
fn the_games_own_data_is_kept_and_what_cannot_be_read_is_not_overwritten() {
    let home = Home::with(&[]);
    let mut player = Player::of(hike(), &home);
    assert_eq!(player.play().data::<Blisters>().unwrap(), None);
    player.play().keep_data(&Blisters(7)).unwrap();
    assert_eq!(player.play().data().unwrap(), Some(Blisters(7)));
    player.quit();

    let mut player = Player::of(hike(), &home);
    assert!(player.play().data::<String>().is_err());
    player.play().keep_data(&"new").unwrap();
    player.quit();
    let read = |name| fs::read_to_string(home.path(name)).unwrap();
    assert_eq!(
        [read("data/game.ron"), read("data/game.other-1.ron")],
        ["\"new\"", "(7)"]
    );
}

#[test]
fn a_player_who_has_data_in_the_old_place_keeps_it() {
    let home = Home::with(&[("old/progress.ron", "")]);
    let chosen = |old| Profile::in_folder(home.path(old)).preferring_folder(Some(home.path("own")));
    assert_eq!(chosen("old").folder(), home.path("old"));
    assert_eq!(chosen("unused").folder(), home.path("own"));
}

#[test]
fn a_campaign_that_is_being_developed_reloads_and_stays_the_campaign() {
    let home = Home::with(&[
        ("levels/1.ron", r#"Level(map: ["@E"])"#),
        ("levels/.draft.ron", ""),
    ]);
    let source = home.path("levels").to_str().unwrap().to_owned().leak();
    let game = Game::new(
        Rules::new("hike"),
        muscleman_play::Folder::embedded(&[], Some(source)),
    );
    let mut player = Player::of(game, &home);
    player.select(LevelSelection::Resume);
    home.write("levels/1.ron", r#"Level(map: ["@--E"])"#);
    let start = Instant::now();
    while player.0.world().sim_picture().bounds != Some(Size::new(4, 1)) {
        assert!(start.elapsed().as_secs() < 60, "it was not reloaded");
        thread::sleep(Duration::from_millis(5));
        player.news();
    }
    let play = player.play();
    assert!(play.library.is_built_in && play.library.collection.count() == 1);
}
