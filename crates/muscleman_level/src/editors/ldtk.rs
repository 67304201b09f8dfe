//! An LDtk project. Only the few fields that say what is where are read, so that a file of any version since 1.0 opens.

use std::{collections::BTreeMap, path::Path};

use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, value::RawValue};

use super::{
    Companions, companion_error,
    pieces::{Fields, Names, Transform, mapping_advice},
    sketch::{Area, Sketch},
};
use crate::{Level, LevelError, Problem, Reader, companions::Fetch, entry::simplified, limits};

#[derive(Deserialize)]
struct Project {
    defs: Definitions,
    levels: Vec<Box<RawValue>>,
    #[serde(default)]
    worlds: Vec<World>,
}

#[derive(Deserialize)]
struct World {
    identifier: String,
    levels: Vec<Box<RawValue>>,
}

#[derive(Deserialize)]
struct Definitions {
    layers: Vec<LayerDefinition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct LayerDefinition {
    uid: i64,
    int_grid_values: Vec<GridValue>,
}

#[derive(Deserialize)]
struct GridValue {
    value: u32,
    identifier: Option<String>,
}

/// What a project has of a level even if that is in a file of its own.
#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase")]
struct Head {
    identifier: String,
    external_rel_path: Option<String>,
    field_instances: Vec<Field>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Body {
    px_wid: u32,
    px_hei: u32,
    field_instances: Vec<Field>,
    layer_instances: Vec<Layer>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Layer {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__cWid")]
    columns: std::num::NonZero<usize>,
    #[serde(rename = "__gridSize")]
    grid: std::num::NonZero<u16>,
    #[serde(rename = "__pxTotalOffsetX")]
    left: f32,
    #[serde(rename = "__pxTotalOffsetY")]
    top: f32,
    layer_def_uid: i64,
    int_grid_csv: Vec<u32>,
    grid_tiles: Vec<Tile>,
    entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
struct Tile {
    px: [f32; 2],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entity {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__pivot")]
    pivot: [f32; 2],
    px: [f32; 2],
    width: f32,
    height: f32,
    field_instances: Vec<Field>,
}

#[derive(Deserialize)]
struct Field {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__value")]
    value: Value,
}

fn fields(all: &[Field]) -> Fields {
    fn text(value: &Value) -> String {
        match value {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            Value::Array(all) => {
                Vec::from_iter(all.iter().map(text).filter(|text| !text.is_empty())).join(", ")
            }
            other => other.to_string(),
        }
    }
    all.iter()
        .map(|field| (field.name.clone(), text(&field.value)))
        .collect()
}

/// An LDtk project. A level is built only when it is asked for, as a few bytes can spell a million
/// cells.
pub(crate) struct LdtkFile {
    names: Names,
    /// The identifiers of IntGrid values, by the id of the layer's definition and the value.
    grid_names: BTreeMap<(i64, u32), String>,
    levels: Vec<Listed>,
}

struct Listed {
    /// The level's identifier, preceded by its world's if there are several worlds.
    name: String,
    fields: Fields,
    json: Result<String, LevelError>,
}

impl LdtkFile {
    pub fn new(reader: &Reader, path: &Path, text: &str, fetch: Fetch) -> Result<Self, LevelError> {
        let (project, companions): (Project, _) = (parse(text)?, Companions::new(reader, fetch));
        let mapping = companions
            .mapping_for(path)
            .map_err(|error| companion_error(&error))?;
        let names = Names {
            reader: reader.clone(),
            mapping,
        };

        let has_worlds = project.worlds.len() > 1;
        let in_worlds = project.worlds.iter().flat_map(|world| {
            world
                .levels
                .iter()
                .map(move |level| (Some(world).filter(|_| has_worlds), level))
        });
        let list = |(world, json): (Option<&World>, &RawValue)| {
            let head: Head = serde_json::from_str(json.get()).unwrap_or_default();
            Listed {
                name: world.map_or(String::new(), |world| format!("{:.80}/", world.identifier))
                    + &head.identifier,
                fields: names.renamed(&fields(&head.field_instances)),
                json: match head.external_rel_path {
                    Some(file) => companions
                        .text(&path.with_file_name("").join(file))
                        .map_err(|error| companion_error(&error)),
                    None => Ok(json.get().into()),
                },
            }
        };
        let all = project
            .levels
            .iter()
            .map(|level| (None, level))
            .chain(in_worlds);
        let levels = Vec::from_iter(all.map(|(world, json)| list((world, json))));
        if levels.is_empty() {
            return Err(Problem::Syntax("this project has no level".into()).into());
        }
        let values = project.defs.layers.into_iter().flat_map(|layer| {
            layer
                .int_grid_values
                .into_iter()
                .filter_map(move |named| Some(((layer.uid, named.value), named.identifier?)))
        });
        Ok(Self {
            names,
            grid_names: values.collect(),
            levels,
        })
    }

    pub fn len(&self) -> usize {
        self.levels.len()
    }

    /// What the project calls that level.
    pub fn name(&self, index: usize) -> &str {
        &self.levels[index].name
    }

    /// The value of one of a level's fields, such as `id`.
    pub fn field(&self, index: usize, name: &str) -> Option<&str> {
        let mut fields = self.levels[index].fields.iter();
        fields
            .find(|(field, _)| simplified(field) == name)
            .map(|(_, value)| &**value)
    }

    pub fn level_title(&self, index: usize) -> String {
        self.field(index, "title").map_or_else(
            || self.name(index).replace('_', " ").replace('/', ": "),
            str::to_owned,
        )
    }

    pub fn level(&self, index: usize) -> Result<Level, LevelError> {
        let Listed { name, json, .. } = &self.levels[index];
        // The error drops its line number, which counts from the start of the level and not of the file.
        let damaged = |error: LevelError| Problem::Drawn {
            level: format!("{name:.40}"),
            layer: None,
            cell: None,
            why: error.problem().to_string(),
        };
        let body: Body = parse(json.as_ref().map_err(Clone::clone)?).map_err(damaged)?;
        let layers = Vec::from_iter(
            body.layer_instances
                .iter()
                .rev()
                .filter(|layer| !self.names.is_art(&layer.name)),
        );

        let finest = |counts: &dyn Fn(&Layer) -> bool| {
            layers
                .iter()
                .filter(|layer| counts(layer))
                .map(|layer| layer.grid.get())
                .min()
        };
        let grid = finest(&|layer| self.has_cells(layer))
            .or(finest(&|layer| !layer.entity_instances.is_empty()))
            .unwrap_or(u16::MAX);
        let mut sketch = Sketch::new(
            &self.names,
            name,
            Some([body.px_wid, body.px_hei].map(|side| side.div_ceil(grid.into()))),
        )?;
        for layer in layers {
            self.draw(layer, grid.into(), &mut sketch)?;
        }
        Ok(sketch
            .finish(&fields(&body.field_instances))?
            .with_title(self.level_title(index)))
    }

    fn has_cells(&self, layer: &Layer) -> bool {
        let values = std::collections::BTreeSet::from_iter(layer.int_grid_csv.iter().copied());
        values
            .into_iter()
            .any(|value| value > 0 && self.items_of(layer, value) != Ok(Vec::new()))
    }

    fn items_of(&self, layer: &Layer, value: u32) -> Result<Vec<muscleman_core::Item>, String> {
        let numbered = format!("{}:{value}", layer.name);
        let identifier = self
            .grid_names
            .get(&(layer.layer_def_uid, value))
            .map(String::as_str);
        let name = Some(&*numbered)
            .filter(|name| self.names.knows(name))
            .or(identifier)
            .or_else(|| self.names.of_layer(&layer.name));
        let name = name.ok_or_else(|| {
            format!(
                "the value {value} has no identifier; give it one, or {}",
                mapping_advice(&numbered, "KIND")
            )
        })?;
        self.names.items(name, &Fields::new(), Transform::IDENTITY)
    }

    /// Puts a layer's things in `sketch`. `grid` is the side of a cell, in pixels.
    fn draw(&self, layer: &Layer, grid: f32, sketch: &mut Sketch) -> Result<(), LevelError> {
        sketch.start_layer(&layer.name);
        let area = |[left, top]: [f32; 2], [width, height]: [f32; 2]| Area {
            left: (left + layer.left) / grid,
            top: (top + layer.top) / grid,
            width: width / grid,
            height: height / grid,
        };
        let (side, mut known) = (f32::from(layer.grid.get()), BTreeMap::new());
        for (place, &value) in layer
            .int_grid_csv
            .iter()
            .enumerate()
            .filter(|&(_, &value)| value > 0)
        {
            let corner =
                [place % layer.columns, place / layer.columns].map(|cells| cells as f32 * side);
            sketch.put(
                area(corner, [side; 2]),
                known
                    .entry(value)
                    .or_insert_with(|| self.items_of(layer, value)),
            )?;
        }
        // Tiles are art, unless their layer is mapped.
        if self.names.mapping.get(&layer.name).is_some() {
            let items = self
                .names
                .items(&layer.name, &Fields::new(), Transform::IDENTITY);
            layer
                .grid_tiles
                .iter()
                .try_for_each(|tile| sketch.put(area(tile.px, [side; 2]), &items))?;
        }
        for Entity {
            name,
            pivot,
            px,
            width,
            height,
            field_instances,
        } in &layer.entity_instances
        {
            let corner = [px[0] - pivot[0] * width, px[1] - pivot[1] * height];
            sketch.put(
                area(corner, [*width, *height]),
                &self
                    .names
                    .items(name, &fields(field_instances), Transform::IDENTITY),
            )?;
        }
        Ok(())
    }
}

fn parse<T: DeserializeOwned>(json: &str) -> Result<T, LevelError> {
    if let Some(offset) = too_deep(json) {
        return Err(LevelError::at(Problem::TooDeep, json, offset));
    }
    serde_json::from_str(json).map_err(|error| {
        let message = error.to_string();
        let why = message
            .rsplit_once(" at line ")
            .map_or(&*message, |(why, _)| why);
        let line = json
            .lines()
            .nth(error.line().saturating_sub(1))
            .unwrap_or_default();
        let problem = Problem::Syntax(match error.is_data() {
            true => format!("this is not as LDtk saves it: {why}"),
            false => format!("this is not valid JSON, as an LDtk project has to be: {why}"),
        });
        LevelError::in_line(
            problem,
            error.line(),
            line,
            error.column().saturating_sub(1),
        )
    })
}

/// Where brackets first nest past the limit.
fn too_deep(json: &str) -> Option<usize> {
    let (mut depth, mut is_in_string, mut is_escaped) = (0_usize, false, false);
    json.bytes().position(|byte| {
        match byte {
            _ if std::mem::take(&mut is_escaped) => {}
            b'\\' => is_escaped = true,
            b'"' => is_in_string ^= true,
            b'{' | b'[' if !is_in_string => depth += 1,
            b'}' | b']' if !is_in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > limits::NESTING
    })
}
