//! A level with one thing taken out, or some floor walled up.

use muscleman_core::{Id, Item, Kind, Pos};
use muscleman_level::{Level, LevelError, Reader};
use rustc_hash::FxHashMap;

/// `level` without the item that becomes the thing `id`, and with `walls`. It is made as a level and
/// not as a picture, since a picture would lose the parameters of the user's own kinds.
pub(super) fn level_without(
    reader: &Reader,
    level: &Level,
    id: Option<Id>,
    walls: &[Pos],
) -> Result<Level, LevelError> {
    let size = level.size();
    let (mut cells, wall) = (vec![Vec::new(); size.area()], Item::Plain(Kind::Wall));
    walls
        .iter()
        .filter_map(|&it| size.index_of(it))
        .for_each(|index| cells[index].push(&wall));
    for ((pos, item), _) in (level.items().zip(1..)).filter(|&(_, number)| Some(Id(number)) != id) {
        if let Some(index) = size.index_of(pos) {
            cells[index].push(item);
        }
    }

    // Far from any glyph that has a meaning, and as many as a map has cells.
    let mut unused = '\u{10000}'..=char::MAX;
    let mut legend = FxHashMap::<Vec<&Item>, char>::default();
    let glyphs: Vec<char> = (cells.into_iter())
        .map(|items| {
            *legend
                .entry(items)
                .or_insert_with(|| unused.next().unwrap_or(' '))
        })
        .collect();
    let rows = glyphs.chunks(size.width.into()).map(String::from_iter);
    let legend =
        (legend.into_iter()).map(|(items, glyph)| (glyph, items.into_iter().cloned().collect()));
    Ok(reader
        .level_from_rows(rows, legend)?
        .with_rules(level.rules())
        .with_values(level.values().clone()))
}
