//! A board in one character a cell.

use std::fmt;

use crate::{Dir, Kind, Picture, Pos, Size, Tags, Thing};

/// Draws one line a row, without trailing blanks. A cell shows the glyph that its game has for it,
/// or else its [topmost](Thing::layer) thing's [glyph](Thing::glyph), and `+` or `*` for a player
/// or a box on a goal. [`Picture::for_each_stack`] gives what that hides.
///
/// A picture without a map is drawn from the top left of what it holds, up to [`Size::MAX`].
impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (origin, size) = self.frame();
        let mut cells = vec![self.catalog.floor; size.area()];
        self.for_each_stack(origin, size, |cell, stack| {
            let on_goal = stack.iter().any(|thing| thing.tags.contains(Tags::GOAL));
            if let Some(index) = size.index_of(cell - origin) {
                let glyph = self.glyph_of_stack(stack);
                cells[index] = match glyph.unwrap_or_else(|| self.glyph(stack[0])) {
                    '@' if on_goal => '+',
                    '$' if on_goal => '*',
                    glyph => glyph,
                };
            }
        });
        for row in cells.chunks(usize::from(size.width).max(1)) {
            writeln!(f, "{}", String::from_iter(row).trim_end())?;
        }
        Ok(())
    }
}

impl Picture {
    /// The top left cell and the size of what is drawn.
    fn frame(&self) -> (Pos, Size) {
        let span = |extent: fn(&Thing) -> (i32, u16), map: Option<u16>, limit: u16| {
            let extents = self.things.iter().map(extent);
            let first = extents.clone().map(|(first, _)| first).min().unwrap_or(0);
            let lengths =
                extents.map(|(at, length)| at.abs_diff(first).saturating_add(length.into()));
            match map {
                Some(length) => (0, length.min(limit)),
                None => (first, lengths.max().unwrap_or(0).min(limit.into()) as u16),
            }
        };
        let (map_width, map_height) = self.bounds.map(<(u16, u16)>::from).unzip();
        let (x, width) = span(
            |thing| (thing.pos.x, thing.size.width),
            map_width,
            Size::MAX.width,
        );
        let (y, height) = span(
            |thing| (thing.pos.y, thing.size.height),
            map_height,
            Size::MAX.height,
        );
        (Pos::new(x, y), Size::new(width, height))
    }
}

impl Thing {
    /// The thing's drawing order in its cell, from 1 for water up to 7 for pieces and actors. This
    /// is not the [layer](crate::KindDeclaration::layer) that a kind is declared in.
    #[doc(alias = "z-order")]
    pub fn layer(&self) -> u8 {
        match self.tags {
            tags if tags.is_occupant() => 7,
            tags if tags.intersects(Tags::SOLID_WALL) => 6,
            tags if tags.intersects(Tags::GOAL | Tags::EXIT) => 5,
            tags if tags.intersects(Tags::PLATE | Tags::DOOR) => 4,
            tags if tags.contains(Tags::WALKABLE) => 2,
            tags if tags.contains(Tags::WATER) => 1,
            _ => 3,
        }
    }

    /// The thing's glyph in a level file. The kinds that need a legend are `o` for a plate, `D` and
    /// `/` for a closed and an open door, `&` for a patrol, `C` for a big crate and `?` for your
    /// own.
    pub fn glyph(&self) -> char {
        match (self.kind, self.facing) {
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
            (Kind::Door | Kind::LatchDoor, _) if self.is_open() == Some(true) => '/',
            (Kind::Door | Kind::LatchDoor, _) => 'D',
            (Kind::Patrol, _) => '&',
            (Kind::BigCrate, _) => 'C',
            _ => '?',
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Item, Ruleset};

    fn draw(bounds: Option<Size>, items: &[((i32, i32), Kind)]) -> String {
        let items = items
            .iter()
            .map(|(at, kind)| ((*at).into(), Item::Plain(*kind)));
        Picture::from_items(bounds, Ruleset::Muscleman, items).to_string()
    }

    #[test]
    fn a_map_is_drawn_whole_and_a_scene_without_one_is_cropped() {
        let items = [
            ((1, 1), Kind::Box),
            ((1, 1), Kind::Goal),
            ((3, 1), Kind::Player),
        ];
        assert_eq!(draw(Some(Size::new(5, 3)), &items), "\n * @\n\n");
        assert_eq!(draw(None, &items), "* @\n");
        assert_eq!(draw(None, &[]), "");
    }

    #[test]
    fn what_lies_too_far_away_is_left_out() {
        let items = [
            ((i32::MIN, 0), Kind::Player),
            ((i32::MAX - 1, 0), Kind::Box),
        ];
        assert_eq!(draw(None, &items), "@\n");
    }
}
