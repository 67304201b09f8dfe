//! `muscleman solve`.

use serde_json::{Value, json};

use crate::{
    PACK, SHOVE,
    workspace::{BINARY, Workspace},
};

/// Eight pieces, and far too many states to get through.
pub const ENDLESS: &str = r#"Level(map: ["@         ", " $ H T N  ", "  k $ H K ", ".. .. .. ."])"#;

/// Easy to win, and hard to prove.
const ROOMY: &str =
    r#"Level(map: ["@---------", "-$-$-$-$--", "----------", "----------", "-.--.--.-."])"#;

pub const WALLED_OFF: &str = r#"Level(map: ["@#E"])"#;

pub fn lines(text: &str) -> Vec<Value> {
    let parse = |line| serde_json::from_str(line).unwrap();
    text.lines().map(parse).collect()
}

#[test]
fn a_collection_is_solved_in_order_on_any_number_of_threads() {
    let workspace = Workspace::with(&[("pack.xsb", PACK)]);
    for threads in [1, 2, 9] {
        let ran = workspace.run(&format!("solve pack.xsb --threads {threads}"));
        let expected = "\
1  One    1 step (1 push)  r
2  Two    2 steps (1 push)  ll
3  Three  1 step (1 push)  d
3 levels: 3 solved
";
        assert_eq!((ran.status, &*ran.out, &*ran.err), (0, expected, ""));
    }
}

#[test]
fn json_has_the_result_the_steps_and_the_moves() {
    let row = Workspace::with(&[("pack.xsb", PACK)]).json("solve pack.xsb --level 2");
    let fields = ["level", "result", "steps", "moves"].map(|field| &row[field]);
    assert_eq!(json!(fields), json!([2, "solved", 2, "ll"]));
    assert!(row["states"].as_u64() > Some(0));
}

#[test]
fn a_limit_is_never_taken_for_unsolvable() {
    let workspace = Workspace::with(&[("endless.ron", ENDLESS), ("shut.ron", WALLED_OFF)]);
    for (arguments, status, result, limit) in [
        ("shut.ron", 1, "unsolvable", None),
        ("endless.ron --time-limit 0.05", 3, "limit", Some("time")),
        ("endless.ron --memory-limit 1", 3, "limit", Some("memory")),
    ] {
        let ran = workspace.run(&format!("solve {arguments} --json"));
        let row = &lines(&ran.out)[0];
        assert_eq!(ran.status, status);
        assert_eq!(
            (&row["result"], &row["limit"]),
            (&json!(result), &json!(limit))
        );
        assert!(row["steps"].is_null() && row["moves"].is_null());
    }
    assert_eq!(workspace.run("solve . --memory-limit 1").status, 1);
}

#[test]
fn at_a_limit_it_gives_the_best_solution_the_bound_and_what_to_try() {
    let workspace = Workspace::with(&[("roomy.ron", ROOMY)]);
    let row = &lines(&workspace.run("solve roomy.ron --memory-limit 2 --json").out)[0];
    assert_eq!(row["result"], "limit");
    assert!(
        row["at_least"].as_u64() > Some(5)
            && row["at_least"].as_u64() < row["best"]["steps"].as_u64(),
        "{row}"
    );
    let moves = row["best"]["moves"].as_str().unwrap();
    assert!(
        workspace
            .output(&format!("run roomy.ron --quiet --moves {moves}"))
            .contains("Won in")
    );
    for command in ["solve", "check --strict"] {
        let ran = workspace.run(&format!("{command} roomy.ron --memory-limit 2"));
        for part in ["best", "steps, at least", "a higher `--memory-limit`"] {
            assert!(ran.out.contains(part), "{}", ran.out);
        }
    }
    let passed = workspace.output("check roomy.ron --memory-limit 2");
    assert!(
        passed.contains("note      it is open whether there is a shorter solution"),
        "{passed}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn the_memory_limit_fits_what_the_process_may_have() {
    let crowd = r#"Level(map: ["---@$$@.E-", "-@@---.---", "-----E----", "--$-@--E--", "-E-E@---E-", "-.--------"])"#;
    let workspace = Workspace::with(&[("crowd.ron", crowd)]);
    let script =
        r#"ulimit -v 150000; exec "$0" solve crowd.ron --json --threads 8 --time-limit none"#;
    let mut shell = std::process::Command::new("sh");
    let ran = shell
        .args(["-c", script, BINARY])
        .current_dir(workspace.folder())
        .output()
        .unwrap();
    assert_eq!(ran.status.code(), Some(3), "{ran:?}");
    assert_eq!(
        lines(&String::from_utf8_lossy(&ran.stdout))[0]["limit"],
        "memory"
    );
}

#[test]
fn a_broken_level_is_reported_and_the_others_keep_their_numbers() {
    let workspace = Workspace::with(&[("pack.xsb", &PACK.replace("$ @", "$  "))]);
    let ran = workspace.run("solve pack.xsb --json");
    let numbers: Vec<_> = lines(&ran.out)
        .iter()
        .map(|row| row["level"].clone())
        .collect();
    assert_eq!((ran.status, json!(numbers)), (2, json!([1, 3])));
    assert!(ran.err.contains("level 2"), "{}", ran.err);
}

#[test]
fn a_save_is_solved_from_where_it_left_off() {
    let workspace = Workspace::with(&[("shove.ron", SHOVE)]);
    workspace.output("run shove.ron --moves d --save game.ron");
    assert_eq!(workspace.json("solve game.ron")["moves"], "urr");
}

#[test]
fn limits_that_mean_nothing_are_refused_and_huge_ones_are_not() {
    let workspace = Workspace::with(&[("shove.ron", SHOVE)]);
    for option in [
        "--time-limit=-1",
        "--time-limit=NaN",
        "--threads=0",
        "--memory-limit=x",
    ] {
        let name = option.split('=').next().unwrap();
        workspace.refuses(&format!("solve shove.ron {option}"), name);
    }
    let huge = "--time-limit 1e300 --threads 4000000000 --memory-limit 4000000000";
    assert_eq!(
        workspace.json(&format!("solve shove.ron {huge}"))["steps"],
        2
    );
}

#[test]
fn a_closed_pipe_ends_the_searches() {
    let workspace = Workspace::with(&[("1.ron", SHOVE), ("2.ron", ENDLESS)]);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let ran = workspace
        .command("solve . --threads 2")
        .stdout(writer)
        .output()
        .unwrap();
    assert_eq!((ran.status.code(), &*ran.stderr), (Some(0), &b""[..]));
}

#[cfg(unix)]
#[test]
fn a_terminal_shows_the_progress() {
    let workspace = Workspace::with(&[("1.ron", SHOVE), ("2.ron", ENDLESS)]);
    let mut screen = crate::screen::Screen::start(&workspace, "solve .", &[]);
    screen
        .shows("2 steps  rr")
        .shows("1/2")
        .shows("states, at least");
    screen.signal(rustix::process::Signal::TERM).ended();
}
