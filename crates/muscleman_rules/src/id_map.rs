//! A table by id that is emptied in constant time.

use muscleman_core::Id;

/// Maps the ids of things on the board to values, until the next [`IdMap::clear`].
#[derive(Clone, Debug)]
pub(crate) struct IdMap<T> {
    slots: Vec<(u64, Option<T>)>,
    epoch: u64,
}

impl<T> Default for IdMap<T> {
    fn default() -> Self {
        Self {
            slots: Vec::new(),
            epoch: 0,
        }
    }
}

impl<T: Copy> IdMap<T> {
    #[inline]
    pub fn clear(&mut self) {
        self.epoch += 1;
    }

    #[inline]
    pub fn get(&self, id: Id) -> Option<T> {
        let (_, value) = (self.slots.get(id.index())).filter(|(epoch, _)| *epoch == self.epoch)?;
        *value
    }

    #[inline]
    pub fn set(&mut self, id: Id, value: T) {
        if id.index() >= self.slots.len() {
            self.slots.resize(id.index() + 1, (0, None));
        }
        self.slots[id.index()] = (self.epoch, Some(value));
    }
}
