//! From a level file to a level.

use std::collections::HashSet;

use muscleman_core::{Catalog, Moves, Value, Values};
use ron::value::RawValue;
use serde::{Deserialize, de::DeserializeOwned};

use super::{
    VERSION,
    fields::{Entries, Fields, OwnGameFields, is_common_field},
    item, options, skim,
};
use crate::{
    Level, LevelError, Problem, Reader,
    glyph::Legend,
    limits,
    map::{Map, MapError},
    text::offset_in,
};

/// What a level file holds.
pub(crate) struct Contents {
    pub level: Level,
    /// The file's legend, together with the game's own glyphs.
    pub legend: Legend,
    /// What is wrong with a solution that the level comes without.
    pub warning: Option<LevelError>,
}

/// Reads `text`, whose lines end in LF.
pub(crate) fn read_file(reader: &Reader, text: &str) -> Result<Contents, LevelError> {
    read_checking(reader, text, |level, game| match game {
        Some(_) => level.check(&reader.rules),
        None => level.map.check_arguments(),
    })
}

/// As [`read_file`], with another `check` for the level to pass.
///
/// The *known* game is `None` for a level of a game whose rules are not at hand, as in a save that has yet
/// to be opened. Any name may then be of a kind or a mechanic of its own.
pub(crate) fn read_checking(
    reader: &Reader,
    text: &str,
    check: impl Fn(&Level, Option<&Catalog>) -> Result<(), MapError>,
) -> Result<Contents, LevelError> {
    let source = Source(text);
    source.check_version()?;
    if let Some(offset) = skim::too_deep(text) {
        return Err(LevelError::at(Problem::TooDeep, text, offset));
    }
    let game = source.game(reader)?;
    let known = Some(&**reader.catalog()).filter(|known| *known.game == *game);
    let fields: Result<Fields, _> = match game.is_empty() {
        true => options().from_str(text),
        false => options().from_str(text).map(|OwnGameFields(fields)| fields),
    };
    let fields = fields.map_err(|error| source.syntax_error(text, &error))?;

    let legend =
        reader.with_own_glyphs(source.legend(reader, known, fields.legend.unwrap_or_default())?);
    let solution = (fields.solution.map(|raw| source.solution(reader, raw))).transpose();
    let warning = solution.as_ref().err().cloned();
    let rows = &fields.map.0;
    let level = Level::new(source.map(rows, &legend, reader.catalog())?)
        .read_for(reader.catalog())
        .with_game(game)
        .with_ruleset(fields.rules.unwrap_or_default());
    let level = source.read_own_fields(level, known)?;
    check(&level, known).map_err(|error| source.map_error(rows, error))?;
    let level = source
        .read_needs(level, reader, known, &fields.needs.unwrap_or_default())?
        .with_title(fields.title.unwrap_or_default())
        .with_author(fields.author.unwrap_or_default())
        .with_id(fields.id.unwrap_or_default())
        .with_hint(fields.hint.unwrap_or_default())
        .with_nudge(fields.nudge.unwrap_or_default())
        .with_solution(solution.ok().flatten().unwrap_or_default());
    Ok(Contents {
        level,
        legend,
        warning,
    })
}

/// The whole file, to which errors in its parts refer.
pub(super) struct Source<'a>(pub &'a str);

