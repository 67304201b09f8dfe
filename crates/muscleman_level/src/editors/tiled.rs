//! A Tiled map.

mod vetting;

use std::{cell::RefCell, io, path::Path};

use muscleman_core::{Dir, Item, Turn};
use rustc_hash::FxHashMap;
use tiled::{
    ChunkData, Layer, LayerTile, LayerType, Loader, Map, Object, ObjectAlignment, ObjectShape,
    Orientation, Properties, PropertyValue, TileLayer, Tileset,
};

use self::vetting::Vetting;
use super::{
    Companions, companion_error,
    pieces::{Fields, Names, Transform, mapping_advice},
    sketch::{Area, Sketch},
};
use crate::{Level, LevelError, Problem, Reader, companions::Fetch, file::stem};

/// By how much of a quarter turn an object may miss a right angle, as one that is turned with the mouse does.
const ANGLE_TOLERANCE: f32 = 0.01;

/// Reads the map in `text`, with the tilesets and templates that `fetch` gives.
pub(crate) fn read(
    reader: &Reader,
    path: &Path,
    text: &str,
    fetch: Fetch,
) -> Result<Level, LevelError> {
    let companions = Companions::new(reader, fetch);
    let map = load(path, text, &companions)?;
    let other_grid = match map.orientation {
        Orientation::Orthogonal => None,
        grid => Some(format!("{grid:?}").to_lowercase()),
    };
    if let Some(grid) = other_grid {
        return Err(Problem::Syntax(format!(
            "this map is {grid}; only orthogonal maps, of squares, can be played"
        ))
        .into());
    }
    let mapping = companions
        .mapping_for(path)
        .map_err(|error| companion_error(&error))?;
    let (names, name) = (
        Names {
            reader: reader.clone(),
            mapping,
        },
        stem(path),
    );
    let sketch = Sketch::new(
        &names,
        &name,
        (!map.infinite()).then_some([map.width, map.height]),
    )?;
    let mut drawing = Drawing {
        names: &names,
        sketch,
        cell: [map.tile_width as f32, map.tile_height as f32],
    };
    map.layers()
        .try_for_each(|layer| drawing.layer(layer, [0.0; 2]))?;
    drawing.sketch.finish(&fields(&map.properties).collect())
}

fn load(path: &Path, text: &str, companions: &Companions) -> Result<Map, LevelError> {
    let vetting = Vetting::default();
    let (map, failure) = (
        RefCell::new(Some(vetting.vet(text, true)?)),
        RefCell::new(None),
    );
    let open = |file: &Path| {
        let companion = || {
            vetting
                .vet(&companions.text(file)?, false)
                .map_err(|error| error.in_file(file))
        };
        // The map is asked for first.
        let bytes = map.take().map_or_else(companion, Ok);
        bytes.map(io::Cursor::new).map_err(|error| {
            failure.replace(Some(companion_error(&error)));
            io::Error::from(io::ErrorKind::InvalidData)
        })
    };
    let loaded = Loader::with_reader(open).load_tmx_map(path.with_file_name("map.tmx"));
    loaded.map_err(|error| {
        failure.take().unwrap_or_else(|| {
            Problem::Syntax(format!("this is not as Tiled saves it: {error}")).into()
        })
    })
}

/// Tiled's properties as fields, in the order of their names.
fn fields(properties: &Properties) -> impl Iterator<Item = (String, String)> + use<> {
    let text = |value: &PropertyValue| match value {
        PropertyValue::BoolValue(flag) => flag.to_string(),
        PropertyValue::IntValue(number) => number.to_string(),
        PropertyValue::FloatValue(number) => number.to_string(),
        PropertyValue::ObjectValue(id) => id.to_string(),
        PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => text.clone(),
        _ => "(neither text nor a number)".into(),
    };
    std::collections::BTreeMap::from_iter(
        properties
            .iter()
            .map(|(name, value)| (name.clone(), text(value))),
    )
    .into_iter()
}

/// Tiled swaps the axes first, then flips across and down, and last turns an object clockwise.
fn transform_of(swaps: bool, across: bool, down: bool, quarters: i32) -> Transform {
    let axes = if swaps {
        [Dir::Down, Dir::Right]
    } else {
        [Dir::Right, Dir::Down]
    };
    let [right, down] = axes.map(|dir| {
        let is_flipped = if dir == Dir::Right { across } else { down };
        let flipped = if is_flipped { dir.opposite() } else { dir };
        (0..quarters.rem_euclid(4)).fold(flipped, |dir, _| dir.turned(Turn::Right))
    });
    Transform { right, down }
}

