//! From a level to Sokoban text or XML. [`Format`](crate::Format) checks that nothing is lost.

use quick_xml::escape::escape;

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
    // Spaces at the end of a row don't count, so dashes keep an empty last column.
    Ok(if rows.clone().all(|row| row.ends_with(' ')) {
        rows.map(|row| row.replace(' ', "-")).collect()
    } else {
        rows.map(|row| row.trim_end().to_owned()).collect()
    })
}

pub(crate) fn text_head(title: &str) -> String {
    match printable(title).trim() {
        "" => String::new(),
        title => format!("Collection: {title}\n"),
    }
}

pub(crate) fn text_level(level: &Level, rows: &[String]) -> String {
    let mut text = if rows.iter().all(|row| row.contains(['#', '*'])) {
        rows.join("\n")
    } else {
        // A row without a wall would not pass for one on a line of its own.
        (rows.iter().map(|row| row.replace(' ', "-") + "|")).collect()
    };
    text.push('\n');
    let solution = level.solution().map(ToString::to_string);
    for (key, value) in [
        ("Title", level.title()),
        ("Author", level.author()),
        ("Hint", level.hint()),
        ("Solution", solution.as_deref()),
    ] {
        // Enough zeros would make the whole file pass for UTF-16.
        text.extend(value.map(|value| format!("{key}: {}\n", value.replace('\0', ""))));
    }
    text
}

pub(crate) fn slc_head(title: &str) -> String {
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<SokobanLevels>\n  <Title>{}</Title>\n  \
         <LevelCollection>\n",
        escape(printable(title))
    )
}

pub(crate) const SLC_FOOT: &str = "  </LevelCollection>\n</SokobanLevels>\n";

pub(crate) fn slc_level(level: &Level, rows: &[String]) -> String {
    // XML can't hold control characters.
    let value = |text| escape(printable(text));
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
