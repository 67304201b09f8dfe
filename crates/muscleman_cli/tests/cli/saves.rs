//! Opening and writing saves with `muscleman run`.

use std::fs;

use crate::{PACK, SHOVE, workspace::Workspace};

/// A workspace with `game.ron`, a save of `SHOVE` after one push.
fn saved() -> Workspace {
    let workspace = Workspace::with(&[("shove.ron", SHOVE)]);
    workspace.output("run shove.ron -m r --save game.ron");
    workspace
}

#[test]
fn a_save_opens_with_its_history_when_its_level_has_gone() {
    let workspace = saved();
    let start = workspace.json("run shove.ron");
    fs::remove_file(workspace.path("shove.ron")).unwrap();
    assert_eq!(workspace.json("run game.ron -m r")["won"], true);
    assert_eq!(workspace.json("run game.ron -m z")["hash"], start["hash"]);
    assert_eq!(workspace.json("list game.ron")["title"], "Shove");
    assert_eq!(workspace.json("solve game.ron")["steps"], 1);

    workspace.output("run game.ron -m z --save game.ron");
    assert_eq!(workspace.json("run game.ron -m yr")["won"], true);
}

#[test]
fn the_grip_the_facing_and_the_plates_work_after_a_load() {
    let level = r#"Level(map: ["$@1", "  A"], legend: {'1': [Plate("a")], 'A': [Door("a")]})"#;
    let workspace = Workspace::with(&[("door.ron", level)]);
    workspace.output("run door.ron -m lg --save game.ron");
    let player = &workspace.json("run game.ron")["entities"][1];
    assert!(
        player["facing"] == "Left" && player["holding"] == 1,
        "{player}"
    );
    let entities = &workspace.json("run game.ron -m r")["entities"];
    assert_eq!(entities[3]["open"], true);
    assert_eq!(*entities, workspace.json("run door.ron -m lgr")["entities"]);
}

#[test]
fn a_damaged_impossible_or_newer_save_is_reported_and_never_overwritten() {
    let workspace = saved();
    let sound = workspace.read("game.ron");
    for (text, cause) in [
        (sound[..sound.len() / 2].to_owned(), "damaged"),
        (sound.replacen("version: 1", "version: 2", 1), "version 2"),
        (
            sound.replace("(2,Some((2,0)))", "(2,Some((1,0)))"),
            "impossible",
        ),
    ] {
        workspace.write("game.ron", &text);
        workspace.refuses("run game.ron", cause);
        workspace.refuses("run game.ron --save game.ron", cause);
        workspace.refuses("run shove.ron --save game.ron", "refusing to overwrite");
        workspace.refuses("convert shove.ron game.ron", "not overwritten");
        assert_eq!(
            workspace
                .run("run game.ron")
                .err
                .matches("game.ron")
                .count(),
            1
        );
        assert_eq!(workspace.read("game.ron"), text);
    }
}

#[test]
fn a_save_replaces_no_level_and_is_not_written_after_a_bad_move() {
    let workspace = saved();
    let save = workspace.read("game.ron");
    workspace.refuses("run shove.ron --save shove.ron", "refusing to overwrite");
    workspace.refuses("run game.ron -m zr+r --save game.ron", "step 2");
    workspace.refuses("run shove.ron --save nowhere/game.ron", "can't be written");
    assert_eq!(
        [workspace.read("shove.ron"), workspace.read("game.ron")],
        [SHOVE, &save]
    );
}

#[test]
fn a_game_of_another_level_is_replaced_only_by_force() {
    let workspace = saved();
    workspace.write("pack.xsb", PACK);
    workspace.write("retitled.ron", SHOVE.replace("Shove", "Nudge"));
    workspace.output("run retitled.ron -m rr --save game.ron");
    workspace.output("run pack.xsb --save other.ron");
    let saves = || ["game.ron", "other.ron"].map(|file| workspace.read(file));
    let before = saves();
    for arguments in [
        "pack.xsb --save game.ron",
        "campaign --save game.ron",
        "other.ron --save game.ron",
        "pack.xsb --level 2 --save other.ron",
    ] {
        workspace.refuses(&format!("run {arguments}"), "another level");
    }
    assert_eq!(saves(), before);

    workspace.output("run pack.xsb --save game.ron --force");
    assert_eq!(workspace.json("list game.ron")["title"], "One");
    workspace.refuses("run pack.xsb --save shove.ron --force", "refusing");
}

#[cfg(unix)]
#[test]
fn a_level_or_a_save_can_come_through_a_pipe() {
    let workspace = saved();
    for (text, moves) in [(SHOVE, "rr"), (&workspace.read("game.ron"), "r")] {
        let ran = workspace.feed(&format!("run /dev/stdin -m {moves}"), text);
        assert!(ran.out.contains("Won in 2 steps"), "{ran:?}");
    }
}

#[test]
fn an_error_quotes_little_of_a_save() {
    let (workspace, long) = (saved(), "X".repeat(3000));
    let sound = workspace.read("game.ron");
    let with_item = |item: &str| sound.replace("map:", &format!("legend: {{'.': [{item}]}}, map:"));
    for text in [
        with_item(&format!("Door(\"{long}\")")),
        with_item(&long),
        sound.replace("facing", &long),
    ] {
        workspace.write("game.ron", text);
        let ran = workspace.run("run game.ron");
        assert!(
            ran.status == 2 && ran.err.contains("XXX") && ran.err.len() < 1000,
            "{ran:?}"
        );
    }
}

#[test]
fn a_damaged_save_of_another_game_is_not_overwritten_either() {
    let workspace = saved();
    let text = workspace
        .read("game.ron")
        .replace("facing", "charm")
        .replace("Some(Right)", "Some(?)");
    workspace.write("game.ron", &text);
    let line = 1 + text.lines().position(|line| line.contains('?')).unwrap();
    workspace.refuses(
        "run shove.ron --save game.ron",
        &format!("line {line}: the save is damaged"),
    );
    assert_eq!(workspace.read("game.ron"), text);
}
