//! The steps that every group of one size needs, found by working back from the goals.

use muscleman_core::Dir;

use crate::{
    answer::Limit,
    budget::Budget,
    space::heuristic::pattern_database::spots::{MAX_GROUP_SIZE, Spot, Spots},
};

/// The distance of a group that can't reach the goals. The value below it stands for all distances
/// that are as long or longer.
pub(super) const DEADLOCK: u8 = u8::MAX;

/// The spots of some boxes in ascending order, and then padding.
type Group = [Spot; MAX_GROUP_SIZE];

#[derive(Debug)]
pub(super) struct GroupTable {
    /// The boxes in a group.
    pub size: usize,
    /// The distances in a row: one for each spot of the player.
    width: usize,
    /// A row for each group of live spots, in order of rank.
    distances: Vec<u8>,
}

/// A group, and where the player stands just after pulling one of its boxes.
#[derive(Clone, Copy)]
struct Pull {
    group: Group,
    player: Spot,
}

/// By distance: the pulls whose walks have yet to be followed.
type Pending = [Vec<Pull>; DEADLOCK as usize];

impl GroupTable {
    pub fn bytes(floor: &Spots, size: usize) -> usize {
        (floor.choose(floor.live_spots, size)).saturating_mul(usize::from(floor.outside()) + 1)
    }

    pub fn new(floor: &Spots, size: usize, budget: &mut Budget) -> Result<Self, Limit> {
        // The pending pulls take far less than the table, and are counted as half of it.
        let bytes = Self::bytes(floor, size);
        budget.reserve_bytes(bytes + bytes / 2)?;
        let mut table = Self {
            size,
            width: usize::from(floor.outside()) + 1,
            distances: vec![DEADLOCK; bytes],
        };
        let mut pending: Pending = std::array::from_fn(|_| Vec::new());
        for group in groups_of(&floor.goals, size) {
            table.row(floor, &group).fill(0);
            table.pull_boxes(floor, &group, |_| Some(0), &mut pending);
        }
        let mut walk = Walk::default();
        for distance in 1..DEADLOCK {
            while let Some(pull) = pending[usize::from(distance)].pop() {
                budget.tick()?;
                let row = table.row(floor, &pull.group);
                if row[usize::from(pull.player)] == distance {
                    walk.improve(floor, row, &pull.group[..size], pull.player);
                    table.pull_boxes(floor, &pull.group, |at| walk.reached(at), &mut pending);
                }
            }
            pending[usize::from(distance)] = Vec::new();
        }
        budget.release_bytes(bytes / 2);
        Ok(table)
    }

    /// The greatest distance of any group out of `boxes`, which are in ascending order.
    #[inline]
    pub fn worst(&self, floor: &Spots, boxes: &[Spot], player: Spot) -> u8 {
        self.worst_with(floor, boxes, self.size, 0, player.into())
    }

    /// The greatest distance among the groups that have the partial rank `rank`, and take `wanted`
    /// more of `boxes`.
    fn worst_with(
        &self,
        floor: &Spots,
        boxes: &[Spot],
        wanted: usize,
        rank: usize,
        player: usize,
    ) -> u8 {
        let mut worst = 0;
        for last in wanted - 1..boxes.len() {
            let (rank, rest) = (rank + floor.choose(boxes[last], wanted), &boxes[..last]);
            let with =
                |&first: &Spot| self.distances[(rank + usize::from(first)) * self.width + player];
            worst = match wanted {
                2 => rest.iter().map(with).fold(worst, u8::max),
                _ => worst.max(self.worst_with(floor, rest, wanted - 1, rank, player)),
            };
            if worst == DEADLOCK {
                break;
            }
        }
        worst
    }

    #[inline]
    fn row(&mut self, floor: &Spots, group: &Group) -> &mut [u8] {
        let terms = group[..self.size].iter().zip(1..);
        let rank: usize = terms.map(|(&spot, k)| floor.choose(spot, k)).sum();
        &mut self.distances[rank * self.width..][..self.width]
    }

    /// Pulls each box of `group` from each spot that has been `reached`.
    #[inline]
    fn pull_boxes(
        &mut self,
        floor: &Spots,
        group: &Group,
        reached: impl Fn(Spot) -> Option<u8>,
        pending: &mut Pending,
    ) {
        let boxes = &group[..self.size];
        let is_free = |spot| spot != floor.outside() && boxes.iter().all(|&taken| taken != spot);
        for (place, &from) in boxes.iter().enumerate() {
            for dir in Dir::ALL {
                let to = floor.beside[usize::from(from)][dir as usize];
                let Some(distance) = reached(to).filter(|_| is_free(to)).map(one_more) else {
                    continue;
                };
                let player = floor.beside[usize::from(to)][dir as usize];
                if !is_free(player) {
                    continue;
                }
                let mut group = *group;
                replace_in_order(&mut group[..self.size], place, to);
                let known = &mut self.row(floor, &group)[usize::from(player)];
                if distance < *known {
                    *known = distance;
                    pending[usize::from(distance)].push(Pull { group, player });
                }
            }
        }
    }
}

/// The spots that the last walk found a shorter way to.
struct Walk {
    /// By spot: its new distance, or else [`DEADLOCK`].
    improved: [u8; 256],
    queue: [Spot; 256],
}

impl Default for Walk {
    fn default() -> Self {
        Self {
            improved: [DEADLOCK; 256],
            queue: [0; 256],
        }
    }
}

impl Walk {
    #[inline]
    fn improve(&mut self, floor: &Spots, row: &mut [u8], boxes: &[Spot], start: Spot) {
        // Nothing improves on 0, and nobody asks about a player in a box or a wall.
        boxes.iter().for_each(|&spot| row[usize::from(spot)] = 0);
        row[usize::from(floor.outside())] = 0;
        self.improved.fill(DEADLOCK);
        self.queue[0] = start;
        let (mut done, mut len) = (0_u8, 1_u8);
        while done < len {
            let spot = usize::from(self.queue[usize::from(done)]);
            done += 1;
            self.improved[spot] = row[spot];
            let distance = one_more(row[spot]);
            for next in floor.beside[spot] {
                let known = &mut row[usize::from(next)];
                self.queue[usize::from(len)] = next;
                len += u8::from(distance < *known);
                *known = distance.min(*known);
            }
        }
    }

    #[inline]
    fn reached(&self, spot: Spot) -> Option<u8> {
        Some(self.improved[usize::from(spot)]).filter(|&distance| distance != DEADLOCK)
    }
}

#[inline]
fn one_more(distance: u8) -> u8 {
    (distance + 1).min(DEADLOCK - 1)
}

/// Every group of `size` out of `spots`, which are in ascending order.
fn groups_of(spots: &[Spot], size: usize) -> Vec<Group> {
    let Some(last) = size.checked_sub(1) else {
        return vec![[0; MAX_GROUP_SIZE]];
    };
    let ending_at = |place: usize| {
        let mut groups = groups_of(&spots[..place], last);
        groups
            .iter_mut()
            .for_each(|group| group[last] = spots[place]);
        groups
    };
    (last..spots.len()).flat_map(ending_at).collect()
}

/// Puts `new` for the spot at `place`, and keeps the order.
#[inline]
fn replace_in_order(spots: &mut [Spot], mut place: usize, new: Spot) {
    while place > 0 && spots[place - 1] > new {
        spots[place] = spots[place - 1];
        place -= 1;
    }
    while spots.get(place + 1).is_some_and(|&next| next < new) {
        spots[place] = spots[place + 1];
        place += 1;
    }
    spots[place] = new;
}
