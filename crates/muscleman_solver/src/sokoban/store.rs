//! The positions that a search has reached, and a quick test for those that another has.

use crate::{
    answer::Limit,
    budget::Budget,
    space::sokoban_room::{Cell, Position, PushOrPull, Room},
    space::{Node, StateId, packed_space::table::TranspositionTable},
};

/// The low bits of a packed position, which hold the player's cell.
const PLAYER_BITS: u32 = Cell::BITS;

/// A transposition table of positions. Each is packed as the lowest cell of the player's region and
/// a bit for each cell.
pub(super) struct Store {
    table: TranspositionTable,
    words: Vec<u32>,
}

impl Store {
    pub fn new(room: &Room) -> Self {
        let words = vec![0; (room.len() + PLAYER_BITS as usize).div_ceil(32)];
        Self {
            table: TranspositionTable::new(words.len()),
            words,
        }
    }

    /// Makes this the position that is found or kept next.
    #[inline]
    pub fn pack(&mut self, boxes: &[Cell], player: Cell) {
        self.words.fill(0);
        self.words[0] = player.into();
        for bit in boxes
            .iter()
            .map(|&cell| usize::from(cell) + PLAYER_BITS as usize)
        {
            self.words[bit / 32] |= 1 << (bit % 32);
        }
    }

    #[inline]
    pub fn unpack(&self, state: StateId, at: &mut Position) {
        let words = self.table.state(state);
        at.player = words[0] as Cell;
        at.boxes.clear();
        for (place, &word) in words.iter().enumerate() {
            let mut rest = if place == 0 {
                word & u32::MAX << PLAYER_BITS
            } else {
                word
            };
            while rest != 0 {
                at.boxes
                    .push((32 * place as u32 + rest.trailing_zeros() - PLAYER_BITS) as Cell);
                rest &= rest - 1;
            }
        }
    }

    #[inline]
    pub fn find(&self) -> Option<StateId> {
        self.table.find(&self.words)
    }

    /// Looks up in this store the position that `other` has as `state`.
    pub fn find_from(&self, other: &Self, state: StateId) -> Option<StateId> {
        self.table.find(other.table.state(state))
    }

    pub fn keep(&mut self, parent: Option<StateId>, budget: &mut Budget) -> Result<StateId, Limit> {
        budget.count_state()?;
        self.table.add(
            &self.words,
            Node::new(parent.unwrap_or(StateId::MAX), 0),
            budget,
        )
    }

    /// The positions from `state` back to where the search began.
    pub fn trail(&self, state: StateId) -> Vec<Position> {
        let parent = |&child: &StateId| {
            Some(self.table.node(child).parent).filter(|&parent| parent != StateId::MAX)
        };
        let position = |state| {
            let mut at = Position::default();
            self.unpack(state, &mut at);
            at
        };
        std::iter::successors(Some(state), parent)
            .map(position)
            .collect()
    }
}

/// For each direction of search, a Bloom filter of the sets of boxes that it has reached.
#[derive(Debug)]
pub(super) struct MeetingFilter([Vec<u64>; 2]);

impl MeetingFilter {
    const WORDS: usize = 1 << 16;
    pub const BYTES: usize = 2 * 8 * Self::WORDS;

    pub fn new() -> Self {
        Self([vec![0; Self::WORDS], vec![0; Self::WORDS]])
    }

    /// A Zobrist hash, in which each cell can be toggled.
    #[inline]
    pub fn key(cells: &[Cell]) -> u64 {
        cells.iter().fold(0, |key, &cell| {
            key ^ crate::space::facts::scramble(cell.into())
        })
    }

    #[inline]
    fn place(key: u64) -> (usize, u64) {
        let bits = (0..5).fold(0, |bits, part| bits | 1 << (key >> (6 * part) & 63));
        ((key >> 32) as usize % Self::WORDS, bits)
    }

    pub fn add(&mut self, direction: PushOrPull, key: u64) {
        let (word, bits) = Self::place(key);
        self.0[direction as usize][word] |= bits;
    }

    /// Whether a search in the other direction may have reached these boxes.
    #[inline]
    pub fn may_meet(&self, direction: PushOrPull, key: u64) -> bool {
        let (word, bits) = Self::place(key);
        self.0[1 - direction as usize][word] & bits == bits
    }
}
