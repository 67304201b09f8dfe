//! Stored games that are not as this program would have written them.

use muscleman_core::{Declarations, Var};
use muscleman_sim::{Plan, Round, Rule, Rules};

use super::*;

const FUEL: Var<i32> = Var::number("fuel", 0..=99).starting_at(20);

/// Each step takes one from each of these variables of the level.
struct Burn(Vec<Var<i32>>);

impl Rule for Burn {
    fn declare(&self, game: &mut Declarations) {
        for &variable in &self.0 {
            game.level_variable(variable);
        }
    }

    fn react(&self, board: &impl Board, round: &Round, plan: &mut Plan) {
        for (step, &variable) in round.moves().iter().take(1).cycle().zip(&self.0) {
            (plan.propose(board, step.id)).add(Id::LEVEL, variable, -1);
        }
    }
}

fn burning(variables: &[Var<i32>]) -> Game {
    let rules = Rules::new("burn").with(Burn(variables.to_vec()));
    Game::new(rules, [("1.ron", r#"Level(map: ["@$     ."])"#)])
}

#[test]
fn a_game_goes_on_after_a_patch_and_is_kept_again() {
    let home = Home::with(&[]);
    let play = |variables| {
        home.play_game(burning(variables), "campaign", None)
            .unwrap()
    };
    let patched = [FUEL.starting_at(30), Var::number("air", 0..=9)];
    play(&[FUEL]).moves("rr").quit();
    play(&patched).moves("r").quit();
    let front = play(&patched);
    assert_eq!(front.state(), (1, 3, None));
    assert_eq!(front.sim.board().value(Id::LEVEL, FUEL), 17);
}

#[test]
fn a_save_whose_level_gives_a_variable_that_is_gone_is_played_on() {
    let home = Home::with(&[("a.ron", r#"Level(fuel: 7, map: ["@$   ."])"#)]);
    let saving = |variables, name| home.play_game(burning(variables), name, Some("game.ron"));
    saving(&[FUEL], "a.ron").unwrap().moves("r").quit();
    saving(&[], "game.ron").unwrap().moves("r").quit();
    home.write("a.ron", r#"Level(map: ["@$   ."])"#);
    assert_eq!(saving(&[], "a.ron").unwrap().sim.steps(), 2);
}

/// Texts that can't be opened, made from the save of one step in `PACK`.
fn unusable(sound: &str) -> [String; 4] {
    [
        sound[..60].into(),
        sound.replace("applied: 1", "applied: 7"),
        sound.replace("facing", "charm"),
        sound.replace("map:", "legend: {'$': [Gone]}, map:"),
    ]
}

fn after_one_step() -> (Home, PathBuf, String) {
    let home = Home::with(&[("a.xsb", PACK)]);
    home.play("a.xsb").moves("r").quit();
    let file = home.files("data/games").remove(0);
    let text = fs::read_to_string(&file).unwrap();
    (home, file, text)
}

/// The text of the file that the first warning says a game is kept as.
#[track_caller]
fn set_aside(farewell: &ExitReport) -> String {
    let (_, file) = farewell.warnings[0].split_once("it is kept as ").unwrap();
    fs::read_to_string(file).unwrap()
}

#[test]
fn a_game_that_cannot_be_opened_is_set_aside_and_saving_goes_on() {
    let (home, file, sound) = after_one_step();
    for text in unusable(&sound) {
        fs::write(&file, &text).unwrap();
        assert_eq!(set_aside(&home.play("a.xsb").moves("rr").leave()), text);
        let front = home.play("a.xsb");
        assert_eq!(front.state(), (1, 2, None));
        front.moves("4r").open(1).quit();
        fs::remove_file(home.path("data/progress.ron")).unwrap();
    }

    assert_eq!(home.files("data/games").len(), 4);
}

#[test]
fn so_is_one_that_is_damaged_during_play() {
    let (home, file, sound) = after_one_step();
    let front = home.play("a.xsb");
    fs::write(&file, &sound[..60]).unwrap();
    assert_eq!(set_aside(&front.moves("r").leave()), sound[..60]);
    assert_eq!(home.play("a.xsb").state(), (1, 2, None));
}

#[test]
fn so_is_a_damaged_one_of_version_1() {
    let old = format!(
        "data/games/a-1_{:016x}.ron",
        xxhash_rust::xxh3::xxh3_64(b"a#1")
    );
    let home = Home::with(&[("a.xsb", PACK), (&old, "Save(")]);
    assert_eq!(set_aside(&home.play("a.xsb").moves("r").leave()), "Save(");
    assert_eq!(home.play("a.xsb").state(), (1, 1, None));
}

#[test]
fn a_game_from_a_newer_release_stays_where_it_is() {
    let (home, file, sound) = after_one_step();
    let newer_save = sound.replacen("version: 1", "version: 2", 1);
    let newer_level = sound.replace("Level(\n    version: 1", "Level(\n    version: 2");
    for text in [newer_save, newer_level] {
        fs::write(&file, &sound).unwrap();
        let open_before = home.play("a.xsb");
        fs::write(&file, &text).unwrap();
        for front in [open_before, home.play("a.xsb")] {
            let warnings = front.moves("r").leave().warnings;
            assert!(warnings[0].contains("version 2"), "{warnings:?}");
            assert_eq!(home.files("data/games"), std::slice::from_ref(&file));
            assert_eq!(fs::read_to_string(&file).unwrap(), text);
        }
    }
}