struct Drawing<'a> {
    names: &'a Names,
    sketch: Sketch<'a>,
    /// The width and the height of a cell, in pixels.
    cell: [f32; 2],
}

impl Drawing<'_> {
    /// Draws a layer. `offset` is the sum of the offsets of the groups round it, in cells.
    fn layer(&mut self, layer: Layer, offset: [f32; 2]) -> Result<(), LevelError> {
        let offset = [
            offset[0] + layer.offset_x / self.cell[0],
            offset[1] + layer.offset_y / self.cell[1],
        ];
        if self.names.is_art(&layer.name) {
            return Ok(());
        }
        self.sketch.start_layer(&layer.name);
        // A tile or an object without a name of its own takes the name of its layer.
        let usual = [&layer.user_type, &layer.name]
            .into_iter()
            .find_map(|name| self.names.of_layer(name));
        match layer.layer_type() {
            LayerType::Tiles(tiles) => self.tiles(&tiles, usual, offset),
            LayerType::Objects(objects) => {
                self.objects(Vec::from_iter(objects.objects()), usual, offset)
            }
            LayerType::Group(group) => group
                .layers()
                .try_for_each(|inner| self.layer(inner, offset)),
            LayerType::Image(_) => Ok(()),
        }
    }

    /// A tile's class, unless its number is mapped.
    fn name_of(&self, tileset: &Tileset, id: u32) -> Option<String> {
        let numbered = Some(format!("{}:{id}", tileset.name)).filter(|name| self.names.knows(name));
        numbered
            .or_else(|| Some(tileset.get_tile(id)?.user_type.clone()))
            .filter(|name| !name.is_empty())
    }

    fn tiles(
        &mut self,
        layer: &TileLayer,
        usual: Option<&str>,
        offset: [f32; 2],
    ) -> Result<(), LevelError> {
        let (tiles, mut names) = (tiles_of(layer), FxHashMap::default());
        for (_, tile) in &tiles {
            names
                .entry((tile.tileset_index(), tile.id()))
                .or_insert_with(|| self.name_of(tile.get_tileset(), tile.id()));
        }
        if usual.is_none() && names.values().all(Option::is_none) {
            return Ok(());
        }
        let mut known = FxHashMap::default();
        for ((y, x), tile) in tiles {
            let (key, transform) = (
                (tile.tileset_index(), tile.id()),
                transform_of(tile.flip_d, tile.flip_h, tile.flip_v, 0),
            );
            let items = known.entry((key, transform)).or_insert_with(|| {
                let numbered = format!("{}:{}", tile.get_tileset().name, tile.id());
                let nameless = || format!("a tile has no class, among some that have; give it one, such as Floor, or {}", mapping_advice(&numbered, "Floor"));
                let own = tile.get_tile().into_iter().flat_map(|tile| fields(&tile.properties));
                self.names.items(names[&key].as_deref().or(usual).ok_or_else(nameless)?, &own.collect(), transform)
            });
            self.sketch.put(
                Area {
                    left: x as f32 + offset[0],
                    top: y as f32 + offset[1],
                    width: 1.0,
                    height: 1.0,
                },
                items,
            )?;
        }
        Ok(())
    }

    fn objects(
        &mut self,
        mut objects: Vec<Object>,
        usual: Option<&str>,
        offset: [f32; 2],
    ) -> Result<(), LevelError> {
        objects.retain(|object| !matches!(object.shape, ObjectShape::Text { .. }));
        let name_of = |object: &Object| {
            let class = Some(object.user_type.clone()).filter(|class| !class.is_empty());
            let of_tile = || {
                object
                    .get_tile()
                    .and_then(|tile| self.name_of(tile.get_tileset(), tile.id()))
            };
            let own = || Some(object.name.clone()).filter(|name| self.names.knows(name));
            class
                .or_else(of_tile)
                .or_else(own)
                .or(usual.map(str::to_owned))
        };
        let names = Vec::from_iter(objects.iter().map(name_of));
        if names.iter().all(Option::is_none) {
            return Ok(());
        }
        for (object, name) in objects.iter().zip(names) {
            let nameless = || {
                format!(
                    "object {} has no class, among some that have; give it one, or move it to a layer of art",
                    object.id()
                )
            };
            let items = name
                .ok_or_else(nameless)
                .and_then(|name| self.items_of(object, &name));
            self.sketch.put(self.area_of(object, offset), &items)?;
        }
        Ok(())
    }

    fn items_of(&self, object: &Object, name: &str) -> Result<Vec<Item>, String> {
        let tile = object.get_tile();
        let inherited = tile
            .as_ref()
            .and_then(|tile| tile.get_tile())
            .into_iter()
            .flat_map(|tile| fields(&tile.properties));
        let all: Fields = inherited
            .filter(|(name, _)| !object.properties.contains_key(name))
            .chain(fields(&object.properties))
            .collect();
        let (across, down) = tile.map_or((false, false), |tile| (tile.flip_h, tile.flip_v));
        let quarters = object.rotation / 90.0;
        let items = self.names.items(
            name,
            &all,
            transform_of(false, across, down, quarters.round() as i32),
        )?;
        match object.shape {
            _ if items.is_empty() => Ok(items),
            ObjectShape::Polygon { .. } | ObjectShape::Polyline { .. } => Err(format!(
                "{name:.40?} is a polygon or a line; draw it as a rectangle, a point or a tile"
            )),
            _ if (quarters - quarters.round()).abs() > ANGLE_TOLERANCE => Err(format!(
                "{name:.40?} is turned by {}°, which is no right angle",
                object.rotation
            )),
            _ => Ok(items),
        }
    }

    fn area_of(&self, object: &Object, offset: [f32; 2]) -> Area {
        let tileset = object.get_tile().map(|tile| tile.get_tileset());
        let size = match (&object.shape, tileset) {
            // Early versions of Tiled left the size of a tile out.
            (
                ObjectShape::Rect {
                    width: 0.0,
                    height: 0.0,
                },
                Some(tileset),
            ) => [tileset.tile_width as f32, tileset.tile_height as f32],
            (
                &(ObjectShape::Rect { width, height }
                | ObjectShape::Ellipse { width, height }
                | ObjectShape::Capsule { width, height }),
                _,
            ) => [width, height],
            _ => [0.0; 2],
        };
        let origin = tileset.map_or([0.0; 2], |tileset| origin(tileset.object_alignment));
        let quarters = ((object.rotation / 90.0).round() as i32).rem_euclid(4);
        let [one, other] = [0.0, 1.0].map(|end| {
            let corner = [(end - origin[0]) * size[0], (end - origin[1]) * size[1]];
            let [x, y] = (0..quarters).fold(corner, |[x, y], _| [-y, x]);
            [
                (object.x + x) / self.cell[0] + offset[0],
                (object.y + y) / self.cell[1] + offset[1],
            ]
        });
        Area {
            left: one[0].min(other[0]),
            top: one[1].min(other[1]),
            width: (one[0] - other[0]).abs(),
            height: (one[1] - other[1]).abs(),
        }
    }
}

