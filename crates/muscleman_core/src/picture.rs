//! A whole board as plain data.

mod drawing;
mod stacks;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Catalog, Event, Id, Item, Kind, Name, Pos, Ruleset, Sign, Size, Tags, Thing, Values};

/// A copy of everything on a board at one moment, as plain data and not an image: what a presenter
/// draws, and what the solver starts from. `Display` draws it as text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(alias("board state", "grid", "tilemap"))]
pub struct Picture {
    /// The size of the map, outside which every cell acts as a wall. A scene without a map has
    /// none.
    pub bounds: Option<Size>,
    /// The rules in force.
    pub rules: Ruleset,
    /// What is on the board, in order of id.
    pub things: Vec<Thing>,
    /// Whether the level is won.
    pub won: bool,
    /// Why the level is lost, if it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(with = "crate::stored::text_only")]
    pub lost: Option<Name>,
    /// The variables of the level.
    #[serde(default, skip_serializing_if = "Values::is_empty")]
    #[serde(with = "crate::stored::text_only")]
    pub values: Values,
    /// What the rules draw on the floor, such as a beam. No rule sees it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[serde(with = "crate::stored::text_only")]
    pub marks: Vec<(Pos, Kind)>,
    /// What the game's rules have declared, which gives its things their glyphs and looks.
    #[serde(skip, default = "Catalog::blank")]
    pub catalog: Arc<Catalog>,
}

impl Default for Picture {
    fn default() -> Self {
        Self {
            bounds: None,
            rules: Ruleset::default(),
            things: Vec::new(),
            won: false,
            lost: None,
            values: Values::new(),
            marks: Vec::new(),
            catalog: Catalog::blank(),
        }
    }
}

impl Picture {
    /// The picture of these items, numbered from 1 in the order given, before anything settles.
    pub fn from_items(
        bounds: Option<Size>,
        rules: Ruleset,
        items: impl IntoIterator<Item = (Pos, impl std::borrow::Borrow<Item>)>,
    ) -> Self {
        let things = (items.into_iter().zip(1..))
            .map(|((pos, item), id)| Thing::new(Id(id), item.borrow(), pos))
            .collect();
        Self {
            bounds,
            rules,
            things,
            ..Self::default()
        }
    }

    /// The thing with that id, if it is on the board.
    pub fn thing(&self, id: Id) -> Option<&Thing> {
        self.place_of(id).ok().map(|place| &self.things[place])
    }

    /// The things that have all of `tags`, in order of id.
    pub fn tagged(&self, tags: Tags) -> impl Iterator<Item = &Thing> {
        self.things
            .iter()
            .filter(move |thing| thing.tags.contains(tags))
    }

    /// The cells to start a flood fill from, to find the inside of the map: those of the actors or,
    /// in a game with one shared input, those of all things but walls.
    pub fn cells_in_play(&self) -> impl Iterator<Item = Pos> {
        let has_one_seat = self.catalog.has_own_rules && self.catalog.has_one_seat();
        let counts =
            move |thing: &&Thing| thing.tags.is_actor() || has_one_seat && thing.kind != Kind::Wall;
        self.things.iter().filter(counts).map(|thing| thing.pos)
    }

    /// Makes the change that `event` reports. Applying all of a batch gives the next picture.
    pub fn apply(&mut self, event: &Event) {
        let place = event.subject().map(|id| self.place_of(id));
        match (event, place) {
            (Event::Won, _) => self.won = true,
            (Event::WinUndone, _) => self.won = false,
            (Event::Lost { why }, _) => self.lost = Some(why.clone()),
            (Event::LossUndone, _) => self.lost = None,
            (Event::Marked { marks }, _) => self.marks.clone_from(marks),
            (Event::Changed { name, to, .. }, None) => {
                _ = self.values.insert(name.clone(), to.clone())
            }
            (Event::Appeared { thing }, Some(Ok(place))) => self.things[place].clone_from(thing),
            (Event::Appeared { thing }, Some(Err(place))) => {
                self.things.insert(place, Thing::clone(thing));
            }
            (Event::Vanished { .. }, Some(Ok(place))) => drop(self.things.remove(place)),
            (_, Some(Ok(place))) => self.things[place].apply(event),
            _ => {}
        }
    }

    /// The glyph and the look of `thing`, if the game has declared them.
    pub fn sign(&self, thing: &Thing) -> Option<&Sign> {
        self.catalog.sign(thing)
    }

    /// The [`marks`](Self::marks) as things to draw, all with the id [`Id::LEVEL`].
    pub fn marks_as_things(&self) -> impl Iterator<Item = Thing> {
        (self.marks.iter()).map(|(at, kind)| Thing::new(Id::LEVEL, &(*kind).into(), *at))
    }

    fn place_of(&self, id: Id) -> Result<usize, usize> {
        self.things.binary_search_by_key(&id, |thing| thing.id)
    }
}
