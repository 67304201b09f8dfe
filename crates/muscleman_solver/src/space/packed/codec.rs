//! A board's state as a few words, and back.

use muscleman_core::{Dir, Tags};

use crate::space::packed::{
    board::PackedBoard,
    layout::{Layout, Slot, Switch, WALL},
};

/// The bits for a direction or none.
const DIR_BITS: u32 = 3;

/// How one variable of the level is packed.
#[derive(Clone, Copy, Debug)]
struct LevelVariable {
    /// The variable's index in the catalog.
    place: usize,
    bits: u32,
    /// The code that is packed as 0.
    lowest: i32,
}

/// Packs boards of one layout. Two boards get the same words exactly if they differ only in which
/// of like pieces is where, and in facings that no rule reads.
///
/// The fields are: each piece's class, cell, variables and pose, sorted; each player's cell, facing and grip; each
/// patrol's cell and place in its route; a bit for each switch; and last all other variables.
#[derive(Clone, Debug)]
pub(crate) struct Codec {
    cell_bits: u32,
    piece_bits: u32,
    /// The bits for a player's facing, and again for the grip. 0 if nothing can be grabbed and no
    /// rule asks.
    dir_bits: u32,
    route_bits: u32,
    /// The bits for a patrol's facing, if a rule reads it.
    patrol_dir_bits: u32,
    /// The bits for the variables of a piece.
    value_bits: u32,
    /// The bits for a piece's facing, grip and place in its route, if a piece can be an actor or a
    /// conveyor.
    pose_bits: u32,
    /// The slots other than pieces that have variables, each with their bits.
    with_values: Vec<(usize, u32)>,
    of_level: Vec<LevelVariable>,
    words: usize,
    /// A buffer for the pieces. It is empty if they keep their order, or are too wide to sort.
    sorted: Vec<u64>,
}

impl Codec {
    /// With `keep_facing`, players' facings are packed even if nothing can be grabbed.
    pub fn new(layout: &Layout, keep_facing: bool) -> Self {
        let bits_for = |values: usize| values.next_power_of_two().trailing_zeros();
        let cell_bits = bits_for(layout.cell_count());
        let has_grip = layout.start.iter().any(|slot| slot.holding.is_some());
        let own = layout.own.as_ref();
        let keeps_facings = own.is_some_and(|own| own.keeps_facings);
        let dir_bits =
            DIR_BITS * u32::from(keeps_facings || keep_facing || has_grip || layout.allows_grabs());
        let routes = layout.route_of.iter().flatten();
        let route_bits = bits_for(routes.map(|route| route.moves().len()).max().unwrap_or(0));
        let has_poses = layout.has_class_with(Tags::PLAYER | Tags::PATROL | Tags::CONVEYOR)
            || (layout.start[layout.pieces.clone()].iter())
                .any(|slot| slot.facing.is_some() || slot.route_step > 0);

        let bits_of = |kind: u16| layout.kinds[usize::from(kind)].fields.bits;
        let may_vary =
            |&id: &usize| !layout.kinds[usize::from(layout.start[id].kind)].has_fixed_values;
        let others = (1..layout.pieces.start).chain(layout.switch_ids().filter(may_vary));
        let with_values = others.map(|id| (id, bits_of(layout.start[id].kind)));
        let level_fields = own
            .iter()
            .flat_map(|own| own.level_fields.iter().enumerate());
        let of_level = level_fields.filter_map(|(place, field)| {
            field.map(|field| LevelVariable {
                place,
                bits: field.bits,
                lowest: field.lowest,
            })
        });
        let mut codec = Self {
            cell_bits,
            piece_bits: cell_bits + bits_for(layout.classes.len()),
            dir_bits,
            route_bits,
            patrol_dir_bits: DIR_BITS * u32::from(keeps_facings),
            value_bits: (layout.kind_of_class.iter().copied().map(bits_of).max()).unwrap_or(0),
            pose_bits: u32::from(has_poses) * (DIR_BITS + dir_bits + route_bits),
            with_values: with_values.filter(|&(_, bits)| bits > 0).collect(),
            of_level: of_level.collect(),
            words: 0,
            sorted: Vec::new(),
        };
        if !layout.keeps_order && codec.value_bits + codec.pose_bits <= u32::BITS {
            codec.sorted.resize(layout.pieces.len(), 0);
        }
        codec.words = codec.bits(layout).div_ceil(32).max(1);
        codec
    }

