//! Words for what a cell's signs can't show.

use std::collections::{HashMap, HashSet};

use muscleman_core::{Catalog, Kind, Picture, Pos, Size, Thing, Value};
use muscleman_level::printable;
use muscleman_play::{Language, glossary, say};

/// Cells, grouped by what is said of them, in order of first mention.
#[derive(Default)]
pub struct Captions {
    groups: Vec<(String, Vec<Pos>)>,
    places: HashMap<String, usize>,
}

impl Captions {
    pub fn add(&mut self, caption: String, cell: Pos) {
        let place = *self.places.entry(caption).or_insert_with_key(|caption| {
            self.groups.push((caption.clone(), Vec::new()));
            self.groups.len() - 1
        });
        self.groups[place].1.push(cell);
    }

    /// Each caption with its cells: `rubble on goal at (4, 4), (5, 2)`.
    pub fn sentences(self, language: &Language) -> impl Iterator<Item = String> {
        self.groups.into_iter().map(|(caption, cells)| {
            let cells: Vec<_> = cells.iter().map(Pos::to_string).collect();
            say!(
                language,
                "terminal-at",
                things = printable(&caption),
                cells = cells.join(", ")
            )
        })
    }

    /// Captions for all that the text of `picture` leaves out, as it has only one glyph for a cell.
    pub fn of_text(picture: &Picture) -> Self {
        let things = picture.things.iter();
        let channels: HashSet<_> = things.filter_map(|thing| thing.channel.as_ref()).collect();
        let details = |thing: &Thing| details(thing, channels.len() > 1);
        let is_told_by_glyph = |thing: &Thing| match thing.kind {
            Kind::LatchDoor => false,
            kind if !kind.is_built_in() && picture.sign(thing).is_none() => false,
            _ => thing.contains.is_none() && details(thing).is_empty(),
        };

        let (mut captions, english) = (Self::default(), Language::english());
        let size = picture.bounds.unwrap_or(Size::ONE);
        picture.for_each_stack(Pos::default(), size, |cell, stack| {
            let is_told = match stack {
                [alone] => is_told_by_glyph(alone),
                // A box or a player on a goal has a glyph of its own, `*` or `+`.
                [top, under] if under.kind == Kind::Goal => {
                    matches!(top.kind, Kind::Box | Kind::Player) && is_told_by_glyph(top)
                }
                _ => false,
            };
            if !is_told && picture.glyph_of_stack(stack).is_none() {
                captions.add(
                    describe(
                        stack,
                        |thing| name(thing, english) + &details(thing),
                        english,
                    ),
                    cell,
                );
            }
        });
        captions
    }
}

/// A stack in words, from the top down: `nut on goal on water`.
pub fn describe(stack: &[&Thing], name: impl Fn(&Thing) -> String, language: &Language) -> String {
    let names = stack.iter().map(|thing| name(thing));
    names
        .reduce(|top, under| say!(language, "terminal-on", top = top, under = under))
        .unwrap_or_default()
}

/// The glossary's name, with the way that a conveyor runs, and the latch of an open door.
pub fn name(thing: &Thing, language: &Language) -> String {
    match (thing.kind, thing.facing) {
        (Kind::Conveyor, Some(dir)) => say!(
            language,
            "conveyor-going",
            way = glossary::way(dir, language)
        ),
        (Kind::LatchDoor, _) if thing.is_open() == Some(true) => language.say("open-latch-door"),
        _ => glossary::name(thing, language),
    }
}

/// The details that follow the name of `thing`, and tell it from others of that name.
fn details(thing: &Thing, has_channels: bool) -> String {
    let mut details = String::new();
    if let Some(channel) = thing.channel.as_ref().filter(|_| has_channels) {
        details += &format!(" {channel:.40?}");
    }
    if let Some(route) = &thing.route {
        let (route, step) = (route.to_string(), thing.route_step + 1);
        details += &format!(" (move {step} of {route:.40})");
    }
    if thing.kind == Kind::BigCrate {
        details += &format!(" {}", thing.id);
    }
    // Values that are words are part of the thing's name already.
    for (name, value) in &thing.values {
        if !matches!(value, Value::Word(_)) && **name != *Catalog::JOINS.untyped().name() {
            details += &format!(" ({name}: {value})");
        }
    }
    let sides = Vec::from_iter(
        thing
            .joined_sides()
            .map(|side| format!("{side:?}").to_lowercase()),
    );
    if !sides.is_empty() {
        details += &format!(" (joined {})", sides.join(", "));
    }
    details
}