impl Source<'_> {
    pub fn error(&self, problem: Problem, part: &str) -> LevelError {
        LevelError::at(problem, self.0, offset_in(self.0, part))
    }

    pub fn syntax_error(&self, part: &str, error: &ron::de::SpannedError) -> LevelError {
        use ron::Error::{
            DuplicateStructField, ExpectedDifferentLength, ExpectedDifferentStructName,
            NoSuchEnumVariant, NoSuchStructField,
        };
        let place = match error.code {
            NoSuchStructField { .. }
            | NoSuchEnumVariant { .. }
            | DuplicateStructField { .. }
            | ExpectedDifferentStructName { .. } => error.span.start,
            _ => error.span.end,
        };
        let lines = part.split_inclusive('\n').take(place.line - 1);
        let line = &part[lines.map(str::len).sum::<usize>()..];
        let column = line.char_indices().nth(place.col.saturating_sub(1));

        let mut message = error.code.to_string();
        let limit = match error.code {
            ExpectedDifferentLength { found, .. } if found > limits::SIDE => {
                Some(Problem::MapTooLarge)
            }
            ExpectedDifferentLength { found, .. } if found > limits::ITEMS_IN_A_CELL => {
                Some(Problem::TooManyItems)
            }
            _ => None,
        };
        if let Some(first) = message.get_mut(..1) {
            first.make_ascii_lowercase();
        }
        let rest = &line[column.map_or(line.len(), |(offset, _)| offset)..];
        // Text that is pasted from a web page brings characters that only look right.
        match rest.chars().next() {
            Some('\u{a0}') => message += "; this is a no-break space, so type a plain one",
            Some('“' | '”' | '‘' | '’') => {
                message += "; this is a curly quote, so type a straight one"
            }
            _ => {}
        }
        self.error(limit.unwrap_or(Problem::Syntax(message)), rest)
    }

    pub fn value<T: DeserializeOwned>(&self, raw: &RawValue) -> Result<T, LevelError> {
        let text = raw.get_ron();
        (options().from_str(text)).map_err(|error| self.syntax_error(text, &error))
    }

    /// Refuses a version that this program can't read. One that is no number is left for the parser to
    /// report.
    fn check_version(&self) -> Result<(), LevelError> {
        let Some(text) = skim::after_version(self.0) else {
            return Ok(());
        };
        let problem = match first_value(text).flatten() {
            Some(0) => Problem::Syntax("versions count from 1".into()),
            Some(version) if version > VERSION => Problem::NewerVersion(version),
            _ => return Ok(()),
        };
        Err(self.error(problem, text.trim_start()))
    }

    /// The name of the level's game, which is empty for the built-in one.
    fn game(&self, reader: &Reader) -> Result<String, LevelError> {
        let field = skim::outer_fields(self.0).find(|(name, _)| *name == "game");
        let named =
            field.and_then(|(_, after)| Some((first_value::<Option<String>>(after)??, after)));
        match named.filter(|(game, _)| !game.is_empty()) {
            Some((game, after))
                if game != reader.game_name()
                    && !(reader.any_kind && reader.catalog().named().is_none()) =>
            {
                Err(self.error(Problem::OtherGame(game), after.trim_start()))
            }
            Some((game, _)) => Ok(game),
            None => Ok(reader.game_name().into()),
        }
    }

    /// `level` with the fields that are its game's own: variables and texts.
    fn read_own_fields(
        &self,
        mut level: Level,
        known: Option<&Catalog>,
    ) -> Result<Level, LevelError> {
        if known.is_some_and(|game| game.named().is_none()) {
            return Ok(level);
        }
        let (mut values, mut seen) = (Values::new(), HashSet::new());
        for (name, after) in skim::outer_fields(self.0).filter(|(name, _)| !is_common_field(name)) {
            let wrong =
                |why: String| self.error(Problem::Syntax(item::shortened_message(&why)), name);
            if !seen.insert(name) {
                return Err(wrong(format!("`{name}` is given twice")));
            }
            let source = first_value::<&RawValue>(after).map_or("", |raw| raw.trim().get_ron());
            let is_text = known.map_or(source.starts_with('"'), |game| {
                game.level_texts.contains(&name)
            });
            if is_text {
                let text: Option<String> = first_value(after);
                level = level.with_text(
                    name,
                    text.ok_or_else(|| wrong(format!("`{name}` is text in quotes")))?,
                );
                continue;
            }
            values.extend([match known {
                Some(game) => game
                    .read_value(&game.level_variables, name, source)
                    .map_err(wrong)?,
                None => (name.into(), Value::from(source)),
            }]);
        }
        Ok(level.with_values(values))
    }

    fn legend(
        &self,
        reader: &Reader,
        known: Option<&Catalog>,
        entries: Entries,
    ) -> Result<Legend, LevelError> {
        let parse = |text: &str| match (item::parse(reader, text), known) {
            // The game may have taken a built-in name for a kind with other arguments.
            (Err(Problem::Arguments { .. } | Problem::Route(_)), None) => Ok(item::as_own(text)),
            (item, _) => item,
        };
        let mut legend = Legend::default();
        for (key, list) in entries.0 {
            let glyph = self.value(key)?;
            let items = (list.0.iter().map(|raw| raw.trim().get_ron()))
                .map(|text| parse(text).map_err(|problem| self.error(problem, text)))
                .collect::<Result<_, _>>()?;
            if legend.insert(glyph, items).is_some() {
                return Err(self.error(Problem::RepeatedGlyph(glyph), key.trim().get_ron()));
            }
        }
        Ok(legend)
    }

    fn map(
        &self,
        raw_rows: &[&RawValue],
        legend: &Legend,
        game: &Catalog,
    ) -> Result<Map, LevelError> {
        let rows: Vec<String> =
            (raw_rows.iter().map(|raw| self.value(raw))).collect::<Result<_, _>>()?;
        Map::unchecked(&rows, legend, game).map_err(|error| self.map_error(raw_rows, error))
    }

    fn map_error(&self, raw_rows: &[&RawValue], (problem, cell): MapError) -> LevelError {
        let place = match (cell, raw_rows.first()) {
            (Some(cell), _) => from_character(raw_rows[cell.y as usize], cell.x as usize),
            (None, Some(first)) => first.trim().get_ron(),
            (None, None) => self.0,
        };
        self.error(problem, place)
    }

    fn solution(&self, reader: &Reader, raw: &RawValue) -> Result<Moves, LevelError> {
        let text: String = self.value(raw)?;
        reader.parse_moves(&text).map_err(|error| {
            let place = from_character(raw, text[..error.offset].chars().count());
            self.error(Problem::Solution(error.problem), place)
        })
    }
}

/// The value that `text` starts with.
pub(super) fn first_value<'a, T: Deserialize<'a>>(text: &'a str) -> Option<T> {
    T::deserialize(&mut ron::Deserializer::from_str_with_options(text, &options()).ok()?).ok()
}

/// The source of a string literal, from where its character of that index is written.
fn from_character(literal: &RawValue, index: usize) -> &str {
    let (prefix, body) = (literal.trim().get_ron().split_once('"')).unwrap_or_default();
    let mut chars = body.chars();
    for _ in 0..index {
        if chars.next() == Some('\\') && prefix.is_empty() {
            match chars.next() {
                Some('u') => chars.find(|&c| c == '}'),
                Some('x') => chars.nth(1),
                _ => None,
            };
        }
    }
    chars.as_str()
}
