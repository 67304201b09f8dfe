//! The board that a packed state is played on.

mod own_view;
mod view;

use std::sync::{Arc, OnceLock};

use muscleman_core::{Id, Pos, Size, Tags};

use crate::space::packed::{
    layout::{Cell, Layout, Slot, WALL},
    own::LayoutMiss,
};

const NOBODY: Id = Id(0);

#[derive(Clone, Copy, Debug)]
struct Square {
    terrain: Tags,
    occupant: Id,
}

/// Flat arrays over a [`Layout`], with a trail that takes back a step at the cost of what it
/// changed.
#[derive(Clone, Debug)]
pub(crate) struct PackedBoard {
    pub layout: Arc<Layout>,
    pub slots: Vec<Slot>,
    squares: Vec<Square>,
    /// By channel: how many plates are pressed.
    pressed: Vec<u32>,
    covered_goals: u32,
    won: bool,
    lost: bool,
    players: Vec<Id>,
    patrols: Vec<Id>,
    /// The first. Even a question can be one, so it is set through a shared reference.
    miss: OnceLock<LayoutMiss>,
    trail: Vec<(Id, Slot)>,
    changed: Vec<Pos>,
}

impl PackedBoard {
    /// The board as the layout's picture had it, not yet settled.
    pub fn new(layout: Arc<Layout>) -> Self {
        let bare = |&terrain| Square {
            terrain,
            occupant: NOBODY,
        };
        let mut board = Self {
            slots: layout.start.clone(),
            squares: layout.ground.iter().map(bare).collect(),
            pressed: vec![0; layout.channels.len()],
            covered_goals: 0,
            won: layout.starts_won,
            lost: false,
            players: layout.players.clone(),
            patrols: layout.patrols.clone(),
            miss: OnceLock::new(),
            trail: Vec::new(),
            changed: layout.start[1..].iter().map(|slot| slot.pos).collect(),
            layout,
        };
        (1..board.layout.pieces.end).for_each(|id| board.put(id));
        for id in board.layout.switch_ids() {
            let tags = std::mem::take(&mut board.slots[id].tags);
            board.set_switch(id, tags);
        }
        board
    }

    #[inline]
    pub fn terrain_at(&self, cell: Cell) -> Tags {
        self.squares[cell as usize].terrain
    }

    #[inline]
    pub fn occupant_at(&self, cell: Cell) -> Option<Id> {
        Some(self.squares[cell as usize].occupant).filter(|&id| id != NOBODY)
    }

    /// The tags of the occupant of `cell`: none if there is none.
    #[inline]
    pub fn occupant_tags(&self, cell: Cell) -> Tags {
        self.slots[self.squares[cell as usize].occupant.index()].tags
    }

    /// The pieces, with those that have sunk or gone.
    #[inline]
    pub fn pieces(&self) -> &[Slot] {
        &self.slots[self.layout.pieces.clone()]
    }

    /// Visits each piece with each cell that it covers.
    #[inline(always)]
    pub fn for_each_piece_cell(&self, mut visit: impl FnMut(&Slot, Cell)) {
        for slot in self.pieces().iter().filter(|slot| slot.tags.is_occupant()) {
            if slot.size == Size::ONE {
                visit(slot, slot.cell);
            } else {
                for pos in slot.size.cells(slot.pos) {
                    visit(slot, self.layout.cell(pos));
                }
            }
        }
    }

    /// Puts a player on free, plain floor without a step.
    #[inline]
    pub fn place(&mut self, player: Id, cell: Cell) {
        let pos = self.layout.places[cell as usize];
        let slot = self.edit(player);
        let from = std::mem::replace(&mut slot.cell, cell);
        slot.pos = pos;
        self.squares[from as usize].occupant = NOBODY;
        self.squares[cell as usize].occupant = player;
    }

    #[inline]
    pub fn forget_facing(&mut self, player: Id) {
        self.edit(player).facing = None;
    }

    /// Makes the board as it is now the one that [`Self::roll_back`] returns to.
    #[inline]
    pub fn checkpoint(&mut self, won: bool) {
        for (id, _) in self.trail.drain(..) {
            self.slots[id.index()].is_saved = false;
        }
        self.changed.clear();
        (self.won, self.lost) = (won, false);
    }

    /// Takes back all since the last checkpoint, which was not won.
    #[inline]
    pub fn roll_back(&mut self) {
        let first_switch = self.layout.first_switch;
        for place in 0..self.trail.len() {
            let id = self.trail[place].0.index();
            if id < first_switch {
                self.lift(id);
            }
        }
        while let Some((id, before)) = self.trail.pop() {
            let id = id.index();
            if id < first_switch {
                self.slots[id] = before;
                self.put(id);
            } else {
                self.set_switch(id, before.tags);
                self.slots[id] = before;
            }
        }
        self.changed.clear();
        (self.won, self.lost) = (false, false);
        self.list_actors();
    }

