//! What a player does.

use muscleman_campaign::campaign;

use super::*;
use crate::settings::{Control, Settings};

const ONE: (&str, &str) = (
    "1.ron",
    r#"Level(title: "One", map: ["@$ . "], hint: "Shove.")"#,
);
const TWO: (&str, &str) = ("2.ron", r#"Level(title: "Two", map: [". $  @"])"#);

#[test]
fn a_new_player_wins_the_first_level_of_the_campaign_and_continues_with_the_second() {
    let home = home(&[]);
    let first = campaign().entry(1).unwrap();
    let solution = first.level().unwrap().solution().unwrap().clone();
    let settings = Settings::default();
    let keys = solution.iter().map(|command| {
        let PlayCommand::Step(inputs) = command else {
            panic!("{command} is no step")
        };
        settings.keys(Control::of(0, inputs[0]).unwrap())[0]
    });

    let mut game = Game::start(&home, None);
    game.wait_for("Play\n");
    game.tap(&[Enter].into_iter().chain(keys).collect::<Vec<_>>());
    game.wait_for("Perfect!");
    game.quit();
    assert_eq!(best(&home, &first.id()), Some(solution.len()));

    let mut game = Game::start(&home, None);
    game.wait_for("Continue");
    game.tap(&[Enter]);
    game.wait_for(&format!("level 2 of {}", campaign().count()));
}

#[test]
fn keys_in_one_slow_frame_each_reach_the_screen_that_they_were_meant_for() {
    let home = home(&[ONE, TWO]);
    let mut game = Game::start(&home, Some("levels"));
    game.tap(&[
        KeyD, KeyD, Enter, KeyA, F1, KeyA, Escape, KeyA, Escape, ArrowUp, Space, KeyD,
    ]);
    assert_eq!((game.screen(), game.moves()), (Screen::Play, "r".into()));
    game.wait_until(|_| best(&home, "1") == Some(2));
    game.tap(&[KeyN]);
    assert_eq!(game.moves(), "ll");
}

#[test]
fn the_act_on_the_title_screen_never_reaches_a_level() {
    let home = home(&[]);
    let mut game = Game::start(&home, None);
    game.tap(&[Enter, KeyD]);
    game.quit();
    for frames in 0..4 {
        let mut game = Game::start(&home, None);
        (0..frames).for_each(|_| game.0.update());
        game.tap(&[Enter]);
        // Any step would take this message away.
        game.wait_for("You are back where you left off");
        game.quit();
    }
}

#[test]
fn the_ending_follows_the_last_level_before_the_extras() {
    let extra = ("9-extras/3.ron", r#"Level(title: "Three", map: ["@$."])"#);
    let home = home(&[ONE, TWO, extra]);
    let mut game = Game::start(&home, Some("levels"));
    game.tap(&[KeyN, KeyA, KeyA, KeyA, KeyA]);
    game.wait_for("Take a bow");
    game.tap(&[Enter]);
    game.wait_for("You have solved 1 of 3 levels in 4 steps");
    game.wait_until(|game| game.moves() == "rrrrrgeee" && game.board().won);
    game.tap(&[KeyCode::ArrowDown, Enter]);
    game.wait_for("level 3 of 3");
    game.quit();
    assert_eq!(best(&home, "2"), Some(4));
}

#[test]
fn a_game_is_resumed_with_its_undo_and_redo() {
    let home = home(&[ONE, TWO]);
    let mut game = Game::start(&home, Some("levels"));
    game.tap(&[KeyN, KeyA, KeyA, KeyA, KeyZ]);
    game.quit();

    let mut game = Game::start(&home, Some("levels"));
    game.wait_for("back where you left off");
    assert_eq!(game.moves(), "ll");
    game.tap(&[KeyY]);
    assert_eq!(game.moves(), "lll");
}

#[test]
fn a_game_is_saved_soon_after_a_step_in_case_the_program_is_killed() {
    let home = home(&[ONE]);
    let mut game = Game::start(&home, Some("levels"));
    game.tap(&[KeyD]);
    let (profile, level) = (
        Profile::in_folder(home.path()),
        Level::from_ron(ONE.1).unwrap(),
    );
    game.wait_until(|_| profile.game_file("1", &level).exists());
    game.tap(&[KeyD]);
    game.wait_until(|_| !profile.game_file("1", &level).exists());
}

#[test]
fn a_hint_names_the_next_step_or_the_undos_and_asking_again_takes_it() {
    let level = r#"Level(map: ["    ", " @H ", "  . "], hint: "From above.")"#;
    let home = home(&[("1.ron", level), ("2.ron", r#"Level(map: [".@H"])"#)]);
    let mut game = Game::start(&home, Some("levels"));
    game.tap(&[KeyD, KeyW, KeyH]);
    game.wait_for("Undo 2 steps");
    game.tap(&[KeyH]);
    assert_eq!(game.moves(), "");
    game.wait_for("From above.");
    game.tap(&[KeyH]);
    game.wait_for("move up (W). 3 steps to go");
    game.tap(&[KeyH]);
    assert_eq!(game.moves(), "u");
    game.tap(&[KeyN, KeyH]);
    game.wait_for("This level can't be won");
}

#[test]
fn watching_a_solution_wins_nothing_and_gives_the_game_back() {
    let home = home(&[TWO]);
    let mut game = Game::start(&home, Some("levels"));
    game.tap(&[KeyA, KeyD, KeyV]);
    game.wait_for("A solution in 4 steps");
    game.wait_until(|game| game.board().won);
    game.tap(&[ArrowLeft, ArrowLeft, ArrowRight]);
    assert_eq!(game.moves(), "lll");
    game.tap(&[Escape]);
    assert_eq!((game.screen(), game.moves()), (Screen::Play, "lr".into()));
    assert_eq!(best(&home, "2"), None);

    game.tap(&[KeyV]);
    game.wait_until(|game| game.moves() == "ll");
    game.quit();
    assert_eq!(Game::start(&home, Some("levels")).moves(), "lr");
}

#[test]
fn rebound_keys_play_and_are_shown() {
    let home = home(&[ONE]);
    fs::write(home.path().join("settings.ron"), "(keys: {Right: [KeyL]})").unwrap();
    let mut game = Game::start(&home, Some("levels"));
    game.tap(&[KeyD, KeyL]);
    assert_eq!(game.moves(), "r");
    game.wait_for("WASL");
}

#[test]
fn damaged_files_are_reported_and_left_alone_and_play_goes_on() {
    let home = home(&[ONE]);
    let mut game = Game::start(&home, Some("levels"));
    game.tap(&[KeyD]);
    game.quit();
    let saved = fs::read_dir(home.path().join("games"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    let files = [
        home.path().join("settings.ron"),
        home.path().join("progress.ron"),
        saved,
    ];
    files
        .iter()
        .for_each(|file| fs::write(file, "(oops").unwrap());

    let mut game = Game::start(&home, Some("levels"));
    for file in &files {
        game.wait_for(file.with_extension("").to_str().unwrap());
    }
    game.tap(&[KeyD, KeyD]);
    game.wait_for("Best 2");
    game.tap(&[KeyZ]);
    game.quit();
    for file in [
        &files[0],
        &files[1],
        &files[2].with_extension("unopened-1.ron"),
    ] {
        assert_eq!(fs::read_to_string(file).unwrap(), "(oops");
    }
}

#[test]
fn one_of_two_players_moves_before_the_key_that_leaves_the_level() {
    let home = home(&[("1.ron", r#"Level(map: ["@ ", "@ "])"#), TWO]);
    let mut game = Game::start(&home, Some("levels"));
    game.tap(&[KeyD, KeyN]);
    game.wait_for("level 2 of 2");
    assert_eq!(game.moves(), "");
    game.tap(&[KeyP]);
    assert_eq!(game.0.world().resource::<History>().steps(), 1);
}

#[test]
fn a_save_opens_where_it_left_off() {
    let mut sim = Sim::new();
    sim.load_ron(ONE.1).unwrap();
    sim.run("r").unwrap();
    let home = home(&[("game.ron", &sim.save().unwrap().to_ron())]);
    let mut game = Game::start(&home, Some("levels/game.ron"));
    assert_eq!(game.moves(), "r");
    game.tap(&[KeyD]);
    game.wait_for("Solved in 2 steps");
}

#[test]
fn the_keys_on_offer_are_those_with_a_use_and_the_help_has_every_rule() {
    let home = home(&[ONE, ("2.ron", r#"Level(map: ["@H ."])"#)]);
    let mut game = Game::start(&home, Some("levels"));
    game.wait_for("Swing");
    game.tap(&[KeyN]);
    game.wait_for("level 2 of 2");
    assert!(!game.words().contains("Grab") && !game.words().contains("Swing"));
    game.tap(&[F1]);
    let mut help = String::new();
    for _ in 0..5 {
        help += &game.words();
        game.tap(&[ArrowRight]);
    }
    for topic in &muscleman_rules::Rules::muscleman().catalog().topics {
        assert_eq!(help.matches(topic.sentence).count(), 1, "{topic:?}");
    }
}

#[test]
fn the_panel_of_a_win_offers_the_editor_and_hides_the_controls_under_it() {
    let home = home(&[ONE]);
    let mut game = Game::start(&home, Some("levels"));
    game.tap(&[KeyD, KeyD]);
    game.wait_for("Solved in 2 steps");
    assert!(!game.words().contains("Hint"));
    game.click("Edit");
    assert_eq!(game.screen(), Screen::Edit);
    game.tap(&[Escape]);
    assert_eq!(game.screen(), Screen::Play);
}

#[test]
fn a_game_has_its_own_title_ending_and_locks_and_only_the_features_that_it_wants() {
    use muscleman_play::{Feature, Unlocking};
    let level = r#"Level(map: ["@E"], intro: "Go right.", outro: "Through.")"#;
    let levels = [("1.ron", level), ("2.ron", r#"Level(map: ["E@"])"#)];
    let door = muscleman_play::Game::new(muscleman_rules::Rules::new("door"), levels)
        .with_title("The Door")
        .with_ending("It shuts.")
        .with_unlocking(Unlocking::InOrder { skips: 0 })
        .without(Feature::Editor)
        .without(Feature::Solutions);
    let home = home(&[]);
    let mut game = Game::start_with(&home, &door, default()).unwrap();
    let words = game.words();
    assert!(
        words.contains("THE DOOR") && !words.contains("Editor"),
        "{words}"
    );

    game.tap(&[Enter, KeyN]);
    game.wait_for("Level 2 is locked");
    game.tap(&[KeyCode::F2, KeyV]);
    let words = game.words();
    assert!(
        game.screen() == Screen::Play && words.contains("Go right.") && !words.contains("olution"),
        "{words}"
    );

    game.tap(&[KeyD]);
    game.wait_for("Through. Solved in 1 step!");
    game.tap(&[Enter, KeyA, Enter]);
    game.wait_for("It shuts.");
}
