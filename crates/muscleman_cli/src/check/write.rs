//! `check --write`: storing what a check has found in the level's file.

use std::{error::Error, fs};

use muscleman_level::{Draft, Entry};
use muscleman_play::Game;
use muscleman_sim::write_atomically;
use muscleman_solver::Check;

/// Stores in the level's file the mechanics that are proved needed, and a solution that beats the stored
/// one. Updates `check` to match, and returns the names of the fields that have changed.
pub fn write(
    game: &Game,
    entry: &Entry,
    check: &mut Check,
) -> Result<Vec<&'static str>, Box<dyn Error>> {
    let (old, reader) = (entry.level()?, game.reader());
    let new = check.completed(&old);
    let [before, after] = [&old, &new].map(|level| Draft::of(&reader, level));
    let mut written = vec!["needs", "solution"];
    written.retain(|field| before.field(field) != after.field(field));
    if written.is_empty() {
        return Ok(written);
    }
    let path = entry.path();
    if !path.is_file()
        || !path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
    {
        return Err(
            "only a level file that ends in .ron can be written to; `convert` makes one".into(),
        );
    }
    let file = fs::read(path)?;
    let mut draft = Draft::read(&reader, &file)?;
    if draft.level() != Ok(old) {
        return Err("it has changed since it was checked".into());
    }

    for field in &written {
        draft.set_field(field, &after.field(field))?;
    }
    write_atomically(path, reader.encode_like(&file, &draft.to_ron()?)?)?;
    if let (Some(stored), Some(best)) = (&mut check.stored, new.solution()) {
        (stored.steps, stored.wins) = (best.len(), true);
    }
    Ok(written)
}
