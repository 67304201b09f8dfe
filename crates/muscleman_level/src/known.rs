//! What is known of a level's items, which depends on whose game it is of.

use muscleman_core::{Catalog, Id, Item, Name, Pos, Tags, Thing};
use muscleman_rules::Rules;

/// The game that a level is read for.
#[derive(Clone, Copy)]
pub(crate) enum Known<'a> {
    Game(&'a Catalog),
    /// One whose rules are not at hand, so that any name may be of a kind of its own, with any tags.
    Unseen,
}

impl Default for Known<'_> {
    fn default() -> Self {
        Self::Game(Rules::muscleman().catalog())
    }
}

impl Known<'_> {
    pub fn is_muscleman(self) -> bool {
        matches!(self, Self::Game(catalog) if catalog.named().is_none())
    }

    /// Whether a level may hold `item`, which is of a built-in kind.
    pub fn allows(self, item: &Item) -> bool {
        match self {
            Self::Game(catalog) => catalog.allows(item.kind()),
            Self::Unseen => true,
        }
    }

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
            Self::Game(catalog) => Some(catalog.sample(item)),
            _ => None,
        }
    }
}
