//! A player's data folder.

use std::{fs, thread, time::Duration};

use muscleman_core::Dir;
use muscleman_level::{Collection, Level};
use muscleman_play::{Profile, ProfileError, board_id};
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

fn game(profile: &Profile, id: &str, level: &Level) -> Option<Save> {
    let file = profile.game_file(id, level);
    file.exists().then(|| Save::read(file).unwrap())
}

fn keep_game(profile: &Profile, id: &str, save: &Save) {
    fs::create_dir_all(profile.folder().join("games")).unwrap();
    save.write(profile.game_file(id, save.level())).unwrap();
}

fn empty_profile() -> (TempDir, Profile) {
    let folder = tempfile::tempdir().unwrap();
    let profile = Profile::in_folder(folder.path().join("data"));
    (folder, profile)
}

/// Never edit those files: every later release must open them as they are.
#[test]
fn a_folder_that_version_1_wrote_opens() {
    let profile = Profile::in_folder(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/version-1/data"));
    let progress = profile.progress().unwrap();
    assert_eq!(progress.best_steps("pack#1"), Some(1));
    assert!(!progress.is_solved("pack#2"));
    assert_eq!(progress.resume(&pack()).number(), 2);

    let mut sim = opened(game(&profile, "pack#2", &second_level()));
    sim.step(Dir::Left).unwrap();
    assert!(sim.is_won());
}

#[test]
fn reading_creates_nothing() {
    let (_folder, profile) = empty_profile();
    assert_eq!(profile.progress().unwrap().resume(&pack()).number(), 1);
    assert!(game(&profile, "pack#2", &second_level()).is_none());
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
        keep_game(&profile, id, &game_after(steps));
        profile.record_win(id, steps).unwrap();
    }
    let games = fs::read_dir(profile.folder().join("games")).unwrap();
    assert_eq!(games.count(), ids.len());
    for (steps, id) in ids.iter().enumerate() {
        assert_eq!(opened(game(&profile, id, &second_level())).steps(), steps);
        assert_eq!(profile.progress().unwrap().best_steps(id), Some(steps));
    }
}

#[test]
fn a_game_outlasts_a_new_title_but_not_a_new_board() {
    let (_folder, profile) = empty_profile();
    keep_game(&profile, "it", &game_after(1));
    let has_game = |level| game(&profile, "it", &level).is_some();
    assert!(has_game(second_level().with_title("New")));
    assert!(!has_game(second_level().with_ruleset(Default::default())));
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

/// A profile as release 0.1 wrote it, with a best of 7 under `id`.
fn with_old_best(id: &str) -> (TempDir, Profile) {
    let folder = tempfile::tempdir().unwrap();
    let record = "(best_steps: Some(7), turn: 1, unfinished: false)";
    let text = format!("Progress(version: 1, levels: {{{id:?}: {record}}})");
    fs::write(folder.path().join("progress.ron"), text).unwrap();
    let profile = Profile::in_folder(folder.path());
    (folder, profile)
}

fn bests(profile: &Profile, collection: &Collection) -> Vec<Option<usize>> {
    let progress = profile.progress().unwrap();
    collection
        .entries()
        .map(|entry| progress.best_steps_of(&entry))
        .collect()
}

#[test]
fn a_best_stays_with_its_board_where_a_title_was_counted_as_a_level() {
    let text = "#14.\n\n#@$.#\n\n#15.\n\n#.$@#\n";
    let collection = Collection::from_bytes("set.txt", text.as_bytes()).unwrap();
    let (_folder, profile) = with_old_best("set#2");
    assert_eq!(bests(&profile, &collection), [Some(7), None]);
}

#[test]
fn progress_under_the_id_that_numbered_files_shared_is_found_for_each() {
    let files = [("room.1", &b"#@$.#"[..]), ("room.2", b"#.$ @#")];
    let collection = Collection::from_files("Rooms", files).unwrap();
    let (folder, profile) = with_old_best("room#1");
    assert_eq!(bests(&profile, &collection), [Some(7); 2]);

    let second = collection.entry(2).unwrap();
    let (id, level) = (second.id(), second.level().unwrap());
    assert_eq!(profile.progress().unwrap().best_steps(&id), Some(7));
    assert_eq!(profile.progress().unwrap().resume(&collection).number(), 1);
    profile.record_win(&board_id(&id, &level), 5).unwrap();
    assert_eq!(bests(&profile, &collection), [Some(7), Some(5)]);

    let hash = xxhash_rust::xxh3::xxh3_64(b"room#1");
    fs::create_dir(folder.path().join("games")).unwrap();
    let old = folder.path().join(format!("games/room-1_{hash:016x}.ron"));
    game_after(1).write(&old).unwrap();
    assert_eq!(opened(game(&profile, &id, &level)).steps(), 1);
    assert_eq!(profile.game_file(&board_id(&id, &level), &level), old);
}

#[test]
fn boards_with_one_id_each_have_their_own_best_and_game() {
    let (_folder, profile) = with_old_best("it");
    let (old, new) = (second_level(), pack().entry(1).unwrap().level().unwrap());
    let [old_id, new_id] = [&old, &new].map(|level| board_id("it", level));
    profile.record_win(&old_id, 8).unwrap();
    keep_game(&profile, &old_id, &game_after(5));

    assert_eq!(
        profile.record_visit(&new_id).unwrap().best_steps(&new_id),
        None
    );
    let progress = profile.record_win(&new_id, 9).unwrap();
    let found = [&old_id, &new_id, "it"].map(|id| progress.best_steps(id));
    assert_eq!(found, [Some(7), Some(9), Some(7)]);
    assert_eq!(opened(game(&profile, "it", &old)).steps(), 5);

    // A program that knows only ids means the board that was played last.
    assert_eq!(
        profile.record_win("it", 8).unwrap().best_steps(&new_id),
        Some(8)
    );
}

#[test]
fn opening_another_board_does_not_take_an_old_best_away() {
    let (_folder, profile) = with_old_best("it");
    let (own, other) = (second_level(), pack().entry(1).unwrap().level().unwrap());
    let [own, other] = [&own, &other].map(|level| board_id("it", level));
    let progress = profile.record_visit(&other).unwrap();
    assert_eq!(progress.best_steps(&own), Some(7));

    profile.record_visit(&own).unwrap();
    let progress = profile.record_win(&other, 3).unwrap();
    assert_eq!(progress.best_steps(&own), Some(7));
}

/// Stored progress is found by it.
#[test]
fn the_hash_of_a_board_is_pinned() {
    assert_eq!(board_id("it", &second_level()), "it @72fa79926dde27c9");
}

#[test]
fn a_held_lock_is_an_error_after_a_while() {
    let (folder, profile) = with_old_best("it");
    let lock = fs::File::create(folder.path().join("progress.lock")).unwrap();
    lock.lock().unwrap();
    let hasty = profile.waiting_at_most(Duration::ZERO);
    let error = hasty.record_win("it", 1).unwrap_err().to_string();
    assert!(error.contains("another program"), "{error}");
    drop(lock);
    hasty.record_win("it", 1).unwrap();
}
