//! What a designer says that every solution does.

use std::fmt;

use crate::{Kind, Name, Pos};

/// A claim about every solution of a level. `Display` writes it as a level's `needs` has it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Idea {
    /// This happens.
    Does(Deed),
    /// Both happen, and the second not until a later step than the first.
    Before(Deed, Deed),
}

/// A use of a mechanic, perhaps only on one kind of piece or in one place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deed {
    /// The name of a [`Mechanic`](crate::Mechanic), or of one of the game's own.
    pub mechanic: Name,
    /// What it is done to.
    pub on: Option<Kind>,
    /// Where: the top left and the bottom right cell of a rectangle.
    pub within: Option<(Pos, Pos)>,
}

impl Idea {
    /// Its deeds, in their order.
    pub fn deeds(&self) -> impl DoubleEndedIterator<Item = &Deed> {
        match self {
            Self::Does(deed) => [None, Some(deed)],
            Self::Before(first, second) => [Some(first), Some(second)],
        }
        .into_iter()
        .flatten()
    }
}

impl Deed {
    /// Any use of the mechanic of that name.
    pub fn new(mechanic: impl fmt::Display) -> Self {
        Self {
            mechanic: mechanic.to_string().into(),
            on: None,
            within: None,
        }
    }

    /// Only on a thing of that kind.
    #[must_use]
    pub fn on(self, kind: impl Into<Kind>) -> Self {
        Self {
            on: Some(kind.into()),
            ..self
        }
    }

    /// Only in the rectangle with these opposite corners.
    #[must_use]
    pub fn within(self, a: Pos, b: Pos) -> Self {
        let corners = (
            Pos::new(a.x.min(b.x), a.y.min(b.y)),
            Pos::new(a.x.max(b.x), a.y.max(b.y)),
        );
        Self {
            within: Some(corners),
            ..self
        }
    }
}

impl fmt::Display for Idea {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Does(deed) => deed.fmt(f),
            Self::Before(first, second) => write!(f, "Before({first}, {second})"),
        }
    }
}

impl fmt::Display for Deed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let on = self.on.as_ref().map(|kind| format!("on: {}", kind.name()));
        let place = self.within.map(|(a, b)| match a == b {
            true => format!("at: ({}, {})", a.x, a.y),
            false => format!("within: (({}, {}), ({}, {}))", a.x, a.y, b.x, b.y),
        });
        let details: Vec<_> = on.into_iter().chain(place).collect();
        match details.is_empty() {
            true => f.write_str(&self.mechanic),
            false => write!(f, "{}({})", self.mechanic, details.join(", ")),
        }
    }
}
