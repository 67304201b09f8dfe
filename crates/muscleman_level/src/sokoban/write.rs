//! From a level to Sokoban text or XML. [`Format`](crate::Format) checks that nothing is lost.

use quick_xml::escape::escape;

use super::{Extras, Header, lines::comment_marker};
use crate::{Level, glyph::standard_glyph, printable};

/// The level's rows, or what is on it that Sokoban lacks.
pub(crate) fn rows(level: &Level) -> Result<Vec<String>, String> {
    let map = &level.map;
    let glyphs: Vec<_> = (map.palette.iter())
        .map(|tile| standard_glyph(&tile.items).filter(|&glyph| " #@+$*.".contains(glyph)))
        .collect();
    let cells = (map.contents().zip(&map.cells))
        .map(|((cell, items), &index)| {
            glyphs[index as usize].ok_or_else(|| {
                let items: Vec<_> = items.iter().map(ToString::to_string).collect();
                format!("the [{}] in cell {cell}", items.join(", "))
            })
        })
        .collect::<Result<Vec<_>, _>>()?;
    let rows = cells.chunks(map.size.width.into()).map(String::from_iter);
    // Spaces at the ends of rows are kept only where they make an empty last column.
    Ok(if rows.clone().all(|row| row.ends_with(' ')) {
        rows.collect()
    } else {
        rows.map(|row| row.trim_end().to_owned()).collect()
    })
}

fn field(key: &str, value: &str) -> String {
    match value.trim() {
        "" => String::new(),
        // Zeros make a file pass for a binary one.
        value => format!("{key}: {}\n", value.replace('\0', "")),
    }
}

/// `text` as a `Comment:` block, in which even a board is safe from being read as one.
fn comment(text: &str) -> String {
    let line = |line| match comment_marker(line) {
        Some(_) => format!("; {}\n", printable(line)),
        None => format!("{}\n", printable(line)),
    };
    match text.lines().map(line).collect::<String>() {
        lines if lines.is_empty() => lines,
        lines => format!("Comment:\n{lines}Comment-End:\n"),
    }
}

pub(crate) fn text_head(header: &Header) -> String {
    let fields = [
        ("Collection", &header.title),
        ("Author", &header.author),
        ("Copyright", &header.copyright),
        ("Email", &header.email),
        ("Url", &header.url),
    ];
    fields
        .map(|(key, value)| field(key, &printable(value)))
        .concat()
        + &comment(&header.description)
}

pub(crate) fn text_level(level: &Level, extras: &Extras, rows: &[String]) -> String {
    let dashed = |row: &String| row.replace(' ', "-");
    let mut text = if !rows.iter().all(|row| row.contains(['#', '*'])) {
        // A row without a wall would not pass for one on a line of its own.
        let row = |row: &String| {
            if row.is_empty() {
                "-|".into()
            } else {
                dashed(row) + "|"
            }
        };
        rows.iter().map(row).collect()
    } else if rows[0].ends_with(' ') {
        // Spaces at the end of a line don't count.
        rows.iter().map(dashed).collect::<Vec<_>>().join("\n")
    } else {
        rows.join("\n")
    };
    text.push('\n');
    let solution = level.solution_in_lurd();
    for (key, value) in [
        ("Title", level.title()),
        ("Author", level.author()),
        ("Hint", level.hint()),
    ] {
        text += &field(key, value.unwrap_or_default());
    }
    text.extend(
        extras
            .fields
            .iter()
            .map(|line| format!("{}\n", printable(line))),
    );
    text += &comment(&extras.comment);
    text += &field("Solution", &solution.unwrap_or_default());
    for (heading, moves) in &extras.move_lists {
        let heading = if heading.is_empty() {
            "Solution"
        } else {
            heading
        };
        text += &format!("{}\n{moves}\n", printable(heading));
    }
    text
}

/// Escapes `text` for XML, which can hold neither control characters nor those in [`NOT_IN_XML`].
fn xml(text: &str) -> String {
    let lines: Vec<_> = text.lines().map(printable).collect();
    escape(lines.join("\n").replace(NOT_IN_XML, "\u{fffd}")).into_owned()
}

pub(crate) const NOT_IN_XML: [char; 2] = ['\u{fffe}', '\u{ffff}'];

pub(crate) fn slc_head(header: &Header) -> String {
    let mut text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<SokobanLevels>\n".to_owned();
    for (name, value, is_required) in [
        ("Title", &header.title, true),
        ("Description", &header.description, true),
        ("Email", &header.email, false),
        ("Url", &header.url, false),
    ] {
        if is_required || !value.is_empty() {
            text += &format!("  <{name}>{}</{name}>\n", xml(value));
        }
    }
    let owner = [&header.copyright, &header.author]
        .into_iter()
        .find(|name| !name.is_empty());
    let owner = xml(&printable(owner.map_or("", String::as_str)));
    text + &format!("  <LevelCollection Copyright=\"{owner}\">\n")
}

pub(crate) const SLC_FOOTER: &str = "  </LevelCollection>\n</SokobanLevels>\n";

pub(crate) fn slc_level(level: &Level, rows: &[String]) -> String {
    let value = |text| xml(&printable(text));
    let (title, size) = (value(level.title().unwrap_or_default()), level.size());
    let mut text = format!(
        "    <Level Id=\"{title}\" Width=\"{}\" Height=\"{}\"",
        size.width, size.height
    );
    text.extend((level.author()).map(|author| format!(" Copyright=\"{}\"", value(author))));
    text += ">\n";
    text.extend(rows.iter().map(|row| format!("      <L>{row}</L>\n")));
    text + "    </Level>\n"
}
