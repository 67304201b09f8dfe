//! A board in one character a cell, with a level file's glyphs where it has them.

use muscleman_core::{Dir, Kind, Picture, Size, Tags, Thing};

pub fn board(picture: &Picture) -> String {
    let size = picture.bounds.unwrap_or(Size::new(0, 0));
    let mut cells = vec![(0, ' '); size.area()];
    let mut goals = vec![false; size.area()];
    for thing in &picture.things {
        for index in thing.cells().filter_map(|cell| size.index_of(cell)) {
            cells[index] = cells[index].max((prominence(thing), glyph(thing)));
            goals[index] |= thing.tags.contains(Tags::GOAL);
        }
    }
    let glyphs: Vec<_> = (cells.into_iter().zip(goals))
        .map(|((_, glyph), on_goal)| match glyph {
            '@' if on_goal => '+',
            '$' if on_goal => '*',
            glyph => glyph,
        })
        .collect();
    (glyphs.chunks(usize::from(size.width).max(1)))
        .map(|row| String::from_iter(row).trim_end().to_owned() + "\n")
        .collect()
}

/// Of the things in a cell, the one with the most is shown.
pub fn prominence(thing: &Thing) -> u8 {
    match thing.tags {
        tags if tags.is_occupant() => 7,
        tags if tags.intersects(Tags::SOLID_WALL) => 6,
        tags if tags.intersects(Tags::GOAL | Tags::EXIT) => 5,
        tags if tags.intersects(Tags::PLATE | Tags::DOOR) => 4,
        tags if tags.contains(Tags::WALKABLE) => 2,
        tags if tags.contains(Tags::WATER) => 1,
        _ => 3,
    }
}

fn glyph(thing: &Thing) -> char {
    match (&thing.kind, thing.facing) {
        (Kind::Player, _) => '@',
        (Kind::Wall, _) => '#',
        (Kind::WeakWall, _) => '%',
        (Kind::Box, _) => '$',
        (Kind::HeavyBox, _) => 'H',
        (Kind::Hammer, _) => 'T',
        (Kind::KeyHalf, _) => 'k',
        (Kind::Key, _) => 'K',
        (Kind::Nut, _) => 'N',
        (Kind::Water, _) => '~',
        (Kind::Bridge, _) => '=',
        (Kind::Goal, _) => '.',
        (Kind::Exit, _) => 'E',
        (Kind::LockedDoor, _) => 'L',
        (Kind::Conveyor, Some(Dir::Up)) => '^',
        (Kind::Conveyor, Some(Dir::Left)) => '<',
        (Kind::Conveyor, Some(Dir::Right)) => '>',
        (Kind::Conveyor, _) => 'v',
        (Kind::Plate, _) => 'o',
        (Kind::Door | Kind::LatchDoor, _) if thing.is_open() == Some(true) => '/',
        (Kind::Door | Kind::LatchDoor, _) => 'D',
        (Kind::Patrol, _) => '&',
        (Kind::BigCrate, _) => 'C',
        _ => '?',
    }
}
