//! What shares a cell.

use std::cmp::Reverse;

use crate::{Item, Kind, Picture, Pos, Size, Thing};

impl Picture {
    /// Calls `visit` with each cell that holds anything in the rectangle of that `size` at
    /// `origin`, in reading order, and with its *stack*: all that a front end has to show there,
    /// from the [top](Thing::layer) down.
    ///
    /// That includes [`marks`](Self::marks). It leaves out the water under a bridge, which makes no
    /// difference.
    pub fn for_each_stack(&self, origin: Pos, size: Size, mut visit: impl FnMut(Pos, &[&Thing])) {
        self.visit_stacks(origin, size, &mut visit);
    }

    /// The body of [`for_each_stack`](Self::for_each_stack), which is thus compiled once for all its callers.
    fn visit_stacks(&self, origin: Pos, size: Size, visit: &mut dyn FnMut(Pos, &[&Thing])) {
        let marks: Vec<_> = self.marks_as_things().collect();
        let mut placed = Vec::new();
        for thing in self.things.iter().chain(&marks) {
            let place = |cell| Some((size.index_of(cell - origin)?, cell, thing));
            placed.extend(thing.cells().filter_map(place));
        }
        placed.sort_by_key(|&(index, ..)| index);

        let mut stack = Vec::new();
        for sharing in placed.chunk_by(|(one, ..), (next, ..)| one == next) {
            stack.clear();
            stack.extend(sharing.iter().map(|&(.., thing)| thing));
            if stack.iter().any(|thing| thing.kind == Kind::Bridge) {
                stack.retain(|thing| thing.kind != Kind::Water);
            }
            let height = |thing: &Thing| (thing.layer(), self.catalog.height_of(thing.kind));
            stack.sort_by_key(|thing| Reverse((height(thing), self.glyph(thing))));
            let (_, cell, _) = sharing[0];
            visit(cell, &stack);
        }
    }

    /// The glyph that the game has declared for a cell of just these things, if any is of a kind of
    /// its own.
    pub fn glyph_of_stack(&self, stack: &[&Thing]) -> Option<char> {
        let game = &self.catalog;
        if stack.iter().all(|thing| game.kind(thing.kind).is_none()) {
            return None;
        }
        let makes_stack = |items: &[Item]| {
            let mut left = stack.to_vec();
            items.iter().map(|item| game.sample(item)).all(|wanted| {
                let place = (left.iter())
                    .position(|thing| (thing.kind, &thing.values) == (wanted.kind, &wanted.values));
                place.map(|place| left.swap_remove(place)).is_some()
            })
        };
        let (glyph, _) = (game.glyphs.iter())
            .find(|(_, items)| items.len() == stack.len() && makes_stack(items))?;
        Some(*glyph)
    }

    /// The glyph that the game has declared for `thing`, or else [`Thing::glyph`].
    pub(super) fn glyph(&self, thing: &Thing) -> char {
        self.sign(thing).map_or(thing.glyph(), |sign| sign.glyph)
    }
}
