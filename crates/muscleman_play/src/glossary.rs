//! What things and actions are called and what they do, for help screens, legends and key strips.

use std::collections::BTreeMap;

use muscleman_core::{
    Catalog, Dir, Event, Input, Kind, MechanicUse, Name, Need, Picture, Ruleset, StandardRules,
    Tags, Thing, Topic, Turn, Value,
};

use crate::{language::Language, say, words::capitalized};

/// The game's help, with a heading for each topic. Its own rules come first.
pub(crate) fn topics<'a>(catalog: &'a Catalog, language: &Language) -> Vec<(String, &'a Topic)> {
    let heading = |topic: &Topic| match (topic.heading, topic.kinds.first()) {
        ("", Some(&kind)) => language.label(&kind_name(kind)),
        (heading, _) => language.translate(heading),
    };
    let mut topics = Vec::from_iter(catalog.topics.iter().map(|topic| (heading(topic), topic)));
    topics.sort_by_key(|(_, topic)| topic.is_standard);
    topics
}

/// The variables of the level, each with its name as a heading.
pub fn figures(picture: &Picture, language: &Language) -> Vec<(String, String)> {
    let words = |value: &Value| match value {
        Value::Word(_) => capitalized(word(value, language)),
        _ => value.to_string(),
    };
    let figure =
        |(name, value): (&Name, &Value)| (language.label(&name.replace('_', " ")), words(value));
    picture.values.iter().map(figure).collect()
}

fn word(value: &Value, language: &Language) -> String {
    language.translate(&value.to_string().to_lowercase())
}

/// What a thing is called: `heavy box`, `nut with half a key`, `open door`.
pub fn name(thing: &Thing, language: &Language) -> String {
    let name_of = |kind| language.translate(&kind_name(kind));
    let name = name_of(thing.kind);
    match thing.contains {
        Some(Kind::KeyHalf) => say!(language, "thing-with-half-a-key", thing = name),
        Some(inside) => say!(
            language,
            "thing-with",
            thing = name,
            contents = name_of(inside)
        ),
        None if thing.tags.contains(Tags::DOOR) && !thing.tags.is_hard() => {
            language.say("open-door")
        }
        None => {
            let words = thing
                .values
                .values()
                .filter(|value| matches!(value, Value::Word(_)));
            match Vec::from_iter(words.map(|value| word(value, language))).join(", ") {
                words if words.is_empty() => name,
                words => format!("{name} ({words})"),
            }
        }
    }
}

/// What a direction is called: `left`.
pub fn way(dir: Dir, language: &Language) -> String {
    language.say(match dir {
        Dir::Up => "way-up",
        Dir::Down => "way-down",
        Dir::Left => "way-left",
        Dir::Right => "way-right",
    })
}

/// What a kind is called in English: `heavy box`.
pub fn kind_name(kind: Kind) -> String {
    match kind {
        Kind::WeakWall => "rubble".into(),
        Kind::KeyHalf => "half a key".into(),
        _ => {
            let spaced = |c: char| {
                c.is_uppercase()
                    .then_some(' ')
                    .into_iter()
                    .chain(c.to_lowercase())
            };
            kind.name()
                .chars()
                .flat_map(spaced)
                .collect::<String>()
                .trim_start()
                .into()
        }
    }
}

/// An entry of a level's `needs` in words: `Sink before Hammer on a box`.
pub fn describe_need(need: &Need) -> String {
    let words = |mechanic_use: &MechanicUse| {
        let on = mechanic_use.on.map(|kind| match kind_name(kind) {
            name if matches!(kind, Kind::KeyHalf | Kind::WeakWall) => format!(" on {name}"),
            name if name.starts_with(['a', 'e', 'i', 'o', 'u']) => format!(" on an {name}"),
            name => format!(" on a {name}"),
        });
        let place = match mechanic_use.within {
            Some((corner, opposite)) if corner == opposite => " in its cell",
            Some(_) => " in its area",
            None => "",
        };
        format!("{}{}{place}", mechanic_use.mechanic, on.unwrap_or_default())
    };
    Vec::from_iter(need.uses().map(words)).join(" before ")
}

