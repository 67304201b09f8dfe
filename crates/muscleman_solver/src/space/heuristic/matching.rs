//! Minimum-cost bipartite matching: the cheapest way to give each piece a goal of its own.

use crate::space::packed::layout::Cell;

const FREE: usize = usize::MAX;
/// Prices are shifted back once they have fallen this far, so that they never overflow.
const MAX_DRIFT: i64 = 1 << 48;

/// The Hungarian method, run incrementally: a call reassigns only the pieces that have moved since
/// the last one, which between a state and the next are few.
#[derive(Debug)]
pub(crate) struct Matching {
    /// By piece: the cell that it was matched from.
    cells: Vec<Option<Cell>>,
    piece_prices: Vec<i64>,
    goals: Vec<Goal>,
    moved: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
struct Goal {
    piece: usize,
    price: i64,
    /// In the search for an augmenting path: its distance, the goal before it, and whether it is
    /// settled.
    distance: i64,
    before: usize,
    is_settled: bool,
}

impl Matching {
    pub fn new(size: usize) -> Self {
        let goal = Goal {
            piece: FREE,
            price: 0,
            distance: 0,
            before: FREE,
            is_settled: false,
        };
        Self {
            cells: vec![None; size],
            piece_prices: vec![0; size],
            goals: vec![goal; size],
            moved: Vec::with_capacity(size),
        }
    }

    /// The least total cost for pieces in `cells`. `costs` is by cell and then by goal.
    #[inline]
    pub fn cost(&mut self, cells: impl Iterator<Item = Cell>, costs: &[u32]) -> u64 {
        for (piece, (known, cell)) in self.cells.iter_mut().zip(cells).enumerate() {
            if known.replace(cell) != Some(cell) {
                self.moved.push(piece);
                if let Some(goal) = self.goals.iter_mut().find(|goal| goal.piece == piece) {
                    goal.piece = FREE;
                }
            }
        }
        while let Some(piece) = self.moved.pop() {
            self.assign(piece, costs);
        }
        // Prices only fall, and only their differences matter.
        if self
            .goals
            .first()
            .is_some_and(|goal| goal.price < -MAX_DRIFT)
        {
            self.goals
                .iter_mut()
                .for_each(|goal| goal.price += MAX_DRIFT);
            self.piece_prices
                .iter_mut()
                .for_each(|price| *price -= MAX_DRIFT);
        }
        let total: i64 = (self.goals.iter().zip(&self.piece_prices))
            .map(|(goal, piece_price)| goal.price + piece_price)
            .sum();
        total as u64
    }

    /// The least total cost for pieces that come in any order, and how many of them have moved.
    pub fn cost_in_any_order(&mut self, cells: &[u16], costs: &[u32]) -> (u64, usize) {
        let is_known = |&cell: &Cell| self.cells.contains(&Some(cell));
        let mut new = cells
            .iter()
            .map(|&cell| Cell::from(cell))
            .filter(|cell| !is_known(cell));
        let stays = |&cell: &Cell| cells.contains(&(cell as u16));
        let ordered = self
            .cells
            .iter()
            .filter_map(|known| known.filter(stays).or_else(|| new.next()));
        let ordered: Vec<_> = ordered.collect();
        let moved = self
            .cells
            .iter()
            .zip(&ordered)
            .filter(|&(known, &now)| *known != Some(now))
            .count();
        (self.cost(ordered.into_iter(), costs), moved)
    }

    /// The dual price of a piece in `cell`, at the last matching's goal prices. A piece's move
    /// changes the cost by at least the difference of prices.
    #[inline]
    pub fn price_of(&self, cell: Cell, costs: &[u32]) -> i32 {
        let row = &costs[cell as usize * self.goals.len()..];
        let base = self.goals[0].price;
        let prices = self
            .goals
            .iter()
            .zip(row)
            .map(|(goal, &cost)| i64::from(cost) - (goal.price - base));
        prices.min().unwrap_or(0).clamp(-1 << 28, 1 << 28) as i32
    }

    /// Finds `newcomer` a goal, moving other pieces on along the cheapest path to a free one.
    #[inline]
    fn assign(&mut self, newcomer: usize, costs: &[u32]) {
        let goals = &mut self.goals[..];
        let size = goals.len();
        for goal in goals.iter_mut() {
            (goal.distance, goal.is_settled) = (i64::MAX, false);
        }
        self.piece_prices[newcomer] = 0;
        let (mut piece, mut last, mut reached) = (newcomer, FREE, 0);
        while piece != FREE {
            let row = &costs[self.cells[piece].unwrap_or(0) as usize * size..][..size];
            let base = reached - self.piece_prices[piece];
            let (mut least_key, mut nearest) = (i64::MAX, 0);
            for (place, (goal, &cost)) in goals.iter_mut().zip(row).enumerate() {
                if goal.is_settled {
                    continue;
                }
                let distance = base + i64::from(cost) - goal.price;
                if distance < goal.distance {
                    (goal.distance, goal.before) = (distance, last);
                }
                // Among equals a free goal comes first, as it ends the search.
                let key = 2 * goal.distance + i64::from(goal.piece != FREE);
                if key < least_key {
                    (least_key, nearest) = (key, place);
                }
            }
            last = nearest;
            goals[last].is_settled = true;
            (piece, reached) = (goals[last].piece, goals[last].distance);
        }

        self.piece_prices[newcomer] = reached;
        for goal in (goals.iter_mut()).filter(|goal| goal.is_settled && goal.piece != FREE) {
            goal.price -= reached - goal.distance;
            self.piece_prices[goal.piece] += reached - goal.distance;
        }
        while last != FREE {
            let before = goals[last].before;
            goals[last].piece = goals.get(before).map_or(newcomer, |goal| goal.piece);
            last = before;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn by_trying_all(cells: &[Cell], costs: &[u32], size: usize, taken: u32) -> u64 {
        let Some((&cell, rest)) = cells.split_first() else {
            return 0;
        };
        let with = |goal: usize| {
            u64::from(costs[cell as usize * size + goal])
                + by_trying_all(rest, costs, size, taken | 1 << goal)
        };
        let free = (0..size).filter(|goal| taken >> goal & 1 == 0);
        free.map(with).min().unwrap()
    }

    #[test]
    fn a_warm_matching_is_the_cheapest() {
        let mut seed = 1_u32;
        let mut random = |below: u32| {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            (seed >> 8) % below
        };
        for size in 1..=6 {
            let cost = |_| [random(12), 1 << 24][usize::from(random(5) == 0)];
            let costs: Vec<u32> = (0..20 * size).map(cost).collect();
            let mut cells = vec![0; size];
            let mut matching = Matching::new(size);
            for _ in 0..300 {
                for _ in 0..random(4) {
                    cells[random(size as u32) as usize] = random(20);
                }
                let warm = matching.cost(cells.iter().copied(), &costs);
                assert_eq!(warm, by_trying_all(&cells, &costs, size, 0));
            }
        }
    }
}
