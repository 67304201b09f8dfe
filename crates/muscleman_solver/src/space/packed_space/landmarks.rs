//! The facts of a packed state, and the signs of progress under Muscleman rules.

use muscleman_core::{Dir, Id, Tags};
use muscleman_rules::Board;

use crate::space::{
    facts::{Facts, scramble},
    packed::{
        board::PackedBoard,
        layout::{Cell, Slot, WALL},
    },
};

/// What a fact or a landmark is about.
#[derive(Clone, Copy)]
enum About {
    Piece = 1,
    Actor,
    Switch,
    Level,
    Class,
    Placed,
    Zone,
    Anvil,
}

/// Terrain that parts one zone of floor from the next.
const BARRIER: Tags = Tags::SOLID_WALL
    .union(Tags::WATER)
    .union(Tags::DOOR)
    .union(Tags::LOCK);

#[derive(Debug)]
pub(super) struct Landmarks {
    /// By cell: its zone, which is the floor that stays joined to it whatever opens or closes. 0
    /// for a barrier.
    zones: Vec<u32>,
    /// By cell: a hash of what makes it a place to put a piece, or 0.
    places: Vec<u64>,
}

impl Landmarks {
    pub fn new(board: &PackedBoard) -> Self {
        let layout = &*board.layout;
        let mut zones = vec![0; layout.cell_count()];
        for first in 1..layout.cell_count() as Cell {
            let mut pending = vec![first];
            while let Some(cell) = pending.pop() {
                if zones[cell as usize] == 0 && !board.terrain_at(cell).intersects(BARRIER) {
                    zones[cell as usize] = first;
                    pending.extend(layout.beside[cell as usize]);
                }
            }
        }
        let place = |cell: Cell| {
            let tags = board.terrain_at(cell) & (Tags::GOAL | Tags::PLATE);
            let own = board
                .fixtures(layout.positions[cell as usize])
                .filter_map(|id| {
                    let kind = board
                        .catalog()
                        .kinds
                        .iter()
                        .position(|own| board.is(id, own.kind))?;
                    Some((kind as u64 + 1) << 32 ^ board.slots[id.index()].values << 8)
                });
            own.fold(u64::from(tags.bits()), u64::wrapping_add)
        };
        let mut places: Vec<_> = (0..layout.cell_count() as Cell).map(place).collect();
        // What lies all over the floor, as ice may, marks no place.
        let mut counts = rustc_hash::FxHashMap::<u64, usize>::default();
        places
            .iter()
            .for_each(|&place| *counts.entry(place).or_default() += 1);
        for place in &mut places {
            *place *= u64::from(counts[place] <= 2 * layout.pieces.len());
        }
        Self { zones, places }
    }

    pub fn describe(&self, board: &PackedBoard, facts: &mut Facts) {
        let layout = &*board.layout;
        let class = |slot: &Slot| u64::from(slot.class) | slot.values << 11;
        for piece in board.pieces().iter().filter(|piece| piece.cell != WALL) {
            let (cell, place) = (u64::from(piece.cell), self.places[piece.cell as usize]);
            if piece.tags.contains(Tags::WALKABLE) {
                facts.mark([About::Class as u64, 0, 1], cell);
                continue;
            }
            facts.add([About::Piece as u64, cell, class(piece)]);
            // Players in different zones hand pieces over, which takes many steps with nothing else to show.
            let zone = if layout.players.len() > 1 {
                self.zones[piece.cell as usize]
            } else {
                0
            };
            facts.mark([About::Class as u64, piece.class.into(), 0], zone.into());
            if place != 0 {
                let what = if layout.own.is_some() {
                    class(piece)
                } else {
                    0
                };
                facts.mark([About::Placed as u64, what, place], cell);
            }
        }
        for id in 1..layout.pieces.start {
            let actor = &board.slots[id];
            let held = actor.holding.map(|piece| &board.slots[piece.index()]);
            let arm = held.and_then(|piece| actor.pos.dir_to(piece.pos));
            let pose = arm.or(actor.facing).map_or(0, |dir| dir as u64 + 1)
                | held.map_or(0, |piece| class(piece) + 1) << 3;
            let rest = (actor.values ^ u64::from(actor.route_step) << 12) << 14 | pose;
            facts.add([
                About::Actor as u64 | (id as u64) << 4,
                actor.cell.into(),
                rest,
            ]);
            if actor.tags.contains(Tags::PLAYER) {
                let is_out =
                    board.terrain_at(actor.cell).contains(Tags::EXIT) && layout.players.len() > 1;
                match is_out {
                    true => facts.mark([About::Zone as u64, id as u64, 0], 0),
                    false => {
                        facts.landmarks ^=
                            scramble((id as u64) << 32 | u64::from(self.zones[actor.cell as usize]))
                    }
                }
            }
        }
        for id in layout.switch_ids() {
            let (now, start) = (&board.slots[id], &layout.start[id]);
            if (now.tags, now.values) != (start.tags, start.values) {
                facts.add([About::Switch as u64, id as u64, now.values]);
                facts.mark(
                    [About::Switch as u64, start.tags.bits().into(), 0],
                    (id as u64) << 32 ^ now.values,
                );
            }
        }
        if (layout.own.as_ref()).is_some_and(|own| own.level_start != board.level) {
            facts.add([About::Level as u64, 0, level_hash(board)]);
        }
        if layout.allows_grabs() {
            mark_anvils(board, facts);
        }
    }
}

/// A hash of the level's variables that rules can read.
pub(super) fn level_hash(board: &PackedBoard) -> u64 {
    let codes = (0..board.level.len()).filter_map(|place| board.stored_code(Id::LEVEL, place));
    codes.fold(0, |hash, code| {
        scramble(hash ^ u64::from(code.cast_unsigned()))
    })
}

/// Marks the heavy box that is nearest to cracking or joining something: it has a gap of the right
/// width to another anvil, and some of the right pieces are in that.
fn mark_anvils(board: &PackedBoard, facts: &mut Facts) {
    let layout = &*board.layout;
    let holds_something = |piece: &Slot| {
        piece.tags.contains(Tags::OPENABLE)
            && layout.classes[usize::from(piece.class)].contents.is_some()
    };
    let is_half = |piece: &Slot| piece.tags.contains(Tags::KEY_HALF);
    let jobs: [(usize, &dyn Fn(&Slot) -> bool); 2] = [(1, &holds_something), (2, &is_half)];
    for (width, fits) in jobs {
        if board.pieces().iter().filter(|piece| fits(piece)).count() < width {
            continue;
        }
        let mut best = None;
        for heavy in board
            .pieces()
            .iter()
            .filter(|piece| piece.tags.contains(Tags::HEAVY))
        {
            'sides: for dir in Dir::ALL {
                let (mut cell, mut filled) = (layout.next_to(heavy.cell, dir), 0);
                for _ in 0..width {
                    if board.terrain_at(cell).is_hard() {
                        continue 'sides;
                    }
                    filled += u64::from(
                        board
                            .occupant_at(cell)
                            .is_some_and(|id| fits(&board.slots[id.index()])),
                    );
                    cell = layout.next_to(cell, dir);
                }
                let is_backed = board.terrain_at(cell).is_hard()
                    || board.occupant_tags(cell).contains(Tags::HEAVY);
                if is_backed
                    && !board
                        .terrain_at(layout.next_to(heavy.cell, dir.opposite()))
                        .is_hard()
                {
                    best = best.max(Some((filled, u64::from(heavy.cell) << 2 | dir as u64)));
                }
            }
        }
        if let Some((filled, place)) = best {
            facts.mark([About::Anvil as u64, width as u64, filled], place);
        }
    }
}
