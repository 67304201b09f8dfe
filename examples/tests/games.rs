//! The example games, through the library and through their binaries.

use std::process::Command;

use muscleman::{core::Need, own_rules::*, solver::Method};
use muscleman_examples::*;

fn levels(game: &Game) -> impl Iterator<Item = Level> {
    game.campaign()
        .entries()
        .map(|entry| entry.level().unwrap())
}

fn played(game: &Game, fields: &str, moves: &str) -> Sim {
    let mut sim = game.sim();
    sim.load_ron(&format!("Level({fields})")).unwrap();
    sim.run(moves).unwrap();
    sim
}

fn drawn(game: &Game, fields: &str, moves: &str) -> String {
    played(game, fields, moves)
        .picture()
        .to_string()
        .lines()
        .map(str::trim_end)
        .collect::<Vec<_>>()
        .join("|")
}

#[test]
fn every_level_needs_what_it_says_and_has_no_fault() {
    for game in games() {
        let has_mechanics = game
            .catalog()
            .mechanics
            .iter()
            .any(|info| !info.is_standard);
        // A game with chapters builds some of its levels on the standard mechanics.
        let has_chapters = game.campaign().chapters().len() > 1;
        for level in levels(&game) {
            let check = game.solver().method(Method::Packed).check(&level).unwrap();
            assert_eq!((check.faults(), check.limit()), (vec![], None), "{level:?}");
            assert_eq!(check.stored_is_shortest(), Some(true), "{level:?}");
            let is_own =
                |need: &Need| matches!(need.plain(), Some(Mechanic::Own { .. })) || has_chapters;
            assert_eq!(level.needs().iter().any(is_own), has_mechanics, "{level:?}");
        }
    }
}

#[test]
fn the_solver_plays_the_same_games_as_the_ecs() {
    for game in games() {
        for level in levels(&game) {
            let tested = game.solver().test_rules(&level, 150);
            assert!(tested.is_ok(), "{tested:?} {level:?}");
        }
        let first = levels(&game).next().unwrap();
        let in_the_ecs = game.solver().method(Method::World).solve(&first).unwrap();
        assert_eq!(
            in_the_ecs.outcome.steps(),
            first.solution().map(Moves::len),
            "{first:?}"
        );
    }
}

#[test]
fn events_undo_and_saves_cover_all_that_rules_change() {
    for game in games() {
        for level in levels(&game) {
            let mut sim = game.sim();
            sim.load(&level).unwrap();
            let (mut shown, start) = (sim.picture(), sim.state_hash().unwrap());
            let solution = level.solution().unwrap();
            for command in solution
                .iter()
                .chain(solution.iter().map(|_| PlayCommand::Undo))
            {
                sim.play(command)
                    .unwrap()
                    .iter()
                    .for_each(|event| shown.apply(event));
                assert_eq!(shown, sim.picture(), "{level:?}");
            }
            assert_eq!(sim.state_hash().unwrap(), start);

            let mut other = game.sim();
            other
                .load_save(&Save::from_ron(&sim.save().unwrap().to_ron()).unwrap())
                .unwrap();
            other.run(&"y".repeat(solution.len())).unwrap();
            assert!(other.is_won(), "{level:?}");
            assert_eq!(
                game.reader().level_from_ron(&level.to_ron()).unwrap(),
                level
            );
        }
    }
}

