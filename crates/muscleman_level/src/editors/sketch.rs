//! Things as an editor has them, on their way into cells.

use std::{collections::BTreeMap, ops::Range};

use muscleman_core::{Item, Pos, Size};

use super::pieces::{Fields, Names, mapping_advice};
use crate::{
    Draft, Level, LevelError, Mapping, Problem, entry::simplified, folder::label, limits, map::Map,
};

/// By how much of a cell an edge may miss the grid, as when a sprite is nudged or a little too large.
const SLACK: f32 = 0.26;

/// A rectangle, measured in cells.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
}

impl Area {
    /// The cell that an error about this area names.
    fn first_cell(self) -> Pos {
        Pos::new(
            (self.left + self.width.min(1.0) / 2.0).floor() as i32,
            (self.top + self.height.min(1.0) / 2.0).floor() as i32,
        )
    }

    /// The columns and rows that the area covers, or `None` if it straddles cells.
    fn cells(self) -> Option<[Range<i32>; 2]> {
        let bottom = self.top + self.height;
        let is_tall_sprite = (1.0..2.0).contains(&self.height) && is_on_grid(bottom);
        let rows = span(self.top, self.height)
            .or_else(|| span(bottom - 1.0, 1.0).filter(|_| is_tall_sprite));
        Some([span(self.left, self.width)?, rows?])
    }
}

fn is_on_grid(edge: f32) -> bool {
    (edge - edge.round()).abs() <= SLACK
}

fn span(start: f32, length: f32) -> Option<Range<i32>> {
    const FARTHEST: f32 = 1e6;
    let end = start + length;
    let cells = match () {
        () if !(start.abs() < FARTHEST && (0.0..FARTHEST).contains(&length)) => return None,
        () if is_on_grid(start) && is_on_grid(end) && end.round() > start.round() => {
            start.round()..end.round()
        }
        () if end <= start.floor() + 1.0 => start.floor()..start.floor() + 1.0,
        () => return None,
    };
    Some(cells.start as i32..cells.end as i32)
}

/// One level, whose cells are filled layer by layer.
pub(super) struct Sketch<'a> {
    names: &'a Names,
    name: &'a str,
    /// The size in cells, or `None` for an infinite map.
    size: Option<Size>,
    /// By row and column, each cell's items and the layer that the last of them came from.
    cells: BTreeMap<(i32, i32), (Vec<Item>, usize)>,
    layers: Vec<String>,
    /// How many more times something may be put in a cell.
    placings_left: usize,
}

impl<'a> Sketch<'a> {
    /// `size` is a width and a height in cells.
    pub fn new(
        names: &'a Names,
        name: &'a str,
        size: Option<[u32; 2]>,
    ) -> Result<Self, LevelError> {
        if size.is_some_and(|size| size.iter().any(|&side| side as usize > limits::SIDE)) {
            return Err(Problem::MapTooLarge.into());
        }
        let size = size.map(|[width, height]| Size::new(width as u16, height as u16));
        let placings_left = size.unwrap_or(Size::MAX).area() * limits::ITEMS_IN_A_CELL;
        Ok(Self {
            names,
            name,
            size,
            cells: BTreeMap::new(),
            layers: Vec::new(),
            placings_left,
        })
    }

    /// Starts the layer that errors name for the things that are put next.
    pub fn start_layer(&mut self, name: &str) {
        self.layers.push(format!("{name:.40}"));
    }

    fn error(&self, layer: Option<usize>, cell: Option<Pos>, why: String) -> LevelError {
        let layer = layer.map(|layer| self.layers[layer].clone());
        Problem::Drawn {
            level: format!("{:.40}", self.name),
            layer,
            cell,
            why,
        }
        .into()
    }

    /// Puts `items` in each cell of `area`. If `items` is an error, it is returned with the layer and
    /// the cell.
    pub fn put(&mut self, area: Area, items: &Result<Vec<Item>, String>) -> Result<(), LevelError> {
        let layer = self.layers.len() - 1;
        let filled = items.as_ref().map_err(String::clone).and_then(|items| {
            items
                .iter()
                .try_for_each(|item| self.fill(area, item, layer))
        });
        filled.map_err(|why| self.error(Some(layer), Some(area.first_cell()), why))
    }

