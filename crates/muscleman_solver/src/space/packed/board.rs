//! The board that a packed state is played on.

mod changes;
pub mod reads;
mod view;

use std::sync::{Arc, OnceLock};

use muscleman_core::{Id, Pos, Size, Tags};
use muscleman_rules::{Placed, Tally, assign_seats};

use self::reads::ReadLog;
use crate::space::packed::{
    layout::{Cell, Layout, PRESENT, Slot, WALL},
    miss::LayoutMiss,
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
    /// By place in the catalog: the codes of the level's variables.
    pub level: Vec<i32>,
    level_at_checkpoint: Vec<i32>,
    squares: Vec<Square>,
    /// By cell: the first of the pieces there that are fixtures. By id, `next_fixture` has the next.
    first_fixture: Vec<Id>,
    next_fixture: Vec<Id>,
    /// By channel: how many switches are pressed.
    pressed: Vec<u32>,
    goals: Tally,
    exits: u32,
    won: bool,
    lost: bool,
    players: Vec<Id>,
    seats: Vec<Id>,
    patrols: Vec<Id>,
    /// Whether the lists of actors have changed since the checkpoint.
    has_other_actors: bool,
    /// The first layout miss. Even a read can cause one, so it is set through a shared reference.
    miss: OnceLock<LayoutMiss>,
    /// By kind, under own rules: the cached result of `Board::list`, until a thing of that kind
    /// changes.
    lists: Vec<OnceLock<Placed>>,
    /// Where reads are [recorded](Self::recording), while they are.
    log: Option<ReadLog>,
    /// The map's width, or 0 while reads are recorded. That sends every read down the slow path for
    /// cells off the map, so only that path has to test for recording.
    quick_width: u32,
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
        let level = layout.own.as_ref().map(|own| own.level_start.clone());
        let exits = layout
            .ground
            .iter()
            .filter(|tags| tags.contains(Tags::EXIT));
        let mut board = Self {
            slots: layout.start.clone(),
            level_at_checkpoint: level.clone().unwrap_or_default(),
            level: level.unwrap_or_default(),
            squares: layout.ground.iter().map(bare).collect(),
            first_fixture: vec![NOBODY; layout.cell_count()],
            next_fixture: vec![NOBODY; layout.pieces.end],
            pressed: vec![0; layout.channels.len()],
            goals: Tally {
                total: layout.goals.len() as u32,
                met: 0,
            },
            exits: exits.count() as u32,
            won: layout.starts_won,
            lost: false,
            players: Vec::new(),
            seats: Vec::new(),
            patrols: Vec::new(),
            has_other_actors: false,
            miss: OnceLock::new(),
            lists: vec![OnceLock::new(); layout.own.as_ref().map_or(0, |_| layout.kinds.len())],
            log: None,
            quick_width: layout.width,
            trail: Vec::new(),
            changed: layout.start[1..].iter().map(|slot| slot.pos).collect(),
            layout,
        };
        (1..board.layout.pieces.end).for_each(|id| board.put(id));
        board.list_actors();
        board.check_actors();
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
        self.place_at(player, cell, self.layout.positions[cell as usize]);
    }

    #[inline(always)]
    fn place_at(&mut self, player: Id, cell: Cell, pos: Pos) {
        let slot = self.edit(player);
        let from = std::mem::replace(&mut slot.cell, cell);
        slot.pos = pos;
        self.squares[from as usize].occupant = NOBODY;
        self.squares[cell as usize].occupant = player;
        self.forget_list_of(player.index());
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
        if !self.level.is_empty() {
            self.level_at_checkpoint.copy_from_slice(&self.level);
        }
        (self.won, self.lost, self.has_other_actors) = (won, false, false);
    }

    /// Undoes every change since the last checkpoint, at which the game must not have been won.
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
        if !self.level.is_empty() {
            self.level.copy_from_slice(&self.level_at_checkpoint);
        }
        if std::mem::take(&mut self.has_other_actors) {
            self.list_actors();
        }
    }

    /// Whether nothing but `id` has been written since the checkpoint.
    pub fn has_changed_only(&self, id: Id) -> bool {
        self.trail.iter().all(|&(written, _)| written == id)
            && self.level == self.level_at_checkpoint
    }

    /// What a rule has done that there was no room for. The board is of no use after that.
    #[inline]
    pub fn miss(&self) -> Option<LayoutMiss> {
        self.miss.get().copied()
    }

    #[cold]
    fn note_miss(&self, miss: LayoutMiss) {
        _ = self.miss.set(miss);
    }

    /// Brings the lists of actors and the seats up to date.
    pub(super) fn list_actors(&mut self) {
        let (layout, slots) = (&*self.layout, &self.slots);
        let end = if layout.has_loose_actors {
            layout.pieces.end
        } else {
            layout.pieces.start
        };
        for (list, tag) in [
            (&mut self.players, Tags::PLAYER),
            (&mut self.patrols, Tags::PATROL),
        ] {
            list.clear();
            list.extend(
                (1..end as u32)
                    .map(Id)
                    .filter(|id| slots[id.index()].tags.contains(tag)),
            );
            list.sort_unstable_by_key(|id| layout.first_ids[id.index()]);
        }
        let tags =
            |id: Id| (slots.get(id.index()).filter(|slot| slot.is_present())).map(|slot| slot.tags);
        assign_seats(
            &layout.catalog,
            &layout.first_players,
            &self.players,
            tags,
            &mut self.seats,
        );
    }

    /// Notes a layout miss if the actors' order matters. Ties and seats go by which actor is the
    /// older, which sorting the pieces forgets.
    #[inline]
    pub(super) fn check_actors(&self) {
        let layout = &*self.layout;
        if layout.has_loose_actors && !layout.keeps_order {
            let actors = || self.players.iter().chain(&self.patrols);
            let are_several = actors().count() > 1 || self.seats.len() > 1;
            if are_several && actors().any(|id| layout.pieces.contains(&id.index())) {
                self.note_miss(LayoutMiss::Order);
            }
        }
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
    fn cover<const IS_PUT: bool>(&mut self, id: usize) {
        self.forget_list_of(id);
        let slot = &self.slots[id];
        if slot.tags.is_occupant() && slot.size == Size::ONE {
            self.cover_cell::<IS_PUT>(id, slot.cell, slot.tags);
        } else {
            self.cover_otherwise::<IS_PUT>(id);
        }
    }

    #[inline(always)]
    fn cover_cell<const IS_PUT: bool>(&mut self, id: usize, cell: Cell, tags: Tags) {
        let square = &mut self.squares[cell as usize];
        let on_goal = u32::from(square.terrain.contains(Tags::GOAL) & !tags.is_actor());
        if IS_PUT {
            square.occupant = Id(id as u32);
            self.goals.met += on_goal;
        } else {
            square.occupant = NOBODY;
            self.goals.met -= on_goal;
        }
    }

    #[inline(always)]
    pub(super) fn forget_list_of(&mut self, id: usize) {
        if !self.lists.is_empty() {
            self.lists[usize::from(self.slots[id].kind)].take();
        }
    }

    /// The slow path of `cover`, for big pieces, fixtures and empty slots.
    #[inline(never)]
    fn cover_otherwise<const IS_PUT: bool>(&mut self, id: usize) {
        let slot = self.slots[id];
        if slot.tags.is_occupant() {
            for pos in slot.size.cells(slot.pos) {
                self.cover_cell::<IS_PUT>(id, self.layout.cell(pos), slot.tags);
            }
        } else if slot.is_present() {
            let (id, cell) = (Id(id as u32), slot.cell as usize);
            if IS_PUT {
                self.next_fixture[id.index()] =
                    std::mem::replace(&mut self.first_fixture[cell], id);
            } else {
                let next = self.next_fixture[id.index()];
                let before = (self.loose_fixtures(slot.cell))
                    .find(|before| self.next_fixture[before.index()] == id);
                match before {
                    Some(before) => self.next_fixture[before.index()] = next,
                    None => self.first_fixture[cell] = next,
                }
            }
            if slot.tags != PRESENT {
                self.update_terrain(slot.cell);
            }
        }
    }

    /// The pieces' slots that hold fixtures in `cell`, in any order.
    #[inline]
    fn loose_fixtures(&self, cell: Cell) -> impl Iterator<Item = Id> {
        let some = |id: Id| Some(id).filter(|&id| id != NOBODY);
        let first = some(self.first_fixture[cell as usize]);
        std::iter::successors(first, move |id| some(self.next_fixture[id.index()]))
    }

    /// Works out the terrain of `cell` again, and the counts that go by it.
    fn update_terrain(&mut self, cell: Cell) {
        let switches = self.layout.switches_at[cell as usize].iter().copied();
        let fixtures = switches.chain(self.loose_fixtures(cell));
        let ground = self.layout.ground[cell as usize];
        let after = fixtures.fold(ground, |all, id| all | self.slots[id.index()].tags) - PRESENT;
        let before = std::mem::replace(&mut self.squares[cell as usize].terrain, after);
        if (before ^ after).intersects(Tags::GOAL | Tags::EXIT) {
            let gain = |tag| i32::from(after.contains(tag)) - i32::from(before.contains(tag));
            let has_piece =
                self.occupant_at(cell).is_some() && !self.occupant_tags(cell).is_actor();
            let Tally { total, met } = &mut self.goals;
            *total = total.wrapping_add_signed(gain(Tags::GOAL));
            *met = met.wrapping_add_signed(gain(Tags::GOAL) * i32::from(has_piece));
            self.exits = self.exits.wrapping_add_signed(gain(Tags::EXIT));
        }
    }

    /// Gives a switch other tags, and says whether that turned its channel on or off.
    pub(super) fn set_switch(&mut self, id: usize, tags: Tags) -> bool {
        self.forget_list_of(id);
        let before = std::mem::replace(&mut self.slots[id].tags, tags);
        if before | tags != PRESENT {
            self.update_terrain(self.slots[id].cell);
        }
        let Some(channel) = self.channel_of(Id(id as u32)) else {
            return false;
        };
        let weight = |tags: Tags| u32::from(tags.contains(Tags::PLATE | Tags::PRESSED));
        let (pressed, plates) = (
            &mut self.pressed[channel],
            self.layout.channels[channel].plates,
        );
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
    #[inline]
    pub(super) fn fill(layout: &Layout, slot: &mut Slot, class: u16, cell: Cell) {
        (slot.tags, slot.size, slot.kind) = match cell {
            WALL => (Tags::empty(), Size::ONE, 0),
            _ => {
                let made = &layout.classes[usize::from(class)];
                (
                    made.tags,
                    made.size,
                    layout.kind_of_class[usize::from(class)],
                )
            }
        };
        slot.class = class;
        (slot.cell, slot.pos) = (cell, layout.positions[cell as usize]);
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

    #[inline]
    fn channel_of(&self, id: Id) -> Option<usize> {
        *self.layout.channel_of.get(id.index())?
    }

    #[inline]
    fn is_piece(&self, id: Id) -> bool {
        self.layout.pieces.contains(&id.index())
    }

    fn piece_ids(&self) -> impl Iterator<Item = Id> + use<> {
        self.layout.pieces.clone().map(|id| Id(id as u32))
    }
}