    fn bits(&self, layout: &Layout) -> usize {
        let of_others = self.with_values.iter().map(|&(_, bits)| bits as usize);
        let of_level = self.of_level.iter().map(|variable| variable.bits as usize);
        layout.pieces.len() * (self.piece_bits + self.value_bits + self.pose_bits) as usize
            + layout.players.len() * (self.cell_bits + 2 * self.dir_bits) as usize
            + layout.patrols.len()
                * (self.cell_bits + self.route_bits + self.patrol_dir_bits) as usize
            + layout.switches.len()
            + of_others.chain(of_level).sum::<usize>()
    }

    pub fn keeps_facings(&self) -> bool {
        self.dir_bits > 0
    }

    pub fn words(&self) -> usize {
        self.words
    }

    #[inline]
    pub fn pack(&mut self, board: &PackedBoard, words: &mut [u32]) {
        let (layout, slots) = (&*board.layout, &board.slots[..]);
        let mut out = Writer::new(words);
        if self.sorted.is_empty() {
            self.pack_pieces_in_order(board, &mut out);
        } else {
            self.pack_pieces_sorted(board, &mut out);
        }
        for player in layout.players.iter().map(|id| &slots[id.index()]) {
            out.write(player.cell, self.cell_bits);
            if self.dir_bits > 0 {
                out.write(dir_code(player.facing), self.dir_bits);
                out.write(dir_code(arm(board, player)), self.dir_bits);
            }
        }
        for patrol in layout.patrols.iter().map(|id| &slots[id.index()]) {
            out.write(patrol.cell, self.cell_bits);
            out.write(patrol.route_step, self.route_bits);
            if self.patrol_dir_bits > 0 {
                out.write(dir_code(patrol.facing), self.patrol_dir_bits);
            }
        }
        for (switches, slots) in
            (layout.switches.chunks(32)).zip(slots[layout.first_switch..].chunks(32))
        {
            let add = |bits: u32, (switch, slot): (&Switch, &Slot)| {
                bits << 1 | u32::from(slot.tags != switch.states[0])
            };
            out.write(
                switches.iter().zip(slots).rev().fold(0, add),
                switches.len() as u32,
            );
        }
        for &(id, bits) in &self.with_values {
            out.write_wide(slots[id].values, bits);
        }
        for &LevelVariable {
            place,
            bits,
            lowest,
        } in &self.of_level
        {
            out.write(board.level[place].abs_diff(lowest), bits);
        }
        out.finish();
    }

    #[inline]
    fn pack_pieces_sorted(&mut self, board: &PackedBoard, out: &mut Writer) {
        let mut sorted = std::mem::take(&mut self.sorted);
        for (code, piece) in sorted.iter_mut().zip(board.pieces()) {
            let mut details = piece.values;
            if self.pose_bits > 0 {
                details |= self.pose(board, piece) << self.value_bits;
            }
            *code = details << 32 | u64::from(self.class_and_cell(piece));
        }
        if !sorted.is_sorted() {
            sorted.sort_unstable();
        }
        let detail_bits = self.value_bits + self.pose_bits;
        for &code in &sorted {
            out.write(code as u32, self.piece_bits);
            if detail_bits > 0 {
                out.write((code >> 32) as u32, detail_bits);
            }
        }
        self.sorted = sorted;
    }

    /// Packs the pieces without sorting them. The added pieces are moved together, so that the free
    /// slots come last.
    #[inline(never)]
    fn pack_pieces_in_order(&self, board: &PackedBoard, out: &mut Writer) {
        let (old, new) =
            (board.pieces()).split_at(board.layout.first_spare - board.layout.pieces.start);
        let new = new.iter().filter(|slot| slot.is_present());
        let all = old.iter().chain(new).chain(std::iter::repeat(&Slot::GONE));
        for piece in all.take(board.pieces().len()) {
            out.write(self.class_and_cell(piece), self.piece_bits);
            out.write_wide(piece.values, self.value_bits);
            if self.pose_bits > 0 {
                out.write_wide(self.pose(board, piece), self.pose_bits);
            }
        }
    }

