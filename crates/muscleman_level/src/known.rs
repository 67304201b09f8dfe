//! What is known of a level's items, which depends on whose game it is of.

use muscleman_core::{Catalog, Id, Item, Name, Pos, Tags, Thing};

/// The game that a level is read for.
#[derive(Clone, Copy, Default)]
pub(crate) enum Known<'a> {
    #[default]
    BuiltIn,
    Game(&'a Catalog),
    /// One whose rules are not at hand, so that any name may be of a kind of its own, with any tags.
    Unseen,
}

impl Known<'_> {
    pub fn tags(self, item: &Item) -> Tags {
        self.own_thing(item)
            .map_or_else(|| item.kind().tags(), |thing| thing.tags)
    }

    /// The thing that `item` makes at (0, 0).
    pub fn thing(self, item: &Item) -> Thing {
        self.own_thing(item)
            .unwrap_or_else(|| Thing::new(Id::LEVEL, item, Pos::default()))
    }

    /// The channel of `item`, if that has the tag `role`.
    pub fn channel(self, item: &Item, role: Tags) -> Option<Name> {
        let thing = self.thing(item);
        thing.channel.filter(|_| thing.tags.contains(role))
    }

    fn own_thing(self, item: &Item) -> Option<Thing> {
        match self {
            Self::Game(catalog) => catalog.thing(Id::LEVEL, item, Pos::default())?.ok(),
            _ => None,
        }
    }
}
