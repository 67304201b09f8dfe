//! A level's `needs`: mechanics, and ideas made of them.

use muscleman_core::{Deed, Idea, Kind, Mechanic, Mechanics, NameKey, Pos};
use ron::value::RawValue;
use serde::Deserialize;

use super::{item, options, read::Source};
use crate::{Level, LevelError, Problem, Reader, known::Known, text::shortened};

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
    let own = level.own_needs().iter().map(ToString::to_string);
    let ideas = level.ideas().iter().map(ToString::to_string);
    level
        .needs()
        .iter()
        .map(|it| it.to_string())
        .chain(own)
        .chain(ideas)
        .collect()
}

/// `level` with the needs in `text`, which is what stands between the brackets of the list.
pub(crate) fn with_needs_from(
    reader: &Reader,
    level: &Level,
    text: &str,
) -> Result<Level, Problem> {
    let (text, level) = (
        format!("[{text}\n]"),
        level.clone().with_needs(Mechanics::NONE),
    );
    let level = Source(&text).add_needs(level, reader, reader.known(), &item::entries(&text)?);
    level.map_err(|error| error.problem().clone())
}

/// A value's name, and what is in brackets after it.
fn split(raw: &RawValue) -> (&str, &str) {
    let text = raw.trim().get_ron();
    let (name, rest) = text.split_at(text.find(['(', '/']).unwrap_or(text.len()));
    (name.trim_end(), rest)
}

impl Source<'_> {
    pub fn add_needs(
        &self,
        level: Level,
        reader: &Reader,
        known: Known,
        entries: &[&RawValue],
    ) -> Result<Level, LevelError> {
        let (mut built_in, mut own, mut ideas) = (level.needs(), Vec::new(), Vec::new());
        let deed = |raw| self.deed(&level, reader, known, raw);
        for &raw in entries {
            match split(raw) {
                (name, "") => match self.mechanic(known, name)? {
                    Some(mechanic) => built_in.insert(mechanic),
                    None => own.push(name),
                },
                ("Before", both) => {
                    let (first, second) = options()
                        .from_str(both)
                        .map_err(|it| self.syntax_error(both, &it))?;
                    ideas.push(Idea::Before(deed(first)?, deed(second)?));
                }
                _ => ideas.push(Idea::Does(deed(raw)?)),
            }
        }
        Ok(level
            .with_needs(built_in)
            .with_own_needs(own)
            .with_ideas(ideas))
    }

    /// `None` for one of the game's own.
    fn mechanic(&self, known: Known, name: &str) -> Result<Option<Mechanic>, LevelError> {
        match (known, options().from_str(name)) {
            (Known::Game(game), _) if game.mechanics.iter().any(|it| it.name() == name) => Ok(None),
            (Known::Unseen, Err(_)) if name.starts_with(char::is_alphabetic) => Ok(None),
            (Known::Game(game), Err(_)) => {
                let own = game.mechanics.iter().map(|it| it.name().to_owned());
                let all: Vec<_> = own
                    .chain(
                        game.standard_mechanics
                            .iter()
                            .map(|(mechanic, _)| mechanic.to_string()),
                    )
                    .collect();
                let message = format!(
                    "no rule declares a mechanic `{name:.40}`; there are {}",
                    all.join(", ")
                );
                Err(self.error(Problem::Syntax(message), name))
            }
            (_, mechanic) => mechanic
                .map(Some)
                .map_err(|it| self.syntax_error(name, &it)),
        }
    }

    fn deed(
        &self,
        level: &Level,
        reader: &Reader,
        known: Known,
        raw: &RawValue,
    ) -> Result<Deed, LevelError> {
        let (name, rest) = split(raw);
        let wrong = |why: &str| Err(self.error(Problem::Syntax(why.into()), name));
        if name == "Before" {
            return wrong("`Before` takes two mechanics: for three in a row, write it twice");
        }
        let (mechanic, mut deed) = (self.mechanic(known, name)?, Deed::new(name));
        if rest.is_empty() {
            return Ok(deed);
        }
        let details: Details = options()
            .from_str(rest)
            .map_err(|it| self.syntax_error(rest, &it))?;
        if let Some(name) = details.on.map(|it| it.trim().get_ron()) {
            let kind = Kind::from_name(name);
            let is_known = match known {
                Known::Game(game) => game.tags_of(NameKey::of(name)).is_some(),
                _ => false,
            };
            if !is_known && matches!(kind, Kind::Custom(_)) && !reader.accepts_kind(name) {
                return Err(self.error(Problem::UnknownItem(shortened(name)), name));
            }
            if mechanic == Some(Mechanic::Door) {
                return wrong("a door is told by its cell, as in `Door(at: (3, 1))`");
            }
            deed = deed.on(kind);
        }
        let corners = match (details.at, details.within) {
            (None, None) if deed.on.is_none() => {
                return wrong("expected `on`, `at` or `within` in the brackets");
            }
            (None, None) => return Ok(deed),
            (Some(at), None) => [at, at],
            (None, Some((a, b))) => [a, b],
            _ => return wrong("give `at` or `within`, but not both"),
        };
        let [a, b] = corners.map(|(x, y)| Pos::new(x, y));
        match [a, b].into_iter().find(|&it| !level.size().contains(it)) {
            Some(off) => wrong(&format!(
                "{off} is off the map, whose top left cell is (0, 0)"
            )),
            None => Ok(deed.within(a, b)),
        }
    }
}
