//! Checks against expected results that this project's code had no part in.
//!
//! The files are not in the repository, so these tests are ignored by default. Run them with
//! `MUSCLEMAN_CORPUS=<folder> cargo test -p muscleman_tests --test corpus -- --ignored`.

mod moves;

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
