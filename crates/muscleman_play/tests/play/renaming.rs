//! Progress and games follow a board to its new name.

use super::*;

const LEVEL: &str = r#"Level(map: ["@$  ."])"#;

#[test]
fn a_renamed_level_keeps_its_best_and_its_game() {
    let home = Home::with(&[("a.ron", LEVEL)]);
    home.play("a.ron").moves("rlrrr").open(1).moves("r").quit();
    home.rename("a.ron", "b.ron");
    let front = home.play("b.ron");
    assert_eq!(front.state(), (1, 1, Some(5)));
    front.moves("rr").quit();

    home.rename("b.ron", "a.ron");
    assert_eq!(home.play("a.ron").state(), (1, 0, Some(3)));
}

#[test]
fn a_renamed_collection_shows_what_is_solved_and_goes_on_where_it_was() {
    let home = Home::with(&[("a.xsb", PACK)]);
    let front = home.play("a.xsb").open(2).moves("r");
    front.open(3).moves("l").quit();
    home.rename("a.xsb", "b.sok");
    let front = home.play("b.sok");
    assert_eq!(front.state(), (3, 1, None));
    let entries = front.play.library.collection.entries();
    let bests = Vec::from_iter(entries.map(|entry| front.play.best(&entry)));
    assert_eq!(bests, [None, Some(1), None]);
}

#[test]
fn a_level_that_has_moved_in_its_collection_or_gained_an_id_keeps_them_too() {
    let home = Home::with(&[("a.xsb", PACK), ("b.ron", LEVEL)]);
    home.play("a.xsb").moves("6r").open(1).moves("rr").quit();
    home.write("a.xsb", &format!("#@$ .#\n\n{PACK}"));
    let front = home.play("a.xsb");
    let moved = front.play.library.collection.entry(2).unwrap();
    assert_eq!(front.play.best(&moved), Some(6));
    assert_eq!(front.open(2).state(), (2, 2, Some(6)));

    home.play("b.ron").moves("rrr").open(1).moves("r").quit();
    home.write("b.ron", &LEVEL.replace("map", r#"id: "mine", map"#));
    assert_eq!(home.play("b.ron").state(), (1, 1, Some(3)));
}

#[test]
fn a_game_stored_by_file_name_is_found_under_the_new_name() {
    let old = include_str!("../version-1/data/games/pack-2_65eeeddf70c67536.ron");
    let home = Home::with(&[
        ("data/games/pack-2_65eeeddf70c67536.ron", old),
        ("renamed.xsb", "#.$ @#"),
    ]);
    assert_eq!(home.play("renamed.xsb").state(), (1, 1, None));
}

#[test]
fn a_rename_during_play_leaves_the_game_on_the_board() {
    let home = Home::with(&[("f/a.ron", LEVEL), ("f/b.ron", r#"Level(map: ["@$."])"#)]);
    let mut front = home.play("f").moves("r");
    home.rename("f/a.ron", "f/c.ron");
    front.wait_until(|front| front.play.reloads > 0);
    assert_eq!(front.state(), (2, 1, None));
    front.moves("r").quit();
    assert_eq!(home.play("f").state(), (2, 2, None));
}

#[test]
fn two_levels_of_a_collection_with_one_board_each_have_their_own_game() {
    let home = Home::with(&[("f/a.ron", LEVEL), ("f/b.ron", LEVEL)]);
    home.play("f").moves("r").quit();
    let front = home.play("f").open(2);
    assert_eq!(front.state(), (2, 0, None));
    front.moves("rrr").quit();
    assert_eq!(home.play("f").open(1).sim.steps(), 1);
}

#[test]
fn a_best_that_came_with_the_board_does_not_count_for_an_edited_one() {
    let home = Home::with(&[("a.ron", LEVEL)]);
    home.play("a.ron").moves("rrr").quit();
    home.rename("a.ron", "b.ron");
    home.play("b.ron").quit();
    home.write("b.ron", &LEVEL.replace("$ ", "$  "));
    assert_eq!(home.play("b.ron").state(), (1, 0, None));
}
