//! A board's state as a few words, and back.

use muscleman_core::Dir;

use crate::space::packed::{
    board::PackedBoard,
    layout::{Layout, Slot, WALL},
};

/// Packs boards of one layout. Two boards get the same words exactly if they differ only in which
/// of like pieces is where, and in facings that no rule reads.
///
/// The fields are: each piece's class and cell, sorted; each player's cell, facing and grip; each
/// patrol's cell and place in its route; a bit for each switch. The variables of
/// a piece follow it, and all others come last.
#[derive(Clone, Debug)]
pub(crate) struct Codec {
    cell_bits: u32,
    piece_bits: u32,
    /// For a direction or none. No bits if nothing can be grabbed.
    dir_bits: u32,
    route_bits: u32,
    /// For a patrol's facing, if a rule reads it.
    patrol_dir_bits: u32,
    /// For a switch's [`Slot::layer`].
    layer_bits: u32,
    value_bits: u32,
    level_bits: u32,
    words: usize,
    sorted: Vec<u64>,
}

impl Codec {
    /// With `keep_facing`, players' facings are packed even if nothing can be grabbed.
    pub fn new(layout: &Layout, keep_facing: bool) -> Self {
        let bits_for = |values: usize| values.next_power_of_two().trailing_zeros();
        let cell_bits = bits_for(layout.cell_count());
        let piece_bits = cell_bits + bits_for(layout.classes.len());
        let has_grip = layout.start.iter().any(|slot| slot.holding.is_some());
        let own = layout.own.as_ref();
        let patrol_dir_bits = 3 * u32::from(own.is_some_and(|it| it.keeps_facings));
        let (value_bits, level_bits) =
            own.map_or((0, 0), |it| (it.of_things.bits, it.of_level.bits));
        let stacked = own.filter(|own| own.keeps_stacking);
        let layer_bits = stacked.map_or(0, |own| bits_for(own.new_fixtures.len() + 1));
        let things = layout.pieces.end - 1 + layout.switches.len();
        let dir_bits =
            3 * u32::from(patrol_dir_bits > 0 || keep_facing || has_grip || layout.allows_grabs());
        let longest = layout
            .routes
            .iter()
            .flatten()
            .map(|route| route.moves().len())
            .max();
        let route_bits = bits_for(longest.unwrap_or(0));
        let bits = layout.pieces.len() * piece_bits as usize
            + layout.players.len() * (cell_bits + 2 * dir_bits) as usize
            + layout.patrols.len() * (cell_bits + route_bits + patrol_dir_bits) as usize
            + things * value_bits as usize
            + level_bits as usize
            + layout.switches.len() * (1 + layer_bits as usize);
        Self {
            cell_bits,
            piece_bits,
            dir_bits,
            route_bits,
            patrol_dir_bits,
            layer_bits,
            value_bits,
            level_bits,
            words: bits.div_ceil(32).max(1),
            sorted: vec![0; layout.pieces.len()],
        }
    }

    pub fn words(&self) -> usize {
        self.words
    }

    #[inline]
    pub fn pack(&mut self, board: &PackedBoard, words: &mut [u32]) {
        let (layout, slots) = (&*board.layout, &board.slots[..]);
        for (code, piece) in self.sorted.iter_mut().zip(board.pieces()) {
            *code = u64::from(piece.values) << 32
                | u64::from(u32::from(piece.class) << self.cell_bits | piece.cell);
        }
        if !self.sorted.is_sorted() {
            self.sorted.sort_unstable();
        }

        let mut out = Writer::new(words);
        for &code in &self.sorted {
            out.write(code as u32, self.piece_bits);
            if self.value_bits > 0 {
                out.write((code >> 32) as u32, self.value_bits);
            }
        }
        for player in layout.players.iter().map(|id| &slots[id.index()]) {
            out.write(player.cell, self.cell_bits);
            if self.dir_bits > 0 {
                let arm = (player.holding).and_then(|id| player.pos.dir_to(slots[id.index()].pos));
                out.write(dir_code(player.facing), self.dir_bits);
                out.write(dir_code(arm), self.dir_bits);
            }
        }
        for patrol in layout.patrols.iter().map(|id| &slots[id.index()]) {
            out.write(patrol.cell, self.cell_bits);
            out.write(patrol.route_step, self.route_bits);
            if self.patrol_dir_bits > 0 {
                out.write(dir_code(patrol.facing), self.patrol_dir_bits);
            }
        }
        for (slot, switch) in slots[layout.first_switch..].iter().zip(&layout.switches) {
            let is_switched = u32::from(slot.tags != switch.states[0]);
            out.write(
                u32::from(slot.layer) << 1 | is_switched,
                1 + self.layer_bits,
            );
        }
        if self.value_bits > 0 {
            for id in (1..layout.pieces.start).chain(layout.switch_ids()) {
                out.write(slots[id].values, self.value_bits);
            }
        }
        out.write(slots[0].values, self.level_bits);
        out.finish();
    }

