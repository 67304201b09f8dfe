//! The storage of cells: an array for a map, a hash table for a scene without one.

use muscleman_core::{Id, Pos, Size, Tags};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// How far a scene without a map reaches from the origin, which keeps all arithmetic in range.
const REACH: u32 = 1_000_000_000;

/// The things in a cell. There may be several occupants for a moment, because a batch of moves is
/// written one by one.
pub(super) type Things = SmallVec<[Id; 4]>;

#[derive(Clone, Debug)]
pub(super) struct Cell {
    pub things: Things,
    pub terrain: Tags,
    pub occupant_tags: Tags,
    /// [`Id::LEVEL`] for none, which keeps a cell small.
    occupant: Id,
}

impl Default for Cell {
    fn default() -> Self {
        let none = Tags::empty();
        Self {
            things: Things::new(),
            terrain: none,
            occupant_tags: none,
            occupant: Id::LEVEL,
        }
    }
}

/// The tags of a cell's terrain and of its occupant, from which the index's counts follow.
#[derive(Clone, Copy)]
pub(super) struct CellTags {
    pub terrain: Tags,
    pub occupant: Tags,
}

impl CellTags {
    #[inline]
    pub fn has_piece(self) -> bool {
        self.occupant.is_occupant() && !self.occupant.is_actor()
    }
}

impl Cell {
    #[inline]
    pub fn tags(&self) -> CellTags {
        CellTags {
            terrain: self.terrain,
            occupant: self.occupant_tags,
        }
    }

    #[inline]
    pub fn occupant(&self) -> Option<Id> {
        (self.occupant != Id::LEVEL).then_some(self.occupant)
    }

    /// Works out the terrain and the occupant from the list of things.
    #[inline]
    pub fn summarise(&mut self, tags_of: impl Fn(Id) -> Tags) {
        (self.terrain, self.occupant_tags, self.occupant) =
            (Tags::empty(), Tags::empty(), Id::LEVEL);
        for &id in &self.things {
            let tags = tags_of(id);
            if tags.is_occupant() {
                (self.occupant, self.occupant_tags) = (id, tags);
            } else {
                self.terrain |= tags;
            }
        }
    }
}

#[derive(Debug)]
pub(super) enum Cells {
    Map(Size, Vec<Cell>),
    Open(FxHashMap<Pos, Cell>),
}

impl Default for Cells {
    fn default() -> Self {
        Self::new(None)
    }
}

impl Cells {
    pub fn new(bounds: Option<Size>) -> Self {
        match bounds {
            Some(size) => Self::Map(size, vec![Cell::default(); size.area()]),
            None => Self::Open(FxHashMap::default()),
        }
    }

    #[inline]
    pub fn bounds(&self) -> Option<Size> {
        match self {
            Self::Map(size, _) => Some(*size),
            Self::Open(_) => None,
        }
    }

    #[inline]
    pub fn contains(&self, at: Pos) -> bool {
        match self {
            Self::Map(size, _) => size.contains(at),
            Self::Open(_) => at.x.unsigned_abs().max(at.y.unsigned_abs()) <= REACH,
        }
    }

    #[inline]
    pub fn get(&self, at: Pos) -> Option<&Cell> {
        match self {
            Self::Map(size, cells) => cells.get(size.index_of(at)?),
            Self::Open(cells) => cells.get(&at),
        }
    }

    #[inline]
    pub fn get_or_add(&mut self, at: Pos) -> Option<&mut Cell> {
        let inside = self.contains(at);
        match self {
            Self::Map(size, cells) => cells.get_mut(size.index_of(at)?),
            Self::Open(cells) => inside.then(|| cells.entry(at).or_default()),
        }
    }

    /// Forgets an empty cell of a scene without a map, so that a long walk doesn't grow the table.
    #[inline]
    pub fn release(&mut self, at: Pos) {
        if let Self::Open(cells) = self {
            cells.remove(&at);
        }
    }
}
