//! `muscleman check`.

use std::{
    io::{BufRead, BufReader},
    process::Child,
    sync::mpsc,
    time::Duration,
};

use serde_json::{Value, json};

use crate::{
    SHOVE,
    solve::{ENDLESS, WALLED_OFF, lines},
    workspace::Workspace,
};

const BYPASSED: &str =
    r#"Level(title: "Ford", map: ["@H~E", "    "], needs: [Sink], solution: "rrlrr")"#;

const CLUTTERED: &str = r#"Level(map: ["N@$."], solution: "r")"#;

#[test]
fn the_report_prints_the_way_round_a_needed_mechanic() {
    let ran = Workspace::with(&[("ford.ron", BYPASSED)]).run("check ford.ron");
    let expected = "\
ford.ron, level 1, Ford: failed
  shortest  3 steps  rrr
  stored    5 steps  wins, but is not the shortest
  Push      not needed: 5 steps without it
  Sink      not needed: 5 steps without it
  error     `needs` names Sink, but \"drrru\" wins without it
  warning   the stored solution takes 5 steps, and \"rrr\" takes 3
";
    assert_eq!((ran.status, &*ran.out, &*ran.err), (1, expected, ""));
}

#[test]
fn json_has_the_same_findings() {
    let ran = Workspace::with(&[("ford.ron", BYPASSED)]).run("check ford.ron --json");
    let row = &lines(&ran.out)[0];
    assert_eq!(row["result"], "failed");
    assert_eq!(
        row["stored"],
        json!({"steps": 5, "wins": true, "shortest": false})
    );
    let without = json!({"result": "solved", "steps": 5, "moves": "drrru"});
    assert_eq!(
        row["mechanics"][1],
        json!({"mechanic": "Sink", "declared": true, "needed": false, "without": without})
    );
}

#[test]
fn a_spare_piece_fails_only_a_strict_check() {
    let workspace = Workspace::with(&[("nut.ron", CLUTTERED)]);
    let row = workspace.json("check nut.ron");
    assert_eq!(row["result"], "passed");
    assert_eq!(row["spare"], json!([{"kind": "Nut", "pos": [0, 0]}]));
    assert_eq!(workspace.run("check nut.ron --strict").status, 1);
}

#[test]
fn every_path_is_checked_and_the_worst_sets_the_status() {
    let workspace = Workspace::with(&[
        ("good.ron", SHOVE),
        ("endless.ron", ENDLESS),
        ("more/shut.ron", WALLED_OFF),
        ("broken.ron", "Level(map: [\"@?\"])"),
    ]);
    for (paths, status, results) in [
        ("good.ron", 0, &["passed"][..]),
        ("endless.ron good.ron", 0, &["passed", "passed"]),
        ("endless.ron good.ron --strict", 3, &["limit", "passed"]),
        ("more endless.ron --strict", 1, &["failed", "limit"]),
        (
            "broken.ron gone.ron more",
            2,
            &["invalid", "invalid", "failed"],
        ),
    ] {
        let ran = workspace.run(&format!("check {paths} --memory-limit 1 --json"));
        let found: Vec<_> = lines(&ran.out)
            .iter()
            .map(|row| row["result"].clone())
            .collect();
        assert_eq!((ran.status, json!(found)), (status, json!(results)));
    }
    workspace.refuses("check broken.ron", "broken.ron:1:");
}

#[test]
fn control_characters_in_a_title_are_not_printed() {
    let workspace = Workspace::with(&[(
        "odd.ron",
        r#"Level(title: "a\u{1b}[2J\u{9b}b", map: ["@E"])"#,
    )]);
    for command in ["check", "check --json", "solve", "solve --json"] {
        let out = workspace.output(&format!("{command} odd.ron"));
        assert!(!out.contains(['\u{1b}', '\u{9b}']), "{command}: {out:?}");
    }
}

/// A `check --watch --json`, which is ended on drop.
struct Watch(Child, mpsc::Receiver<String>);

