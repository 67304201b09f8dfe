//! Packing the variables of own rules into bit fields.

use muscleman_core::{Catalog, Values};

/// Where one variable is in a word.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Field {
    first_bit: u32,
    pub bits: u32,
    pub lowest: i32,
}

impl Field {
    /// The field of the variable in that place of the catalog, unless no rule can read it.
    pub fn new(game: &Catalog, place: usize, first_bit: u32) -> Option<Self> {
        let range = game.range(place);
        (!game.variables[place].is_for_show()).then(|| Self {
            first_bit,
            bits: u32::BITS - range.end().abs_diff(*range.start()).leading_zeros(),
            lowest: *range.start(),
        })
    }

    #[inline]
    fn mask(self) -> u64 {
        (1 << self.bits) - 1
    }

    #[inline]
    pub fn get(self, word: u64) -> i32 {
        (self.lowest)
            .wrapping_add_unsigned((word.wrapping_shr(self.first_bit) & self.mask()) as u32)
    }

    #[inline]
    pub fn with(self, word: u64, code: i32) -> u64 {
        let value = u64::from(code.abs_diff(self.lowest)) & self.mask();
        word & !self.mask().wrapping_shl(self.first_bit) | value.wrapping_shl(self.first_bit)
    }
}

/// The variables of one kind, side by side in one word.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fields {
    /// By place in the catalog.
    fields: Vec<Option<Field>>,
    pub bits: u32,
    /// The word of a new thing.
    pub initial: u64,
}

impl Fields {
    /// Lays out the variables in `places`. `None` if they take more than a word.
    pub fn new(game: &Catalog, places: &[usize]) -> Option<Self> {
        let mut all = Self::default();
        for &place in places {
            all.fields.resize(game.variables.len(), None);
            if all.fields[place].is_none()
                && let Some(field) = Field::new(game, place, all.bits)
            {
                all.fields[place] = Some(field);
                all.bits = Some(all.bits + field.bits).filter(|&bits| bits <= u64::BITS)?;
                all.initial = field.with(all.initial, game.variables[place].initial());
            }
        }
        Some(all)
    }

    #[inline]
    pub fn field(&self, place: usize) -> Option<Field> {
        *self.fields.get(place)?
    }

    /// Packs a word from the value that `code` gives for each place. A variable without one has its
    /// initial value.
    pub fn word(&self, code: impl Fn(usize) -> Option<i32>) -> u64 {
        let fields = self.fields.iter().enumerate();
        let given = fields.filter_map(|(place, field)| Some(((*field)?, code(place)?)));
        given.fold(self.initial, |word, (field, code)| field.with(word, code))
    }

    pub fn word_of(&self, game: &Catalog, values: &Values) -> u64 {
        self.word(|place| game.code(place, values))
    }
}
