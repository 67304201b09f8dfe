//! Distances on an empty board, where all that can ever open is open.

use std::collections::VecDeque;

use muscleman_core::{Dir, Mechanic, Mechanics, Ruleset, Tags, Turn};

use crate::packed::{Cell, Layout, PackedBoard};

/// The distance where there is no way. Greater than any true one, yet safe to add up.
pub(super) const FAR: u32 = 1 << 24;

/// The easier game.
pub(super) struct Relaxed<'a> {
    layout: &'a Layout,
    pub possible: Mechanics,
    /// By cell: its terrain at its most open.
    terrain: Vec<Tags>,
}

impl<'a> Relaxed<'a> {
    pub fn new(board: &'a PackedBoard, possible: Mechanics) -> Self {
        let layout = &*board.layout;
        let mut terrain = layout.ground.clone();
        for (slot, switch) in (board.slots[layout.first_switch..].iter()).zip(&layout.switches) {
            let can_open = (slot.tags.contains(Tags::DOOR) && possible.contains(Mechanic::Door))
                || (slot.tags.contains(Tags::LOCK) && possible.contains(Mechanic::Unlock));
            terrain[slot.cell as usize] |= if can_open {
                switch.states[1]
            } else {
                slot.tags
            };
        }
        if possible.contains(Mechanic::Sink) {
            terrain.iter_mut().for_each(|tags| tags.remove(Tags::WATER));
        }
        Self {
            layout,
            possible,
            terrain,
        }
    }

    pub fn has_footing(&self, cell: Cell) -> bool {
        self.terrain[cell as usize].has_footing()
    }

    pub fn takes_piece(&self, cell: Cell) -> bool {
        !self.terrain[cell as usize].is_hard()
    }

    /// By cell: the steps that a player needs to reach an exit.
    pub fn exit_distances(&self) -> Vec<u32> {
        let is_exit = |&cell: &Cell| {
            self.terrain[cell as usize].contains(Tags::EXIT) && self.has_footing(cell)
        };
        let exits = (0..self.layout.cell_count() as Cell).filter(is_exit);
        self.distances(exits, |cell, reach| {
            let beside = self.layout.beside[cell as usize];
            (beside.into_iter().filter(|&from| self.has_footing(from))).for_each(reach);
        })
    }

    /// By cell and then by goal: the steps that a piece needs to reach it.
    pub fn piece_distances(&self, goals: &[Cell]) -> Vec<u32> {
        let can = |mechanic| self.possible.contains(mechanic);
        let (layout, swings) = (self.layout, can(Mechanic::Swing));
        let needs_no_pusher = swings
            || can(Mechanic::Carry)
            || can(Mechanic::Convey)
            || (can(Mechanic::Push) && layout.has_big_pieces());
        let can_push_from = |cell| match layout.rules {
            _ if !can(Mechanic::Push) => false,
            Ruleset::Classic => self.has_footing(cell),
            _ => self.takes_piece(cell),
        };

        let mut table = vec![FAR; layout.cell_count() * goals.len()];
        for (column, &goal) in goals.iter().enumerate() {
            let distances = self.distances([goal], |cell, reach| {
                if !self.takes_piece(cell) {
                    return;
                }
                for dir in Dir::ALL {
                    let from = layout.next_to(cell, dir);
                    if self.takes_piece(from)
                        && (needs_no_pusher || can_push_from(layout.next_to(from, dir)))
                    {
                        reach(from);
                    }
                    if swings && self.has_footing(from) {
                        let arms = [Turn::Left, Turn::Right].map(|turn| dir.turned(turn));
                        (arms.into_iter().map(|arm| layout.next_to(from, arm)))
                            .filter(|&start| self.takes_piece(start))
                            .for_each(&mut *reach);
                    }
                }
            });
            for (row, distance) in table.chunks_mut(goals.len()).zip(distances) {
                row[column] = distance;
            }
        }
        table
    }

    /// Breadth-first search back from `ends`. `sources` names the cells one step before a cell.
    fn distances(
        &self,
        ends: impl IntoIterator<Item = Cell>,
        sources: impl Fn(Cell, &mut dyn FnMut(Cell)),
    ) -> Vec<u32> {
        let mut distances = vec![FAR; self.layout.cell_count()];
        let mut queue = VecDeque::from_iter(ends);
        queue.iter().for_each(|&end| distances[end as usize] = 0);
        while let Some(cell) = queue.pop_front() {
            let distance = distances[cell as usize] + 1;
            sources(cell, &mut |from| {
                if distances[from as usize] == FAR {
                    distances[from as usize] = distance;
                    queue.push_back(from);
                }
            });
        }
        distances
    }
}
