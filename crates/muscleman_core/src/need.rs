//! What a designer says that every solution does.

use std::fmt;

use crate::{Kind, Mechanic, Pos};

/// A claim about every solution of a level. `Display` writes it as a level's `needs` has it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Need {
    /// This happens.
    Does(MechanicUse),
    /// Both happen, and the second not until a later step than the first.
    Before(MechanicUse, MechanicUse),
}

/// A use of a mechanic, perhaps only on one kind of piece or in one place.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct MechanicUse {
    /// The mechanic.
    pub mechanic: Mechanic,
    /// What it is done to.
    pub on: Option<Kind>,
    /// Where: the top left and the bottom right cell of a rectangle.
    pub within: Option<(Pos, Pos)>,
}

impl Need {
    /// Its mechanic, if it says only that this happens. Any other need is called an *idea*.
    pub fn plain(&self) -> Option<&Mechanic> {
        match self {
            Self::Does(MechanicUse {
                mechanic,
                on: None,
                within: None,
            }) => Some(mechanic),
            _ => None,
        }
    }

    /// The uses that it names, in their order.
    pub fn uses(&self) -> impl DoubleEndedIterator<Item = &MechanicUse> {
        match self {
            Self::Does(mechanic_use) => [None, Some(mechanic_use)],
            Self::Before(first, second) => [Some(first), Some(second)],
        }
        .into_iter()
        .flatten()
    }
}

impl MechanicUse {
    /// Any use of `mechanic`.
    pub fn new(mechanic: impl Into<Mechanic>) -> Self {
        Self {
            mechanic: mechanic.into(),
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

impl<M: Into<Mechanic>> From<M> for Need {
    fn from(mechanic: M) -> Self {
        Self::Does(MechanicUse::new(mechanic))
    }
}

impl fmt::Display for Need {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Does(mechanic_use) => mechanic_use.fmt(f),
            Self::Before(first, second) => write!(f, "Before({first}, {second})"),
        }
    }
}

impl fmt::Display for MechanicUse {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let on = self.on.as_ref().map(|kind| format!("on: {}", kind.name()));
        let place = self.within.map(|(a, b)| match a == b {
            true => format!("at: ({}, {})", a.x, a.y),
            false => format!("within: (({}, {}), ({}, {}))", a.x, a.y, b.x, b.y),
        });
        let details: Vec<_> = on.into_iter().chain(place).collect();
        match details.is_empty() {
            true => self.mechanic.fmt(f),
            false => write!(f, "{}({})", self.mechanic, details.join(", ")),
        }
    }
}
