//! What the fast search is told about a state.

/// Things that hold in a state, as hashes.
#[derive(Debug, Default)]
pub(crate) struct Facts {
    /// Where each thing is, and how.
    pub all: Vec<u64>,
    /// A hash of the state's landmarks. A fact is novel if no state with the same landmarks has had
    /// it.
    pub landmarks: u64,
    /// A hash of the landmarks' sorts, without their details. Each value gets a queue of its own.
    pub progress: u64,
}

impl Facts {
    pub fn clear(&mut self) {
        self.all.clear();
        (self.landmarks, self.progress) = (0, 0);
    }

    #[inline]
    pub fn add(&mut self, fact: [u64; 3]) {
        self.all.push(hash(fact));
    }

    /// Adds a landmark of some `sort`, which `detail` tells from others of it.
    #[inline]
    pub fn mark(&mut self, sort: [u64; 3], detail: u64) {
        let sort = hash(sort);
        self.progress = self.progress.wrapping_add(sort);
        self.landmarks = self.landmarks.wrapping_add(scramble(sort ^ detail));
    }
}

#[inline]
fn hash([a, b, c]: [u64; 3]) -> u64 {
    scramble(a ^ b.rotate_left(16) ^ c.rotate_left(40))
}

/// SplitMix64's mix, which spreads a small number over all the bits.
#[inline]
pub(crate) fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}