    /// Sets up `board` as `words` say, and makes that its checkpoint.
    #[inline]
    pub fn unpack(&self, words: &[u32], board: &mut PackedBoard) {
        let pieces = board.layout.pieces.clone();
        let first_patrol = 1 + board.layout.players.len();
        (1..pieces.end).for_each(|id| board.lift(id));

        let mut input = Reader::new(words);
        for id in pieces.clone() {
            let code = input.read(self.piece_bits);
            let (class, cell) = (code >> self.cell_bits, code & ((1 << self.cell_bits) - 1));
            PackedBoard::fill(&board.layout, &mut board.slots[id], class as u16, cell);
            board.slots[id].values = input.read(self.value_bits);
            board.put(id);
        }
        for id in 1..pieces.start {
            let cell = input.read(self.cell_bits);
            let mut slot = match (cell, board.slots[id].cell) {
                (WALL, _) => Slot::GONE,
                (_, WALL) => board.layout.start[id],
                _ => board.slots[id],
            };
            (slot.cell, slot.pos) = (cell, board.layout.places[cell as usize]);
            if id >= first_patrol {
                slot.route_step = input.read(self.route_bits);
                if self.patrol_dir_bits > 0 {
                    slot.facing = dir_of(input.read(self.patrol_dir_bits));
                }
            } else if self.dir_bits > 0 {
                slot.facing = dir_of(input.read(self.dir_bits));
                let arm = dir_of(input.read(self.dir_bits));
                slot.holding =
                    arm.and_then(|arm| board.occupant_at(board.layout.next_to(cell, arm)));
            }
            board.slots[id] = slot;
            board.put(id);
        }
        for place in 0..board.layout.switches.len() {
            let id = board.layout.first_switch + place;
            let tags = board.layout.switches[place].states[input.read(1) as usize];
            board.slots[id].layer = input.read(self.layer_bits) as u8;
            if board.slots[id].tags != tags {
                board.set_switch(id, tags);
            }
        }
        if self.value_bits > 0 {
            for id in (1..pieces.start).chain(board.layout.switch_ids()) {
                board.slots[id].values = input.read(self.value_bits);
            }
        }
        board.slots[0].values = input.read(self.level_bits);
        board.list_actors();
        board.checkpoint(false);
    }
}

#[inline]
fn dir_code(dir: Option<Dir>) -> u32 {
    dir.map_or(4, |dir| dir as u32)
}

#[inline]
fn dir_of(code: u32) -> Option<Dir> {
    Dir::ALL.get(code as usize).copied()
}

struct Writer<'a> {
    words: std::slice::IterMut<'a, u32>,
    pending: u64,
    len: u32,
}

impl<'a> Writer<'a> {
    #[inline]
    fn new(words: &'a mut [u32]) -> Self {
        Self {
            words: words.iter_mut(),
            pending: 0,
            len: 0,
        }
    }

    #[inline]
    fn write(&mut self, value: u32, bits: u32) {
        self.pending |= u64::from(value) << self.len;
        self.len += bits;
        if self.len >= 32 {
            self.finish();
            self.pending >>= 32;
            self.len -= 32;
        }
    }

    /// Stores the pending word, if the state has room for one more.
    #[inline]
    fn finish(&mut self) {
        if let Some(word) = self.words.next() {
            *word = self.pending as u32;
        }
    }
}

struct Reader<'a> {
    words: std::slice::Iter<'a, u32>,
    pending: u64,
    len: u32,
}

impl<'a> Reader<'a> {
    #[inline]
    fn new(words: &'a [u32]) -> Self {
        Self {
            words: words.iter(),
            pending: 0,
            len: 0,
        }
    }

    #[inline]
    fn read(&mut self, bits: u32) -> u32 {
        if self.len < bits {
            self.pending |= u64::from(self.words.next().copied().unwrap_or(0)) << self.len;
            self.len += 32;
        }
        let value = self.pending & ((1 << bits) - 1);
        self.pending >>= bits;
        self.len -= bits;
        value as u32
    }
}
