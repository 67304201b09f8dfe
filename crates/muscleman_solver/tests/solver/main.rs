//! The solver through its public calls. The property tests are in `muscleman_tests`.

mod check;
mod design;
mod hint;
mod limits;
mod solve;

use muscleman_level::Level;

/// A level of these rows, with the further fields in `rest`.
fn level(rows: &[&str], rest: &str) -> Level {
    Level::from_ron(&format!("Level(map: {rows:?}, {rest})")).unwrap()
}