impl Watch {
    fn start(workspace: &Workspace, path: &str) -> Self {
        let mut command = workspace.command(&format!("check {path} --watch --json"));
        let mut child = command.spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || {
            lines
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        Self(child, receiver)
    }

    #[track_caller]
    fn reports(&self, file: &str, result: &str) {
        let line = self.1.recv_timeout(Duration::from_secs(30)).unwrap();
        let row: Value = serde_json::from_str(&line).unwrap();
        let is_of_file = row["path"].as_str().unwrap().ends_with(file);
        assert!(is_of_file && row["result"] == result, "{line}");
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// Saves a file by renaming another over it, as many editors do.
fn save(workspace: &Workspace, name: &str, text: &str) {
    workspace.write("draft", text);
    std::fs::rename(workspace.path("draft"), workspace.path(name)).unwrap();
}

#[test]
fn a_watch_checks_what_has_changed_and_drops_a_search_that_is_out_of_date() {
    let workspace = Workspace::with(&[("set/a.ron", SHOVE), ("set/b.ron", ENDLESS)]);
    let watch = Watch::start(&workspace, "set");
    watch.reports("a.ron", "passed");
    save(&workspace, "set/b.ron", WALLED_OFF);
    watch.reports("b.ron", "failed");
    save(&workspace, "set/c.ron", CLUTTERED);
    watch.reports("c.ron", "passed");
}

#[test]
fn a_watch_outlasts_a_missing_or_broken_file() {
    let workspace = Workspace::with(&[]);
    let watch = Watch::start(&workspace, "a.ron");
    watch.reports("a.ron", "invalid");
    for (text, result) in [(SHOVE, "passed"), ("Level(", "invalid"), (SHOVE, "passed")] {
        save(&workspace, "a.ron", text);
        watch.reports("a.ron", result);
    }
}

#[test]
fn a_verdict_that_is_reached_survives_a_closed_pipe() {
    let lost = r#"Level(map: [".@H"])"#;
    let workspace = Workspace::with(&[
        ("lost.ron", lost),
        ("pack.xsb", &format!("# $.#\n\n{}", crate::PACK)),
    ]);
    for (arguments, status) in [
        ("check lost.ron campaign", 1),
        ("solve lost.ron", 1),
        ("list pack.xsb", 2),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = workspace
            .command(arguments)
            .stdout(writer)
            .output()
            .unwrap();
        assert_eq!(ran.status.code(), Some(status), "{arguments}");
    }
}

#[test]
fn writing_adds_the_solution_and_the_needs_and_keeps_all_else() {
    for (before, after) in [
        (
            "// Old\rLevel(\r map: [\"@H~E\"],\r)",
            "// Old\rLevel(\r map: [\"@H~E\"],\r needs: [Push, Sink],\r solution: \"rrr\",\r)",
        ),
        (
            "// Mine\nLevel(\n  map: [\"@H~E\"], // wet\n)\n",
            "// Mine\nLevel(\n  map: [\"@H~E\"], // wet\n  needs: [Push, Sink],\n  solution: \"rrr\",\n)\n",
        ),
        (
            "\u{feff}Level(\r\n\tmap: [\"@H~E\"],\r\n\tneeds: [ /* none */ ],\r\n)",
            "\u{feff}Level(\r\n\tmap: [\"@H~E\"],\r\n\tneeds: [Push, Sink /* none */ ],\r\n\tsolution: \"rrr\",\r\n)",
        ),
        (
            r#"Level(solution: "rlrrr" /* mine */, needs: [Sink(on: HeavyBox),], map: ["@H~E"])"#,
            r#"Level(solution: "rrr" /* mine */, needs: [Sink(on: HeavyBox), Push, Sink,], map: ["@H~E"])"#,
        ),
        (
            r#"Level(hint: "solution: \"l\"", map: ["@H~E"])"#,
            r#"Level(hint: "solution: \"l\"", map: ["@H~E"], needs: [Push, Sink], solution: "rrr")"#,
        ),
    ] {
        let workspace = Workspace::with(&[("a.ron", before)]);
        let row = workspace.json("check a.ron --write --strict");
        assert_eq!(row["written"], json!(["needs", "solution"]));
        assert_eq!(workspace.read("a.ron"), after);
        assert_eq!(
            workspace.json("check a.ron --write")["written"],
            Value::Null
        );
    }
}

#[test]
fn only_a_level_file_is_written_to() {
    let text = "#####\n#@$.#\n#####\n";
    let workspace = Workspace::with(&[("a.xsb", text)]);
    let ran = workspace.run("check a.xsb --write");
    assert!(
        ran.status == 2 && ran.err.contains("not written"),
        "{}",
        ran.err
    );
    assert_eq!(workspace.read("a.xsb"), text);
}

#[test]
fn a_large_level_gets_a_solution_a_cheat_and_its_open_questions() {
    let ferry = include_str!("../../../../tests/roomy/ferry.ron");
    let workspace = Workspace::with(&[("a.ron", &ferry.replace("needs: [", "needs: [Hammer, "))]);
    let ran = workspace.run("check a.ron --json");
    let row = &lines(&ran.out)[0];
    assert_eq!(
        (ran.status, &row["shortest"]["result"]),
        (1, &json!("limit"))
    );
    assert!(row["best"]["steps"].as_u64() > row["shortest"]["at_least"].as_u64());
    assert!(
        row["open"][0]
            .as_str()
            .unwrap()
            .contains("a shorter solution")
    );
    assert!(
        ran.err.contains("found: ferry: `needs` names Hammer"),
        "{}",
        ran.err
    );

    let row = workspace.json("solve a.ron --any");
    assert_eq!(
        (&row["result"], &row["proved_shortest"]),
        (&json!("solved"), &json!(false))
    );
}

#[test]
fn a_plain_impossibility_has_its_reason() {
    let workspace = Workspace::with(&[("a.ron", r#"Level(map: ["@k LE"])"#)]);
    for command in ["check", "solve", "solve --json"] {
        let ran = workspace.run(&format!("{command} a.ron"));
        assert!(ran.status == 1 && ran.out.contains("half a key has no other half"));
    }
}
