//! The glyphs that need no legend, and choosing one for what has none.

use muscleman_core::Item;
use muscleman_rules::Rules;
use rustc_hash::{FxHashMap, FxHashSet};

/// What each glyph of a level's own stands for.
pub(crate) type Legend = FxHashMap<char, Vec<Item>>;

/// Muscleman's glyphs. They mean the same in every game that has their kinds.
fn standard() -> impl Iterator<Item = &'static (char, Vec<Item>)> {
    Rules::muscleman().catalog().glyphs.iter()
}

/// What `glyph` stands for when the legend does not have it.
pub(crate) fn standard_items(glyph: char) -> Option<&'static [Item]> {
    standard()
        .find(|(known, _)| *known == glyph)
        .map(|(_, items)| &items[..])
}

/// The glyph that stands for `items` without a legend.
pub(crate) fn standard_glyph(items: &[Item]) -> Option<char> {
    standard()
        .find(|(_, known)| known == items)
        .map(|&(glyph, _)| glyph)
}

pub(crate) fn meaning(legend: &Legend, glyph: char) -> Option<&[Item]> {
    legend
        .get(&glyph)
        .map(Vec::as_slice)
        .or_else(|| standard_items(glyph))
}

/// The start of Unicode's private use area, whose characters are the glyphs of last resort.
const FIRST_PRIVATE_USE: char = '\u{e000}';

/// Hands out glyphs, each once.
pub(crate) struct GlyphAllocator<'a> {
    legend: &'a Legend,
    taken: FxHashSet<char>,
    spare: std::ops::RangeInclusive<char>,
}

impl<'a> GlyphAllocator<'a> {
    pub fn new(legend: &'a Legend, taken: FxHashSet<char>) -> Self {
        Self {
            legend,
            taken,
            spare: '1'..=char::MAX,
        }
    }

    /// A glyph that means `items` already, or else an unused one, preferably their initial.
    pub fn choose(&mut self, items: &[Item]) -> char {
        let Self {
            legend,
            taken,
            spare,
        } = self;
        let own = legend
            .iter()
            .filter(|&(_, known)| known == items)
            .map(|(&glyph, _)| glyph)
            .min();
        let standard = standard()
            .map(|&(glyph, _)| glyph)
            .filter(|&glyph| meaning(legend, glyph) == Some(items));
        let initial = |name: &str| name.chars().next().unwrap_or(' ');
        let alike = items.iter().rev().map(|item| match item {
            Item::Plate(channel) => initial(channel).to_ascii_lowercase(),
            Item::Door(channel) | Item::LatchDoor(channel) => initial(channel).to_ascii_uppercase(),
            Item::Patrol(_) => '&',
            Item::BigCrate(_) => 'C',
            _ => initial(item.kind().name()),
        });
        let unused = (alike.chain(spare)).filter(|&glyph| {
            (glyph.is_alphanumeric() || glyph == '&') && meaning(legend, glyph).is_none()
        });
        // No map has as many tiles as there are characters, though it may have more than there are letters.
        let mut all = own
            .into_iter()
            .chain(standard)
            .chain(unused)
            .chain(FIRST_PRIVATE_USE..=char::MAX);
        all.find(|&glyph| taken.insert(glyph)).unwrap_or(' ')
    }
}
