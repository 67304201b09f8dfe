//! Folding a lone player's walks into the actions that they lead to.

use muscleman_core::{Dir, Tags};

use crate::space::packed::{
    board::PackedBoard,
    layout::{Cell, Layout},
};

/// Cells where a player's arrival or leaving can matter, so that no walk passes through them.
const EVENTFUL: Tags = Tags::PLATE.union(Tags::DOOR).union(Tags::EXIT);

const UNSEEN: u32 = u32::MAX;
const CLOSED: u32 = u32::MAX - 1;

/// A macro move: a walk, and then a move, a grab or both.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct MacroMove {
    pub walk_to: Cell,
    pub distance: u32,
    pub step: Option<Dir>,
    pub grab: bool,
}

/// The shortest walks of an empty-handed player over free floor on which nothing happens.
#[derive(Debug)]
pub(super) struct Walks {
    /// By cell: [`UNSEEN`] where a walk might go, and [`CLOSED`] where none ever can.
    blank: Vec<u32>,
    /// The cells whose footing can change: water and locks.
    changing: Vec<Cell>,
    eventful: Vec<Cell>,
    distances: Vec<u32>,
    queue: Vec<Cell>,
}

impl Walks {
    pub fn new(board: &PackedBoard) -> Self {
        let cells = 0..board.layout.cell_count() as Cell;
        let having = |tags| {
            let has = |&cell: &Cell| board.terrain_at(cell).intersects(tags);
            cells.clone().filter(has).collect()
        };
        Self {
            blank: cells.clone().map(|cell| mark(board, cell)).collect(),
            changing: having(Tags::WATER | Tags::LOCK),
            eventful: having(EVENTFUL),
            distances: vec![CLOSED; cells.len()],
            queue: vec![0; cells.len() + 1],
        }
    }

    /// Whether walking away from `cell` changes nothing else.
    #[inline]
    pub fn can_start_at(board: &PackedBoard, cell: Cell) -> bool {
        !board.terrain_at(cell).intersects(Tags::PLATE | Tags::DOOR)
    }

    /// Finds all the walks from `start`.
    #[inline]
    pub fn flood(&mut self, board: &PackedBoard, start: Cell) {
        let (layout, distances) = (&*board.layout, &mut self.distances[..]);
        distances.copy_from_slice(&self.blank);
        for &cell in &self.changing {
            distances[cell as usize] = mark(board, cell);
        }
        board.for_each_piece_cell(|_, cell| distances[cell as usize] = CLOSED);

        distances[start as usize] = 0;
        let queue = &mut self.queue[..];
        queue[0] = start;
        let (mut done, mut len) = (0, 1);
        while done < len {
            let cell = queue[done] as usize;
            done += 1;
            let distance = distances[cell] + 1;
            // The loop has no branches, as they could not be predicted.
            for next in layout.beside[cell] {
                let known = &mut distances[next as usize];
                let is_new = *known == UNSEEN;
                *known = std::hint::select_unpredictable(is_new, distance, *known);
                queue[len] = next;
                len += usize::from(is_new);
            }
        }
    }

    #[inline]
    fn distance(&self, cell: Cell) -> Option<u32> {
        Some(self.distances[cell as usize]).filter(|&distance| distance < CLOSED)
    }

    /// Lists all that the player can walk up to and do, other than more walking: step into a piece
    /// or an eventful cell, or arrive facing a piece and grab it. `is_futile` may rule out a step
    /// into the piece in a cell.
    #[inline]
    pub fn list_macro_moves(
        &self,
        board: &PackedBoard,
        may_grab: bool,
        is_futile: impl Fn(Cell, Dir) -> bool,
        macro_moves: &mut Vec<MacroMove>,
    ) {
        let layout = &*board.layout;
        let step_into = |cell: Cell, dir: Dir, grab: bool| {
            let walk_to = layout.next_to(cell, dir.opposite());
            Some(MacroMove {
                walk_to,
                distance: self.distance(walk_to)?,
                step: Some(dir),
                grab,
            })
        };
        board.for_each_piece_cell(|_, cell| {
            let can_grab = may_grab && board.occupant_tags(cell).contains(Tags::LIFTABLE);
            for dir in Dir::ALL {
                let Some(macro_move) = step_into(cell, dir, false) else {
                    continue;
                };
                if !is_futile(cell, dir) {
                    macro_moves.push(macro_move);
                }
                if can_grab {
                    macro_moves.extend(step_into(macro_move.walk_to, dir, true));
                }
            }
        });
        for &cell in &self.eventful {
            if board.occupant_at(cell).is_none() && board.terrain_at(cell).has_footing() {
                macro_moves.extend(
                    Dir::ALL
                        .iter()
                        .filter_map(|&dir| step_into(cell, dir, false)),
                );
            }
        }
    }

    /// The moves of a shortest walk to `cell`, which the last flood reached.
    pub fn route_to(&self, layout: &Layout, mut cell: Cell) -> Vec<Dir> {
        let mut route = Vec::new();
        for distance in (0..self.distances[cell as usize]).rev() {
            let leads_back =
                |&dir: &Dir| self.distance(layout.next_to(cell, dir)) == Some(distance);
            let back = Dir::ALL.into_iter().find(leads_back);
            let back = back.expect("a cell is reached from a neighbour");
            route.push(back.opposite());
            cell = layout.next_to(cell, back);
        }
        route.reverse();
        route
    }
}

fn mark(board: &PackedBoard, cell: Cell) -> u32 {
    let terrain = board.terrain_at(cell);
    match terrain.has_footing() && !terrain.intersects(EVENTFUL) {
        true => UNSEEN,
        false => CLOSED,
    }
}