    #[inline]
    fn class_and_cell(&self, piece: &Slot) -> u32 {
        u32::from(piece.class) << self.cell_bits | piece.cell
    }

    fn pose(&self, board: &PackedBoard, piece: &Slot) -> u64 {
        let is_idle = self.dir_bits == 0 && piece.tags.is_actor();
        let facing = (piece.facing).map(|dir| if is_idle { Dir::Down } else { dir });
        let arm = if self.dir_bits == 0 {
            0
        } else {
            dir_code(arm(board, piece))
        };
        (u64::from(piece.route_step) << self.dir_bits | u64::from(arm)) << DIR_BITS
            | u64::from(dir_code(facing))
    }

    /// Sets up `board` as `words` say, and makes that its checkpoint.
    #[inline]
    pub fn unpack(&self, words: &[u32], board: &mut PackedBoard) {
        let pieces = board.layout.pieces.clone();
        let first_patrol = 1 + board.layout.players.len();
        (1..pieces.end).for_each(|id| board.lift(id));

        let mut input = Reader::new(words);
        let mut arms = smallvec::SmallVec::<[(usize, Dir); 4]>::new();
        for id in pieces.clone() {
            let code = input.read(self.piece_bits);
            let (class, cell) = (code >> self.cell_bits, code & ((1 << self.cell_bits) - 1));
            let slot = &mut board.slots[id];
            PackedBoard::fill(&board.layout, slot, class as u16, cell);
            if self.value_bits > 0 {
                slot.values = input.read_wide(self.value_bits);
            }
            if self.pose_bits > 0 {
                (slot.facing, slot.holding) = (dir_of(input.read(DIR_BITS)), None);
                let arm = dir_of(input.read(self.dir_bits)).filter(|_| self.dir_bits > 0);
                arms.extend(arm.map(|arm| (id, arm)));
                slot.route_step = input.read(self.route_bits);
            }
            board.put(id);
        }
        for id in 1..pieces.start {
            let cell = input.read(self.cell_bits);
            let mut slot = match (cell, board.slots[id].cell) {
                (WALL, _) => Slot::GONE,
                (_, WALL) => board.layout.start[id],
                _ => board.slots[id],
            };
            (slot.cell, slot.pos) = (cell, board.layout.positions[cell as usize]);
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
        for (id, arm) in arms {
            board.slots[id].holding =
                board.occupant_at(board.layout.next_to(board.slots[id].cell, arm));
        }
        for place in 0..board.layout.switches.len() {
            let id = board.layout.first_switch + place;
            let tags = board.layout.switches[place].states[input.read(1) as usize];
            if board.slots[id].tags != tags {
                board.set_switch(id, tags);
            }
        }
        if board.layout.own.is_some() {
            self.unpack_own(&mut input, board);
        }
        board.checkpoint(false);
    }

    fn unpack_own(&self, input: &mut Reader, board: &mut PackedBoard) {
        for &(id, bits) in &self.with_values {
            let values = input.read_wide(bits);
            if std::mem::replace(&mut board.slots[id].values, values) != values {
                board.forget_list_of(id);
            }
        }
        for &LevelVariable {
            place,
            bits,
            lowest,
        } in &self.of_level
        {
            board.level[place] = lowest.wrapping_add_unsigned(input.read(bits));
        }
        board.list_actors();
        board.check_actors();
    }
}

/// The side on which `player` holds a piece.
#[inline]
fn arm(board: &PackedBoard, player: &Slot) -> Option<Dir> {
    player.pos.dir_to(board.slots[player.holding?.index()].pos)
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

    #[inline]
    fn write_wide(&mut self, value: u64, bits: u32) {
        self.write(value as u32, bits.min(32));
        if bits > 32 {
            self.write((value >> 32) as u32, bits - 32);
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

    #[inline]
    fn read_wide(&mut self, bits: u32) -> u64 {
        let low = u64::from(self.read(bits.min(32)));
        match bits {
            ..=32 => low,
            _ => u64::from(self.read(bits - 32)) << 32 | low,
        }
    }
}
