//! Taking all that is stored out, putting it back, and trouble with it.

use muscleman_play::{StorageProblem, is_backup};

use super::{
    editor_session::{Desk, TYPED},
    *,
};

#[test]
fn a_backup_brings_progress_games_and_drafts_to_another_machine_and_replaces_none_there() {
    let home = Home::with(&[("a.xsb", PACK), ("data/settings.ron", "(speed: 2)")]);
    home.play("a.xsb")
        .open(2)
        .moves("r")
        .open(1)
        .moves("rr")
        .quit();
    let mut desk = Desk::at(&home, None);
    desk.paint(2, Kind::Nut);
    let (drawn, backup) = (desk.text(), desk.front.play.backup().unwrap());
    assert!(is_backup(backup.as_bytes()) && !is_backup(TYPED.as_bytes()));

    let other = Home::with(&[("a.xsb", PACK), ("data/settings.ron", "()")]);
    other
        .play("a.xsb")
        .open(2)
        .moves("lr")
        .open(3)
        .moves("ll")
        .quit();
    let mut front = other.play("a.xsb").open(2);
    front.play.restore(backup.as_bytes()).unwrap();
    let files = other.files("data/games");
    front.play.restore(backup.as_bytes()).unwrap();
    assert_eq!(other.files("data/games"), files);
    let bests = front
        .play
        .library
        .entries()
        .map(|entry| front.play.best(&entry));
    assert_eq!(Vec::from_iter(bests), [None, Some(1), Some(2)]);
    assert_eq!(front.open(1).sim.steps(), 2);
    assert_eq!(Desk::at(&other, None).text(), drawn);
    let settings = ["settings.ron", "settings.other-1.ron"]
        .map(|name| fs::read_to_string(other.path("data").join(name)).unwrap());
    assert_eq!(settings, ["(speed: 2)", "()"]);
}

/// The fixture is never to be edited: players have files like it.
#[test]
fn a_backup_of_version_1_still_opens() {
    let home = Home::with(&[]);
    let mut front = home.play("campaign");
    front
        .play
        .restore(&include_bytes!("version-1/backup.ron")[..])
        .unwrap();
    let front = home.play("data/levels/cafe.xsb");
    assert_eq!(
        (front.play.library.entry().title(), front.state().2),
        ("Café".into(), Some(3))
    );
}

#[test]
fn a_backup_that_is_damaged_newer_or_names_another_folder_writes_nothing() {
    let home = Home::with(&[]);
    let mut front = home.play("campaign");
    for (text, why) in [
        (
            r#"Backup(version: 1, files: {"a": Text(""), "b/../../c": Text("")})"#,
            "outside",
        ),
        (
            r#"Backup(version: 1, files: {"a": Text(""), "b": Base64("?")})"#,
            "damaged",
        ),
        (r#"Backup(version: 1, files: {"a": Text(""#, "damaged"),
        (r#"Backup(version: 2, files: [])"#, "newer"),
    ] {
        let error = front.play.restore(text.as_bytes()).unwrap_err().to_string();
        assert!(
            error.contains(why) && !home.path("data/a").exists(),
            "{error}"
        );
    }
}

#[test]
fn damaged_progress_is_trouble_until_it_is_set_aside_and_the_wins_meanwhile_are_kept() {
    let home = Home::with(&[("a.xsb", PACK), ("data/progress.ron", "(oops")]);
    let mut front = home.play("a.xsb").open(2).moves("r");
    assert_eq!(
        front.play.storage_problem(),
        Some(StorageProblem::DamagedProgress)
    );
    assert!(front.play.backup().unwrap().contains("(oops"));
    front.play.set_progress_aside().unwrap();
    front.wait_until(|front| front.play.storage_problem().is_none());
    front.leave();
    assert_eq!(home.play("a.xsb").open(2).state().2, Some(1));
    assert_eq!(
        fs::read_to_string(home.path("data/progress.unopened-1.ron")).unwrap(),
        "(oops"
    );
}
