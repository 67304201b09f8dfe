//! Turning a level's items and arguments into things and values.

use super::{Catalog, KindInfo};
use crate::{
    Arguments, Dir, Id, Item, Kind, Name, Pos, Tags, Thing, Value, Values, variable::Domain,
};

impl Catalog {
    /// What one of the game's own glyphs stands for.
    pub fn item_of(&self, glyph: char) -> Option<Item> {
        self.kinds.iter().find_map(|info| {
            let sign = info.signs.iter().find(|sign| sign.glyph == glyph)?;
            Some(self.writable(Item::with_arguments(info.kind, &sign.arguments)))
        })
    }

    /// The item of a game's own `kind` with that `channel` and those `values`. A variable that
    /// `values` lacks has its initial value.
    pub fn own_item(&self, kind: &KindInfo, channel: Option<&str>, values: &Values) -> Item {
        if channel.is_none() && values.is_empty() {
            return kind.kind.into();
        }
        // The values go by place, as RON has no list in which only some parts have names.
        let in_place = kind.variables.iter().map(|&place| {
            let code = self.code(place, values);
            self.value(place, code.unwrap_or(self.variables[place].initial))
                .to_string()
        });
        let quoted = channel.map(|channel| format!("{channel:?}"));
        let arguments = Vec::from_iter(quoted.into_iter().chain(in_place)).join(", ");
        Item::with_arguments(kind.kind, &format!("({arguments})"))
    }

    /// `item` as a level file can hold it: with names for all of its arguments or for none.
    pub(super) fn writable(&self, item: Item) -> Item {
        if let Item::Custom { args, .. } = &item
            && Arguments::of(args).is_some_and(|arguments| arguments.are_partly_named())
            && let Some(kind) = self.kind(item.kind())
            && let Ok((values, channel)) = self.arguments(kind, args)
        {
            return self.own_item(kind, channel.as_deref(), &values);
        }
        item
    }

    /// A new thing of that kind, if it is one of the game's own or built in.
    pub fn new_thing(&self, id: Id, kind: Kind, pos: Pos) -> Option<Thing> {
        self.tags_of(kind)?;
        self.thing(id, &kind.into(), pos).ok()
    }

    /// The thing that `item` makes in this game.
    ///
    /// # Errors
    ///
    /// What is wrong with its arguments.
    pub fn thing(&self, id: Id, item: &Item, pos: Pos) -> Result<Thing, String> {
        let thing = Thing::new(id, item, pos);
        if let Some(inside) = thing.contains.filter(|&inside| !self.can_be_inside(inside)) {
            return Err(format!("a {inside} can't be inside anything"));
        }
        let Some(info) = self.kind(thing.kind) else {
            return Ok(thing);
        };
        match item {
            Item::Plain(_) => self.own_thing(id, info, "", pos),
            Item::Custom { args, .. } => self.own_thing(id, info, args, pos),
            // A save's level is read without its game, so a game's own `Door("a")` arrives as the
            // built-in item.
            built_in => {
                let text = built_in.to_string();
                let arguments = text.strip_prefix(info.kind.name());
                let own = arguments.and_then(|args| self.own_thing(id, info, args, pos).ok());
                Ok(own.unwrap_or(thing))
            }
        }
    }

    /// `thing` once it has changed into `kind`, if that is one of the game's own or built in.
    ///
    /// It has that kind's tags and variables, and keeps those variables that both kinds have. It
    /// keeps its facing if the new kind has one, and its size, contents, channel and route.
    pub fn changed_into(&self, thing: &Thing, kind: Kind) -> Option<Thing> {
        let new = self.new_thing(thing.id, kind, thing.pos)?;
        let mut changed = Thing {
            kind,
            tags: new.tags,
            facing: new.facing.map(|usual| thing.facing.unwrap_or(usual)),
            holding: None,
            values: new.values,
            ..thing.clone()
        };
        for &place in self.variables_of(thing.kind) {
            let name = self.variables[place].name;
            if let (Some(value), Some(old)) = (changed.values.get_mut(name), thing.values.get(name))
            {
                value.clone_from(old);
            }
        }
        Some(changed)
    }

    /// What `item` makes at (0, 0), with wrong arguments ignored.
    pub fn sample(&self, item: &Item) -> Thing {
        let (id, pos) = (Id::LEVEL, Pos::default());
        (self.thing(id, item, pos)).unwrap_or_else(|_| Thing::new(id, item, pos))
    }

    /// Whether a box or a nut can hold that kind.
    pub fn can_be_inside(&self, kind: Kind) -> bool {
        match self.kind(kind) {
            Some(own) => {
                !own.has_component && own.tags.is_occupant() && !own.tags.contains(Tags::PLAYER)
            }
            None => Kind::CONTENTS.contains(&kind),
        }
    }

    fn own_thing(&self, id: Id, info: &KindInfo, args: &str, pos: Pos) -> Result<Thing, String> {
        let mut thing = Thing::new(id, &info.kind.into(), pos);
        if info.has_component {
            (thing.tags, thing.facing) = (info.tags, info.tags.is_actor().then_some(Dir::Down));
            return Ok(thing);
        }
        let (given, channel) = self.arguments(info, args)?;
        (thing.tags, thing.channel) = (info.tags, channel);
        thing.facing = info.tags.has_facing().then_some(Dir::Down);
        thing.values = self.initial_values(&info.variables);
        thing.values.extend(given);
        Ok(thing)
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
        let Some((&place, _)) = places.iter().zip(names()).find(|(_, known)| *known == name) else {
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
        let Arguments {
            channel,
            values: given,
        } = Arguments::of(text)
            .ok_or("its arguments go in brackets, with one comma between each two")?;
        if let Some(channel) = &channel
            && !kind.tags.intersects(Tags::PLATE | Tags::DOOR)
        {
            return Err(format!(
                "only a plate or a door has a channel, and a value needs no quotes: {channel}"
            ));
        }
        let mut values = Values::new();
        for (number, (name, text)) in given.into_iter().enumerate() {
            let by_place = (kind.variables.get(number)).map(|&place| self.variables[place].name);
            let too_many = || format!("`{text}` is one argument too many for a {}", kind.kind);
            let name = name.or(by_place).ok_or_else(too_many)?;
            let (name, value) = self.read_value(&kind.variables, name, text)?;
            if values.insert(name.clone(), value).is_some() {
                return Err(format!("`{name}` is given twice"));
            }
        }
        Ok((values, channel))
    }
}
