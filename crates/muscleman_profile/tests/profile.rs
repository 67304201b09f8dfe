//! Tests of the profile, through its public API.

use std::{fs, thread};

use muscleman_core::Dir;
use muscleman_level::{Collection, Level};
use muscleman_profile::{Profile, ProfileError};
use muscleman_sim::{Save, Sim};
use tempfile::TempDir;

fn pack() -> Collection {
    let text = "; One\n#@$.#\n\n; Two\n#.$ @#\n\n; Three\n#@$.#\n";
    Collection::from_bytes("pack.xsb", text.as_bytes()).unwrap()
}

fn second_level() -> Level {
    pack().entry(2).unwrap().level().unwrap()
}

fn game_after(steps: usize) -> Save {
    let mut sim = Sim::new();
    sim.load(&second_level()).unwrap();
    sim.run(&"lr".repeat(steps)[..steps]).unwrap();
    sim.save().unwrap()
}

fn opened(save: Option<Save>) -> Sim {
    let mut sim = Sim::new();
    sim.load_save(&save.unwrap()).unwrap();
    sim
}

fn empty_profile() -> (TempDir, Profile) {
    let folder = tempfile::tempdir().unwrap();
    let profile = Profile::in_folder(folder.path().join("data"));
    (folder, profile)
}

/// Never edit those files: every later release must open them as they are.
#[test]
fn a_folder_that_version_1_wrote_opens() {
    let profile = Profile::in_folder(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/version-1"));
    let progress = profile.progress().unwrap();
    assert_eq!(progress.best_steps("pack#1"), Some(1));
    assert!(!progress.is_solved("pack#2"));
    assert_eq!(progress.resume(&pack()).number(), 2);

    let mut sim = opened(profile.game("pack#2", &second_level()).unwrap());
    sim.step(Dir::Left).unwrap();
    assert!(sim.is_won());
}

#[test]
fn reading_creates_nothing() {
    let (_folder, profile) = empty_profile();
    assert_eq!(profile.progress().unwrap().resume(&pack()).number(), 1);
    assert!(profile.game("pack#2", &second_level()).unwrap().is_none());
    profile.forget_game("pack#2").unwrap();
    assert!(!profile.folder().exists());
}

#[test]
fn play_resumes_at_the_level_in_hand_or_else_the_next_unsolved_one() {
    let (_folder, profile) = empty_profile();
    let resume = || profile.progress().unwrap().resume(&pack()).number();
    profile.record_win("pack#2", 2).unwrap();
    profile.record_visit("another pack#1").unwrap();
    assert_eq!(resume(), 3);
    profile.record_visit("pack#2").unwrap();
    assert_eq!(resume(), 2);
    profile.record_win("pack#3", 1).unwrap();
    assert_eq!(resume(), 1);
}

#[test]
fn programs_that_are_open_at_once_keep_each_others_wins() {
    let (_folder, profile) = empty_profile();
    thread::scope(|scope| {
        for program in 0..4 {
            let profile = profile.clone();
            scope.spawn(move || {
                for level in program * 5..program * 5 + 5 {
                    profile.record_win(&level.to_string(), level).unwrap();
                }
            });
        }
    });
    let progress = profile.progress().unwrap();
    assert!((0..20).all(|level| progress.best_steps(&level.to_string()) == Some(level)));
}

#[test]
fn any_id_has_a_game_of_its_own_inside_the_folder() {
    let (_folder, profile) = empty_profile();
    let long = "x".repeat(1000);
    let ids = ["", "a/b", "a-b", "A-B", "../up", "é\"\n", &long];
    for (steps, id) in ids.iter().enumerate() {
        profile.keep_game(id, &game_after(steps)).unwrap();
        profile.record_win(id, steps).unwrap();
    }
    let games = fs::read_dir(profile.folder().join("games")).unwrap();
    assert_eq!(games.count(), ids.len());
    for (steps, id) in ids.iter().enumerate() {
        assert_eq!(
            opened(profile.game(id, &second_level()).unwrap()).steps(),
            steps
        );
        assert_eq!(profile.progress().unwrap().best_steps(id), Some(steps));
        profile.forget_game(id).unwrap();
        assert!(profile.game(id, &second_level()).unwrap().is_none());
    }
}

#[test]
fn a_game_outlasts_a_new_title_but_not_a_new_board() {
    let (_folder, profile) = empty_profile();
    profile.keep_game("it", &game_after(1)).unwrap();
    let has_game = |level| profile.game("it", &level).unwrap().is_some();
    assert!(has_game(second_level().with_title("New")));
    assert!(!has_game(second_level().with_rules(Default::default())));
    assert!(!has_game(pack().entry(1).unwrap().level().unwrap()));
}

#[test]
fn progress_that_is_not_understood_is_left_alone() {
    let (_folder, profile) = empty_profile();
    profile.record_win("a", 1).unwrap();
    let path = profile.folder().join("progress.ron");
    let sound = fs::read_to_string(&path).unwrap();
    for (text, is_newer) in [
        (String::new(), false),
        (sound[..sound.len() / 2].to_owned(), false),
        (sound.replace("turn", "stars"), false),
        (sound.replace("version: 1", "version: 2"), true),
        ("Progress(version: 3, worlds: [])".to_owned(), true),
    ] {
        fs::write(&path, &text).unwrap();
        match profile.record_win("b", 1).unwrap_err() {
            ProfileError::Newer { .. } if is_newer => {}
            ProfileError::Damaged { .. } if !is_newer => {}
            other => panic!("{text}: {other}"),
        }
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn a_game_that_is_not_understood_is_neither_replaced_nor_removed() {
    let (_folder, profile) = empty_profile();
    profile.keep_game("it", &game_after(1)).unwrap();
    let mut games = fs::read_dir(profile.folder().join("games")).unwrap();
    let path = games.next().unwrap().unwrap().path();
    for text in ["Save(version: 1, lev", "Save(version: 2)"] {
        fs::write(&path, text).unwrap();
        assert!(profile.game("it", &second_level()).is_err());
        assert!(profile.keep_game("it", &game_after(2)).is_err());
        assert!(profile.forget_game("it").is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}
