//! A Sokoban level's floor, and where the player and a lone box can go on it.

use muscleman_core::{Ruleset, Size, Tags};
use smallvec::SmallVec;

use crate::space::packed::layout::Layout;

/// The number of a cell that the player could walk to but for the boxes.
pub(crate) type Cell = u16;
pub(crate) const WALL: Cell = 0;
pub(crate) const FAR: u16 = u16::MAX;

/// A cell's number has to fit the 12 bits that a packed macro move has for it.
const MAX_CELLS: usize = 1 << 12;
const MAX_BOXES: usize = 512;

/// The direction of a search: forward by pushes, or backward by pulls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PushOrPull {
    Push,
    Pull,
}

impl PushOrPull {
    pub fn opposite(self) -> Self {
        match self {
            Self::Push => Self::Pull,
            Self::Pull => Self::Push,
        }
    }
}

/// Boxes and a player.
#[derive(Clone, Debug, Default)]
pub(crate) struct Position {
    pub boxes: Vec<Cell>,
    pub player: Cell,
}

/// The floor that the player could reach but for the boxes, with its own numbering of cells.
#[derive(Debug)]
pub(crate) struct Room {
    /// By cell: its neighbours, by `Dir as usize`. Opposite sides differ in their last bit.
    pub beside: Vec<[Cell; 4]>,
    pub goals: Vec<Cell>,
    pub is_goal: Vec<bool>,
    /// By cell: whether a box there can reach no goal.
    pub is_dead: Vec<bool>,
    pub start: Position,
    /// By cell: its number in the layout.
    pub layout_cells: Vec<u32>,
    /// By cell of the layout: its number here.
    pub numbers: Vec<Cell>,
}

impl Room {
    /// The room, if the board is plain Sokoban with a goal for each box.
    pub fn new(layout: &Layout) -> Option<Self> {
        let pieces = &layout.start[layout.pieces.clone()];
        let is_plain = layout.rules == Ruleset::Classic
            && layout.has_lone_player()
            && layout.switch_ids().end == 2 + pieces.len()
            && layout.start[1].holding.is_none()
            && pieces.iter().all(|piece| piece.size == Size::ONE)
            && layout.ground[1..]
                .iter()
                .all(|&tags| Tags::GOAL.contains(tags));
        if !is_plain {
            return None;
        }
        let mut numbers = vec![WALL; layout.cell_count()];
        let mut cells = vec![0, layout.start[1].cell];
        numbers[cells[1] as usize] = 1;
        let mut beside = vec![[WALL; 4]];
        while let Some(&cell) = cells.get(beside.len()).filter(|_| cells.len() < MAX_CELLS) {
            beside.push(layout.beside[cell as usize].map(|next| {
                if next != 0 && numbers[next as usize] == WALL {
                    numbers[next as usize] = cells.len() as Cell;
                    cells.push(next);
                }
                numbers[next as usize]
            }));
        }
        let split = |cells: Vec<u32>| {
            let (inside, mut outside): (Vec<_>, Vec<_>) = cells
                .into_iter()
                .partition(|&cell| numbers[cell as usize] != WALL);
            outside.sort_unstable();
            (
                Vec::from_iter(inside.into_iter().map(|cell| numbers[cell as usize])),
                outside,
            )
        };
        let (boxes, far_boxes) = split(pieces.iter().map(|piece| piece.cell).collect());
        let (goals, far_goals) = split(layout.goals.clone());
        let fits = beside.len() == cells.len() && (1..=MAX_BOXES).contains(&boxes.len());
        let mut room =
            (fits && boxes.len() == goals.len() && far_boxes == far_goals).then(|| Self {
                is_goal: flags(beside.len(), &goals),
                is_dead: Vec::new(),
                beside,
                goals,
                start: Position { boxes, player: 1 },
                layout_cells: cells,
                numbers,
            })?;
        let walls = flags(room.len(), &[WALL]);
        let pulls = room.spread(PushOrPull::Pull, room.goals.iter().copied(), &walls);
        room.is_dead = pulls.iter().map(|&pulls| pulls == FAR).collect();
        Some(room)
    }

    /// Whether every box starts on a goal.
    pub fn starts_covered(&self) -> bool {
        (self.start.boxes.iter()).all(|&cell| self.is_goal[usize::from(cell)])
    }

    /// Freeze deadlock detection: whether the box in `cell` is one of some that hold each other, and not
    /// all on goals. `is_blocked` tells the cells that have a box or are the wall.
    #[inline]
    pub fn freezes(&self, cell: Cell, is_blocked: &impl Fn(Cell) -> bool) -> bool {
        let is_free = |side| {
            let (a, b) = (self.next(cell, side), self.next(cell, side + 1));
            !(is_blocked(a) | is_blocked(b) | self.are_dead(a, b))
        };
        !(is_free(0) | is_free(2))
            && self.frozen(cell, is_blocked, &mut SmallVec::new()) == Some(true)
    }

    /// `None` if the box in `cell` can move. Otherwise, whether it or a box that holds it is off
    /// its goal. The `assumed` boxes count as frozen.
    fn frozen(
        &self,
        cell: Cell,
        is_blocked: &impl Fn(Cell) -> bool,
        assumed: &mut SmallVec<[Cell; 8]>,
    ) -> Option<bool> {
        if assumed.contains(&cell) {
            return Some(false);
        }
        if !is_blocked(cell) || assumed.len() == assumed.inline_size() {
            return None;
        }
        assumed.push(cell);
        let mut held = |side| {
            let (a, b) = (self.next(cell, side), self.next(cell, side + 1));
            if a == WALL || b == WALL || self.are_dead(a, b) {
                return Some(false);
            }
            (self.frozen(a, is_blocked, assumed)).or_else(|| self.frozen(b, is_blocked, assumed))
        };
        let is_off = held(0).and_then(|off| Some(off | held(2)?));
        assumed.pop();
        Some(is_off? || !self.is_goal[usize::from(cell)])
    }

