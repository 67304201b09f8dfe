//! From a level to a level file.

use std::fmt;

use muscleman_core::Ruleset;

use super::VERSION;
use crate::{Level, glyph::standard_items, map::Map};

/// Displays a level as its file. Rust's escapes in strings and characters are also RON's.
pub(crate) struct LevelFile<'a>(pub &'a Level);

impl fmt::Display for LevelFile<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let level = self.0;
        writeln!(f, "Level(\n    version: {VERSION},")?;
        text_field(f, "game", level.game())?;
        text_field(f, "title", level.title())?;
        text_field(f, "author", level.author())?;
        text_field(f, "id", level.id())?;
        if level.rules() != Ruleset::default() {
            writeln!(f, "    rules: {:?},", level.rules())?;
        }
        for (name, value) in level.values() {
            writeln!(f, "    {name}: {value},")?;
        }
        map_and_legend(f, &level.map)?;
        text_field(f, "hint", level.hint())?;
        let needs = super::needs::written(level);
        if !needs.is_empty() {
            writeln!(f, "    needs: [{}],", needs.join(", "))?;
        }
        let solution = level.solution().map(ToString::to_string);
        text_field(f, "solution", solution.as_deref())?;
        writeln!(f, ")")
    }
}

fn text_field(f: &mut fmt::Formatter, name: &str, text: Option<&str>) -> fmt::Result {
    text.map_or(Ok(()), |text| writeln!(f, "    {name}: {text:?},"))
}

fn map_and_legend(f: &mut fmt::Formatter, map: &Map) -> fmt::Result {
    let glyphs = glyphs(map);
    writeln!(f, "    map: [")?;
    for row in map.cells.chunks(map.size.width.into()) {
        let row: String = row.iter().map(|&index| glyphs[index as usize]).collect();
        writeln!(f, "        {row:?},")?;
    }
    writeln!(f, "    ],")?;

    let mut legend: Vec<_> = (glyphs.iter().zip(&map.palette))
        .filter(|(glyph, tile)| standard_items(**glyph) != Some(&tile.items))
        .collect();
    if legend.is_empty() {
        return Ok(());
    }
    legend.sort_unstable_by_key(|(glyph, _)| **glyph);
    writeln!(f, "    legend: {{")?;
    for (glyph, tile) in legend {
        let items: Vec<_> = tile.items.iter().map(ToString::to_string).collect();
        writeln!(f, "        {glyph:?}: [{}],", items.join(", "))?;
    }
    writeln!(f, "    }},")
}

/// The glyph of each tile: its author's, and for padding one that no other tile has.
fn glyphs(map: &Map) -> Vec<char> {
    let taken: rustc_hash::FxHashSet<_> = map.palette.iter().filter_map(|t| t.glyph).collect();
    let mut candidates = [' ', '-', '_'].into_iter().chain('0'..=char::MAX);
    let floor = candidates.find(|c| !taken.contains(c)).unwrap_or(' ');
    (map.palette.iter().map(|tile| tile.glyph.unwrap_or(floor))).collect()
}
