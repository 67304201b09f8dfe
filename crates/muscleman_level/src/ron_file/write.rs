//! From a level to a level file.

use std::{borrow::Cow, fmt};

use muscleman_core::{Item, Ruleset};

use super::VERSION;
use crate::{
    Level,
    glyph::standard_items,
    map::{Map, Tile},
};

/// Displays a level as its file. Rust's escapes in strings and characters are also RON's.
pub(crate) struct LevelFile<'a>(pub &'a Level);

impl fmt::Display for LevelFile<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "Level(\n    version: {VERSION},")?;
        for (name, value) in fields(self.0) {
            match value {
                _ if name == "map" => map_and_legend(f, self.0)?,
                Some(value) => writeln!(f, "    {name}: {value},")?,
                None => {}
            }
        }
        writeln!(f, ")")
    }
}

/// The fields in their usual order, each with its value if it has one. The map and the legend have none.
pub(super) fn fields(level: &Level) -> Vec<(&str, Option<String>)> {
    let quoted = |text: Option<&str>| text.map(|text| format!("{text:?}"));
    let rules = Some(level.ruleset()).filter(|&rules| rules != Ruleset::default());
    let needs = Some(super::needs::written(level)).filter(|needs| !needs.is_empty());
    let mut fields = vec![
        ("game", quoted(level.game())),
        ("title", quoted(level.title())),
        ("author", quoted(level.author())),
        ("id", quoted(level.id())),
        ("rules", rules.map(|rules| format!("{rules:?}"))),
    ];
    fields.extend(
        level
            .values()
            .iter()
            .map(|(name, value)| (&**name, Some(value.to_string()))),
    );
    fields.extend((level.texts.iter()).map(|(name, text)| (&**name, quoted(Some(text)))));
    fields.extend([
        ("map", None),
        ("legend", None),
        ("hint", quoted(level.hint())),
        ("nudge", quoted(level.nudge())),
        (
            "needs",
            needs.map(|needs| format!("[{}]", needs.join(", "))),
        ),
        (
            "solution",
            quoted(level.solution().map(ToString::to_string).as_deref()),
        ),
    ]);
    fields
}

pub(super) fn legend_entry(glyph: char, items: &[Item]) -> String {
    let items: Vec<_> = items.iter().map(ToString::to_string).collect();
    format!("{glyph:?}: [{}]", items.join(", "))
}

fn map_and_legend(f: &mut fmt::Formatter, level: &Level) -> fmt::Result {
    let (map, glyphs) = (&*level.map, glyphs(&level.map));
    writeln!(f, "    map: [")?;
    for row in map.cells.chunks(map.size.width.into()) {
        let row: String = row.iter().map(|&index| glyphs[index as usize]).collect();
        writeln!(f, "        {row:?},")?;
    }
    writeln!(f, "    ],")?;

    // A game's own glyph goes before a standard one, so a legend that brings the latter back is kept.
    let is_kept = |tile: &Tile| level.game().is_some() && matches!(tile.items, Cow::Owned(_));
    let mut legend: Vec<_> = (glyphs.iter().zip(&map.palette))
        .filter(|(glyph, tile)| is_kept(tile) || standard_items(**glyph) != Some(&tile.items))
        .collect();
    if legend.is_empty() {
        return Ok(());
    }
    legend.sort_unstable_by_key(|(glyph, _)| **glyph);
    writeln!(f, "    legend: {{")?;
    for (glyph, tile) in legend {
        writeln!(f, "        {},", legend_entry(*glyph, &tile.items))?;
    }
    writeln!(f, "    }},")
}

/// The glyph of each tile: its author's, and for padding one that no other tile has.
fn glyphs(map: &Map) -> Vec<char> {
    let taken: rustc_hash::FxHashSet<_> =
        map.palette.iter().filter_map(|tile| tile.glyph).collect();
    let mut candidates = [' ', '-', '_'].into_iter().chain('0'..=char::MAX);
    let floor = candidates.find(|c| !taken.contains(c)).unwrap_or(' ');
    (map.palette.iter().map(|tile| tile.glyph.unwrap_or(floor))).collect()
}
