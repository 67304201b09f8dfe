//! Backups, and storage that fails.

use super::*;

const ONE: (&str, &str) = ("1.ron", r#"Level(map: ["@$ ."])"#);

#[test]
fn a_backup_carries_progress_and_settings_to_another_machine() {
    let (first, second) = (home(&[ONE]), home(&[ONE]));
    fs::write(first.path().join("settings.ron"), "(speed: 2.0)").unwrap();
    let mut game = Game::start(&first, Some("levels"));
    game.tap(&[KeyD, KeyD]);
    let Outgoing::File { name, bytes } = game.send(Action::Backup) else {
        panic!("it is no file")
    };
    let file = first.path().join(name);
    fs::write(&file, bytes).unwrap();

    let mut game = Game::start(&second, None);
    game.click("Settings");
    game.click("Put a backup back…");
    game.answer(file.to_str().unwrap());
    game.wait_for("The backup is put back");
    game.wait_for("Speed\n2×");
    assert_eq!(best(&second, "1"), Some(2));
}

#[test]
fn damaged_progress_is_announced_until_it_is_set_aside() {
    let home = home(&[ONE]);
    fs::write(home.path().join("progress.ron"), "(oops").unwrap();
    let mut game = Game::start(&home, Some("levels"));
    game.tap(&[KeyD, KeyD, F1, Escape]);
    game.click("Set it aside");
    game.wait_until(|game| !game.words().contains("Your progress is damaged"));
    game.quit();
    assert_eq!(best(&home, "1"), Some(2));
    assert_eq!(
        fs::read_to_string(home.path().join("progress.unopened-1.ron")).unwrap(),
        "(oops"
    );
}
