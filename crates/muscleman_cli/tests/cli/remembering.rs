//! The progress and unfinished games that the terminal keeps between runs.

use std::fs;

use rustix::process::Signal;

use crate::{PACK, SHOVE, screen::Screen, workspace::Workspace};

/// The only unfinished game's file, once there is one.
fn game_file(workspace: &Workspace) -> Option<String> {
    let mut names = fs::read_dir(workspace.path("data/games")).ok()?.flatten();
    names.find_map(|file| {
        let name = file.file_name().into_string().unwrap();
        name.ends_with(".ron").then(|| format!("data/games/{name}"))
    })
}

#[test]
fn the_next_start_has_the_progress_and_the_game_in_hand_with_its_history() {
    let workspace = Workspace::with(&[("pack.xsb", PACK)]);
    let mut screen = Screen::play(&workspace, "play pack.xsb");
    assert_eq!(screen.press("d\ra").shows("2/3").shows("←@").quit(), "");

    let mut screen = Screen::play(&workspace, "play pack.xsb");
    screen
        .shows("2/3")
        .shows("Steps 1")
        .shows("where you left off");
    screen
        .press("z")
        .shows("Steps 0")
        .press("m")
        .shows("✓ 1 step");
}

#[test]
fn a_game_is_kept_as_it_is_played_and_so_survives_a_kill() {
    let workspace = Workspace::with(&[("shove.ron", SHOVE)]);
    let mut screen = Screen::play(&workspace, "play shove.ron");
    screen
        .press("d")
        .wait_for("save", |_| game_file(&workspace).is_some());
    screen.signal(Signal::KILL);
    Screen::play(&workspace, "play shove.ron").shows("Steps 1");
}

#[test]
fn a_level_that_has_been_edited_starts_afresh() {
    let workspace = Workspace::with(&[("shove.ron", SHOVE)]);
    Screen::play(&workspace, "play shove.ron")
        .press("d")
        .shows("Steps 1")
        .quit();
    workspace.write("shove.ron", SHOVE.replace("@$ .", "@$  ."));
    Screen::play(&workspace, "play shove.ron").shows("Steps 0");
}

#[test]
fn damaged_or_newer_progress_is_reported_and_never_overwritten() {
    for (text, cause) in [
        ("Progress(version: 1, levels: {", "is damaged"),
        ("Progress(version: 2, stars: [3])", "version 2"),
    ] {
        let workspace = Workspace::with(&[("shove.ron", SHOVE), ("data/progress.ron", text)]);
        let mut screen = Screen::play(&workspace, "play shove.ron");
        let left = screen
            .shows("progress.ron")
            .press("dd")
            .shows("Solved in")
            .quit();
        assert!(left.contains(cause), "{left}");
        assert_eq!(workspace.read("data/progress.ron"), text);
    }
}

#[test]
fn a_damaged_or_newer_game_in_hand_is_reported_and_never_overwritten() {
    let workspace = Workspace::with(&[("shove.ron", SHOVE)]);
    Screen::play(&workspace, "play shove.ron")
        .press("d")
        .shows("Steps 1")
        .quit();
    let file = game_file(&workspace).unwrap();
    let sound = workspace.read(&file);
    for (text, cause, extension) in [
        (sound[..60].to_owned(), "damaged", ".unopened-1.ron"),
        (
            sound.replace("(2,Some((2,0)))", "(2,Some((1,0)))"),
            "impossible",
            ".unopened-3.ron",
        ),
        (
            sound.replacen("version: 1", "version: 2", 1),
            "version 2",
            ".ron",
        ),
    ] {
        for keys in ["sw", "dd"] {
            workspace.write(&file, &text);
            let mut screen = Screen::play(&workspace, "play shove.ron");
            let left = screen.shows("Steps 0").press(keys).shows("Steps 2").quit();
            assert!(left.contains(cause), "{left}");
            assert_eq!(workspace.read(&file.replace(".ron", extension)), text);
        }
    }
}

#[test]
fn a_data_folder_that_cannot_be_written_does_not_stop_play() {
    let workspace = Workspace::with(&[("pack.xsb", PACK), ("data", "a file")]);
    let mut screen = Screen::play(&workspace, "play pack.xsb");
    let left = screen.press("dm").shows("1 of 3 solved").quit();
    assert!(left.contains("progress is not being kept"), "{left}");
}

#[test]
fn a_save_is_played_on_but_written_only_when_asked() {
    let workspace = Workspace::with(&[("shove.ron", SHOVE)]);
    workspace.output("run shove.ron -m r --save game.ron");
    let save = workspace.read("game.ron");
    let mut screen = Screen::play(&workspace, "play game.ron");
    assert!(
        screen
            .shows("Steps 1")
            .press("z")
            .shows("Steps 0")
            .quit()
            .contains("--save")
    );
    assert_eq!(workspace.read("game.ron"), save);
}
