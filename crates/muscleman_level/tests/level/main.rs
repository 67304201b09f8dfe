//! Tests of reading and writing levels, through the public API.

mod converting;
mod drafts;
mod edge_rows;
mod encodings;
mod folders;
mod limits;
mod ron_files;
mod round_trip;
mod slc;
mod sokoban_text;

use muscleman_core::Ruleset;
use muscleman_level::{Collection, Level, LevelError};

/// Each level of a file, or what is wrong with it.
fn read(bytes: impl AsRef<[u8]>) -> Vec<Result<Level, LevelError>> {
    let collection = Collection::from_bytes("test", bytes.as_ref()).unwrap();
    collection.entries().map(|entry| entry.level()).collect()
}

fn levels(bytes: impl AsRef<[u8]>) -> Vec<Level> {
    read(bytes).into_iter().map(Result::unwrap).collect()
}

/// What is wrong with a file, or else with its first level.
fn error(bytes: impl AsRef<[u8]>) -> LevelError {
    Collection::from_bytes("test", bytes.as_ref())
        .and_then(|collection| collection.entry(1).unwrap().level())
        .unwrap_err()
}

fn classic(rows: &[&str]) -> Level {
    Level::from_rows(rows, [])
        .unwrap()
        .with_ruleset(Ruleset::Classic)
}

fn place(error: &LevelError) -> (usize, usize) {
    (error.line().unwrap(), error.column().unwrap())
}
