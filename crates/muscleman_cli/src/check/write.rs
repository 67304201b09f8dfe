//! `check --write`: storing what a check has found in the level's file.

use std::{error::Error, fs};

use muscleman_level::Entry;
use muscleman_play::Game;
use muscleman_sim::write_atomically;
use muscleman_solver::Check;

/// Adds the mechanics that are proved needed, and a solution that is better than the stored one, which
/// `check` then has as that. Gives the fields that have changed.
pub fn write(
    game: &Game,
    entry: &Entry,
    check: &mut Check,
) -> Result<Vec<&'static str>, Box<dyn Error>> {
    let (old, mut written) = (entry.level()?, Vec::new());
    let (mut needs, mut own) = (old.needs(), old.own_needs().to_vec());
    needs |= check.needed();
    let undeclared = check
        .own_mechanics
        .iter()
        .filter(|it| !it.is_declared && it.is_needed() == Some(true));
    own.extend(undeclared.map(|it| it.mechanic.name().into()));
    let mut new = old.clone().with_needs(needs).with_own_needs(own);
    if new != old {
        written.push("needs");
    }
    let is_better = |steps| {
        check
            .stored
            .map_or(old.solution().is_none(), |it| !it.wins || steps < it.steps)
    };
    let best = check
        .shortest
        .best
        .as_ref()
        .filter(|it| !it.is_empty() && is_better(it.len()));
    if let Some(best) = best {
        new = new.with_solution(best.clone());
        written.push("solution");
    }
    if written.is_empty() {
        return Ok(written);
    }
    let path = entry.path();
    if !path.is_file()
        || !path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("ron"))
    {
        return Err(
            "only a level file that ends in .ron can be written to; `convert` makes one".into(),
        );
    }
    let (text, reader) = (fs::read_to_string(path)?, game.reader());
    if reader.level_from_ron(&text)? != old {
        return Err("it has changed since it was checked".into());
    }
    write_atomically(path, reader.rewrite(&text, &new)?)?;
    if let (Some(stored), Some(best)) = (&mut check.stored, best) {
        (stored.steps, stored.wins) = (best.len(), true);
    }
    Ok(written)
}
