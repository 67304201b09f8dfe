//! Distances on an empty board, where all that can ever open is open.

use std::collections::VecDeque;

use muscleman_core::{Dir, Mechanic, MechanicBits, Ruleset, Tags, Turn};

use crate::space::packed::{
    board::PackedBoard,
    layout::{Cell, Layout},
};

/// The most entries in a table of distances by cell and goal.
pub(super) const MAX_DISTANCES: usize = 1 << 20;

/// The distance where there is no way. Greater than any true one, yet safe to add up.
pub(crate) const FAR: u32 = 1 << 24;

/// How a piece gets about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mobility {
    /// The piece is pushed, slid and conveyed, and covers one cell.
    Pushed,
    /// The piece may be carried and swung too, or be pushed by one corner.
    Any,
}

/// The relaxation: the board with no pieces in the way.
pub(super) struct Relaxed<'a> {
    layout: &'a Layout,
    pub possible: MechanicBits,
    /// By cell: its terrain at its most open.
    terrain: Vec<Tags>,
}

impl<'a> Relaxed<'a> {
    pub fn new(board: &'a PackedBoard, possible: MechanicBits) -> Self {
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
            for tags in terrain.iter_mut().filter(|tags| tags.contains(Tags::WATER)) {
                *tags = (*tags - Tags::WATER) | Tags::WALKABLE;
            }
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

    /// By cell: the steps that a player needs to reach an exit, without entering a `barred` cell.
    pub fn exit_distances(&self, barred: &[Cell]) -> Vec<u32> {
        let is_open = |cell| self.has_footing(cell) && !barred.contains(&cell);
        let is_exit =
            |&cell: &Cell| self.terrain[cell as usize].contains(Tags::EXIT) && is_open(cell);
        let exits = (0..self.layout.cell_count() as Cell).filter(is_exit);
        self.distances(exits, |cell, reach| {
            let beside = self.layout.beside[cell as usize];
            (beside.into_iter().filter(|&from| is_open(from))).for_each(reach);
        })
    }

    /// By cell and then by goal: the steps that a piece needs to reach it.
    pub fn piece_distances(&self, goals: &[Cell], mobility: Mobility) -> Vec<u32> {
        let can = |mechanic| mobility == Mobility::Any && self.possible.contains(mechanic);
        let layout = self.layout;
        // Whatever moves one cell of a big piece moves all of it.
        let has_big_pieces = layout.has_big_pieces();
        // Joining takes the nearer half of a key one cell on.
        let goes_any_way = can(Mechanic::Carry)
            || can(Mechanic::Combine)
            || (mobility == Mobility::Any && has_big_pieces);
        let mut belts = vec![[false; 4]; layout.cell_count()];
        for conveyor in layout.conveyors.iter().map(|id| &layout.start[id.index()]) {
            if let Some(dir) = conveyor.facing {
                belts[conveyor.cell as usize][dir as usize] =
                    self.possible.contains(Mechanic::Convey);
            }
        }
        let can_move = |from: Cell, dir: Dir| {
            belts[from as usize][dir as usize]
                || (goes_any_way || self.can_shove(from, dir))
                    && (has_big_pieces || self.is_in_reach(from, dir))
        };

        let mut table = vec![FAR; layout.cell_count() * goals.len()];
        for (column, &goal) in goals.iter().enumerate() {
            let mut distances = self.piece_distances_to(goal, can_move, can(Mechanic::Swing));
            if can(Mechanic::Swing) && layout.players.len() == 1 {
                // A swing crosses two cells, but one player can't gain by it twice: the piece is
                // beside the player each time, who has had to walk there.
                let straight = self.piece_distances_to(goal, |_, _| true, false);
                for (distance, straight) in distances.iter_mut().zip(straight) {
                    *distance = straight.saturating_sub(1).max(*distance);
                }
            }
            for (row, distance) in table.chunks_mut(goals.len()).zip(distances) {
                row[column] = distance;
            }
        }
        table
    }

    /// Whether a line of pieces that moves toward `dir` could stretch from beside a player to `cell`.
    /// Far out on water or rubble, none can.
    fn is_in_reach(&self, mut cell: Cell, dir: Dir) -> bool {
        let layout = self.layout;
        let mut pieces_left = layout.pieces.len();
        while pieces_left > 0 && self.takes_piece(cell) {
            if layout.beside[cell as usize]
                .iter()
                .any(|&next| self.has_footing(next))
            {
                return true;
            }
            // A swing's blow crosses an empty bridge, even one under rubble.
            pieces_left -= usize::from(!self.terrain[cell as usize].contains(Tags::WALKABLE));
            cell = layout.next_to(cell, dir.opposite());
        }
        false
    }

    /// Whether there is room to push or slide a piece in `cell` toward `dir`.
    fn can_shove(&self, cell: Cell, dir: Dir) -> bool {
        let (layout, can) = (self.layout, |mechanic| self.possible.contains(mechanic));
        let behind = |cell| layout.next_to(cell, dir.opposite());
        let can_swing_in = |turn| {
            let pivot = layout.next_to(cell, dir.turned(turn));
            self.has_footing(pivot) && self.takes_piece(behind(pivot))
        };
        if layout.rules == Ruleset::Classic && !can(Mechanic::Carry) {
            return can(Mechanic::Push) && self.has_footing(behind(cell));
        }
        ((can(Mechanic::Push) || can(Mechanic::Slide)) && self.takes_piece(behind(cell)))
            || (can(Mechanic::Slide) && [Turn::Left, Turn::Right].into_iter().any(can_swing_in))
    }

    fn piece_distances_to(
        &self,
        goal: Cell,
        can_move: impl Fn(Cell, Dir) -> bool,
        swings: bool,
    ) -> Vec<u32> {
        let layout = self.layout;
        self.distances([goal], |cell, reach| {
            if !self.takes_piece(cell) {
                return;
            }
            for dir in Dir::ALL {
                let from = layout.next_to(cell, dir);
                if self.takes_piece(from) && can_move(from, dir.opposite()) {
                    reach(from);
                }
                if swings && self.has_footing(from) {
                    let arms = [Turn::Left, Turn::Right].map(|turn| dir.turned(turn));
                    (arms.into_iter().map(|arm| layout.next_to(from, arm)))
                        .filter(|&start| self.takes_piece(start))
                        .for_each(&mut *reach);
                }
            }
        })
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