#[test]
fn each_rule_does_what_it_says() {
    for (game, map, moves, expected) in [
        (ice::game(), r#""@ii-#""#, "r", " ii@#"),
        (
            gravity::game(),
            r####""@$-", "#--", "###""####,
            "",
            "@|#$|###",
        ),
        (gravity::game(), r#""--", "@l""#, "uru", " @| l"),
        (lasers::game(), r#"">-/", "--@""#, "", ">─/|  @"),
        (monster::game(), r#""@----M""#, "w", "@  M"),
        (snake::game(), r#""Saa--""#, "rrr", " ooS"),
        (snake::game(), r#""Sa-""#, "rl", "oS"),
        (heroes::game(), r#""*T.#""#, "r", ".*T#"),
        (heroes::game(), r#""W..*2G""#, "rt", "*..3TG"),
        (heroes::game(), r#""F*{.[G""#, "r", ".F*.(G"),
        (cakes::game(), r#""RY#Q""#, "r", ".O#Q"),
        (cakes::game(), r#""RZS""#, "r", "RZS"),
        (atoms::game(), r#""2.H.H""#, "rr", "..1EH"),
        (snowballs::game(), r#""q1.4'2""#, "rr", "''q6'2"),
        (snowballs::game(), r#""q3'4""#, "r", "q214"),
        (
            words::game(),
            r#""M=Y.H=|", "mh.....""#,
            "r",
            "M=Y.H=||mh.....",
        ),
        (shapes::game(), r#""@a--", "-aa-""#, "rr", " @a|  aa"),
    ] {
        assert_eq!(
            drawn(&game, &format!("map: [{map}]"), moves),
            expected,
            "{map}"
        );
    }
}

#[test]
fn a_lost_game_takes_only_an_undo() {
    for (game, fields, moves, why) in [
        (
            lasers::game(),
            r#"map: [">-/", "--@"]"#,
            "t",
            "The beam got you.",
        ),
        (
            monster::game(),
            r#"map: ["@-M"]"#,
            "w",
            "The monster caught you.",
        ),
        (
            fuel::game(),
            r#"fuel: 2, map: ["@--E"]"#,
            "rr",
            "You are out of fuel.",
        ),
    ] {
        let mut sim = played(&game, fields, moves);
        assert!(
            sim.last_batch()
                .contains(&SimEvent::Lost { why: why.into() })
        );
        assert!(sim.step(Dir::Left).unwrap().is_empty());
        assert!(
            sim.play(PlayCommand::Undo)
                .unwrap()
                .contains(&SimEvent::LossUndone)
        );
        assert!(!sim.is_lost());
    }
}

#[test]
fn a_binary_has_the_commands_and_refuses_another_games_files() {
    let run = |binary, arguments: &[&str]| {
        let output = Command::new(binary).args(arguments).output().unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        )
    };
    let (fuel, ice) = (env!("CARGO_BIN_EXE_fuel"), env!("CARGO_BIN_EXE_ice"));
    let save = concat!(env!("CARGO_TARGET_TMPDIR"), "/fuel-save.ron");
    _ = std::fs::remove_file(save);
    for (binary, arguments, status, words) in [
        (
            fuel,
            &["check", "campaign", "--strict"][..],
            0,
            "Refuel    needed",
        ),
        (
            fuel,
            &["run", "levels/fuel/1.ron", "--save", save],
            0,
            "Fuel: 6",
        ),
        (
            fuel,
            &["run", save, "--json"],
            0,
            r#""values":{"coins":0,"fuel":6}"#,
        ),
        (fuel, &["solve", save], 0, "11 steps"),
        (fuel, &["--help"], 0, "fuel play my-levels/"),
        (ice, &["run", "levels/fuel/1.ron"], 2, "the game \"fuel\""),
        (ice, &["solve", save], 2, "the game \"fuel\""),
    ] {
        let (found, output) = run(binary, arguments);
        assert!(
            found == status && output.contains(words),
            "{arguments:?}: {found} {output}"
        );
    }
}

#[test]
fn a_binary_holds_no_level_of_muscleman() {
    let binary = std::fs::read(env!("CARGO_BIN_EXE_ice")).unwrap();
    let binary = String::from_utf8_lossy(&binary);
    let first_title =
        |game: &Game| format!("title: {:?}", game.campaign().entry(1).unwrap().title());
    assert!(binary.contains(&first_title(&ice::game())));
    assert!(!binary.contains(&first_title(&Game::default())));
}

#[test]
fn a_level_and_a_sokoban_board_know_the_game_that_they_were_read_for() {
    let game = muscleman_examples::colours::game();
    let level = game.campaign().entry(1).unwrap().level().unwrap();
    let mut sim = game.sim();
    sim.load(&level).unwrap();
    assert_eq!(level.picture().things, sim.picture().things);

    let file = game
        .reader()
        .read_files("set", [("a.xsb", &b"#@$.#"[..])])
        .unwrap();
    let board = file.entry(1).unwrap().level().unwrap();
    assert_eq!(board.picture().catalog.named(), Some("colours"));
}
