//! What a Sokoban position is judged by.

use crate::space::sokoban_room::{Cell, Room, WALL};

/// Added at random to a distance, so that the search doesn't stay by one position that only looks good.
const NOISE: u64 = 16;

/// Less is better in each.
#[derive(Clone, Copy, Debug)]
pub(super) struct Features {
    /// The plan's stages still to come, plus a constant.
    pub to_do: u16,
    /// Boxes that the plan will cut off.
    pub astray: u16,
    pub regions: u16,
    pub in_doorways: u16,
    pub distance: u16,
    pub out_of_reach: u16,
}

impl Features {
    /// The queue that a position's trips go in. Finer sorts spread the work too thinly.
    pub fn sort(self) -> u64 {
        u64::from(self.to_do) << 16 | u64::from(self.regions / 3)
    }

    /// The order within a queue, which is never 0. `key` is the position's hash. Each lane has its own
    /// noise, and every other one cares more for the plan than for open floor.
    #[inline]
    pub fn rank(self, lane: u64, key: u64) -> u64 {
        let chance = key.wrapping_mul(2 * lane + 1);
        let distance = self
            .distance
            .saturating_add(((chance >> 20) % NOISE) as u16);
        let (astray, to_do, regions) = ((self.astray, 7), (self.to_do, 11), (self.regions, 7));
        let (doorways, distance) = ((self.in_doorways, 7), (distance, 14));
        let (reach, tie) = ((self.out_of_reach, 12), ((chance >> 59) as u16, 5));
        match lane % 2 {
            0 => join([astray, regions, to_do, doorways, distance, reach, tie]),
            _ => join([astray, to_do, regions, distance, doorways, reach, tie]),
        }
    }

    /// The order of a trip that takes its box off the board. Progress comes first.
    pub fn rank_of_removal(self) -> u64 {
        join([
            (self.to_do, 11),
            (self.astray, 7),
            (self.regions, 7),
            (self.in_doorways, 7),
            (self.distance, 14),
            (self.out_of_reach, 12),
            (0, 5),
        ])
    }
}

/// Values and their widths, which come to 63 bits.
#[inline(always)]
fn join(fields: [(u16, u32); 7]) -> u64 {
    fields.iter().fold(1, |rank, &(value, bits)| {
        rank << bits | u64::from(value).min((1 << bits) - 1)
    })
}

/// Whether a box in `cell` parts floor that has no short way round it.
pub(super) fn is_doorway(room: &Room, cell: Cell) -> bool {
    let is_open = |side| room.next(cell, side) != WALL;
    let corners = [(0, 2), (0, 3), (1, 2), (1, 3)].into_iter();
    let joined = corners
        .filter(|&(a, b)| is_open(a) && is_open(b) && room.next(room.next(cell, a), b) != WALL);
    (0..4).filter(|&side| is_open(side)).count() > joined.count() + 1
}
