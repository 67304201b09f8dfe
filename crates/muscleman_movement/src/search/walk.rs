//! The two ways to spread out from a start: breadth first, and cheapest first.

use super::queue::Queue;
use super::tree::{Node, Tree};
use crate::{Layout, SearchError};

/// What a visitor wants next.
pub(super) enum Then {
    GoOn,
    /// Visit the other cells at this cost, and no more.
    FinishTies,
    Stop,
}

/// Both walks visit each cell once, from the cheapest up, when its path is final.
pub(super) struct Walk<'a, L: Layout, E, V> {
    pub layout: &'a L,
    /// Holds the start, and nothing else yet.
    pub tree: &'a mut Tree<L::Cell>,
    pub max_cost: u64,
    pub max_cells: usize,
    pub can_enter: E,
    pub visit: V,
}

impl<L: Layout, E: FnMut(&L::Cell) -> bool, V: FnMut(usize, &L::Cell) -> Then> Walk<'_, L, E, V> {
    pub fn breadth_first(self) -> Result<(), SearchError> {
        let Self {
            layout,
            tree,
            mut max_cost,
            max_cells,
            mut can_enter,
            mut visit,
        } = self;
        if !matches!(visit(0, &tree.nodes[0].cell), Then::GoOn) {
            return Ok(());
        }
        let mut parent = 0;
        while let Some(node) = tree
            .nodes
            .get(parent as usize)
            .filter(|node| node.cost < max_cost)
        {
            let (here, cost) = (node.cell.clone(), node.cost + 1);
            for cell in layout.neighbors(&here) {
                if tree.find(layout, &cell).is_some() || !can_enter(&cell) {
                    continue;
                }
                if tree.nodes.len() >= max_cells {
                    return Err(SearchError::TooManyCells { limit: max_cells });
                }
                let then = visit(tree.nodes.len(), &cell);
                tree.add(layout, Node { cell, parent, cost });
                match then {
                    Then::GoOn => {}
                    Then::FinishTies => max_cost = cost,
                    Then::Stop => return Ok(()),
                }
            }
            parent += 1;
        }
        Ok(())
    }

    pub fn cheapest_first(
        self,
        queue: &mut Queue,
        mut step_cost: impl FnMut(&L::Cell, &L::Cell) -> Option<u32>,
    ) -> Result<(), SearchError> {
        let Self {
            layout,
            tree,
            mut max_cost,
            max_cells,
            mut can_enter,
            mut visit,
        } = self;
        queue.reset();
        queue.push(0, 0);
        while let Some((spent, parent)) = queue.pop().filter(|&(spent, _)| spent <= max_cost) {
            let node = &tree.nodes[parent as usize];
            if node.cost < spent {
                // A cheaper way was found after this entry was queued.
                continue;
            }
            let here = node.cell.clone();
            match visit(parent as usize, &here) {
                Then::GoOn => {}
                Then::FinishTies => max_cost = spent,
                Then::Stop => break,
            }
            for cell in layout.neighbors(&here) {
                let known = tree.find(layout, &cell);
                if known.is_none() && !can_enter(&cell) {
                    continue;
                }
                // Fewer than 2³² steps, each under 2³², can't overflow.
                let cost = step_cost(&here, &cell).map(|step| spent + u64::from(step));
                let Some(cost) = cost.filter(|&cost| cost <= max_cost) else {
                    continue;
                };
                let number = match known {
                    Some(number) if tree.nodes[number].cost <= cost => continue,
                    Some(number) => {
                        tree.nodes[number] = Node { cell, parent, cost };
                        number
                    }
                    None if tree.nodes.len() >= max_cells => {
                        return Err(SearchError::TooManyCells { limit: max_cells });
                    }
                    None => tree.add(layout, Node { cell, parent, cost }),
                };
                queue.push(cost, number as u32);
            }
        }
        Ok(())
    }
}
