//! A whole board as plain data.

mod drawing;

use serde::{Deserialize, Serialize};

use crate::{Event, Id, Item, Pos, Ruleset, Size, Tags, Thing};

/// Everything on a board at one moment, as plain data: what a presenter draws, and what the
/// solver starts from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Picture {
    /// The size of the map, outside which all is hard. A scene without a map has none.
    pub bounds: Option<Size>,
    /// The rules in force.
    pub rules: Ruleset,
    /// What is on the board, in order of id.
    pub things: Vec<Thing>,
    /// Whether the level is won.
    pub won: bool,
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
            won: false,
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

    /// Makes the change that `event` reports. Applying all of a batch gives the next picture.
    pub fn apply(&mut self, event: &Event) {
        let place = event.subject().map(|id| self.place_of(id));
        match (event, place) {
            (Event::Won, _) => self.won = true,
            (Event::WinUndone, _) => self.won = false,
            (Event::Appeared { thing }, Some(Ok(place))) => self.things[place].clone_from(thing),
            (Event::Appeared { thing }, Some(Err(place))) => {
                self.things.insert(place, Thing::clone(thing));
            }
            (Event::Vanished { .. }, Some(Ok(place))) => drop(self.things.remove(place)),
            (_, Some(Ok(place))) => self.things[place].apply(event),
            _ => {}
        }
    }

    fn place_of(&self, id: Id) -> Result<usize, usize> {
        self.things.binary_search_by_key(&id, |thing| thing.id)
    }
}
