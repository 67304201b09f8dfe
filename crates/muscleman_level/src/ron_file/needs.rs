//! A level's `needs`: mechanics, and ideas made of them.

use muscleman_core::{Catalog, Kind, Mechanic, MechanicUse, Need, Pos};
use ron::value::RawValue;
use serde::Deserialize;

use super::{item, options, read::Source};
use crate::{Level, LevelError, Problem, Reader, text::shortened};

#[derive(Deserialize)]
#[serde(rename = "Idea", deny_unknown_fields)]
struct Details<'a> {
    #[serde(borrow)]
    on: Option<&'a RawValue>,
    at: Option<(i32, i32)>,
    within: Option<((i32, i32), (i32, i32))>,
}

/// Each entry of the list, as a file has it.
pub(crate) fn written(level: &Level) -> Vec<String> {
    level.needs().iter().map(Need::to_string).collect()
}

/// `level` with the needs in `text`, which is what stands between the brackets of the list.
pub(crate) fn with_needs_from(
    reader: &Reader,
    level: &Level,
    text: &str,
) -> Result<Level, Problem> {
    let text = format!("[{text}\n]");
    let level = Source(&text).read_needs(
        level.clone(),
        reader,
        Some(reader.catalog()),
        &item::entries(&text)?,
    );
    level.map_err(|error| error.problem().clone())
}

/// A value's name, and what is in brackets after it.
fn split(raw: &RawValue) -> (&str, &str) {
    let text = raw.trim().get_ron();
    let (name, rest) = text.split_at(text.find(['(', '/']).unwrap_or(text.len()));
    (name.trim_end(), rest)
}

impl Source<'_> {
    pub fn read_needs(
        &self,
        level: Level,
        reader: &Reader,
        known: Option<&Catalog>,
        entries: &[&RawValue],
    ) -> Result<Level, LevelError> {
        let mut needs = Vec::new();
        let read_use = |raw| self.read_use(&level, reader, known, raw);
        for &raw in entries {
            match split(raw) {
                (name, "") => needs.push(self.mechanic(known, name)?.into()),
                ("Before", both) => {
                    let (first, second) = options()
                        .from_str(both)
                        .map_err(|error| self.syntax_error(both, &error))?;
                    needs.push(Need::Before(read_use(first)?, read_use(second)?));
                }
                _ => needs.push(Need::Does(read_use(raw)?)),
            }
        }
        Ok(level.with_needs(needs))
    }

    fn mechanic(&self, known: Option<&Catalog>, name: &str) -> Result<Mechanic, LevelError> {
        let mechanic = Mechanic::from_name(name);
        let is_own = matches!(mechanic, Mechanic::Own { .. });
        let message = match known {
            Some(game) if is_own && game.mechanic(&mechanic).is_none() => {
                let mut all = Vec::from_iter(&game.mechanics);
                all.sort_by_key(|info| info.is_standard);
                let all = all.iter().map(|info| info.mechanic.name());
                let all = Vec::from_iter(all).join(", ");
                format!("no rule declares a mechanic `{name:.40}`; there are {all}")
            }
            None if !name.starts_with(char::is_alphabetic) => {
                "expected the name of a mechanic".into()
            }
            _ => return Ok(mechanic),
        };
        Err(self.error(Problem::Syntax(message), name))
    }

    fn read_use(
        &self,
        level: &Level,
        reader: &Reader,
        known: Option<&Catalog>,
        raw: &RawValue,
    ) -> Result<MechanicUse, LevelError> {
        let (name, rest) = split(raw);
        let wrong = |why: &str| Err(self.error(Problem::Syntax(why.into()), name));
        if name == "Before" {
            return wrong("`Before` takes two mechanics: for three in a row, write it twice");
        }
        let mut mechanic_use = MechanicUse::new(self.mechanic(known, name)?);
        if rest.is_empty() {
            return Ok(mechanic_use);
        }
        let details: Details = options()
            .from_str(rest)
            .map_err(|error| self.syntax_error(rest, &error))?;
        if let Some(name) = details.on.map(|kind| kind.trim().get_ron()) {
            let kind = Kind::from_name(name);
            let is_known = known.is_some_and(|game| game.tags_of(kind).is_some());
            if !is_known && !kind.is_built_in() && !reader.any_kind {
                return Err(self.error(Problem::UnknownItem(shortened(name)), name));
            }
            let is_taken = matches!(known, Some(game)
                if game.mechanic(&mechanic_use.mechanic).is_some_and(|info| !info.is_standard));
            if mechanic_use.mechanic == Mechanic::Door && !is_taken {
                return wrong("a door is told by its cell, as in `Door(at: (3, 1))`");
            }
            mechanic_use = mechanic_use.on(kind);
        }
        let corners = match (details.at, details.within) {
            (None, None) if mechanic_use.on.is_none() => {
                return wrong("expected `on`, `at` or `within` in the brackets");
            }
            (None, None) => return Ok(mechanic_use),
            (Some(at), None) => [at, at],
            (None, Some((a, b))) => [a, b],
            _ => return wrong("give `at` or `within`, but not both"),
        };
        let [a, b] = corners.map(|(x, y)| Pos::new(x, y));
        match [a, b]
            .into_iter()
            .find(|&corner| !level.size().contains(corner))
        {
            Some(off) => wrong(&format!(
                "{off} is off the map, whose top left cell is (0, 0)"
            )),
            None => Ok(mechanic_use.within(a, b)),
        }
    }
}
