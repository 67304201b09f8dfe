//! Undo and redo.

use super::Draft;

/// A [`Draft`], and every earlier and undone state of it.
#[derive(Clone, Debug)]
pub struct Revisions {
    /// Every state, the oldest first. There is always at least one.
    drafts: Vec<Draft>,
    current: usize,
    /// What the last edit started from, until an undo or a redo.
    base: usize,
}

impl Revisions {
    /// Starts at `draft`, with nothing to undo.
    pub fn new(draft: Draft) -> Self {
        Self {
            drafts: vec![draft],
            current: 0,
            base: 0,
        }
    }

    /// The draft as it is now.
    pub fn draft(&self) -> &Draft {
        &self.drafts[self.current]
    }

    /// Makes one edit that can be undone, unless it changes nothing.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Draft) -> T) -> T {
        self.base = self.current;
        self.revise(change)
    }

    /// Makes an edit in place of the last one, as a drag does each time that the pointer moves.
    pub fn revise<T>(&mut self, change: impl FnOnce(&mut Draft) -> T) -> T {
        let mut draft = self.drafts[self.base].clone();
        let result = change(&mut draft);
        if draft != *self.draft() {
            self.drafts.truncate(self.base + 1);
            if draft != self.drafts[self.base] {
                self.drafts.push(draft);
            }
            self.current = self.drafts.len() - 1;
        }
        result
    }

    /// Takes back an edit, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        self.go_to(self.current.wrapping_sub(1))
    }

    /// Takes back an undo, and says whether there was one.
    pub fn redo(&mut self) -> bool {
        self.go_to(self.current + 1)
    }

    fn go_to(&mut self, place: usize) -> bool {
        let exists = place < self.drafts.len();
        if exists {
            (self.current, self.base) = (place, place);
        }
        exists
    }
}
