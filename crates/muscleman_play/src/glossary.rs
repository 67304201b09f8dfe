//! What things and actions are called and what they do, for help screens, legends and key strips.

use std::collections::BTreeMap;

use muscleman_core::{
    Catalog, Event, Input, Kind, MechanicUse, Need, Picture, Ruleset, StandardRules, Tags, Thing,
    Topic, Value,
};

use crate::words::capitalized;

/// The game's help, with a heading for each topic. Its own rules come first.
pub fn topics(catalog: &Catalog) -> Vec<(String, &Topic)> {
    let heading = |topic: &Topic| match (topic.heading, topic.kinds.first()) {
        ("", Some(&kind)) => capitalized(kind_name(kind)),
        (heading, _) => heading.into(),
    };
    let mut topics = Vec::from_iter(catalog.topics.iter().map(|topic| (heading(topic), topic)));
    topics.sort_by_key(|(_, topic)| topic.is_standard);
    topics
}

/// The variables of the level, each with its name as a heading.
pub fn figures(picture: &Picture) -> impl Iterator<Item = (String, String)> {
    picture
        .values
        .iter()
        .map(|(name, value)| (capitalized(name.replace('_', " ")), value.to_string()))
}

/// What a thing is called: `heavy box`, `nut with half a key`, `open door`.
pub fn name(thing: &Thing) -> String {
    match thing.contains {
        Some(Kind::KeyHalf) => format!("{} with half a key", kind_name(thing.kind)),
        Some(inside) => format!("{} with a {}", kind_name(thing.kind), kind_name(inside)),
        None if thing.tags.contains(Tags::DOOR) && !thing.tags.is_hard() => "open door".into(),
        None => {
            let words = thing
                .values
                .values()
                .filter(|it| matches!(it, Value::Word(_)));
            let words: Vec<_> = words.map(|it| it.to_string().to_lowercase()).collect();
            kind_name(thing.kind)
                + &if words.is_empty() {
                    String::new()
                } else {
                    format!(" ({})", words.join(", "))
                }
        }
    }
}

/// What a kind is called: `heavy box`.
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
    let words = |deed: &MechanicUse| {
        let on = deed.on.map(|kind| match kind_name(kind) {
            name if matches!(kind, Kind::KeyHalf | Kind::WeakWall) => format!(" on {name}"),
            name if name.starts_with(['a', 'e', 'i', 'o', 'u']) => format!(" on an {name}"),
            name => format!(" on a {name}"),
        });
        let place = match deed.within {
            Some((corner, opposite)) if corner == opposite => " in its cell",
            Some(_) => " in its area",
            None => "",
        };
        format!("{}{}{place}", deed.mechanic, on.unwrap_or_default())
    };
    Vec::from_iter(need.uses().map(words)).join(" before ")
}

/// An input in the words of an order: `move left`.
pub fn describe(input: Input) -> String {
    match input {
        Input::Move(dir) => format!("move {dir:?}").to_lowercase(),
        Input::Swing(turn) => format!("swing {turn:?}").to_lowercase(),
        Input::Grab => "grab or let go".into(),
        Input::Drop => "let go".into(),
        Input::Wait => "wait".into(),
        Input::Click(cell) => format!("choose {cell}"),
        Input::Drag(from, to) => format!("take {from} to {to}"),
        other => format!("play {other}"),
    }
}

/// What a level has a use for. It holds for the whole game, so nothing on screen shifts.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Uses {
    /// What the arrows do, if anything.
    pub moves: Option<&'static str>,
    /// Whether a player can be sent to a cell by a click.
    pub walking: bool,
    /// Whether anything can be grabbed.
    pub grabbing: bool,
    /// Whether it can be swung too.
    pub swinging: bool,
    /// Whether anything moves while the players wait.
    pub waiting: bool,
    /// What clicks or drags do, if anything.
    pub cell_inputs: Option<&'static str>,
    /// How many players have keys of their own.
    pub players: usize,
    /// One of each sort of thing but walls, with all that can come of them; occupants first.
    pub things: Vec<Thing>,
    /// The game's own inputs, each with what it does.
    pub actions: Vec<(Input, &'static str)>,
}

impl Uses {
    /// As [`describe`], for the game's own actions too.
    pub fn describe(&self, input: Input) -> String {
        let own = self.actions.iter().find(|&&(own, _)| own == input);
        own.map_or_else(|| describe(input), |it| it.1.into())
    }

    /// For a level that starts as `start`.
    pub fn of(start: &Picture) -> Self {
        let mut sorts = BTreeMap::new();
        let mut add = |thing: &Thing| {
            let inside = thing.contains;
            let sort = (
                !thing.tags.is_occupant(),
                thing.kind,
                inside,
                thing.is_open(),
                start.sign(thing).map(|it| it.glyph),
            );
            sorts.entry(sort).or_insert_with(|| thing.clone());
        };
        let mut tags = Tags::empty();
        for thing in start.things.iter().filter(|thing| thing.kind != Kind::Wall) {
            let (entity, at) = (thing.id, thing.pos);
            add(thing);
            tags |= thing.tags;
            if let Some(inside) = thing.contains {
                let inside = start.catalog.sample(&inside.into());
                add(&inside);
                tags |= inside.tags;
            } else if thing.tags.contains(Tags::DOOR) {
                let mut open = thing.clone();
                open.apply(&Event::DoorOpened { entity, at });
                add(&open);
            }
        }
        for (makings, kind) in [
            (Tags::KEY_HALF, Kind::Key),
            (Tags::SINKABLE | Tags::WATER, Kind::Bridge),
        ] {
            if tags.contains(makings) {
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
