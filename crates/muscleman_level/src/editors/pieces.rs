//! From an editor's names and fields to a game's items.

use muscleman_core::{Catalog, Dir, Item, Kind, KindInfo, Tags, Value, Values};

use crate::{Mapping, Reader, entry::simplified, ron_file::parse_list};

/// An editor's custom fields, as names and values in text. An empty value counts as not given.
pub(super) type Fields = Vec<(String, String)>;

/// How a tile has been flipped or turned.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Transform {
    /// Where the tile's right side now points.
    pub right: Dir,
    /// Where the tile's bottom now points.
    pub down: Dir,
}

impl Transform {
    pub const IDENTITY: Self = Self {
        right: Dir::Right,
        down: Dir::Down,
    };

    fn apply(self, dir: Dir) -> Dir {
        match dir {
            Dir::Right => self.right,
            Dir::Left => self.right.opposite(),
            Dir::Down => self.down,
            Dir::Up => self.down.opposite(),
        }
    }
}

/// A game's kinds, and what else a user has named.
#[derive(Clone)]
pub(super) struct Names {
    pub reader: Reader,
    pub mapping: Mapping,
}

impl Names {
    fn kind(&self, name: &str) -> Option<Kind> {
        let (catalog, name) = (self.reader.catalog(), simplified(name));
        let own = catalog.kinds.iter().map(|own| own.kind);
        let built_in = Kind::BUILT_IN
            .iter()
            .copied()
            .filter(|&kind| catalog.allows(kind));
        own.chain(built_in)
            .find(|kind| simplified(kind.name()) == name)
    }

    /// Whether `name` stands for anything, even if only for bare floor.
    pub fn knows(&self, name: &str) -> bool {
        self.mapping.get(name).is_some() || self.kind(name).is_some() || simplified(name) == "floor"
    }

    /// Whether the mapping marks `name` as mere art.
    pub fn is_art(&self, name: &str) -> bool {
        self.mapping.get(name) == Some("")
    }

