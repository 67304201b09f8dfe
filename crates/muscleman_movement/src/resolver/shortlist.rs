//! Filtering without branches.

/// A list that takes or leaves each item without a branch.
///
/// On a crowded board, whether an item is wanted is a coin toss, and a wrongly
/// guessed branch costs more than all the rest of the work on it.
pub(super) struct Shortlist<'a> {
    items: &'a mut [u32],
    len: usize,
}

impl<'a> Shortlist<'a> {
    /// An empty list in `buffer`, which will keep at most `capacity` items.
    #[inline]
    pub fn new(buffer: &'a mut Vec<u32>, capacity: usize) -> Self {
        Self {
            items: scratch(buffer, capacity + 1),
            len: 0,
        }
    }

    #[inline]
    pub fn push_if(&mut self, wanted: bool, item: usize) {
        self.items[self.len] = item as u32;
        self.len += usize::from(wanted);
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn at(&self, position: usize) -> usize {
        self.items[position] as usize
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.items[..self.len].iter().map(|&item| item as usize)
    }

    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
    }
}

/// The first `len` items of `buffer`, holding whatever an earlier use left there.
#[inline]
pub(super) fn scratch<T: Copy + Default>(buffer: &mut Vec<T>, len: usize) -> &mut [T] {
    if buffer.len() < len {
        buffer.resize(len, T::default());
    }
    &mut buffer[..len]
}
