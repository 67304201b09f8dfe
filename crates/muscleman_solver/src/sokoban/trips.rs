//! Everywhere that one box can be taken while the others stay.

use crate::space::sokoban_room::{Cell, FAR, PushOrPull, Regions, Room, WALL};

/// A place for the box, with the player beside it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Trip {
    pub to: Cell,
    /// The side of the box that the player ends on.
    pub side: u8,
    /// A bit for each side that the player can walk round to.
    sides: u8,
    /// The trip that is one move shorter.
    pub before: u16,
    /// The regions that the box cuts its own into.
    pub parts: u8,
    /// The cells that the player can then reach.
    pub reach: u16,
    /// Whether any cell that the player can then reach was out of reach before.
    pub explores: bool,
}

/// A cell in a depth-first tree of the floor without the box.
#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    parent: Cell,
    /// The cells of its subtree.
    size: u16,
    /// How many cells of the subtree are out of the player's reach.
    unreached: u16,
    /// The first cell of the block that joins it to its parent. No one cell cuts a block in two.
    block: Cell,
    /// A bit for each side of it on which the player has been with the box here.
    tried: u8,
}

#[derive(Debug, Default)]
pub(super) struct Trips {
    /// The trips that were last listed. The first leaves the box where it stands.
    pub all: Vec<Trip>,
    /// By cell: its place in the tree from 1, 0 if not visited, or [`FAR`] if blocked.
    orders: Vec<u16>,
    visits: Vec<Visit>,
    in_order: Vec<Cell>,
    /// How many of the visited cells are out of the player's reach.
    unreached: u16,
}

impl Trips {
    /// Lists the trips of the box in `from`, shortest first, and gives the number of cells visited.
    /// `blocked` must leave that box out, and the player is on that `side` of it. If
    /// [`regions`](Regions::of) is empty, no trip explores.
    pub fn list(
        &mut self,
        room: &Room,
        direction: PushOrPull,
        (from, side): (Cell, usize),
        blocked: &[bool],
        is_dead: &[bool],
        regions: &[u16],
    ) -> usize {
        self.survey(room, &[from], blocked, regions);
        self.all.clear();
        self.add(room, from, side, 0);
        self.spread(room, direction, blocked, is_dead);
        self.in_order.len()
    }

    /// Finds the biconnected blocks of the floor that is joined to `roots`.
    pub fn survey(&mut self, room: &Room, roots: &[Cell], blocked: &[bool], regions: &[u16]) {
        self.visits.resize(room.len(), Visit::default());
        self.in_order.clear();
        self.orders.clear();
        self.orders.extend(
            blocked
                .iter()
                .map(|&is_blocked| u16::from(is_blocked) * FAR),
        );
        self.unreached = 0;
        for &root in roots {
            if self.orders[usize::from(root)] == 0 {
                self.visit(room, root, WALL, regions);
            }
        }
        for &cell in &self.in_order {
            let Visit { block, parent, .. } = self.visits[usize::from(cell)];
            if block == WALL {
                self.visits[usize::from(cell)].block = self.visits[usize::from(parent)].block;
            }
        }
    }

    /// Adds the trips that go on from those that are listed.
    #[inline]
    fn spread(&mut self, room: &Room, direction: PushOrPull, blocked: &[bool], is_dead: &[bool]) {
        let mut done = 0;
        while let Some(&Trip { to: at, sides, .. }) = self.all.get(done) {
            for side in (0..4).filter(|side| sides >> side & 1 == 1) {
                if let Some(to) = room.moved(direction, at, side, blocked)
                    && !is_dead[usize::from(to)]
                    && self.visits[usize::from(to)].tried >> side & 1 == 0
                {
                    self.add(room, to, side, done as u16);
                }
            }
            done += 1;
        }
    }

    /// By cell: the fewest moves that take a box there from `source`, a root of the last [survey](Self::survey), with the player on any side.
    pub fn lone_box_distances(
        &mut self,
        room: &Room,
        direction: PushOrPull,
        source: Cell,
        blocked: &[bool],
    ) -> Vec<u16> {
        let mut ways = vec![FAR; room.len()];
        ways[usize::from(source)] = 0;
        self.all.clear();
        self.visits.iter_mut().for_each(|visit| visit.tried = 0);
        for side in 0..4 {
            if !blocked[usize::from(source)] && !blocked[usize::from(room.next(source, side))] {
                self.add(room, source, side, 0);
            }
        }
        let mut lengths = vec![0; self.all.len()];
        self.spread(room, direction, blocked, blocked);
        for trip in &self.all[lengths.len()..] {
            let (length, way) = (
                lengths[usize::from(trip.before)] + 1,
                &mut ways[usize::from(trip.to)],
            );
            lengths.push(length);
            *way = length.min(*way);
        }
        ways
    }

    /// Visits `cell` depth first, and gives its low link: the earliest cell that its subtree
    /// touches.
    fn visit(&mut self, room: &Room, cell: Cell, parent: Cell, regions: &[u16]) -> u16 {
        let unreached = self.unreached;
        let is_unreached = |&region: &u16| !matches!(region, Regions::PLAYERS | Regions::BLOCKED);
        self.unreached += u16::from(regions.get(usize::from(cell)).is_some_and(is_unreached));
        self.in_order.push(cell);
        let order = self.in_order.len() as u16;
        self.orders[usize::from(cell)] = order;
        let mut earliest = order;
        for &next in &room.beside[usize::from(cell)] {
            earliest = earliest.min(match self.orders[usize::from(next)] {
                0 => self.visit(room, next, cell, regions),
                known => known,
            });
        }
        let is_cut_off = parent != WALL && earliest >= self.orders[usize::from(parent)];
        self.visits[usize::from(cell)] = Visit {
            parent,
            size: self.in_order.len() as u16 + 1 - order,
            unreached: self.unreached - unreached,
            block: cell * u16::from(is_cut_off),
            tried: 0,
        };
        earliest
    }

    #[inline(always)]
    fn add(&mut self, room: &Room, to: Cell, side: usize, before: u16) {
        let here = self.visits[usize::from(to)];
        // Two neighbours are joined without this cell if their edges to it are in one block.
        let (order, mut blocks) = (self.orders[usize::from(to)], [WALL; 4]);
        for (block, &next) in blocks.iter_mut().zip(&room.beside[usize::from(to)]) {
            let there = self.orders[usize::from(next)];
            let edge = if there > order {
                self.visits[usize::from(next)].block
            } else {
                here.block
            };
            *block = edge * u16::from(there != FAR);
        }
        let (mut sides, mut parts) = (0, 0);
        // The floor on the side of the tree's root: all but this cell and the subtrees that it cuts off.
        let (mut reach, mut unreached) = (self.in_order.len() as u16 - 1, self.unreached);
        for (place, &block) in blocks.iter().enumerate() {
            sides |= u8::from(block == blocks[side]) << place;
            if block != WALL && !blocks[..place].contains(&block) {
                parts += 1;
                if block != here.block {
                    reach -= self.visits[usize::from(block)].size;
                    unreached -= self.visits[usize::from(block)].unreached;
                }
            }
        }
        if blocks[side] != here.block {
            Visit {
                size: reach,
                unreached,
                ..
            } = self.visits[usize::from(blocks[side])];
        }
        self.visits[usize::from(to)].tried |= sides;
        self.all.push(Trip {
            to,
            side: side as u8,
            sides,
            before,
            parts,
            reach,
            explores: unreached > 0,
        });
    }
}
