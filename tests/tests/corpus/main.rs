//! Checks against expected results that this project's code had no part in.
//!
//! The files are not in the repository, so these tests are ignored by default. Run them with
//! `MUSCLEMAN_CORPUS=<folder> cargo test -p muscleman_tests --test corpus -- --ignored`.

mod boxoban;
mod editors;
mod games;
mod layouts;
mod microban;
mod moves;
mod optima;
mod rule_traces;

use std::path::Path;

use serde::de::DeserializeOwned;

/// The text of a corpus file. Fails the test if it is missing or empty.
fn read(name: &str) -> String {
    let folder =
        std::env::var_os("MUSCLEMAN_CORPUS").expect("MUSCLEMAN_CORPUS must name the corpus folder");
    let path = Path::new(&folder).join(name);
    let text = std::fs::read_to_string(&path)
        .unwrap_or_else(|error| panic!("can't read {}: {error}", path.display()));
    assert!(!text.trim().is_empty(), "{} is empty", path.display());
    text
}

/// The cases of a corpus file with one JSON value a line, each with its line number.
fn cases<T: DeserializeOwned>(name: &str) -> Vec<(usize, T)> {
    (1..)
        .zip(read(name).lines())
        .filter(|(_, text)| !text.trim().is_empty())
        .map(|(line, text)| match serde_json::from_str(text) {
            Ok(case) => (line, case),
            Err(error) => panic!("{name}, line {line}: {error}"),
        })
        .collect()
}

/// The levels of a Sokoban file in which each has a line `; N` before it. Fails the test unless
/// each loads, with the title and the cells that a plain reading of the file gives.
fn sokoban_levels(name: &str) -> Vec<muscleman_level::Level> {
    let text = read(name);
    let mut expected: Vec<(&str, Vec<&str>)> = Vec::new();
    for line in text.lines().map(str::trim_end) {
        match (line.strip_prefix("; "), expected.last_mut()) {
            (Some(number), _) if number.parse::<u32>().is_ok() => expected.push((number, vec![])),
            (None, Some((_, rows))) if line.contains('#') => rows.push(line),
            _ => {}
        }
    }
    let collection = muscleman_level::Collection::from_bytes(name, text.as_bytes()).unwrap();
    assert_eq!(collection.count(), expected.len());
    (collection.entries().zip(expected))
        .map(|(entry, (number, rows))| {
            let level = entry.level().unwrap();
            let plain = muscleman_level::Level::from_rows(rows, []).unwrap();
            assert_eq!(entry.title().split(' ').next(), Some(number));
            assert_eq!(level.size(), plain.size(), "{name}, level {number}");
            assert!(level.items().eq(plain.items()), "{name}, level {number}");
            level
        })
        .collect()
}
