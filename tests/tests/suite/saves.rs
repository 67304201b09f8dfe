//! Saves: what they keep, and which are refused.

mod patched;

use std::fs;

use muscleman_sim::{SaveProblem, prelude::*};

use crate::support::*;

const PACKED: &str = include_str!("../../fixtures/v1/packed.save");
const VERSION_1: &str = include_str!("../../fixtures/v1/every-kind.save");

fn saved(drawing: &str, moves: &str) -> String {
    after(scene(drawing), moves).save().unwrap().to_ron()
}

/// Why `text` doesn't open. The game in hand must survive that.
#[track_caller]
fn refusal(text: &str) -> String {
    let mut sim = after(scene("@$-"), "r");
    let opened = Save::from_ron(text).map_err(SimError::from);
    let error = opened.and_then(|save| sim.load_save(&save)).unwrap_err();
    sim.run("z").unwrap();
    assert_eq!(drawing(&sim), "@$-\n");
    error.to_string()
}

#[track_caller]
fn edited(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "no {old} in\n{text}");
    text.replacen(old, new, 1)
}

#[test]
fn a_plate_works_after_loading_and_the_facing_is_as_saved() {
    let mut sim = resumed(&after(scene("@-oD"), "r"), Sim::new());
    assert_eq!(facing(&sim), Dir::Right);
    sim.run("r").unwrap();
    assert_eq!(drawing(&sim), "--@/\n");
}

#[test]
fn the_same_piece_is_held_after_loading() {
    let mut sim = resumed(&after(scene("$@-\n-T-"), "g"), Sim::new());
    sim.run("q").unwrap();
    assert_eq!(drawing(&sim), "$@T\n---\n");
}

#[test]
fn undo_and_redo_go_on_after_loading() {
    let mut sim = resumed(
        &after(scene("@$---"), "r!rrrz"),
        scene("@").build().unwrap(),
    );
    for (moves, board) in [("y", "---@$\n"), ("zzz", "@$---\n"), ("z", "-@$--\n")] {
        sim.run(moves).unwrap();
        assert_eq!(drawing(&sim), board);
    }
}

#[test]
fn edits_are_saved_with_the_rest() {
    let mut sim = scene("@--").build().unwrap();
    sim.edit(|editor| editor.spawn(Item::BoxWith(Kind::Key), (1, 0)))
        .unwrap();
    sim.run("r").unwrap();
    let mut other = resumed(&sim, Sim::new());
    assert_eq!(other.picture(), sim.picture());
    other.run("zz").unwrap();
    assert_eq!(drawing(&other), "@--\n");
}

#[test]
fn a_player_may_arrive_on_a_bridge_in_the_entry_that_makes_it() {
    let mut sim = scene("@~").build().unwrap();
    sim.edit(|editor| {
        editor.spawn(Kind::Bridge, (1, 0))?;
        editor.place(Id(1), (1, 0))
    })
    .unwrap();
    assert_eq!(drawing(&resumed(&sim, Sim::new())), "-@\n");
}