/// The point of a tile object that its position refers to, from (0, 0) at its top left to (1, 1).
fn origin(alignment: ObjectAlignment) -> [f32; 2] {
    match alignment {
        ObjectAlignment::TopLeft => [0.0, 0.0],
        ObjectAlignment::Top => [0.5, 0.0],
        ObjectAlignment::TopRight => [1.0, 0.0],
        ObjectAlignment::Left => [0.0, 0.5],
        ObjectAlignment::Center => [0.5, 0.5],
        ObjectAlignment::Right => [1.0, 0.5],
        ObjectAlignment::Unspecified | ObjectAlignment::BottomLeft => [0.0, 1.0],
        ObjectAlignment::Bottom => [0.5, 1.0],
        ObjectAlignment::BottomRight => [1.0, 1.0],
    }
}

/// Each tile with its row and its column, in reading order.
fn tiles_of<'map>(layer: &TileLayer<'map>) -> Vec<((i32, i32), LayerTile<'map>)> {
    let blocks = match layer {
        TileLayer::Finite(layer) => vec![((0, 0), layer.width(), layer.height())],
        TileLayer::Infinite(layer) => {
            let (width, height) = (ChunkData::WIDTH, ChunkData::HEIGHT);
            layer
                .chunks()
                .map(|((x, y), _)| ((x * width as i32, y * height as i32), width, height))
                .collect()
        }
    };
    let cells = blocks.into_iter().flat_map(|((left, top), width, height)| {
        (top..top + height as i32)
            .flat_map(move |y| (left..left + width as i32).map(move |x| (y, x)))
    });
    let mut tiles =
        Vec::from_iter(cells.filter_map(|(y, x)| Some(((y, x), layer.get_tile(x, y)?))));
    tiles.sort_by_key(|&(cell, _)| cell);
    tiles
}
