//! How far the boxes are from their targets: the minimum-cost matching, with frozen boxes as walls.

use rustc_hash::FxHashMap;

use super::trips::Trips;
use crate::{
    answer::Limit,
    budget::Budget,
    space::{
        heuristic::{matching::Matching, relaxed},
        sokoban_room::{Cell, FAR, PushOrPull, Room, flags},
    },
};

/// Each measured position earns this many columns of new tables, which bounds the time spent on
/// building them.
const COLUMNS_PER_POSITION: usize = 10;
/// Past this, the tables for frozen boxes are forgotten.
const MAX_BYTES: usize = 16 << 20;
const UNKNOWN: i32 = i32::MIN;

/// The distances for one set of frozen boxes.
struct Table {
    /// By cell and then by target: the moves that a lone box needs. Then a row for each target, of a box that has used it up.
    costs: Vec<u32>,
    /// By cell: whether a box there can reach no target.
    is_dead: Vec<bool>,
    matching: Matching,
}

pub(super) struct Distances {
    direction: PushOrPull,
    targets: Vec<Cell>,
    is_target: Vec<bool>,
    /// A table for each set of frozen boxes. The first is for the empty set.
    tables: Vec<Table>,
    table_of: FxHashMap<Vec<Cell>, usize>,
    /// The index of the table for the position that was last measured.
    current: usize,
    /// How many more columns may be worked out.
    credit: usize,
    frozen: Vec<Cell>,
    /// By cell: the wall and the frozen boxes.
    is_held: Vec<bool>,
    /// By cell: its [price](Self::price), if that has been asked for.
    prices: Vec<i32>,
    rows: Vec<Cell>,
    trips: Trips,
}

impl Distances {
    pub fn new(
        room: &Room,
        direction: PushOrPull,
        targets: &[Cell],
        budget: &mut Budget,
    ) -> Result<Self, Limit> {
        let mut this = Self {
            direction,
            targets: targets.to_vec(),
            is_target: flags(room.len(), targets),
            tables: Vec::new(),
            table_of: FxHashMap::default(),
            current: 0,
            credit: 0,
            frozen: Vec::new(),
            is_held: Vec::new(),
            prices: vec![UNKNOWN; room.len()],
            rows: Vec::new(),
            trips: Trips::default(),
        };
        room.block(&[], &mut this.is_held);
        this.add_table(room, budget)?;
        Ok(this)
    }

    fn bytes_per_table(&self) -> usize {
        let (cells, targets) = (self.is_target.len(), self.targets.len());
        (cells + targets) * (4 * targets + 1) + 64 * targets
    }

    pub fn bytes(&self) -> usize {
        self.tables.len() * self.bytes_per_table()
    }

    fn add_table(&mut self, room: &Room, budget: &mut Budget) -> Result<usize, Limit> {
        if self.bytes() > MAX_BYTES {
            budget.release_bytes(self.bytes() - self.bytes_per_table());
            self.tables.truncate(1);
            self.table_of.retain(|_, table| *table == 0);
        }
        budget.reserve_bytes(self.bytes_per_table())?;
        let width = self.targets.len();
        let mut costs = vec![relaxed::FAR; (room.len() + width) * width];
        self.trips.survey(room, &self.targets, &self.is_held, &[]);
        for (column, &target) in self.targets.iter().enumerate() {
            budget.spend(room.len() / 16)?;
            costs[(room.len() + column) * width + column] = 0;
            let ways = self.trips.lone_box_distances(
                room,
                self.direction.opposite(),
                target,
                &self.is_held,
            );
            for (row, way) in costs
                .chunks_mut(width)
                .zip(ways)
                .filter(|&(_, way)| way != FAR)
            {
                row[column] = way.into();
            }
        }
        let rows = costs.chunks(width).take(room.len());
        self.tables.push(Table {
            is_dead: rows
                .map(|row| row.iter().all(|&cost| cost == relaxed::FAR))
                .collect(),
            matching: Matching::new(width),
            costs,
        });
        self.table_of
            .insert(self.frozen.clone(), self.tables.len() - 1);
        Ok(self.tables.len() - 1)
    }

    /// A lower bound on the pushes or pulls that `boxes` need. `None` if one is frozen off the
    /// targets, or they can't each have a target. The targets with the indices `used_up` are
    /// already taken.
    pub fn measure(
        &mut self,
        room: &Room,
        boxes: &[Cell],
        used_up: &[u16],
        budget: &mut Budget,
    ) -> Result<Option<i32>, Limit> {
        self.find_frozen(room, boxes);
        if self
            .frozen
            .iter()
            .any(|&cell| !self.is_target[usize::from(cell)])
        {
            return Ok(None);
        }
        self.credit += COLUMNS_PER_POSITION;
        self.current = match self.table_of.get(&self.frozen) {
            Some(&known) => known,
            None if self.credit < self.targets.len() => 0,
            None => {
                self.credit -= self.targets.len();
                self.add_table(room, budget)?
            }
        };
        self.rows.clear();
        self.rows.extend(boxes);
        (self.rows).extend(used_up.iter().map(|&place| room.len() as Cell + place));
        let Table {
            costs, matching, ..
        } = &mut self.tables[self.current];
        let (cost, moved) = matching.cost_in_any_order(&self.rows, costs);
        budget.spend(moved * boxes.len() / 16)?;
        self.prices.fill(UNKNOWN);
        Ok((cost < relaxed::FAR.into()).then_some(cost as i32))
    }

    /// Finds the frozen boxes, by removing those that can move until none can.
    fn find_frozen(&mut self, room: &Room, boxes: &[Cell]) {
        room.block(boxes, &mut self.is_held);
        self.frozen.clear();
        self.frozen.extend(boxes);
        let is_dead = &self.tables[0].is_dead;
        loop {
            let before = self.frozen.len();
            self.frozen.retain(|&cell| {
                let mut moves =
                    (0..4).filter_map(|side| room.moved(self.direction, cell, side, &self.is_held));
                let is_held = moves.all(|to| is_dead[usize::from(to)]);
                self.is_held[usize::from(cell)] = is_held;
                is_held
            });
            if self.frozen.len() == before {
                return self.frozen.sort_unstable();
            }
        }
    }

    /// By cell, in the position that was last measured: whether a box there can reach no target.
    pub fn is_dead(&self) -> &[bool] {
        &self.tables[self.current].is_dead
    }

    /// The dual price of a box in `cell`, in the position that was last measured. A move changes
    /// the distance by at least the difference of prices.
    #[inline]
    pub fn price(&mut self, cell: Cell) -> i32 {
        let (known, table) = (
            &mut self.prices[usize::from(cell)],
            &self.tables[self.current],
        );
        if *known == UNKNOWN {
            *known = table.matching.price_of(cell.into(), &table.costs);
        }
        *known
    }
}
