//! Tells formats apart by how a file starts.

use quick_xml::events::Event;

use crate::{Format, LevelError, Problem, ron_file::skip_preamble, text::offset_in};

pub(crate) enum Content {
    Levels(Format),
    Save,
    Ldtk,
    Tiled,
    /// Neither a level nor a save.
    Other(Problem),
}

pub(crate) fn sniff(text: &str) -> Content {
    const XML: [&str; 4] = ["<?xml", "<!--", "<!DOCTYPE", "<SokobanLevels"];
    let start = skip_preamble(text);
    if opens_struct(start, "Level") {
        Content::Levels(Format::Ron)
    } else if opens_struct(start, "Save") {
        Content::Save
    } else if start.starts_with('<')
        && let Some(content) = of_tiled(start)
    {
        content
    } else if XML.iter().any(|opening| start.starts_with(opening)) {
        Content::Levels(Format::Slc)
    } else if is_json(start) {
        if start.contains("\"jsonVersion\"") {
            Content::Ldtk
        } else {
            Content::Other(Problem::OtherJson)
        }
    } else {
        Content::Levels(Format::Sokoban)
    }
}

/// What a text in XML is, if its first element is one of Tiled's.
fn of_tiled(text: &str) -> Option<Content> {
    let mut xml = quick_xml::Reader::from_str(text);
    let root = std::iter::repeat_with(|| xml.read_event()).find_map(|event| match event {
        Ok(Event::Start(tag) | Event::Empty(tag)) => Some(Some(tag)),
        Ok(Event::Eof) | Err(_) => Some(None),
        Ok(_) => None,
    })??;
    // A Sokoban title may be `<map>`.
    root.attributes().next()?.ok()?;
    match root.name().as_ref() {
        b"map" => Some(Content::Tiled),
        b"tileset" => Some(Content::Other(Problem::Syntax(
            "this is a tileset of Tiled's; open a map that uses it".into(),
        ))),
        _ => None,
    }
}

/// Whether `text` opens brackets and then a string, which no title does.
fn is_json(text: &str) -> bool {
    let inside =
        text.trim_start_matches(|sign: char| matches!(sign, '{' | '[') || sign.is_whitespace());
    let is_closed = text.trim_end().ends_with(['}', ']']) || inside.starts_with("\"__header__\"");
    text.starts_with(['{', '[']) && inside.starts_with('"') && is_closed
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
    } else if let Some(row) = text
        .lines()
        .find(|line| {
            line.contains(['@', '+']) && line.chars().all(|sign| " -_@+$.|".contains(sign))
        })
        .filter(|_| text.contains('$'))
    {
        LevelError::at(Problem::NoWalls, text, offset_in(text, row))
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
