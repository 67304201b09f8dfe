//! Progress and games, kept through whatever happens.

use super::*;

#[test]
fn levels_with_one_id_keep_their_own_progress() {
    let home = Home::with(&[("A/levels.xsb", PACK), ("B/levels.xsb", "#@$.##")]);
    home.play("A/levels.xsb").moves("5r").quit();
    home.play("B/levels.xsb").moves("r").quit();
    assert_eq!(home.play("A/levels.xsb").state(), (1, 5, None));
    assert_eq!(home.play("B/levels.xsb").state(), (1, 0, Some(1)));
}

#[test]
fn an_edited_copy_of_a_built_in_level_leaves_the_campaign_alone() {
    let id = muscleman_campaign::campaign().entry(1).unwrap().id();
    let home = Home::with(&[("copy.ron", &format!(r#"Level(id: "{id}", map: ["@$."])"#))]);
    home.play("campaign").moves("u").quit();
    home.play("copy.ron").moves("r").quit();
    assert_eq!(home.play("campaign").state(), (1, 1, None));
}

#[test]
fn a_best_is_for_the_board_that_it_was_made_on() {
    let home = Home::with(&[("a.xsb", "#@$.#")]);
    home.play("a.xsb").moves("r").quit();
    home.write("a.xsb", "#@$ .#");
    assert_eq!(home.play("a.xsb").state(), (1, 0, None));
}

#[test]
fn a_win_that_is_undone_is_where_play_goes_on() {
    let home = Home::with(&[("a.xsb", PACK)]);
    home.play("a.xsb").moves("6rz").quit();
    assert_eq!(home.play("a.xsb").state(), (1, 5, Some(6)));
}

#[test]
fn what_could_not_be_written_is_tried_again_as_play_goes_on_and_at_the_end() {
    for waits in [true, false] {
        let home = Home::with(&[("a.xsb", PACK), ("data", "a file in the folder's place")]);
        let mut front = home.play("a.xsb").open(2).moves("r").open(1).moves("rr");
        front.wait_for_warning("the game is not being kept");
        // Meanwhile it is kept in memory.
        let mut front = front.open(3).open(1);
        assert_eq!(front.state(), (1, 2, None));

        fs::remove_file(home.path("data")).unwrap();
        front.wait_until(|_| !waits || home.path("data/games").exists());
        front.leave();
        let front = home.play("a.xsb");
        assert_eq!(front.state(), (1, 2, None));
        assert_eq!(front.open(2).state(), (2, 0, Some(1)));
    }
}

#[test]
fn a_held_lock_is_told_and_what_it_held_up_is_written_later() {
    let home = Home::with(&[("a.xsb", PACK), ("data/progress.lock", "")]);
    let lock = fs::File::open(home.path("data/progress.lock")).unwrap();
    lock.lock().unwrap();
    let mut front = home.play("a.xsb").moves("6r").open(2).open(1);
    assert_eq!(front.state(), (1, 0, Some(6)));
    front.wait_for_warning("another program is holding it");
    assert!(!home.path("data/progress.ron").exists());

    drop(lock);
    front.quit();
    assert_eq!(home.play("a.xsb").state(), (1, 0, Some(6)));
}

#[test]
fn of_two_games_on_one_level_neither_is_lost() {
    let home = Home::with(&[("a.xsb", PACK)]);
    let (first, second) = (home.play("a.xsb"), home.play("a.xsb"));
    first.moves("rrr").quit();
    let warnings = second.moves("r").leave().warnings;
    let (_, copy) = warnings[0].split_once("its game is kept as ").unwrap();
    assert_eq!(home.play(copy).sim.steps(), 3);
    assert_eq!(home.play("a.xsb").sim.steps(), 1);
}

#[test]
fn of_three_games_on_one_level_none_is_lost() {
    let home = Home::with(&[("a.xsb", PACK)]);
    let [first, second, third] = [(); 3].map(|()| home.play("a.xsb"));
    first.moves("r").quit();
    let mut third = third.moves("rrr");
    third.wait_for_warning("its game is kept as");
    third.wait_until(|_| home.play("a.xsb").sim.steps() == 3);
    second.moves("rr").leave();
    third.moves("r").leave();
    let games = home.files("data/games");
    let mut steps = Vec::from_iter(games.iter().map(|file| Save::read(file).unwrap().steps()));
    steps.sort_unstable();
    assert_eq!(steps, [1, 2, 3, 4]);
}

#[test]
fn a_won_game_is_removed_only_once_the_win_is_stored() {
    for is_mended in [false, true] {
        let home = Home::with(&[("a.xsb", PACK)]);
        home.play("a.xsb").moves("4r").quit();
        let progress = home.path("data/progress.ron");
        let writable = fs::metadata(&progress).unwrap().permissions();
        let mut read_only = writable.clone();
        read_only.set_readonly(true);
        fs::set_permissions(&progress, read_only).unwrap();

        let mut front = home.play("a.xsb").moves("r").open(1).moves("r").open(1);
        assert_eq!(front.state(), (1, 0, Some(6)));
        front.wait_for_warning("progress is not being kept");
        if is_mended {
            fs::set_permissions(&progress, writable).unwrap();
        }
        assert_eq!(front.leave().warnings.is_empty(), is_mended);
        let expected = if is_mended { (0, Some(6)) } else { (5, None) };
        let (_, steps, best) = home.play("a.xsb").state();
        assert_eq!((steps, best), expected);
    }
}

#[test]
fn a_game_that_could_not_be_stored_does_not_come_back_after_its_win() {
    let home = Home::with(&[
        ("a.xsb", PACK),
        ("data/games", "a file in the folder's place"),
    ]);
    let mut front = home.play("a.xsb").moves("5r").open(1).moves("r");
    front.wait_until(|_| {
        let progress = Profile::in_folder(home.path("data")).progress().unwrap();
        progress.is_solved("a#1")
    });
    fs::remove_file(home.path("data/games")).unwrap();
    front.quit();
    assert_eq!(home.play("a.xsb").open(1).state(), (1, 0, Some(6)));
}

#[test]
fn a_win_removes_no_game_but_its_own() {
    let home = Home::with(&[("a.xsb", PACK)]);
    let (first, second) = (home.play("a.xsb"), home.play("a.xsb"));
    first.moves("rrr").quit();
    second.moves("6r").quit();
    assert_eq!(home.play("a.xsb").open(1).state(), (1, 3, Some(6)));
}

#[test]
fn a_named_file_that_holds_a_game_is_resumed_and_stays_with_its_level() {
    let home = Home::with(&[("a.xsb", PACK)]);
    let saving = || home.play_saving("a.xsb", Some("game.ron")).unwrap();
    saving().open(3).moves("l").quit();
    fs::remove_dir_all(home.path("data")).unwrap();

    let front = saving();
    assert_eq!(front.state(), (3, 1, None));
    front.moves("r").open(1).moves("rrr").open(3).open(1).quit();
    assert_eq!(
        home.play("game.ron").sim.history().moves().to_string(),
        "lr"
    );
}

#[test]
fn a_named_file_with_another_level_or_game_is_refused() {
    let home = Home::with(&[("a.xsb", PACK), ("b.xsb", "#@$ .#")]);
    home.play_saving("a.xsb", Some("one.ron"))
        .unwrap()
        .moves("r")
        .quit();
    home.play_saving("one.ron", Some("two.ron"))
        .unwrap()
        .moves("r")
        .quit();
    let before = fs::read(home.path("two.ron")).unwrap();
    for (name, other) in [("b.xsb", "another level"), ("one.ron", "another game")] {
        let error = home.play_saving(name, Some("two.ron")).err().unwrap();
        assert!(error.to_string().contains(other), "{error}");
    }
    assert_eq!(fs::read(home.path("two.ron")).unwrap(), before);
}

#[test]
fn a_named_game_does_not_replace_another_in_the_profile() {
    let home = Home::with(&[("a.xsb", PACK)]);
    home.play_saving("a.xsb", Some("game.ron"))
        .unwrap()
        .moves("r")
        .quit();
    home.play("a.xsb").moves("rrr").quit();
    home.play_saving("a.xsb", Some("game.ron"))
        .unwrap()
        .moves("r")
        .quit();
    assert_eq!(
        ["a.xsb", "game.ron"].map(|file| home.play(file).sim.steps()),
        [4, 2]
    );
}
