//! What a designer does.

use super::*;

fn save(home: &TempDir, name: &str, text: &str) {
    fs::write(home.path().join("levels").join(name), text).unwrap();
}

#[test]
fn a_saved_level_is_reloaded_and_judged_and_a_broken_one_keeps_the_last() {
    let home = home(&[("a.ron", r#"Level(map: ["@$ ."])"#)]);
    let mut game = Game::start(&home, Some("levels/a.ron"));
    game.wait_for("Solvable in 2 steps");
    game.tap(&[KeyD]);

    save(&home, "a.ron", r#"Level(map: ["@$ ?."])"#);
    game.wait_for("a.ron:1:17: unknown glyph '?'");
    game.tap(&[KeyA]);
    assert_eq!(game.moves(), "rl");

    save(&home, "a.ron", r#"Level(map: [".@H"])"#);
    game.wait_for("Can't be won");
    assert_eq!(
        (game.board().bounds, game.moves()),
        (Some(Size::new(3, 1)), String::new())
    );
    assert!(!game.words().contains("unknown glyph"));

    save(&home, "a.ron", r#"Level(map: ["$@$ ."], needs: [Swing])"#);
    game.wait_for("It should need Swing");
    game.wait_for("The box is spare (0, 0)");
}

#[test]
fn a_file_that_starts_out_broken_is_played_once_it_is_mended() {
    let home = home(&[("a.ron", "Level(")]);
    let mut game = Game::start(&home, Some("levels/a.ron"));
    game.wait_for("a.ron:1:");
    game.tap(&[KeyD, KeyH, KeyV, KeyN, Enter, F1, Escape]);
    save(&home, "a.ron", r#"Level(map: ["@$."])"#);
    game.wait_for("Solvable in 1 step");
    game.tap(&[KeyD]);
    assert!(game.board().won);
}

#[test]
fn saving_another_level_of_a_folder_leaves_the_game_alone() {
    let home = home(&[("b.ron", r#"Level(map: ["@$  ."])"#)]);
    let mut game = Game::start(&home, Some("levels"));
    game.tap(&[KeyD]);
    save(&home, "a.ron", r#"Level(map: ["@$."])"#);
    game.wait_for("level 2 of 2");
    game.wait_for("Solvable in 3 steps");
    assert_eq!(game.moves(), "r");
}

#[test]
fn a_sokoban_collection_opens_at_the_level_asked_for_and_a_broken_level_can_be_passed() {
    let home = home(&[(
        "a.xsb",
        "#####\n#@$.#\n#####\n\n#####\n# $.#\n#####\n\n######\n#@$ .#\n######\n",
    )]);
    let start = |number| Game::start_at(&home, Some("levels/a.xsb"), number);
    assert!(start(4).is_err_and(|error| error.to_string().contains("no level 4")));
    let mut game = start(3).unwrap();
    game.wait_for("level 3 of 3");
    assert!(!game.words().contains("Grab"));
    game.tap(&[KeyP]);
    game.wait_for("a.xsb:");
    game.tap(&[KeyP]);
    game.wait_for("level 1 of 3");
    assert!(!game.words().contains("a.xsb:"));
}

#[test]
fn a_map_too_large_to_draw_is_refused_with_its_size() {
    let mut rows = vec![" ".repeat(300); 300];
    rows[0] = "@".into();
    let home = home(&[("a.ron", &format!("Level(map: {rows:?})"))]);
    let mut game = Game::start(&home, Some("levels"));
    game.wait_for("a.ron: the map is 300");
    assert!(game.board().things.is_empty());
}
