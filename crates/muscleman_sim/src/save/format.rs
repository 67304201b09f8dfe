//! The text of a save.

use std::{collections::BTreeMap, fmt::Write, path::PathBuf, sync::Arc};

use muscleman_core::{Input, Inputs};
use muscleman_level::{Level, Reader, after_version};
use muscleman_rules::Rules;
use ron::{error::SpannedError, value::RawValue};
use serde::{Deserialize, de::IgnoredAny};
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    error::save::{SaveError, SaveProblem, VERSION},
    history::{column_text::ColumnText, fit::fit_level, timeline::EntryKind},
    save::skeleton::Skeleton,
};

/// What a save says, with its columns still as text.
#[derive(Clone, Debug)]
pub(super) struct SavedGame {
    pub level: Arc<Level>,
    /// The entries after the load, as move-string items with `*` for an edit and `|` for a
    /// checkpoint, between spaces.
    pub history: String,
    /// How many entries of `history` are in effect.
    pub applied: usize,
    pub columns: BTreeMap<String, ColumnText>,
    /// Where it was read from, for errors.
    pub path: Option<PathBuf>,
    /// For each column, the lines of the file on which its `state` and its `changes` start.
    pub lines: BTreeMap<String, [usize; 2]>,
    /// Whether it may be written, or written over, unchecked. Opening it always checks it.
    pub is_known_sound: bool,
}

impl SavedGame {
    /// The save's level, fitted to what `rules` declare today.
    pub fn level_under(&self, rules: &Rules) -> Level {
        match rules.catalog().named() {
            Some(_) => fit_level(rules, &self.level).read_for(rules.catalog()),
            None => Level::clone(&self.level),
        }
    }

    pub fn is_long(&self) -> bool {
        self.columns.values().any(ColumnText::is_packed)
    }
}

/// A last line for a text that has been found sound, which shows later that it hasn't changed.
pub(super) fn checksum_line(text: &str) -> String {
    format!("// checked {:016x}\n", xxh3_64(text.as_bytes()))
}

fn has_valid_checksum(text: &str) -> bool {
    let parts = text.split_at_checked(text.len().saturating_sub(checksum_line("").len()));
    parts.is_some_and(|(body, last)| last.starts_with("//") && last == checksum_line(body))
}

#[derive(Deserialize)]
#[serde(rename = "Save", deny_unknown_fields)]
struct Version1<'a> {
    version: u64,
    #[serde(borrow)]
    level: &'a RawValue,
    history: String,
    applied: usize,
    #[serde(borrow)]
    state: BTreeMap<String, &'a RawValue>,
    #[serde(borrow)]
    changes: BTreeMap<String, &'a RawValue>,
}

/// Decodes a file as UTF-8. The error has a line, as a text editor may have damaged the file.
pub(super) fn decode(bytes: Vec<u8>) -> Result<String, SaveError> {
    String::from_utf8(bytes).map_err(|error| {
        let sound = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = 1 + sound.iter().filter(|&&byte| byte == b'\n').count();
        SaveError::from(SaveProblem::Damaged("it is not UTF-8 text".into())).on_line(Some(line))
    })
}

pub(super) fn parse(text: &str) -> Result<SavedGame, SaveError> {
    let check_version = |version: u64| match version {
        0 => Err(SaveProblem::Damaged("there is no version 0".into())),
        1 => Ok(()),
        _ => Err(SaveProblem::Newer(version)),
    };
    let (skeleton, is_known_sound) = (Skeleton::of(text), has_valid_checksum(text));
    let text = &*skeleton.text;
    let file: Version1 = match ron::from_str(text) {
        Ok(file) => file,
        Err(error) => {
            // A newer format may have any shape, and should be told as newer and not as damaged.
            leading_version(text).map_or(Ok(()), check_version)?;
            return Err(damaged(&error, "", 1));
        }
    };
    check_version(file.version)?;

    // The values may come in any order in the file, so their lines are counted in one sweep over
    // the sorted offsets.
    let offset = |value: &RawValue| skeleton.offset_of(value.get_ron());
    let values = file
        .state
        .values()
        .chain(file.changes.values())
        .chain([&file.level]);
    let mut line_at: BTreeMap<usize, usize> = values.map(|value| (offset(value), 0)).collect();
    let (mut counted, mut line) = (0, 1);
    for (&offset, slot) in &mut line_at {
        line += text[counted..offset]
            .bytes()
            .filter(|&byte| byte == b'\n')
            .count();
        (counted, *slot) = (offset, line);
    }
    let line_of = |value: &RawValue| line_at[&offset(value)];

    let level = Reader::new()
        .any_custom()
        .level_from_ron(skeleton.filled(file.level.get_ron()))
        .map_err(|error| {
            let line = line_of(file.level) + error.line().map_or(0, |line| line - 1);
            SaveError::from(SaveProblem::Level(error)).on_line(Some(line))
        })?;

    if !file.state.keys().eq(file.changes.keys()) {
        let problem = "`state` and `changes` name different components";
        return Err(SaveProblem::Damaged(problem.into()).into());
    }
    let (mut columns, mut lines) = (BTreeMap::new(), BTreeMap::new());
    for ((name, state), changes) in file.state.iter().zip(file.changes.values()) {
        lines.insert(name.clone(), [line_of(state), line_of(changes)]);
        let [state, changes] =
            [state, changes].map(|value| skeleton.filled(value.get_ron()).trim().to_owned());
        columns.insert(name.clone(), ColumnText { state, changes });
    }
    let Version1 {
        history, applied, ..
    } = file;
    Ok(SavedGame {
        level: Arc::new(level),
        history,
        applied,
        columns,
        path: None,
        lines,
        is_known_sound,
    })
}