    #[inline]
    fn are_dead(&self, one: Cell, other: Cell) -> bool {
        self.is_dead[usize::from(one)] & self.is_dead[usize::from(other)]
    }

    pub fn len(&self) -> usize {
        self.beside.len()
    }

    #[inline(always)]
    pub fn next(&self, cell: Cell, side: usize) -> Cell {
        self.beside[usize::from(cell)][side]
    }

    /// Fills `blocked` with whether each cell is the wall or has one of `boxes`.
    pub fn block(&self, boxes: &[Cell], blocked: &mut Vec<bool>) {
        blocked.clear();
        blocked.resize(self.len(), false);
        blocked[0] = true;
        boxes
            .iter()
            .for_each(|&cell| blocked[usize::from(cell)] = true);
    }

    /// Where a box goes that is moved by a player on that side of it, who stays on that side.
    #[inline(always)]
    pub fn moved(
        &self,
        direction: PushOrPull,
        cell: Cell,
        side: usize,
        blocked: &[bool],
    ) -> Option<Cell> {
        let stand = self.next(cell, side);
        let (to, needed) = match direction {
            PushOrPull::Push => (self.next(cell, side ^ 1), self.next(cell, side ^ 1)),
            PushOrPull::Pull => (stand, self.next(stand, side)),
        };
        (!blocked[usize::from(stand)] & !blocked[usize::from(needed)]).then_some(to)
    }

    /// By cell: the moves that take a box there from one of `sources`, if the player could get to
    /// any side of it.
    fn spread(
        &self,
        direction: PushOrPull,
        sources: impl IntoIterator<Item = Cell>,
        blocked: &[bool],
    ) -> Vec<u16> {
        let (mut ways, mut queue) = (vec![FAR; self.len()], Vec::with_capacity(self.len()));
        queue.extend(sources);
        queue.iter().for_each(|&cell| ways[usize::from(cell)] = 0);
        let mut done = 0;
        while let Some(&cell) = queue.get(done) {
            done += 1;
            for to in (0..4).filter_map(|side| self.moved(direction, cell, side, blocked)) {
                if ways[usize::from(to)] == FAR {
                    ways[usize::from(to)] = ways[usize::from(cell)] + 1;
                    queue.push(to);
                }
            }
        }
        ways
    }
}

pub(crate) fn flags(len: usize, cells: &[Cell]) -> Vec<bool> {
    let mut flags = vec![false; len];
    cells
        .iter()
        .for_each(|&cell| flags[usize::from(cell)] = true);
    flags
}

/// The regions into which boxes cut the floor.
#[derive(Debug, Default)]
pub(crate) struct Regions {
    /// By cell: its region, counted from 1, or [`Self::BLOCKED`].
    pub of: Vec<u16>,
    pub count: u16,
    /// The cells of the region that was last filled, nearest first, and then spare room.
    queue: Vec<Cell>,
    filled: usize,
}

impl Regions {
    pub const PLAYERS: u16 = 1;
    pub const BLOCKED: u16 = u16::MAX;

    /// Finds the player's region, and gives its lowest cell.
    #[inline]
    pub fn start(&mut self, room: &Room, boxes: &[Cell], player: Cell) -> Cell {
        self.of.clear();
        self.of.resize(room.len(), 0);
        self.queue.resize(room.len() + 1, WALL);
        self.of[0] = Self::BLOCKED;
        boxes
            .iter()
            .for_each(|&cell| self.of[usize::from(cell)] = Self::BLOCKED);
        self.count = 0;
        self.fill(room, player);
        self.filled().iter().copied().fold(player, Cell::min)
    }

    /// Finds the regions other than the player's.
    pub fn finish(&mut self, room: &Room) {
        for cell in 1..room.len() {
            if self.of[cell] == 0 {
                self.fill(room, cell as Cell);
            }
        }
    }

    pub fn filled(&self) -> &[Cell] {
        &self.queue[..self.filled]
    }

    #[inline(always)]
    pub fn is_reached(&self, cell: Cell) -> bool {
        self.of[usize::from(cell)] == Self::PLAYERS
    }

    /// Whether `cell` has a box, or is the wall.
    #[inline(always)]
    pub fn is_blocked(&self, cell: Cell) -> bool {
        self.of[usize::from(cell)] == Self::BLOCKED
    }

    #[inline]
    fn fill(&mut self, room: &Room, from: Cell) {
        self.count += 1;
        let (of, queue, region) = (&mut self.of[..], &mut self.queue[..], self.count);
        (of[usize::from(from)], queue[0]) = (region, from);
        let (mut done, mut len) = (0, 1);
        while done < len {
            // The loop has no branches, as they could not be predicted.
            for next in room.beside[usize::from(queue[done])] {
                let known = &mut of[usize::from(next)];
                let is_new = *known == 0;
                *known = std::hint::select_unpredictable(is_new, region, *known);
                queue[len] = next;
                len += usize::from(is_new);
            }
            done += 1;
        }
        self.filled = len;
    }
}