    fn fill(&mut self, area: Area, item: &Item, layer: usize) -> Result<(), String> {
        let kind = item.kind();
        let [mut columns, mut rows] = area.cells().ok_or_else(|| {
            format!("a {kind} lies between cells; move it, or its layer, onto the grid")
        })?;
        let (corner, last) = (
            Pos::new(columns.start, rows.start),
            Pos::new(columns.end - 1, rows.end - 1),
        );
        if self
            .size
            .is_some_and(|size| !size.contains(corner) || !size.contains(last))
        {
            return Err(format!("a {kind} lies outside the level"));
        } else if columns.len().max(rows.len()) > limits::SIDE {
            return Err(Problem::MapTooLarge.to_string());
        }
        let is_occupant = self.names.reader.catalog().sample(item).tags.is_occupant();
        let (size, mut item) = (
            Size::new(columns.len() as u16, rows.len() as u16),
            item.clone(),
        );
        match &mut item {
            _ if size == Size::ONE => {}
            Item::BigCrate(own) => {
                (*own, columns.end, rows.end) = (size, corner.x + 1, corner.y + 1)
            }
            _ if is_occupant => {
                return Err(format!(
                    "a {kind} covers {size} cells, and can have only one"
                ));
            }
            _ => {}
        }
        let too_many = || Problem::TooManyItems.to_string();
        self.placings_left = self
            .placings_left
            .checked_sub(columns.len() * rows.len())
            .ok_or_else(too_many)?;
        for cell in rows.flat_map(|y| columns.clone().map(move |x| (y, x))) {
            let (items, last_layer) = self.cells.entry(cell).or_default();
            // Walls that overlap are one wall, but two boxes are a mistake.
            if is_occupant || !items.contains(&item) {
                items.push(item.clone());
                *last_layer = layer;
            }
            if items.len() > limits::ITEMS_IN_A_CELL {
                return Err(too_many());
            }
        }
        Ok(())
    }

    /// The top left cell, and the size.
    fn bounds(&self) -> Result<(Pos, Size), LevelError> {
        if let Some(size) = self.size {
            return Ok((Pos::default(), size));
        }
        let extent = |axis: fn(&(i32, i32)) -> i32| {
            let first = self.cells.keys().map(axis).min().unwrap_or(0);
            let side = self
                .cells
                .keys()
                .map(axis)
                .max()
                .unwrap_or(0)
                .abs_diff(first) as usize
                + 1;
            (side <= limits::SIDE)
                .then_some((first, side as u16))
                .ok_or(Problem::MapTooLarge)
        };
        let ((left, width), (top, height)) = (extent(|&(_, x)| x)?, extent(|&(y, _)| y)?);
        Ok((Pos::new(left, top), Size::new(width, height)))
    }

    /// Checks the sketch, and gives the level with these `fields` set.
    pub fn finish(mut self, fields: &Fields) -> Result<Level, LevelError> {
        let (reader, (corner, size)) = (&self.names.reader, self.bounds()?);
        let catalog = reader.catalog();
        if self.cells.is_empty() {
            return Err(self.error(None, None, format!("nothing in it names a kind of this game; name its pieces so, or map them in {}", Mapping::FILE)));
        }
        for (items, _) in self.cells.values_mut() {
            items.sort_by_key(|item| catalog.sample(item).tags.is_occupant());
        }
        let at = |cell: Pos| self.cells.get(&(cell.y, cell.x));
        let map = Map::of_cells(
            size,
            size.cells(corner)
                .map(|cell| at(cell).map_or(&[][..], |(items, _)| items)),
        );
        let mut draft = Draft::of(reader, &Level::new(map).with_game(reader.game_name()));
        // An empty edit redraws the map, which gives each cell a glyph.
        draft.set([]);

        for (name, value) in self.names.renamed(fields) {
            let wrong = |why: String| self.error(None, None, why);
            let known = draft
                .fields()
                .into_iter()
                .find(|(known, _)| simplified(known) == simplified(&name));
            let (field, _) = known.ok_or_else(|| {
                wrong(format!(
                    "a level has no field {name:.40?}; {} to pass it over",
                    mapping_advice(&name, "")
                ))
            })?;
            let variable = catalog
                .level_variables
                .iter()
                .find(|&&place| catalog.variables[place].name() == field);
            let value = match variable {
                Some(&place) => self.names.value(place, &value),
                None if field == "rules" => label(&value.to_lowercase()),
                None => value,
            };
            draft
                .set_field(field, &value)
                .map_err(|problem| wrong(format!("in the field {name:.40?}: {problem}")))?;
        }
        draft.level().map_err(|error| {
            let cell = error.cell.map(|cell| cell + corner);
            let why = if error.problem == Problem::NoPlayer {
                "it has no Player".into()
            } else {
                error.problem.to_string()
            };
            self.error(cell.and_then(at).map(|&(_, layer)| layer), cell, why)
        })
    }
}
