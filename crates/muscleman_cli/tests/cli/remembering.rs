use std::fs;

use rustix::process::Signal;

use crate::{PACK, SHOVE, desk::Desk, screen::Screen};

/// The only unfinished game's file, once there is one.
fn game_file(desk: &Desk) -> Option<String> {
    let mut names = fs::read_dir(desk.path("data/games")).ok()?.flatten();
    names.find_map(|file| {
        let name = file.file_name().into_string().unwrap();
        name.ends_with(".ron").then(|| format!("data/games/{name}"))
    })
}

#[test]
fn the_next_start_has_the_progress_and_the_game_in_hand_with_its_history() {
    let desk = Desk::with(&[("pack.xsb", PACK)]);
    let mut screen = Screen::play(&desk, "play pack.xsb");
    assert_eq!(screen.press("d\ra").shows("2/3").shows("←@").quit(), "");

    let mut screen = Screen::play(&desk, "play pack.xsb");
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
    let desk = Desk::with(&[("shove.ron", SHOVE)]);
    let mut screen = Screen::play(&desk, "play shove.ron");
    screen
        .press("d")
        .wait_for("save", |_| game_file(&desk).is_some());
    screen.signal(Signal::KILL);
    Screen::play(&desk, "play shove.ron").shows("Steps 1");
}

#[test]
fn a_level_that_has_been_edited_starts_afresh() {
    let desk = Desk::with(&[("shove.ron", SHOVE)]);
    Screen::play(&desk, "play shove.ron")
        .press("d")
        .shows("Steps 1")
        .quit();
    desk.write("shove.ron", SHOVE.replace("@$ .", "@$  ."));
    Screen::play(&desk, "play shove.ron").shows("Steps 0");
}

#[test]
fn damaged_or_newer_progress_is_reported_and_never_overwritten() {
    for (text, cause) in [
        ("Progress(version: 1, levels: {", "is damaged"),
        ("Progress(version: 2, stars: [3])", "version 2"),
    ] {
        let desk = Desk::with(&[("shove.ron", SHOVE), ("data/progress.ron", text)]);
        let mut screen = Screen::play(&desk, "play shove.ron");
        let left = screen
            .shows("progress.ron")
            .press("dd")
            .shows("Solved in")
            .quit();
        assert!(left.contains(cause), "{left}");
        assert_eq!(desk.read("data/progress.ron"), text);
    }
}

#[test]
fn a_damaged_or_newer_game_in_hand_is_reported_and_never_overwritten() {
    let desk = Desk::with(&[("shove.ron", SHOVE)]);
    Screen::play(&desk, "play shove.ron")
        .press("d")
        .shows("Steps 1")
        .quit();
    let file = game_file(&desk).unwrap();
    let sound = desk.read(&file);
    for (text, cause) in [
        (sound[..60].to_owned(), "damaged"),
        (sound.replacen("version: 1", "version: 2", 1), "version 2"),
        (
            sound.replace("(2,Some((2,0)))", "(2,Some((1,0)))"),
            "impossible",
        ),
    ] {
        desk.write(&file, &text);
        for keys in ["sw", "dd"] {
            let mut screen = Screen::play(&desk, "play shove.ron");
            let left = screen.shows("Steps 0").press(keys).shows("Steps 2").quit();
            assert!(left.contains(cause), "{left}");
            assert_eq!(desk.read(&file), text);
        }
    }
}

#[test]
fn a_data_folder_that_cannot_be_written_does_not_stop_play() {
    let desk = Desk::with(&[("pack.xsb", PACK), ("data", "a file")]);
    let mut screen = Screen::play(&desk, "play pack.xsb");
    let left = screen.press("dm").shows("1 of 3 solved").quit();
    assert!(left.contains("progress is not being kept"), "{left}");
}

#[test]
fn a_save_is_played_on_but_written_only_when_asked() {
    let desk = Desk::with(&[("shove.ron", SHOVE)]);
    desk.output("run shove.ron -m r --save game.ron");
    let save = desk.read("game.ron");
    let mut screen = Screen::play(&desk, "play game.ron");
    assert!(
        screen
            .shows("Steps 1")
            .press("z")
            .shows("Steps 0")
            .quit()
            .contains("--save")
    );
    assert_eq!(desk.read("game.ron"), save);
}
