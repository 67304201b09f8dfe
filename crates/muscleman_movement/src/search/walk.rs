//! The two ways to spread out from a start: breadth first, and cheapest first.

use super::queue::Queue;
use super::tree::Tree;
use crate::{Layout, SearchError};

/// What a visitor wants next.
pub(super) enum Then {
    GoOn,
    /// Visit the other cells at this cost, and no more.
    FinishTies,
    Stop,
}

/// A node of the tree, and the cost of the path to it.
pub(super) type Arrival = (usize, u64);

/// Both walks visit each cell once, from the cheapest up, when its path is final.
pub(super) struct Walk<'a, L, E, V> {
    pub layout: &'a L,
    pub max_cost: u64,
    pub max_cells: usize,
    pub can_enter: E,
    pub visit: V,
}

impl<L: Layout, E: FnMut(&L::Cell) -> bool, V: FnMut(Arrival, &L::Cell) -> Then> Walk<'_, L, E, V> {
    /// Searches with a cost of 1 for each step. `tree` must hold the start.
    pub fn breadth_first(self, tree: &mut Tree<L::Cell>) -> Result<(), SearchError> {
        let Self {
            layout,
            mut max_cost,
            max_cells,
            mut can_enter,
            mut visit,
        } = self;
        if !matches!(visit((0, 0), &tree.nodes[0].cell), Then::GoOn) {
            return Ok(());
        }
        let (mut frontier, mut cost) = (0..1, 0);
        while !frontier.is_empty() && cost < max_cost {
            cost += 1;
            for parent in frontier.clone() {
                let here = tree.nodes[parent].cell.clone();
                let mut outcome = None;
                // Unlike a `for` loop, this lets a layout unroll its steps.
                layout.neighbors(&here).fold(
                    (),
                    #[inline(always)]
                    |(), cell| {
                        let array_index = tree.array_index(layout, &cell);
                        if tree.contains(array_index, &cell)
                            || !can_enter(&cell)
                            || outcome.is_some()
                        {
                            return;
                        }
                        if tree.nodes.len() >= max_cells {
                            outcome = Some(Err(SearchError::TooManyCells { limit: max_cells }));
                            return;
                        }
                        match visit((tree.nodes.len(), cost), &cell) {
                            Then::GoOn => {}
                            Then::FinishTies => max_cost = cost,
                            Then::Stop => outcome = Some(Ok(())),
                        }
                        tree.add(layout, array_index, cell, parent as u32);
                    },
                );
                if let Some(outcome) = outcome {
                    return outcome;
                }
            }
            frontier = frontier.end..tree.nodes.len();
        }
        Ok(())
    }

    /// Searches by Dijkstra's algorithm. `tree` must hold the start, and be numbered.
    pub fn cheapest_first(
        self,
        tree: &mut Tree<L::Cell>,
        queue: &mut Queue,
        costs: &mut Vec<u64>,
        mut step_cost: impl FnMut(&L::Cell, &L::Cell) -> Option<u32>,
    ) -> Result<(), SearchError> {
        let Self {
            layout,
            mut max_cost,
            max_cells,
            mut can_enter,
            mut visit,
        } = self;
        queue.reset();
        queue.push(0, 0);
        costs.clear();
        costs.push(0);
        while let Some((spent, parent)) = queue.pop().filter(|&(spent, _)| spent <= max_cost) {
            if costs[parent as usize] < spent {
                // A cheaper way was found after this entry was queued.
                continue;
            }
            let here = tree.nodes[parent as usize].cell.clone();
            match visit((parent as usize, spent), &here) {
                Then::GoOn => {}
                Then::FinishTies => max_cost = spent,
                Then::Stop => break,
            }
            let came_from = tree.nodes[tree.nodes[parent as usize].parent as usize]
                .cell
                .clone();
            for cell in layout.neighbors(&here).filter(|cell| *cell != came_from) {
                let array_index = tree.array_index(layout, &cell);
                let known = tree.find(array_index, &cell);
                if known.is_none() && !can_enter(&cell) {
                    continue;
                }
                // Fewer than 2³² steps, each under 2³², can't overflow.
                let cost = step_cost(&here, &cell).map(|step| spent + u64::from(step));
                let Some(cost) = cost.filter(|&cost| cost <= max_cost) else {
                    continue;
                };
                let number = match known {
                    Some(number) if costs[number] <= cost => continue,
                    Some(number) => {
                        tree.nodes[number].parent = parent;
                        costs[number] = cost;
                        number
                    }
                    None if tree.nodes.len() >= max_cells => {
                        return Err(SearchError::TooManyCells { limit: max_cells });
                    }
                    None => {
                        costs.push(cost);
                        tree.add(layout, array_index, cell, parent)
                    }
                };
                queue.push(cost, number as u32);
            }
        }
        Ok(())
    }
}
