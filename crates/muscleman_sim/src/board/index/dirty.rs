//! Which components have been written since the history last looked.

use muscleman_core::Id;

/// For each column, the ids whose component may differ from the recorded one.
#[derive(Debug, Default)]
pub(crate) struct Dirty {
    by_column: Vec<Vec<Id>>,
    any: bool,
    /// A copy of `Registry::has_mutable`, which saves each step the look-up of that resource. A
    /// change in place leaves no mark.
    pub has_mutable: bool,
}

impl Dirty {
    #[inline]
    pub fn mark(&mut self, column: usize, id: Id) {
        if column >= self.by_column.len() {
            self.by_column.resize_with(column + 1, Vec::new);
        }
        self.by_column[column].push(id);
        self.any = true;
    }

    /// Whether nothing can have changed.
    #[inline]
    pub fn is_clean(&self) -> bool {
        !self.any && !self.has_mutable
    }

    /// Each column that has marks, with its ids in order and without repeats.
    #[inline]
    pub fn sorted(&mut self) -> impl Iterator<Item = (usize, &[Id])> {
        let marked = self
            .by_column
            .iter_mut()
            .enumerate()
            .filter(|(_, ids)| !ids.is_empty());
        marked.map(|(column, ids)| {
            ids.sort_unstable();
            ids.dedup();
            (column, ids.as_slice())
        })
    }

    #[inline]
    pub fn clear(&mut self) {
        self.by_column.iter_mut().for_each(Vec::clear);
        self.any = false;
    }

    /// Forgets the marks of the first `count` columns, and frees their memory.
    pub fn release_first(&mut self, count: usize) {
        self.by_column
            .iter_mut()
            .take(count)
            .for_each(|ids| *ids = Vec::new());
    }
}
