//! The heuristic for plain Sokoban: one player who pushes one box at a time, and a goal for each
//! box.

use muscleman_core::{Dir, Mechanic, Pos, Tags};

use crate::{
    answer::Limit,
    budget::Budget,
    space::{
        heuristic::{
            matching::Matching,
            pattern_database::PatternDatabase,
            relaxed::{FAR, MAX_DISTANCES, Mobility, Relaxed},
        },
        packed::{board::PackedBoard, layout::Cell},
        sokoban_room::{Room, WALL},
    },
};

/// More boxes than this make the matching cost more than it saves.
const MAX_BOXES: usize = 128;

#[derive(Debug)]
pub(crate) struct SokobanHeuristic {
    /// By cell and then by goal: the pushes that a box needs.
    pushes: Vec<u32>,
    /// By cell: whether a box there can reach no goal.
    is_dead: Vec<bool>,
    matching: Matching,
    /// Each cell where the player can stand after the last push, minus the sum of the goals'
    /// positions.
    endings: Vec<Pos>,
    groups: Option<PatternDatabase>,
    room: Room,
}

impl SokobanHeuristic {
    /// The heuristic, if it is admissible for the board.
    pub(super) fn new(board: &PackedBoard, relaxed: &Relaxed) -> Option<Self> {
        let layout = &*board.layout;
        let boxes = layout.pieces.len();
        let room = Room::new(layout).filter(|_| relaxed.possible == Mechanic::Push.bits())?;
        if boxes > MAX_BOXES || boxes * layout.cell_count() > MAX_DISTANCES {
            return None;
        }

        let pushes = relaxed.piece_distances(&layout.goals, Mobility::Pushed);
        let place = |cell: Cell| layout.positions[cell as usize];
        let goal_sum = (layout.goals.iter()).fold(Pos::default(), |sum, &goal| sum + place(goal));
        let mut endings = Vec::new();
        for (&goal, dir) in (layout.goals.iter()).flat_map(|goal| Dir::ALL.map(|dir| (goal, dir))) {
            let end = layout.next_to(goal, dir);
            if relaxed.has_footing(end)
                && relaxed.has_footing(layout.next_to(end, dir))
                && !board.terrain_at(end).contains(Tags::GOAL)
            {
                endings.push(place(end) - goal_sum);
            }
        }
        endings.sort_unstable();
        endings.dedup();
        let is_dead: Vec<_> = (pushes.chunks(boxes))
            .map(|row| row.iter().all(|&way| way == FAR))
            .collect();
        Some(Self {
            groups: PatternDatabase::new(&room),
            room,
            is_dead,
            matching: Matching::new(boxes),
            pushes,
            endings,
        })
    }

    pub fn bytes(&self) -> usize {
        4 * self.pushes.len() + self.is_dead.len()
    }

    #[inline]
    pub fn grow(&mut self, states: usize, budget: &mut Budget) -> Result<bool, Limit> {
        (self.groups.as_mut()).map_or(Ok(false), |groups| groups.grow(states, budget))
    }

    #[inline]
    pub fn rules_out_push(&self, board: &PackedBoard, cell: Cell, dir: Dir) -> bool {
        let to = board.layout.next_to(cell, dir);
        self.is_dead[to as usize] || board.occupant_tags(to).contains(Tags::PUSHABLE)
    }

    #[inline]
    pub fn steps_left(&mut self, board: &PackedBoard) -> Option<u32> {
        if board
            .pieces()
            .iter()
            .any(|piece| self.is_dead[piece.cell as usize])
        {
            return None;
        }
        let worst_group =
            (self.groups.as_ref()).map_or(Some(0), |groups| groups.steps_left(board))?;
        Some(self.pushes_and_walks(board)?.max(worst_group))
    }

    /// The pushes of the best matching, plus the walking that they call for.
    ///
    /// Pushes move the player by as much as they move the boxes, which is known in sum whichever
    /// box goes where. Plain moves have to make up the difference to where the player ends.
    #[inline]
    fn pushes_and_walks(&mut self, board: &PackedBoard) -> Option<u32> {
        let player = &board.slots[1];
        let pushed = player
            .facing
            .map(|dir| board.layout.next_to(player.cell, dir));
        if pushed.is_some_and(|cell| self.is_deadlocked(board, cell)) {
            return None;
        }
        let cells = board.pieces().iter().map(|piece| piece.cell);
        let pushes = self.matching.cost(cells, &self.pushes);
        let pushes = u32::try_from(pushes).ok().filter(|&pushes| pushes < FAR)?;

        let offset = (board.pieces().iter()).fold(player.pos, |sum, piece| sum - piece.pos);
        let walk = |end: &Pos| end.distance(offset);
        Some(pushes + self.endings.iter().map(walk).min()?)
    }

    /// Whether the box in `cell`, if any, is one of a group that can never move, and not all on
    /// goals.
    #[inline]
    fn is_deadlocked(&self, board: &PackedBoard, cell: Cell) -> bool {
        let has_box = |cell: Cell| board.occupant_tags(cell).contains(Tags::PUSHABLE);
        let is_blocked = |cell| cell == WALL || has_box(self.room.layout_cells[usize::from(cell)]);
        has_box(cell)
            && self
                .room
                .freezes(self.room.numbers[cell as usize], &is_blocked)
    }
}
