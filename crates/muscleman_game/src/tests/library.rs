//! A designer's levels.

use super::*;

const ONE: (&str, &str) = ("a.ron", r#"Level(title: "One", map: ["@$ ."])"#);
const TWO: (&str, &str) = ("b.ron", r#"Level(title: "Two", map: ["@$."])"#);

fn in_library(home: &TempDir) -> Game {
    let mut game = Game::start(home, Some("levels"));
    game.click("Edit");
    game.click("Open");
    game
}

fn files(home: &TempDir) -> Vec<String> {
    let entries = fs::read_dir(home.path().join("levels")).unwrap();
    let mut names =
        Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn a_level_is_renamed_copied_deleted_and_put_back_in_its_place() {
    let home = home(&[ONE, TWO]);
    let mut game = in_library(&home);
    game.wait_for("One\na.ron · just now");
    game.click_after("One", "Rename");
    game.answer(".z");
    assert_eq!(game.typed().unwrap().1, "A name can't start with a dot.");
    game.answer("z");
    game.click_after("Two", "Copy");
    assert_eq!(files(&home), ["b (2).ron", "b.ron", "z.ron"]);

    game.click_after("One", "Delete");
    let words = game.words();
    assert!(
        words.find("Deleted: z.ron").unwrap() < words.find("Two").unwrap(),
        "{words}"
    );
    assert_eq!(files(&home).len(), 2);
    game.click("Put back");
    assert_eq!(
        fs::read_to_string(home.path().join("levels/z.ron")).unwrap(),
        ONE.1
    );
}

#[test]
fn a_draft_is_listed_by_its_title_and_a_level_opens_to_edit_or_to_play() {
    let home = home(&[ONE, TWO]);
    let mut game = in_library(&home);
    game.click("New level");
    game.click("Level");
    game.click("Title: ");
    game.answer("Mine");
    game.click("Open");
    game.wait_for("Mine\nUnsaved: a new level");
    game.click_after("Two", "Edit");
    game.wait_for("Two · b.ron");
    game.click("Open");
    game.click_after("One", "Play");
    game.tap(&[KeyD, KeyD]);
    game.wait_for("Solved in 2 steps");
}
