//! The heuristic for an exit behind a lock: a key has to get to the lock before a player can pass.

use muscleman_core::{Dir, Kind, Mechanic, Tags};

use crate::space::{
    heuristic::relaxed::{FAR, MAX_DISTANCES, Mobility, Relaxed},
    packed::{
        board::PackedBoard,
        layout::{Cell, Class},
    },
};

/// How a piece can yield a key or half of one.
#[derive(Clone, Copy, Debug)]
struct KeySource {
    is_half: bool,
    /// 1 for a container, which has to be opened first.
    steps_to_open: u32,
}

impl KeySource {
    fn of(class: &Class) -> Option<Self> {
        let inside = class.contents.map_or(Tags::empty(), Kind::tags);
        let has = |tag| (class.tags | inside).contains(tag);
        (has(Tags::KEY) || has(Tags::KEY_HALF)).then(|| Self {
            is_half: !has(Tags::KEY),
            steps_to_open: u32::from(!class.tags.intersects(Tags::KEY | Tags::KEY_HALF)),
        })
    }
}

#[derive(Debug)]
pub(super) struct KeyHeuristic {
    /// The slots of the locks.
    locks: Vec<usize>,
    /// Indexed by class.
    sources: Vec<Option<KeySource>>,
    /// By cell: a player's steps to an exit while every lock is shut.
    pub to_exit_while_locked: Vec<u32>,
    /// By cell: the steps of a key from there to some lock, and then of a player through that lock to an exit.
    by_way_of_a_lock: Vec<u32>,
}

impl KeyHeuristic {
    /// The heuristic, or `None` if no lock can be opened or there are too many. `to_exit` has each
    /// cell's distance to an exit with every lock open.
    pub fn new(board: &PackedBoard, relaxed: &Relaxed, to_exit: &[u32]) -> Option<Self> {
        let layout = &*board.layout;
        let is_lock = |&slot: &usize| board.slots[slot].tags.contains(Tags::LOCK);
        let locks = Vec::from_iter(layout.switch_ids().filter(is_lock));
        let fits = 4 * locks.len() * layout.cell_count() <= MAX_DISTANCES;
        if !fits || !layout.has_exit || !relaxed.possible.contains(Mechanic::Unlock) {
            return None;
        }
        let mut by_way_of_a_lock = vec![FAR; layout.cell_count()];
        let cells = Vec::from_iter(locks.iter().map(|&slot| board.slots[slot].cell));
        for &lock in &cells {
            let beside: [Cell; 4] = Dir::ALL.map(|dir| layout.next_to(lock, dir));
            let distances = relaxed.piece_distances(&beside, Mobility::Any);
            for (known, to_beside) in by_way_of_a_lock.iter_mut().zip(distances.chunks(4)) {
                let to_lock = to_beside.iter().copied().fold(FAR, u32::min);
                *known = (to_lock + 1 + to_exit[lock as usize]).min(*known);
            }
        }
        Some(Self {
            locks,
            sources: layout.classes.iter().map(KeySource::of).collect(),
            to_exit_while_locked: relaxed.exit_distances(&cells),
            by_way_of_a_lock,
        })
    }

    pub fn bytes(&self) -> usize {
        8 * self.by_way_of_a_lock.len()
    }

    /// The steps from the first move of a piece until a player can be at an exit by way of a lock.
    /// `None` once a lock is open, as a player may then need no key.
    #[inline]
    pub fn steps_left(&self, board: &PackedBoard) -> Option<u32> {
        let is_shut = |&slot: &usize| board.slots[slot].tags.contains(Tags::LOCK);
        if !self.locks.iter().all(is_shut) {
            return None;
        }
        let (mut key, mut nearest_half, mut second_half) = (FAR, FAR, FAR);
        board.for_each_piece_cell(|piece, cell| {
            let Some(source) = self.sources[usize::from(piece.class)] else {
                return;
            };
            let steps = self.by_way_of_a_lock[cell as usize] + source.steps_to_open;
            if source.is_half {
                second_half = second_half.min(steps.max(nearest_half));
                nearest_half = nearest_half.min(steps);
            } else {
                key = key.min(steps);
            }
        });
        Some(key.min(second_half))
    }
}
