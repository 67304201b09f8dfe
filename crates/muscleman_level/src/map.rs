//! A level's cells, built from rows of glyphs and checked.

use std::{borrow::Cow, collections::hash_map::Entry};

use muscleman_core::{Catalog, Item, Kind, Pos, Size, Tags};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    Problem,
    glyph::{Legend, standard_items},
    limits,
};

/// A problem, and the cell to blame if there is one.
pub(crate) type MapError = (Problem, Option<Pos>);

/// A rectangle of cells, each an index into a palette of the different things that cells hold.
#[derive(Debug)]
pub(crate) struct Map {
    pub size: Size,
    pub cells: Vec<u32>,
    /// The distinct contents of cells, in order of first use, so that equal maps have equal `cells`.
    pub palette: Vec<Tile>,
}

/// What a cell holds, and the glyph that its author chose.
#[derive(Debug)]
pub(crate) struct Tile {
    /// The glyph is `None` for the floor that pads short rows.
    pub glyph: Option<char>,
    pub items: Cow<'static, [Item]>,
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        let mut tiles = self.palette.iter().zip(&other.palette);
        self.size == other.size
            && self.cells == other.cells
            && tiles.all(|(ours, theirs)| ours.items == theirs.items)
    }
}

impl Eq for Map {}

impl Map {
    pub fn unchecked(
        rows: &[impl AsRef<str>],
        legend: &Legend,
        game: &Catalog,
    ) -> Result<Self, MapError> {
        let size = measure(rows)?;
        let mut palette = Palette::new(legend);
        let mut cells = Vec::with_capacity(size.area());
        for (row, y) in rows.iter().zip(0..) {
            let end = cells.len() + usize::from(size.width);
            for (glyph, x) in row.as_ref().chars().zip(0..) {
                let index = palette.index_of(glyph, game);
                cells.push(index.map_err(|problem| (problem, Some(Pos::new(x, y))))?);
            }
            if cells.len() < end {
                cells.resize(end, palette.intern(None, &[], Cow::Borrowed));
            }
        }
        Ok(Self {
            size,
            cells,
            palette: palette.tiles,
        })
    }

    /// The map with these cells, in reading order. It is not checked, and has no glyphs yet.
    pub fn of_cells<'a>(size: Size, cells: impl Iterator<Item = &'a [Item]>) -> Self {
        let legend = Legend::default();
        let mut palette = Palette::new(&legend);
        let cells = cells.map(|items| palette.intern(None, items, |items| items.to_vec().into()));
        Self {
            size,
            cells: cells.collect(),
            palette: palette.tiles,
        }
    }

    /// Checks that the map is valid in `game`.
    pub fn check(&self, game: &Catalog) -> Result<(), MapError> {
        self.check_arguments()?;
        if self.cells.is_empty() {
            return Err((Problem::EmptyMap, None));
        }
        self.check_occupants(game)?;
        self.check_layers(game)?;
        self.check_channels(game)?;
        let is_player = |item| game.sample(item).tags.contains(Tags::PLAYER);
        match game.has_one_seat() || self.distinct_items().any(is_player) {
            true => Ok(()),
            false => Err((Problem::NoPlayer, None)),
        }
    }

    pub fn tile(&self, cell: Pos) -> Option<&Tile> {
        Some(&self.palette[self.cells[self.size.index_of(cell)?] as usize])
    }

    /// Every cell and what it holds, in reading order.
    pub fn contents(&self) -> impl Iterator<Item = (Pos, &[Item])> + Clone {
        let items = (self.cells.iter()).map(|&index| &*self.palette[index as usize].items);
        self.size.cells(Pos::default()).zip(items)
    }

    /// Every item that is somewhere on the map, without going through the cells.
    pub fn distinct_items(&self) -> impl Iterator<Item = &Item> {
        self.palette.iter().flat_map(|tile| tile.items.iter())
    }

    pub fn check_arguments(&self) -> Result<(), MapError> {
        let length = |item: &Item| match item {
            Item::Plate(name) | Item::Door(name) | Item::LatchDoor(name) => name.len(),
            Item::Patrol(route) => route.moves().len(),
            Item::Custom { name, args } => name.len() + args.len(),
            _ => 0,
        };
        let of_tile = |tile: &Tile| tile.items.iter().map(length).sum::<usize>() as u64;
        let lengths: Vec<_> = self.palette.iter().map(of_tile).collect();
        let total: u64 = self.cells.iter().map(|&tile| lengths[tile as usize]).sum();
        if total > limits::ARGUMENT_BYTES as u64 {
            return Err((Problem::ArgumentsTooLong, None));
        }
        Ok(())
    }

    fn check_occupants(&self, game: &Catalog) -> Result<(), MapError> {
        let mut taken: Vec<Option<&Item>> = vec![None; self.cells.len()];
        for (anchor, items) in self.contents() {
            for item in items
                .iter()
                .filter(|item| game.sample(item).tags.is_occupant())
            {
                let size = match item {
                    Item::BigCrate(size) => *size,
                    _ => Size::ONE,
                };
                for cell in size.cells(anchor) {
                    let Some(index) = self.size.index_of(cell) else {
                        return Err((Problem::OffTheMap(anchor), Some(anchor)));
                    };
                    if let Some(first) = taken[index].replace(item) {
                        let problem = Problem::Crowded {
                            cell,
                            first: first.kind(),
                            second: item.kind(),
                        };
                        return Err((problem, Some(cell)));
                    }
                    let there = &self.palette[self.cells[index] as usize].items;
                    if let Some(terrain) = blocking_terrain(there, game.sample(item).tags, game) {
                        let problem = Problem::Misplaced {
                            cell,
                            occupant: item.kind(),
                            terrain,
                        };
                        return Err((problem, Some(cell)));
                    }
                }
            }
        }
        Ok(())
    }

    fn check_layers(&self, game: &Catalog) -> Result<(), MapError> {
        let layer = |item: &Item| (game.kind(item.kind()).filter(|own| !own.is_stackable))?.layer;
        for (tile, index) in self.palette.iter().zip(0..) {
            for (place, second) in tile.items.iter().enumerate() {
                let shares_layer =
                    |first: &&Item| layer(first).is_some() && layer(first) == layer(second);
                if let Some(first) = tile.items[..place].iter().find(shares_layer) {
                    let problem = Problem::OneLayer(first.kind(), second.kind());
                    return Err((problem, self.first_cell_of(index)));
                }
            }
        }
        Ok(())
    }

    fn first_cell_of(&self, tile: u32) -> Option<Pos> {
        let mut cells = self.size.cells(Pos::default()).zip(&self.cells);
        cells
            .find(|&(_, &index)| index == tile)
            .map(|(cell, _)| cell)
    }

    fn check_channels(&self, game: &Catalog) -> Result<(), MapError> {
        let channel = |item, role| {
            let thing = game.sample(item);
            thing.channel.filter(|_| thing.tags.contains(role))
        };
        let with_plates: FxHashSet<_> = (self.distinct_items())
            .filter_map(|item| channel(item, Tags::PLATE))
            .collect();
        for (tile, index) in self.palette.iter().zip(0..) {
            for item in tile.items.iter() {
                if let Some(channel) = channel(item, Tags::DOOR)
                    && !with_plates.contains(&channel)
                {
                    return Err((Problem::NoPlate(channel), self.first_cell_of(index)));
                }
            }
        }
        Ok(())
    }
}

