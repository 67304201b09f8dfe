//! The room that a packed state makes for a game's own rules.
//!
//! Nobody says what those rules will change. A search starts out taking all fixtures as fixed, and
//! starts again with more room whenever a rule does what it had none for.

use std::sync::Arc;

use muscleman_core::{Catalog, Id, Kind, Tags, Thing, Values};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::error::SolveError;

/// Keeps a fixture without tags from passing for one that is gone. Rules never see it.
pub(crate) const PRESENT: Tags = Tags::from_bits_retain(1 << 31);

/// Something that a rule did, and that the state had no room for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LayoutMiss {
    /// It removed a fixture of this kind, or set a variable of one.
    Changed(Kind),
    /// It added a thing of this kind.
    Added(Kind),
    /// It asked which way an actor faces.
    Facing,
    /// It listed the fixtures of a cell in which one may have come later than another.
    Stacking,
    /// It did that where both a new fixture and a new piece have come, which no layout tells apart.
    DeepStacking,
    /// It changed a thing of this kind, which no layout has room for.
    ChangedForGood(Kind),
}

impl LayoutMiss {
    /// Adds it to what the next search of that game has room for, if that can help.
    pub fn add_to(self, foreseen: &mut Vec<Self>) -> Result<(), SolveError> {
        let changes = |kind| format!("a rule removes or changes a thing of the kind {kind}");
        let why = match self {
            Self::ChangedForGood(kind) => changes(kind),
            Self::Changed(kind) if foreseen.contains(&self) => changes(kind),
            Self::DeepStacking => {
                "a rule lists the fixtures where a new piece has sunk beside a new one".into()
            }
            _ => {
                foreseen.push(self);
                return Ok(());
            }
        };
        Err(SolveError::Unpackable(why))
    }
}

/// The variables of a thing or of the level, side by side in one word.
#[derive(Debug, Default)]
pub(crate) struct Fields {
    /// By place in the catalog: the first bit, the number of bits and the lowest code.
    fields: Vec<(u32, u32, i32)>,
    pub bits: u32,
}

impl Fields {
    /// Room for the variables in `places`, unless they take more than a word.
    pub fn new(catalog: &Catalog, places: impl Iterator<Item = usize>) -> Option<Self> {
        let none = catalog.variables.iter().map(|it| (0, 0, it.initial()));
        let mut this = Self {
            fields: none.collect(),
            bits: 0,
        };
        for place in places.filter(|&place| !catalog.variables[place].is_for_show()) {
            let range = catalog.range(place);
            let bits = u32::BITS - range.end().abs_diff(*range.start()).leading_zeros();
            if this.fields[place].1 == 0 {
                this.fields[place] = (this.bits, bits, *range.start());
                this.bits += bits;
            }
        }
        (this.bits < u32::BITS).then_some(this)
    }

    #[inline]
    pub fn get(&self, word: u32, place: usize) -> i32 {
        let (first, bits, lowest) = self.fields[place];
        lowest.wrapping_add_unsigned(word >> first & ((1 << bits) - 1))
    }

    #[inline]
    pub fn with(&self, word: u32, place: usize, code: i32) -> u32 {
        let (first, bits, lowest) = self.fields[place];
        let mask = ((1 << bits) - 1) << first;
        word & !mask | code.abs_diff(lowest) << first & mask
    }

    /// The word of these codes, each with its variable's place.
    fn word(&self, codes: impl Iterator<Item = (usize, i32)>) -> u32 {
        codes.fold(0, |word, (place, code)| self.with(word, place, code))
    }

    /// The word of the variables in `places`. Those that `values` lack are as they start.
    pub fn read(&self, catalog: &Catalog, places: &[usize], values: &Values) -> u32 {
        let code = |place| {
            catalog
                .code(place, values)
                .unwrap_or(catalog.variables[place].initial())
        };
        self.word(places.iter().map(|&place| (place, code(place))))
    }
}

/// What a [`Layout`](super::layout::Layout) has besides, under a game's own rules.
#[derive(Debug)]
pub(crate) struct Own {
    pub catalog: Arc<Catalog>,
    pub of_things: Fields,
    pub of_level: Fields,
    /// By id: the kind of all but a piece, whose kind is its class's.
    pub kinds: Vec<Kind>,
    /// All but the pieces, by kind.
    pub by_kind: FxHashMap<Kind, Vec<Id>>,
    /// By place on the map: all its fixtures, those that a rule may add included.
    pub fixtures_at: Vec<SmallVec<[Id; 2]>>,
    /// The classes and the variables of the pieces that rules add.
    pub new_pieces: Vec<(u16, u32)>,
    /// The variables of the fixtures that rules add, by kind.
    pub new_fixtures: Vec<(Kind, u32)>,
    pub keeps_facings: bool,
    /// Whether a state has the order of each cell's fixtures.
    pub keeps_stacking: bool,
}

impl Own {
    /// The word of a thing's variables.
    pub fn word_of(&self, thing: &Thing) -> u32 {
        let places: Vec<_> = variables_of(&self.catalog, thing).collect();
        self.of_things.read(&self.catalog, &places, &thing.values)
    }

    /// The word of a thing that turns into another kind. It keeps the variables that both kinds have.
    pub fn word_after_change(&self, word: u32, from: Kind, to: Kind) -> u32 {
        let code = |place| match self.catalog.variables_of(from).contains(&place) {
            true => self.of_things.get(word, place),
            false => self.catalog.variables[place].initial(),
        };
        let places = self.catalog.variables_of(to).iter();
        self.of_things
            .word(places.map(|&place| (place, code(place))))
    }

    #[inline]
    pub fn fields(&self, id: Id) -> &Fields {
        if id == Id::LEVEL {
            &self.of_level
        } else {
            &self.of_things
        }
    }
}

/// The places of the variables that `thing` has: its kind's, and what it holds.
pub(crate) fn variables_of(catalog: &Catalog, thing: &Thing) -> impl Iterator<Item = usize> {
    catalog.variables_of(thing.kind).iter().copied()
}
