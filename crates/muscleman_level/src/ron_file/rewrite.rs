//! Bringing a level file up to date with its draft, and changing nothing else.

use muscleman_core::{Item, Pos};
use rustc_hash::FxHashSet;

use super::{
    layout::Layout,
    needs::{with_needs_from, written},
    read::first_value,
    write::{fields, legend_entry},
};
use crate::{
    Level, Reader,
    glyph::{Legend, meaning},
    map::Map,
};

/// `text`, which reads as `old` and has that `legend`, made to read as `new`.
pub(crate) fn rewrite(
    reader: &Reader,
    text: &str,
    legend: &Legend,
    [old, new]: [&Level; 2],
) -> Option<String> {
    let mut file = Layout::new(text);
    let (before, after) = (fields(old), fields(new));
    for (name, _) in before
        .iter()
        .filter(|(name, _)| after.iter().all(|(kept, _)| kept != name))
    {
        file.remove(file.field(name)?.whole);
    }
    for (place, field @ (name, value)) in after.iter().enumerate() {
        let earlier = || after[..place].iter().map(|&(name, _)| name);
        match (*name, value, file.field(name)) {
            ("map" | "legend", ..) if old.map == new.map => {}
            ("map", ..) => rewrite_rows(&mut file, &new.map, old.size().width, legend)?,
            ("legend", ..) => rewrite_legend(&mut file, legend, [&old.map, &new.map])?,
            _ if before.contains(field) => {}
            ("needs", ..) if file.list(name).is_some() => {
                rewrite_needs(&mut file, reader, [old, new])?
            }
            (_, Some(value), Some(spans)) => file.replace(spans.value, value),
            (_, Some(value), None) => add_field(&mut file, earlier(), format!("{name}: {value}"))?,
            (_, None, Some(spans)) => file.remove(spans.whole),
            (_, None, None) => {}
        }
    }
    Some(file.finish())
}

/// Puts a new field after all of the `earlier` ones that the file has.
fn add_field<'a>(
    file: &mut Layout,
    earlier: impl Iterator<Item = &'a str>,
    field: String,
) -> Option<()> {
    let last = earlier
        .filter_map(|name| file.field(name))
        .max_by_key(|spans| spans.whole.end);
    let previous = last
        .or_else(|| file.field("version"))
        .or_else(|| file.field("map"))?;
    file.insert_after(&previous.whole, &[field]);
    Some(())
}

fn rewrite_needs(file: &mut Layout, reader: &Reader, [old, new]: [&Level; 2]) -> Option<()> {
    let (had, mut wanted) = (written(old), written(new));
    for entry in file.list("needs")?.entries.into_iter().rev() {
        let alone = written(&with_needs_from(reader, old, file.text(&entry)).ok()?);
        if !wanted.contains(alone.first()?) {
            file.remove(entry);
        }
    }
    wanted.retain(|need| !had.contains(need));
    file.append("needs", &wanted)
}

/// Rewrites the rows of the map. An unchanged cell keeps its glyph, and an unchanged row its spelling.
fn rewrite_rows(file: &mut Layout, map: &Map, old_width: u16, legend: &Legend) -> Option<()> {
    let row = |y: usize, old: &str| -> String {
        let mut old = old.chars();
        let tiles = (0..map.size.width.into()).filter_map(|x| map.tile(Pos::new(x, y as i32)));
        let glyphs = tiles.map(|tile| {
            let kept = old
                .next()
                .filter(|&glyph| meaning(legend, glyph) == Some(&tile.items));
            kept.or(tile.glyph).unwrap_or(' ')
        });
        glyphs.collect()
    };
    let (spans, height) = (file.list("map")?.entries, usize::from(map.size.height));
    let more: Vec<_> = (spans.len()..height)
        .map(|y| format!("{:?}", row(y, "")))
        .collect();
    file.insert_after(spans.last()?, &more);
    // Short rows are padded, so one row has to have the full width.
    let is_same_size = (map.size.width, height) == (old_width, spans.len());
    for (y, span) in spans.into_iter().enumerate().rev() {
        let old: String = first_value(file.text(&span))?;
        let new = row(y, &old);
        let padding = new.strip_prefix(&old).map(|rest| rest.chars());
        let is_padded =
            padding.is_some_and(|mut rest| rest.all(|glyph| meaning(legend, glyph) == Some(&[])));
        if y >= height {
            file.remove(span);
        } else if new == old || is_padded && is_same_size {
        } else if file.text(&span).starts_with('r') && !new.contains(['"', '\n', '\r']) {
            file.replace(span, &format!("r\"{new}\""));
        } else {
            file.replace(span, &format!("{new:?}"));
        }
    }
    Some(())
}

/// Adds the new glyphs, and drops the entries that the edits have left without a use.
fn rewrite_legend(file: &mut Layout, legend: &Legend, maps: [&Map; 2]) -> Option<()> {
    let [old, new] = maps.map(|map| {
        map.palette
            .iter()
            .map(|tile| &*tile.items)
            .collect::<FxHashSet<&[Item]>>()
    });
    for span in file
        .list("legend")
        .unwrap_or_default()
        .entries
        .into_iter()
        .rev()
    {
        let items = meaning(legend, first_value(file.text(&span))?)?;
        if old.contains(items) && !new.contains(items) {
            file.remove(span);
        }
    }
    let tiles = maps[1]
        .palette
        .iter()
        .filter_map(|tile| Some((tile.glyph?, &*tile.items)));
    let mut added: Vec<_> = tiles
        .filter(|&(glyph, _)| meaning(legend, glyph).is_none())
        .map(|(glyph, items)| legend_entry(glyph, items))
        .collect();
    added.sort();
    if added.is_empty() || file.append("legend", &added).is_some() {
        return Some(());
    }
    let value = match file.indent(&file.field("map")?.whole) {
        Some(indent) => {
            let lines: String = added
                .iter()
                .flat_map(|entry| [indent, indent, entry, ",\n"])
                .collect();
            format!("{{\n{lines}{indent}}}")
        }
        None => format!("{{{}}}", added.join(", ")),
    };
    match file.field("legend") {
        Some(empty) => file.replace(empty.value, &value),
        None => add_field(file, ["map"].into_iter(), format!("legend: {value}"))?,
    }
    Some(())
}