#[test]
fn a_save_that_would_not_open_is_not_written() {
    let mut sim = scene("@1")
        .legend('1', [Kind::Water, Kind::Bridge])
        .build()
        .unwrap();
    sim.run("r").unwrap();
    let bridge = sim.board().entity(Id(3)).unwrap();
    sim.world_mut().despawn(bridge);
    sim.run("w").unwrap();

    let folder = tempfile::tempdir().unwrap();
    let error = sim
        .save()
        .unwrap()
        .write(folder.path().join("game.save"))
        .unwrap_err();
    assert!(
        matches!(error.problem(), SaveProblem::Impossible(_)),
        "{error}"
    );
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

/// A game whose logs are long enough to be packed, with some of it undone.
fn long_game() -> Sim {
    let patrols = scene(&format!("@$--\n{}", "P-".repeat(250)));
    let mut sim = patrols
        .legend('P', [Item::Patrol("rl".parse().unwrap())])
        .build()
        .unwrap();
    sim.run("r 270w 3z").unwrap();
    sim
}

#[test]
fn a_long_game_is_packed_and_opens_whole() {
    let mut sim = long_game();
    let text = sim.save().unwrap().to_ron();
    assert_eq!(text.matches("Packed(").count(), 3);
    let mut opened = Sim::new();
    opened.load_save(&Save::from_ron(&text).unwrap()).unwrap();
    assert_eq!(opened.save().unwrap().to_ron(), text);
    for moves in ["", "3y", "270z", "z"] {
        assert_eq!(opened.run(moves).unwrap(), sim.run(moves).unwrap());
        assert_eq!(opened.state_hash().unwrap(), sim.state_hash().unwrap());
    }
}

#[test]
fn a_packed_save_opens_as_its_list_does() {
    let mut sim = Sim::new();
    sim.load_save(&Save::from_ron(PACKED).unwrap()).unwrap();
    assert_eq!(sim.save().unwrap().to_ron(), saved("@$-.", "rrz"));
}

#[test]
fn a_packed_log_is_checked() {
    for (from, to, expected) in [
        ("AAECAw", "AAECBA", "don't match"),
        ("AAECAw", "AAEC", "don't match"),
        ("AAECAw", "AQACAw", "out of order"),
        ("AAECAw", "AAECA4A", "no number"),
        ("AAECAw", "AAEC?w", "can't be read back"),
        ("(2,Some((3,0)))", "(2,Some((2,0)))", "impossible"),
    ] {
        let refusal = refusal(&edited(PACKED, from, to));
        assert!(refusal.contains(expected), "{to}: {refusal}");
    }
}

#[test]
fn a_packed_log_is_limited_by_what_it_stands_for() {
    let (name, places) = ("a".repeat(200), "AAAA");
    let log = format!(r#"Packed(values: [(1,Some("{name}"))], places: "{places}", entries: "")"#);
    let text = edited(PACKED, "state: {", r#"state: {"channel": [],"#);
    let text = edited(
        &text,
        "changes: {",
        &format!(r#"changes: {{"channel": {log},"#),
    );
    assert!(refusal(&text).contains("over the limit"));
}

#[test]
fn a_long_save_is_not_replaced_once_it_is_damaged() {
    let folder = tempfile::tempdir().unwrap();
    let (path, save) = (folder.path().join("game.save"), long_game().save().unwrap());
    save.write(&path).unwrap();
    save.write(&path).unwrap();
    let text = fs::read_to_string(&path).unwrap();
    fs::write(&path, edited(&text, "applied: 268", "applied: 999")).unwrap();
    let error = save.write(&path).unwrap_err();
    assert!(matches!(error.problem(), SaveProblem::WouldOverwrite(_)));
}

#[test]
fn a_long_game_that_the_host_has_broken_is_not_written() {
    let mut sim = long_game();
    let on_the_box = sim.get::<Position>(Id(2)).unwrap().clone();
    let player = sim.board().entity(Id(1)).unwrap();
    sim.world_mut().entity_mut(player).insert(on_the_box);
    sim.run("w").unwrap();
    let folder = tempfile::tempdir().unwrap();
    let error = sim.save().unwrap().write(folder.path().join("game.save"));
    assert!(matches!(
        error.unwrap_err().problem(),
        SaveProblem::Impossible(_)
    ));
}

#[test]
fn the_version_1_save_opens_whole() {
    let mut replayed = Sim::new();
    replayed
        .load_ron(include_str!("../../fixtures/v1/every-kind.ron"))
        .unwrap();
    replayed
        .run(include_str!("../../fixtures/v1/every-kind.moves"))
        .unwrap();

    let mut sim = Sim::new();
    sim.load_save(&Save::from_ron(VERSION_1).unwrap()).unwrap();
    assert_eq!(sim.level(), replayed.level());
    insta::assert_snapshot!(drawing(&sim));
    assert!(sim.history().can_redo());
    for command in ["y"; 5].into_iter().chain(["z"; 50]) {
        assert_eq!(
            (sim.picture(), sim.steps()),
            (replayed.picture(), replayed.steps())
        );
        assert_eq!(sim.run(command).unwrap(), replayed.run(command).unwrap());
    }
    assert!(!sim.history().can_undo());
}

#[test]
fn a_save_cut_off_anywhere_is_refused() {
    let text = saved("@$-", "r");
    for end in 0..text.trim_end().len() {
        assert!(
            refusal(&text[..end]).contains("damaged"),
            "{}",
            &text[..end]
        );
    }
}

#[test]
fn a_newer_save_is_told_as_newer_whatever_its_shape() {
    let expected =
        "the save is version 2, and this program reads up to version 1: use a newer release";
    assert_eq!(
        refusal(&edited(VERSION_1, "version: 1", "version: 2")),
        expected
    );
    assert_eq!(refusal("Save(version: 2, blocks: [b\"abc\"])"), expected);
}

#[test]
fn damage_is_reported_with_its_line() {
    let text = saved("@$-", "r");
    let line = 1 + text
        .lines()
        .position(|line| line.contains("\"position\""))
        .unwrap();
    let message = refusal(&edited(&text, "(1,0)", "(1,zero)"));
    assert!(
        message.starts_with(&format!("line {line}: the save is damaged")),
        "{message}"
    );
}

#[test]
fn a_save_that_parses_but_is_impossible_is_refused() {
    let text = saved("@$--#\n-T~oD", "r d g");
    for (old, new, cause) in [
        ("(2,Some((2,0)))", "(2,Some((4,0)))", "in a wall"),
        ("(2,Some((2,0)))", "(2,Some((1,0)))", "shares its cell"),
        ("(2,Some((2,0)))", "(2,Some((9,0)))", "off the map"),
        (
            "(2,Some((2,0)))",
            "(2,Some((3,1)))",
            "should have sunk, unlocked or switched",
        ),
        (
            "(1,Some(Some(4)))",
            "(1,Some(Some(2000)))",
            "holds something",
        ),
        (
            "(1,2,Some((1,0)))",
            "(1,2,Some((3,0)))",
            "doesn't lead back to the level",
        ),
        (
            "(2,Some((2,0)))",
            "(2,Some((2,0))),(4000000000,None)",
            "can't have reached",
        ),
        ("applied: 3", "applied: 4", "shorter than"),
        ("\"r d g\"", "\"r d g g\"", "changes nothing"),
        ("\"r d g\"", "\"r d ?\"", "is no move"),
    ] {
        let message = refusal(&edited(&text, old, new));
        assert!(message.contains(cause), "{new}: {message}");
    }
}

#[test]
fn no_changed_digit_makes_loading_or_playing_panic() {
    let mut refused = 0;
    let start = VERSION_1.find("applied").unwrap();
    let digits = VERSION_1.match_indices(|letter: char| letter.is_ascii_digit());
    let mut sim = Sim::new();
    for (at, digit) in digits.filter(|&(at, _)| at > start).step_by(3) {
        let mut text = VERSION_1.to_owned();
        text.replace_range(at..=at, if digit == "3" { "4" } else { "3" });
        match Save::from_ron(&text).map(|save| sim.load_save(&save)) {
            Ok(Ok(())) => {
                sim.run("9y 50z 50y r+l").unwrap();
                muscleman_tests::check_board(&sim, &sim.picture());
            }
            _ => refused += 1,
        }
    }
    assert!(refused > 100, "only {refused} were refused");
}

#[test]
fn a_file_is_replaced_only_if_it_is_a_sound_save() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.save");
    let save = after(scene("@$-"), "r").save().unwrap();
    let newer = edited(VERSION_1, "version: 1", "version: 2");
    let impossible = edited(&saved("@$-", "r"), "applied: 1", "applied: 7");

    for old in [
        &VERSION_1[..200],
        &newer,
        &impossible,
        "Level(map: [\"@\"])",
    ] {
        fs::write(&path, old).unwrap();
        let error = save.write(&path).unwrap_err();
        assert!(
            matches!(error.problem(), SaveProblem::WouldOverwrite(_)),
            "{error}"
        );
        assert!(error.to_string().contains("game.save"), "{error}");
        assert_eq!(fs::read_to_string(&path).unwrap(), old);
    }

    fs::write(&path, VERSION_1).unwrap();
    save.write(&path).unwrap();
    assert_eq!(Save::read(&path).unwrap().to_ron(), save.to_ron());
    assert_eq!(
        fs::read_dir(&folder).unwrap().count(),
        1,
        "a temporary file is left"
    );
}

#[test]
fn the_old_file_is_never_written_to() {
    // A second link to the old file shows whatever is done to it in place.
    let folder = tempfile::tempdir().unwrap();
    let [path, link] = ["game.save", "link"].map(|name| folder.path().join(name));
    fs::write(&path, VERSION_1).unwrap();
    fs::hard_link(&path, &link).unwrap();
    scene("@")
        .build()
        .unwrap()
        .save()
        .unwrap()
        .write(&path)
        .unwrap();
    assert_eq!(fs::read_to_string(link).unwrap(), VERSION_1);
    assert_ne!(fs::read_to_string(path).unwrap(), VERSION_1);
}

#[test]
fn a_missing_file_or_folder_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("nowhere/game.save");
    let save = scene("@").build().unwrap().save().unwrap();
    for error in [
        Save::read(&path).unwrap_err(),
        save.write(&path).unwrap_err(),
    ] {
        assert!(
            error.to_string().contains("game.save: the save can't be"),
            "{error}"
        );
    }
}
