//! Tells formats apart by how a file starts.

use crate::{Format, LevelError, Problem, ron_file::skip_preamble, text::offset_in};

pub(crate) enum Content {
    Levels(Format),
    Save,
}

pub(crate) fn sniff(text: &str) -> Content {
    const XML: [&str; 4] = ["<?xml", "<!--", "<!DOCTYPE", "<SokobanLevels"];
    let start = skip_preamble(text);
    if opens_struct(start, "Level") {
        Content::Levels(Format::Ron)
    } else if opens_struct(start, "Save") {
        Content::Save
    } else if XML.iter().any(|opening| start.starts_with(opening)) {
        Content::Levels(Format::Slc)
    } else {
        Content::Levels(Format::Sokoban)
    }
}

/// The likeliest reason why `text` is in none of the formats.
pub(crate) fn why_no_levels(text: &str) -> LevelError {
    let start = skip_preamble(text);
    let opens = |line: &str| {
        ["Level(", "Save("]
            .iter()
            .any(|name| line.trim_start().starts_with(name))
    };
    if text.trim().is_empty() {
        Problem::EmptyFile.into()
    } else if text.contains("#\0#") {
        Problem::UnmarkedUtf16.into()
    } else if let Some(offset) = text.find("\u{1b}[") {
        LevelError::at(Problem::ColourCodes, text, offset)
    } else if start.lines().any(opens) {
        LevelError::at(Problem::Preamble, text, offset_in(text, start))
    } else {
        Problem::NoLevels.into()
    }
}

/// Whether `text` starts with `name(`, other than as a title such as `Level (easy)` does.
fn opens_struct(text: &str, name: &str) -> bool {
    let Some(after_name) = text.strip_prefix(name) else {
        return false;
    };
    let Some(inside) = skip_preamble(after_name).strip_prefix('(') else {
        return false;
    };
    let line = inside.lines().next().unwrap_or_default();
    after_name.starts_with('(') || line.contains(':') || !line.contains(')')
}