/// Checks the syntax of the columns, which [`parse`] leaves as text because it doesn't know their
/// types.
pub(super) fn check_syntax(save: &SavedGame) -> Result<(), SaveError> {
    for (name, column) in &save.columns {
        let lines = save.lines.get(name).copied().unwrap_or([1; 2]);
        for (text, line) in [&column.state, &column.changes].into_iter().zip(lines) {
            ron::from_str::<IgnoredAny>(text)
                .map_err(|error| damaged_column(&error, name, line))?;
        }
    }
    Ok(())
}

/// The version of a save of any shape.
fn leading_version(text: &str) -> Option<u64> {
    let after = after_version(text)?;
    let is_level = text[..text.len() - after.len()]
        .trim_start()
        .starts_with("Level");
    u64::deserialize(
        &mut ron::Deserializer::from_str(after)
            .ok()
            .filter(|_| !is_level)?,
    )
    .ok()
}

/// A RON error in the text of a column, which starts on `first_line` of the file.
pub(super) fn damaged_column(error: &SpannedError, name: &str, first_line: usize) -> SaveError {
    damaged(
        error,
        &format!("`{name:.80}` can't be read back: "),
        first_line,
    )
}

fn damaged(error: &SpannedError, lead: &str, first_line: usize) -> SaveError {
    let line = first_line + error.span.start.line.saturating_sub(1);
    let cause = format!("{lead}{:.200}", error.code.to_string());
    SaveError::from(SaveProblem::Damaged(cause)).on_line(Some(line))
}

pub(super) fn print(save: &SavedGame) -> String {
    let mut text = format!(
        "Save(\n    version: {},\n    level: {},\n    history: {:?},\n    applied: {},\n",
        VERSION,
        save.level.to_ron().trim_end(),
        save.history,
        save.applied,
    );
    let parts: [(_, fn(&ColumnText) -> &String); 2] = [
        ("state", |column| &column.state),
        ("changes", |column| &column.changes),
    ];
    for (field, part) in parts {
        _ = writeln!(text, "    {field}: {{");
        for (name, column) in &save.columns {
            _ = writeln!(text, "        {name:?}: {},", part(column));
        }
        text.push_str("    },\n");
    }
    text.push_str(")\n");
    text
}

pub(super) fn print_entry(history: &mut String, kind: EntryKind, inputs: &[Input]) {
    if !history.is_empty() {
        history.push(' ');
    }
    match kind {
        EntryKind::Step => _ = write!(history, "{}", Inputs::from(inputs)),
        EntryKind::Restart => history.push('!'),
        EntryKind::Checkpoint => history.push('|'),
        EntryKind::Edit | EntryKind::Load => history.push('*'),
    }
}

pub(super) fn parse_entry(word: &str) -> Option<(EntryKind, Inputs)> {
    match word {
        "!" => Some((EntryKind::Restart, Inputs::default())),
        "|" => Some((EntryKind::Checkpoint, Inputs::default())),
        "*" => Some((EntryKind::Edit, Inputs::default())),
        _ => Some((
            EntryKind::Step,
            word.split('+')
                .map(Input::from_text)
                .collect::<Option<_>>()?,
        )),
    }
}
