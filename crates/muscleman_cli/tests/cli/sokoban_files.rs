//! Files in the forms of real collections, against `sokoban-files/expected.jsonl`.

use std::{collections::HashSet, fs};

use muscleman_level::Collection;
use serde_json::{Value, json};

use crate::workspace::Workspace;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/sokoban-files");

#[test]
fn each_is_read_as_its_author_meant() {
    let workspace = Workspace::with(&[]);
    let cases = fs::read_to_string(format!("{FOLDER}/expected.jsonl")).unwrap();
    assert_eq!(
        cases.lines().count(),
        fs::read_dir(FOLDER).unwrap().count() - 1
    );
    for line in cases.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let path = format!("{FOLDER}/{}", case["file"].as_str().unwrap());
        let file = shlex::try_quote(&path).unwrap();
        let listed = workspace.run(&format!("list {file} --json"));
        if listed.status != 0 {
            let place = case["or_refused"].as_bool().map(|_| ":2:");
            let cause = case["refused"].as_str().or(place).expect(line);
            assert!(listed.err.contains(cause), "{line}: {}", listed.err);
            continue;
        }
        let rows: Vec<Value> = listed
            .out
            .lines()
            .map(|line| line.parse().unwrap())
            .collect();
        let each = |part: fn(&Value) -> Value| rows.iter().map(part).collect::<Value>();
        let wins = |how: &str| workspace.json(&format!("run {file} {how}"))["won"] == true;
        for (key, wanted) in case.as_object().unwrap() {
            let text = wanted.as_str().unwrap_or_default();
            let is_so = match &**key {
                "file" | "or_refused" => true,
                "sizes" => each(|row| json!([row["width"], row["height"]])) == *wanted,
                "heights" => each(|row| row["height"].clone()) == *wanted,
                "titles" => each(|row| row["title"].clone()) == *wanted,
                "distinct_ids" => {
                    HashSet::<&Value>::from_iter(rows.iter().map(|row| &row["id"])).len()
                        == rows.len()
                }
                "author" => {
                    Collection::open(&path)
                        .unwrap()
                        .entry(1)
                        .unwrap()
                        .level()
                        .unwrap()
                        .author()
                        == Some(text)
                }
                "wins" => wins(&format!("-m {text}")),
                "not_won_by" => !wins(&format!("-m {text}")),
                "solution_wins" => wins("--solution"),
                "converts_to" => workspace.run(&format!("convert {file} out{text}")).status == 0,
                _ => false,
            };
            assert!(is_so, "{key} of {line}: {}", listed.out);
        }
    }
}

#[test]
fn a_solution_that_cannot_be_read_is_a_warning_of_list_and_of_check() {
    let workspace = Workspace::with(&[("a.xsb", "#@$.#\nSolution: r2\n")]);
    assert!(
        workspace
            .run("list a.xsb")
            .err
            .starts_with("warning: a.xsb:2:12: ")
    );
    let warnings = &workspace.json("check a.xsb")["warnings"];
    assert!(
        warnings[0].as_str().unwrap().contains("line 2, column 12"),
        "{warnings}"
    );
    assert_eq!(workspace.run("check a.xsb --strict").status, 1);
}
