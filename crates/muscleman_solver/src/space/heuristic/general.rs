//! The heuristic for any board under the standard rules.

use muscleman_core::{Id, Size, Tags};

use crate::space::{
    heuristic::{
        keys::KeyHeuristic,
        relaxed::{FAR, MAX_DISTANCES, Mobility, Relaxed},
    },
    packed::{board::PackedBoard, layout::Class},
};

/// The longest of the distances that must be covered: each player's to an exit, some piece's to
/// each goal, and as many pieces' to some goal as there are goals. One step can move many things,
/// so these can't be added.
#[derive(Debug)]
pub(crate) struct GeneralHeuristic {
    /// Distances by mobility, then by cell, then for each of `to_goal.len()` goals.
    to_goals: [Vec<u32>; 2],
    /// Indexed by class.
    mobilities: Vec<Mobility>,
    /// By cell: the steps to an exit. Empty without exits.
    to_exit: Vec<u32>,
    keys: Option<KeyHeuristic>,
    /// Buffers: the way of the nearest piece to each goal, and of each piece to its nearest goal.
    to_goal: Vec<u32>,
    of_piece: Vec<u32>,
}

impl GeneralHeuristic {
    pub(super) fn new(board: &PackedBoard, relaxed: &Relaxed) -> Self {
        let layout = &*board.layout;
        let room = (MAX_DISTANCES / layout.cell_count().max(layout.pieces.len() * 64)).max(1);
        let goals = &layout.goals[..layout.goals.len().min(room)];

        let mobility = |class: &Class| {
            let may_change = class.contents.is_some() || class.tags.contains(Tags::KEY_HALF);
            match may_change || class.tags.contains(Tags::LIFTABLE) || class.size != Size::ONE {
                true => Mobility::Any,
                false => Mobility::Pushed,
            }
        };
        let mut mobilities: Vec<_> = layout.classes.iter().map(mobility).collect();
        for held in board.slots.iter().filter_map(|slot| slot.holding) {
            mobilities[usize::from(board.slots[held.index()].class)] = Mobility::Any;
        }
        let table = |mobility| match mobilities.contains(&mobility) {
            true => relaxed.piece_distances(goals, mobility),
            false => Vec::new(),
        };
        let to_exit = match layout.has_exit {
            true => relaxed.exit_distances(&[]),
            false => Vec::new(),
        };
        Self {
            to_goals: [Mobility::Pushed, Mobility::Any].map(table),
            mobilities,
            keys: KeyHeuristic::new(board, relaxed, &to_exit),
            to_exit,
            to_goal: vec![0; goals.len()],
            of_piece: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        4 * (self.to_goals[0].len() + self.to_goals[1].len() + self.to_exit.len())
            + self.keys.as_ref().map_or(0, KeyHeuristic::bytes)
    }

    #[inline]
    pub fn steps_left(&mut self, board: &PackedBoard) -> Option<u32> {
        let layout = &*board.layout;
        let mut steps = 0;
        if layout.has_exit {
            let farthest = |to_exit: &[u32]| {
                let way = |id: &Id| to_exit[board.slots[id.index()].cell as usize];
                layout.players.iter().map(way).max()
            };
            steps = farthest(&self.to_exit)?;
            if let Some(keys) = &self.keys
                && let Some(with_a_key) = keys.steps_left(board)
            {
                let without_a_key = farthest(&keys.to_exit_while_locked)?;
                steps = steps.max(without_a_key.min(with_a_key + approach(board)));
            }
        } else if layout.goals.is_empty() {
            return None;
        }
        if !layout.goals.is_empty() {
            let way = self.longest_way_to_a_goal(board)?;
            steps = steps.max(if way > 0 { way + approach(board) } else { 0 });
        }
        (steps < FAR).then_some(steps)
    }

    #[inline]
    fn longest_way_to_a_goal(&mut self, board: &PackedBoard) -> Option<u32> {
        let goals = self.to_goal.len();
        self.to_goal.fill(FAR);
        self.of_piece.clear();
        board.for_each_piece_cell(|piece, cell| {
            let table = &self.to_goals[self.mobilities[usize::from(piece.class)] as usize];
            let mut least = FAR;
            for (nearest, &distance) in
                (self.to_goal.iter_mut()).zip(&table[cell as usize * goals..])
            {
                *nearest = distance.min(*nearest);
                least = distance.min(least);
            }
            self.of_piece.push(least);
        });
        // Nothing ever makes the pieces cover more cells.
        if self.of_piece.len() < board.layout.goals.len() {
            return None;
        }
        let longest = self.to_goal.iter().copied().fold(0, u32::max);
        let within = self.of_piece.iter().filter(|&&way| way <= longest).count();
        Some(match within >= goals {
            true => longest,
            false => *self.of_piece.select_nth_unstable(goals - 1).1,
        })
    }
}

/// The steps that pass before any piece can move: those of a lone player on the way to one.
#[inline]
fn approach(board: &PackedBoard) -> u32 {
    let layout = &*board.layout;
    let ([player], []) = (&layout.players[..], &layout.conveyors[..]) else {
        return 0;
    };
    let (from, mut nearest) = (board.slots[player.index()].pos, FAR);
    board.for_each_piece_cell(|_, cell| {
        nearest = nearest.min(from.distance(layout.positions[cell as usize]));
    });
    nearest - 1
}
