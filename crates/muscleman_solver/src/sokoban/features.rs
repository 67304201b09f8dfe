//! What a Sokoban position is judged by.

use super::strategy::Strategy;
use crate::space::sokoban_room::{Cell, Room};

/// Up to this much is added at random to a greedy search's distance, so that it doesn't dwell on a
/// position that only looks good.
const NOISE: u64 = 6;
/// A greedy search has one cell of the feature space for each this many pushes of distance.
const PUSHES_PER_CELL: u16 = 4;
/// The bits of a [rank](Features::rank).
pub(super) const RANK_BITS: u32 = 56;

/// A position's coordinates in the feature space. Lower is better in each, except for `placed`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Features {
    /// The boxes on the board, of which a planning search takes some away.
    pub boxes: u16,
    /// The plan's stages that are done. To a planning search, the boxes that have yet to leave their goals.
    pub placed: u16,
    /// Boxes that the plan will cut off.
    pub late: u16,
    /// The connectivity: the regions into which the boxes cut the floor.
    pub regions: u16,
    /// The sum of the boxes' [`cuts`].
    pub cuts: i16,
    pub distance: u16,
    /// The cells that the player can't walk to.
    pub out_of_reach: u16,
}

impl Features {
    /// The progress that a planning or a following search has yet to make, plus a constant.
    #[inline]
    pub fn to_do(self, strategy: Strategy) -> u16 {
        match strategy {
            Strategy::Planning(_) => 2 * self.boxes + self.placed,
            _ => 1023 - self.placed,
        }
    }

    /// The position's cell of the feature space. Lower is better.
    pub fn cell(self, strategy: Strategy) -> u32 {
        let pair = |first: u16, second: u16| u32::from(first) << 16 | u32::from(second);
        match strategy {
            Strategy::Greedy(_) => (self.distance / PUSHES_PER_CELL).into(),
            Strategy::Planning(_) => pair(self.boxes, self.placed),
            Strategy::Following(_) => pair(self.to_do(strategy), self.regions),
        }
    }

    /// The order of the moves of one weight in a cell. `chance` is random, and settles ties.
    #[inline]
    pub fn rank(self, strategy: Strategy, chance: u64) -> u64 {
        let tie = (chance >> 48) as u16;
        if let Strategy::Greedy(_) = strategy {
            let distance = self
                .distance
                .saturating_add(((chance >> 20) % NOISE) as u16);
            return join([
                (self.regions, 12),
                (distance, 16),
                (self.out_of_reach, 12),
                (tie, 16),
            ]);
        }
        let cuts = (self.cuts + 128).max(0) as u16;
        join([
            (self.late, 5),
            (self.to_do(strategy), 10),
            (self.regions, 6),
            (cuts, 8),
            (self.distance, 12),
            (self.out_of_reach, 8),
            (tie >> 9, 7),
        ])
    }
}

/// Packs pairs of a value and its width into one rank. The widths add up to [`RANK_BITS`].
#[inline(always)]
fn join<const N: usize>(fields: [(u16, u32); N]) -> u64 {
    (fields.iter()).fold(0, |rank, &(value, bits)| {
        rank << bits | u64::from(value).min((1 << bits) - 1)
    })
}

/// What a box in `cell` adds to the Euler number of the free floor: 1 for each further way round that it closes, as in a
/// doorway; 0 against a wall; and -1 in the open. It stands for FESS's room connectivity.
#[inline]
pub(super) fn cuts(room: &Room, cell: Cell, blocked: &[bool]) -> i16 {
    let beside = room.beside[usize::from(cell)];
    let is_free = beside.map(|next| !blocked[usize::from(next)]);
    let is_free_corner = |(a, b): (usize, usize)| {
        is_free[a] & is_free[b] & !blocked[usize::from(room.next(beside[a], b))]
    };
    let corners: i16 = [(0, 2), (0, 3), (1, 2), (1, 3)]
        .map(|corner| i16::from(is_free_corner(corner)))
        .iter()
        .sum();
    is_free.map(i16::from).iter().sum::<i16>() - corners - 1
}