    /// Takes an actor or a piece out of its cells, to be [put](Self::put) back once edited.
    #[inline(always)]
    pub(super) fn lift(&mut self, id: usize) {
        self.cover::<false>(id);
    }

    #[inline(always)]
    pub(super) fn put(&mut self, id: usize) {
        self.cover::<true>(id);
    }

    #[inline(always)]
    fn cover<const PRESENT: bool>(&mut self, id: usize) {
        let slot = &self.slots[id];
        if slot.tags.is_occupant() && slot.size == Size::ONE {
            self.cover_cell::<PRESENT>(id, slot.cell, slot.tags);
        } else {
            self.cover_otherwise::<PRESENT>(id);
        }
    }

    #[inline(always)]
    fn cover_cell<const PRESENT: bool>(&mut self, id: usize, cell: Cell, tags: Tags) {
        let square = &mut self.squares[cell as usize];
        let on_goal = u32::from(square.terrain.contains(Tags::GOAL) & !tags.is_actor());
        if PRESENT {
            square.occupant = Id(id as u32);
            self.covered_goals += on_goal;
        } else {
            square.occupant = NOBODY;
            self.covered_goals -= on_goal;
        }
    }

    /// For big pieces, and those that have sunk or gone.
    #[inline(never)]
    fn cover_otherwise<const PRESENT: bool>(&mut self, id: usize) {
        let slot = self.slots[id];
        if slot.tags.is_occupant() {
            for pos in slot.size.cells(slot.pos) {
                self.cover_cell::<PRESENT>(id, self.layout.cell(pos), slot.tags);
            }
        } else {
            self.squares[slot.cell as usize]
                .terrain
                .set(slot.tags, PRESENT);
        }
    }

    /// Gives a switch other tags, and says whether that turned its channel on or off.
    pub(super) fn set_switch(&mut self, id: usize, tags: Tags) -> bool {
        let layout = &*self.layout;
        let before = std::mem::replace(&mut self.slots[id].tags, tags);
        let cell = self.slots[id].cell as usize;
        let sunk = self.squares[cell].terrain & Tags::WALKABLE;
        self.squares[cell].terrain = (layout.switches_at[cell].iter())
            .fold(layout.ground[cell] | sunk, |all, id| {
                all | self.slots[id.index()].tags
            });

        let Some(channel) = layout.switches[id - layout.first_switch].channel else {
            return false;
        };
        let weight = |tags: Tags| u32::from(tags.contains(Tags::PLATE | Tags::PRESSED));
        let (pressed, plates) = (&mut self.pressed[channel], layout.channels[channel].plates);
        let was_on = *pressed == plates;
        *pressed = *pressed + weight(tags) - weight(before);
        was_on != (*pressed == plates)
    }

    #[inline(always)]
    fn edit(&mut self, id: Id) -> &mut Slot {
        let slot = &mut self.slots[id.index()];
        if !slot.is_saved {
            self.trail.push((id, *slot));
            slot.is_saved = true;
        }
        slot
    }

    /// Makes a piece's slot hold one of `class` in `cell`.
    pub(super) fn fill(layout: &Layout, slot: &mut Slot, class: u16, cell: Cell) {
        let made = &layout.classes[usize::from(class)];
        (slot.tags, slot.size) = match cell {
            WALL => (Tags::empty(), Size::ONE),
            _ => (made.tags, made.size),
        };
        slot.class = class;
        (slot.cell, slot.pos) = (cell, layout.places[cell as usize]);
    }

    fn replace_piece(&mut self, id: Id, class: u16, cell: Cell, values: u32) {
        self.edit(id);
        self.note_change(id);
        self.lift(id.index());
        Self::fill(&self.layout, &mut self.slots[id.index()], class, cell);
        self.slots[id.index()].values = values;
        self.put(id.index());
        self.note_change(id);
    }

    #[inline(always)]
    fn note_change(&mut self, id: Id) {
        let slot = &self.slots[id.index()];
        if slot.size != Size::ONE {
            self.changed.extend(slot.size.cells(slot.pos));
        } else if self.layout.is_reactive[slot.cell as usize] {
            self.changed.push(slot.pos);
        }
    }

    #[inline(always)]
    fn slot(&self, id: Id) -> &Slot {
        self.slots.get(id.index()).unwrap_or(&Slot::GONE)
    }

    fn channel_of(&self, id: Id) -> Option<usize> {
        let place = id.index().checked_sub(self.layout.first_switch)?;
        self.layout.switches.get(place)?.channel
    }
}