/// The terrain among `items` that keeps out an occupant with those tags.
fn blocking_terrain(items: &[Item], occupant: Tags, game: &Catalog) -> Option<Kind> {
    let tags = |item| game.sample(item).tags;
    let terrain = || items.iter().filter(|item| !tags(item).is_occupant());
    // A kind that this reader knows nothing of may be a bridge.
    let tags_if_unknown = |item: &Item| game.tags_of(item.kind()).unwrap_or(Tags::WALKABLE);
    let bridge = Tags::from_iter(terrain().map(tags_if_unknown)) & Tags::WALKABLE;
    // Terrain is tested item by item, so that a door does not excuse a wall in the same cell.
    (terrain().find(|item| !(tags(item) | bridge).admits_at_load(occupant))).map(Item::kind)
}

fn measure(rows: &[impl AsRef<str>]) -> Result<Size, MapError> {
    let mut width = 0;
    for (y, row) in rows.iter().enumerate() {
        let length = row.as_ref().chars().take(limits::SIDE + 1).count();
        if length > limits::SIDE || y == limits::SIDE {
            let x = if y == limits::SIDE { 0 } else { limits::SIDE };
            return Err((Problem::MapTooLarge, Some(Pos::new(x as i32, y as i32))));
        }
        width = width.max(length);
    }
    Ok(Size::new(width as u16, rows.len() as u16))
}

/// Gives each different content of a cell its index.
struct Palette<'a> {
    legend: &'a Legend,
    tiles: Vec<Tile>,
    by_glyph: FxHashMap<char, u32>,
    by_items: FxHashMap<&'a [Item], u32>,
}

impl<'a> Palette<'a> {
    fn new(legend: &'a Legend) -> Self {
        Self {
            legend,
            tiles: Vec::new(),
            by_glyph: FxHashMap::default(),
            by_items: FxHashMap::default(),
        }
    }

    fn index_of(&mut self, glyph: char, game: &Catalog) -> Result<u32, Problem> {
        if let Some(&index) = self.by_glyph.get(&glyph) {
            return Ok(index);
        }
        let standard =
            standard_items(glyph).filter(|items| items.iter().all(|item| game.allows(item.kind())));
        let index = match (self.legend.get(&glyph), standard) {
            (Some(items), _) => self.intern(Some(glyph), items, |items| items.to_vec().into()),
            (None, Some(items)) => self.intern(Some(glyph), items, Cow::Borrowed),
            (None, None) if glyph == '\t' => return Err(Problem::Tab),
            (None, None) => return Err(Problem::UnknownGlyph(glyph)),
        };
        self.by_glyph.insert(glyph, index);
        Ok(index)
    }

    fn intern<'b: 'a>(
        &mut self,
        glyph: Option<char>,
        items: &'b [Item],
        keep: impl FnOnce(&'b [Item]) -> Cow<'static, [Item]>,
    ) -> u32 {
        match self.by_items.entry(items) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                let items = keep(items);
                self.tiles.push(Tile { glyph, items });
                *new.insert(self.tiles.len() as u32 - 1)
            }
        }
    }
}
