//! Macro moves: all the pushes or pulls of one box's trip, taken as one move.

use super::features::Features;
use crate::space::sokoban_room::Cell;

/// One box's trip. It packs into the 32 bits that a candidate has for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct MacroMove {
    pub from: Cell,
    pub to: Cell,
    /// The side of the box that the player ends on.
    pub side: u8,
    pub is_advised: bool,
    /// The base 2 logarithm of the tries of similar moves that this move's weight already counts.
    pub repeats: u32,
}

impl MacroMove {
    /// The move of the candidate for a search's first position.
    pub const NONE: Self = Self::from_bits(0);

    #[inline]
    pub fn trip_bits(self) -> u32 {
        u32::from(self.from) << 14 | u32::from(self.to) << 2 | u32::from(self.side)
    }

    #[inline]
    pub fn bits(self) -> u32 {
        self.repeats << 27 | u32::from(self.is_advised) << 26 | self.trip_bits()
    }

    #[inline]
    pub const fn from_bits(bits: u32) -> Self {
        Self {
            from: (bits >> 14 & 0xfff) as Cell,
            to: (bits >> 2 & 0xfff) as Cell,
            side: bits as u8 & 3,
            is_advised: bits >> 26 & 1 == 1,
            repeats: bits >> 27,
        }
    }
}

/// A move from the current position, with what it leads to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Child {
    pub step: MacroMove,
    pub features: Features,
    pub rank: u64,
    /// Whether the player can then walk to a cell that was out of reach.
    pub explores: bool,
    /// Whether a search in the other direction may have reached the resulting position.
    pub may_meet: bool,
}
