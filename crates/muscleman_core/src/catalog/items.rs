//! From what a level writes to things and values.

use super::{Catalog, KindInfo, NameKey};
use crate::{Dir, Id, Item, Kind, Name, Pos, Tags, Thing, Value, Values, variable::Domain};

impl Thing {
    /// A new thing of the kind with that key, which is one of the `game`'s own or built in.
    pub fn of_kind(game: &Catalog, id: Id, kind: NameKey, pos: Pos) -> Option<Self> {
        match game.kind(kind) {
            Some(own) => game
                .thing(id, &Kind::Custom(own.name.into()).into(), pos)?
                .ok(),
            None => Some(Self::new(id, &Kind::built_in(kind)?.clone().into(), pos)),
        }
    }
}

impl Catalog {
    /// What one of the game's own glyphs stands for.
    pub fn item_of(&self, glyph: char) -> Option<Item> {
        self.kinds.iter().find_map(|kind| {
            let (sign, name) = (
                kind.signs.iter().find(|it| it.glyph == glyph)?,
                kind.name.into(),
            );
            Some(match sign.arguments {
                "" => Item::Plain(Kind::Custom(name)),
                args => Item::Custom {
                    name,
                    args: args.into(),
                },
            })
        })
    }

    /// The thing that `item` makes, if that is of a declared kind or holds one. An error says what
    /// is wrong with its arguments.
    pub fn thing(&self, id: Id, item: &Item, pos: Pos) -> Option<Result<Thing, String>> {
        let (name, arguments) = match item {
            Item::Plain(kind) => (kind.name(), ""),
            Item::Custom { name, args } => (&**name, &**args),
            // A level that was read without its game, as a save's is, has these as built-in items.
            built_in => {
                let text = built_in.to_string();
                let (name, args) = text.split_at(text.find('(')?);
                let (name, args) = (name.into(), args.into());
                return self
                    .thing(id, &Item::Custom { name, args }, pos)
                    .filter(Result::is_ok);
            }
        };
        let Some(kind) = self.kind(NameKey::of(name)) else {
            let container = Kind::from_name(
                name.strip_suffix("With")
                    .filter(|it| ["Box", "Nut"].contains(it))?,
            );
            let inside = self.kind(NameKey::of(arguments.trim_matches(['(', ')', ' '])))?;
            let mut thing = Thing::new(id, &container.into(), pos);
            thing.values.insert(
                self.variables[0].name.into(),
                Value::Word(inside.name.into()),
            );
            let is_piece = inside.tags.is_occupant() && !inside.tags.contains(Tags::PLAYER);
            return Some(
                is_piece
                    .then_some(thing)
                    .ok_or_else(|| format!("a {} can't be inside anything", inside.name)),
            );
        };
        Some(self.arguments(kind, arguments).map(|(given, channel)| {
            let mut thing = Thing::new(id, &Kind::Custom(name.into()).into(), pos);
            (thing.tags, thing.channel) = (kind.tags, channel);
            thing.facing =
                (kind.tags.is_actor() || kind.tags.contains(Tags::CONVEYOR)).then_some(Dir::Down);
            thing.values = self.initial_values(&kind.variables);
            thing.values.extend(given);
            thing
        }))
    }

    /// The variables in these places, as they start unless a level says otherwise.
    pub fn initial_values(&self, places: &[usize]) -> Values {
        places
            .iter()
            .map(|&place| self.entry(place, self.variables[place].initial))
            .collect()
    }

    /// The name of the variable in that place, and the value that `code` stands for.
    pub fn entry(&self, place: usize, code: i32) -> (Name, Value) {
        (self.variables[place].name.into(), self.value(place, code))
    }

    /// Reads `text` as the value of the variable called `name` among those in `places`.
    pub fn read_value(
        &self,
        places: &[usize],
        name: &str,
        text: &str,
    ) -> Result<(Name, Value), String> {
        let names = || places.iter().map(|&place| self.variables[place].name);
        let Some((&place, _)) = places.iter().zip(names()).find(|(_, it)| *it == name) else {
            return Err(format!(
                "there is no `{name}` among its variables, which are [{}]",
                names().collect::<Vec<_>>().join(", ")
            ));
        };
        let (variable, range) = (&self.variables[place], self.range(place));
        let entry = (Name::from(name), Value::from(text));
        match (
            self.code(place, &Values::from([entry.clone()])),
            variable.domain,
        ) {
            (Some(_), _) => Ok(entry),
            (None, Domain::Numbers(low, high)) => Err(format!(
                "`{name}` is a number from {low} to {high}, not `{text}`"
            )),
            (None, _) => {
                let choices: Vec<_> = range
                    .map(|code| self.value(place, code).to_string())
                    .collect();
                Err(format!(
                    "`{name}` is one of {}, not `{text}`",
                    choices.join(", ")
                ))
            }
        }
    }

    /// Reads `(a, name: b)`. A plate or a door takes its channel first, in quotes.
    pub(super) fn arguments(
        &self,
        kind: &KindInfo,
        text: &str,
    ) -> Result<(Values, Option<Name>), String> {
        let inside = text.strip_prefix('(').and_then(|it| it.strip_suffix(')'));
        let inside = inside
            .or(text.is_empty().then_some(""))
            .ok_or("its arguments go in brackets")?;
        let channel = inside
            .trim_start()
            .strip_prefix('"')
            .and_then(|it| it.split_once('"'));
        let channel = channel.filter(|_| kind.tags.intersects(Tags::PLATE | Tags::DOOR));
        let parts = channel
            .map_or(inside, |(_, rest)| rest)
            .split(',')
            .map(str::trim);

        let mut values = Values::new();
        for (place, part) in parts.filter(|part| !part.is_empty()).enumerate() {
            let by_place = kind
                .variables
                .get(place)
                .map(|&it| (self.variables[it].name, part));
            let too_many = || format!("`{part}` is one argument too many for a {}", kind.name);
            let (name, text) = part.split_once(':').or(by_place).ok_or_else(too_many)?;
            let (name, value) = self.read_value(&kind.variables, name.trim(), text.trim())?;
            if values.insert(name.clone(), value).is_some() {
                return Err(format!("`{name}` is given twice"));
            }
        }
        Ok((values, channel.map(|(name, _)| name.into())))
    }
}