    /// What a layer of that name is made of, if its name says: `Walls` has walls.
    pub fn of_layer<'a>(&self, layer: &'a str) -> Option<&'a str> {
        let singulars = [
            Some(layer),
            layer.strip_suffix(['s', 'S']),
            layer.strip_suffix("es"),
        ];
        singulars
            .into_iter()
            .flatten()
            .find(|name| self.knows(name))
    }

    /// The fields that count, under the names that they are mapped to.
    pub fn renamed(&self, fields: &Fields) -> Fields {
        let renamed = fields.iter().map(|(name, value)| {
            (
                self.mapping.get(name).unwrap_or(name).to_owned(),
                value.trim().to_owned(),
            )
        });
        renamed
            .filter(|(name, value)| !name.is_empty() && !value.is_empty())
            .collect()
    }

    /// What a thing with that `name` puts in a cell.
    pub fn items(
        &self,
        name: &str,
        fields: &Fields,
        transform: Transform,
    ) -> Result<Vec<Item>, String> {
        let meaning = self.mapping.get(name).unwrap_or(name);
        let mut fields = self.renamed(fields);
        let text = match self.kind(meaning) {
            Some(kind) if !meaning.contains([',', '(']) => self.written(kind, &mut fields)?,
            _ if meaning.is_empty() || simplified(meaning) == "floor" => return Ok(Vec::new()),
            _ if self.mapping.get(name).is_some() => meaning.to_owned(),
            _ => {
                return Err(format!(
                    "{name:.40?} is no kind of this game; {}, or to nothing if it is art",
                    mapping_advice(name, "KIND")
                ));
            }
        };
        if let Some((field, _)) = fields.first() {
            return Err(format!(
                "{name:.40?} has no field {field:.40?}; {} to pass it over",
                mapping_advice(field, "")
            ));
        }
        let items =
            parse_list(&self.reader, &text).map_err(|problem| format!("{name:.40?}: {problem}"))?;
        items
            .into_iter()
            .map(|item| transformed(item, transform, self.reader.catalog()))
            .collect()
    }

    /// Writes `kind` as a legend's item, with arguments from `fields`. The fields that are used are
    /// removed.
    fn written(&self, kind: Kind, fields: &mut Fields) -> Result<String, String> {
        let catalog = self.reader.catalog();
        let mut take = |names: &[&str]| {
            let place = fields.iter().position(|(field, _)| {
                names
                    .iter()
                    .any(|name| simplified(name) == simplified(field))
            })?;
            Some(fields.remove(place).1)
        };
        let is_wired = catalog
            .tags_of(kind)
            .is_some_and(|tags| tags.intersects(Tags::PLATE | Tags::DOOR));
        let channel = is_wired.then(|| take(&["channel"]).unwrap_or("a".into()));
        let needed = |field: &str| format!("a {kind} needs a field {field:?}");

        let (name, arguments) = match (catalog.kind(kind), kind) {
            (Some(own), _) if own.has_component => (
                kind.name(),
                fields
                    .drain(..)
                    .map(|(name, value)| format!("{name}: {value}"))
                    .collect(),
            ),
            (Some(own), _) => {
                let values = self.variables(own, take)?;
                return Ok(catalog
                    .own_item(own, channel.as_deref(), &values)
                    .to_string());
            }
            (_, Kind::Player) if let Some(dir) = take(&["facing", "direction"]) => {
                ("PlayerFacing", vec![self.direction(&dir)?])
            }
            (_, Kind::Conveyor) => (
                kind.name(),
                vec![self.direction(&take(&["direction", "facing"]).ok_or(needed("direction"))?)?],
            ),
            (_, Kind::Patrol) => (
                kind.name(),
                vec![format!("{:?}", take(&["route"]).ok_or(needed("route"))?)],
            ),
            (_, Kind::Box | Kind::Nut) if let Some(inside) = take(&["contains"]) => {
                let inside = self
                    .kind(self.mapping.get(&inside).unwrap_or(&inside))
                    .ok_or(format!("{inside:.40?} is no kind of this game"))?;
                (
                    if kind == Kind::Box {
                        "BoxWith"
                    } else {
                        "NutWith"
                    },
                    vec![inside.to_string()],
                )
            }
            // The sketch replaces this size with that of the area that was drawn.
            (_, Kind::BigCrate) => (kind.name(), vec!["1, 1".into()]),
            _ => (
                kind.name(),
                Vec::from_iter(channel.map(|channel| format!("{channel:?}"))),
            ),
        };
        Ok(if arguments.is_empty() {
            name.into()
        } else {
            format!("{name}({})", arguments.join(", "))
        })
    }

    /// The value of each variable of `own` that has a field.
    fn variables(
        &self,
        own: &KindInfo,
        mut take: impl FnMut(&[&str]) -> Option<String>,
    ) -> Result<Values, String> {
        let catalog = self.reader.catalog();
        let entry = |&place: &usize| {
            let name = catalog.variables[place].name();
            let value = self.value(place, &take(&[name])?);
            Some(catalog.read_value(&[place], name, &value))
        };
        own.variables.iter().filter_map(entry).collect()
    }

    /// `text` in the spelling of the variable at index `place`, if it matches one of its words apart
    /// from case.
    pub fn value(&self, place: usize, text: &str) -> String {
        const MOST_WORDS: usize = 256;
        let catalog = self.reader.catalog();
        let words = || {
            catalog
                .range(place)
                .take(MOST_WORDS)
                .map(|code| catalog.value(place, code).to_string())
        };
        let spellings = [text].into_iter().chain(self.mapping.get(text));
        spellings
            .filter_map(|text| words().find(|word| word.eq_ignore_ascii_case(text)))
            .next()
            .unwrap_or(text.into())
    }

    fn direction(&self, text: &str) -> Result<String, String> {
        let dir = named_dir(text).or_else(|| named_dir(self.mapping.get(text)?));
        Ok(format!(
            "{:?}",
            dir.ok_or(format!("{text:.40?} is not Up, Down, Left or Right"))?
        ))
    }
}

pub(super) fn mapping_advice(name: &str, meaning: &str) -> String {
    format!(
        "map it in {} with `{}`",
        Mapping::FILE,
        format!("{name:.40} = {meaning}").trim_end()
    )
}

fn named_dir(text: &str) -> Option<Dir> {
    Dir::ALL
        .into_iter()
        .find(|dir| format!("{dir:?}").eq_ignore_ascii_case(text))
}

/// Flips or turns the directions in `item`. Any other variable is an error, as there is no knowing what
/// a flip does to the slant of a mirror, say.
fn transformed(item: Item, transform: Transform, catalog: &Catalog) -> Result<Item, String> {
    let kind = item.kind();
    Ok(match item {
        item if transform == Transform::IDENTITY => item,
        Item::Conveyor(dir) => Item::Conveyor(transform.apply(dir)),
        Item::PlayerFacing(dir) => Item::PlayerFacing(transform.apply(dir)),
        Item::Patrol(_) => {
            return Err(
                "a patrol is flipped or turned; give it the route that it is to walk instead"
                    .into(),
            );
        }
        item => {
            let mut thing = catalog.sample(&item);
            let Some(own) = catalog.kind(kind).filter(|_| !thing.values.is_empty()) else {
                return Ok(item);
            };
            for (name, value) in thing
                .values
                .iter_mut()
                .filter(|(name, _)| ***name != *Catalog::JOINS.untyped().name())
            {
                let unknown = || {
                    format!(
                        "a {kind} is flipped or turned, which may or may not change its {name:?}; draw it as it is in its tileset"
                    )
                };
                let dir = transform.apply(named_dir(&value.to_string()).ok_or_else(unknown)?);
                *value = Value::Word(format!("{dir:?}").into());
            }
            catalog.own_item(own, thing.channel.as_deref(), &thing.values)
        }
    })
}