/// An input in the words of an order: `move left`.
pub fn describe(input: Input, language: &Language) -> String {
    match input {
        Input::Move(dir) => say!(language, "input-move", way = way(dir, language)),
        Input::Swing(Turn::Left) => say!(language, "input-swing", way = way(Dir::Left, language)),
        Input::Swing(Turn::Right) => say!(language, "input-swing", way = way(Dir::Right, language)),
        Input::Grab => language.say("input-grab"),
        Input::Drop => language.say("input-drop"),
        Input::Wait => language.say("input-wait"),
        Input::Click(cell) => say!(language, "input-click", cell = cell.to_string()),
        Input::Drag(from, to) => say!(
            language,
            "input-drag",
            from = from.to_string(),
            to = to.to_string()
        ),
        other => say!(language, "input-other", letter = other.to_string()),
    }
}

/// The controls and things that a level has a use for. It is worked out once from the level's start, so
/// that nothing on screen shifts during play.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Uses {
    /// What the arrows do, if anything.
    pub moves: Option<&'static str>,
    /// Whether a player can be sent to a cell by a click.
    pub walking: bool,
    /// Whether anything can be grabbed.
    pub grabbing: bool,
    /// Whether what is grabbed can be swung too.
    pub swinging: bool,
    /// Whether anything moves while the players wait.
    pub waiting: bool,
    /// What clicks or drags do, if anything.
    pub cell_inputs: Option<&'static str>,
    /// How many players have keys of their own.
    pub players: usize,
    /// One example of each sort of thing but walls, including what they can open into or become.
    /// Occupants come first.
    pub things: Vec<Thing>,
    /// The game's own inputs, each with what it does.
    pub actions: Vec<(Input, &'static str)>,
}

/// What gives a thing an entry of its own in a legend. The order of the fields orders the entries.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct LegendKey {
    is_terrain: bool,
    kind: Kind,
    contains: Option<Kind>,
    is_open: Option<bool>,
    glyph: Option<char>,
}

impl Uses {
    /// An input in words, as [`describe`] gives it, or for one of the game's own actions as the game
    /// does.
    pub fn describe(&self, input: Input, language: &Language) -> String {
        let own = self.actions.iter().find(|&&(own, _)| own == input);
        own.map_or_else(
            || describe(input, language),
            |&(_, does)| language.translate(does),
        )
    }

    /// Works out the uses of a level that starts as `start`.
    pub fn of(start: &Picture) -> Self {
        let mut sorts = BTreeMap::new();
        let mut add = |thing: &Thing| {
            let sort = LegendKey {
                is_terrain: !thing.tags.is_occupant(),
                kind: thing.kind,
                contains: thing.contains,
                is_open: thing.is_open(),
                glyph: start.sign(thing).map(|sign| sign.glyph),
            };
            sorts.entry(sort).or_insert_with(|| thing.clone());
        };
        let mut tags = Tags::empty();
        for thing in start.things.iter().filter(|thing| thing.kind != Kind::Wall) {
            let (id, at) = (thing.id, thing.pos);
            add(thing);
            tags |= thing.tags;
            if let Some(inside) = thing.contains {
                let inside = start.catalog.sample(&inside.into());
                add(&inside);
                tags |= inside.tags;
            } else if thing.tags.contains(Tags::DOOR) {
                let mut open = thing.clone();
                open.apply(&Event::DoorOpened { id, at });
                add(&open);
            }
        }
        for (ingredients, kind) in [
            (Tags::KEY_HALF, Kind::Key),
            (Tags::SINKABLE | Tags::WATER, Kind::Bridge),
        ] {
            if tags.contains(ingredients) {
                add(&Thing::new(
                    muscleman_core::Id::LEVEL,
                    &kind.into(),
                    Default::default(),
                ));
            }
        }
        let game = &start.catalog;
        let grabbing = start.rules != Ruleset::Classic
            && game.standard.contains(StandardRules::GRAB)
            && start.tagged(Tags::LIFTABLE).next().is_some();
        let moves = game
            .inputs
            .iter()
            .find(|(input, _)| matches!(input, Input::Move(_)));
        Self {
            moves: moves.map(|&(_, does)| does),
            walking: game.has_players() && game.cell_inputs.is_none(),
            grabbing,
            swinging: grabbing && game.standard.contains(StandardRules::SWING),
            waiting: tags.intersects(Tags::PATROL | Tags::CONVEYOR),
            actions: game.own_inputs().collect(),
            cell_inputs: game.cell_inputs,
            players: match game.has_one_seat() {
                true => 1,
                false => start.tagged(Tags::PLAYER).count(),
            },
            things: sorts.into_values().collect(),
        }
    }
}
