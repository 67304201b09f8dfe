//! The glyphs that need no legend.

use muscleman_core::{Dir, Item, Kind};

/// Where several glyphs mean the same, the first is the one to write.
static STANDARD: [(char, &[Item]); 23] = [
    (' ', &[]),
    ('#', &[Item::Plain(Kind::Wall)]),
    ('$', &[Item::Plain(Kind::Box)]),
    ('.', &[Item::Plain(Kind::Goal)]),
    ('*', &[Item::Plain(Kind::Goal), Item::Plain(Kind::Box)]),
    ('@', &[Item::Plain(Kind::Player)]),
    ('+', &[Item::Plain(Kind::Goal), Item::Plain(Kind::Player)]),
    ('-', &[]),
    ('_', &[]),
    ('%', &[Item::Plain(Kind::WeakWall)]),
    ('E', &[Item::Plain(Kind::Exit)]),
    ('H', &[Item::Plain(Kind::HeavyBox)]),
    ('T', &[Item::Plain(Kind::Hammer)]),
    ('N', &[Item::Plain(Kind::Nut)]),
    ('k', &[Item::Plain(Kind::KeyHalf)]),
    ('K', &[Item::Plain(Kind::Key)]),
    ('L', &[Item::Plain(Kind::LockedDoor)]),
    ('~', &[Item::Plain(Kind::Water)]),
    ('=', &[Item::Plain(Kind::Bridge)]),
    ('^', &[Item::Conveyor(Dir::Up)]),
    ('v', &[Item::Conveyor(Dir::Down)]),
    ('<', &[Item::Conveyor(Dir::Left)]),
    ('>', &[Item::Conveyor(Dir::Right)]),
];

/// What `glyph` stands for when the legend does not have it.
pub(crate) fn standard_items(glyph: char) -> Option<&'static [Item]> {
    (STANDARD.iter().find(|entry| entry.0 == glyph)).map(|entry| entry.1)
}

/// The glyph that stands for `items` without a legend.
pub(crate) fn standard_glyph(items: &[Item]) -> Option<char> {
    (STANDARD.iter().find(|entry| entry.1 == items)).map(|entry| entry.0)
}
