//! What a designer says that every solution does.

use std::fmt;

use crate::{Kind, Mechanic, Pos};

/// A claim about what every solution of a level does, which the solver can check. `Display` writes
/// it as in a level's `needs`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Need {
    /// Every solution uses this mechanic.
    Does(MechanicUse),
    /// Every solution uses both, and the second not until a later step than the first.
    Before(MechanicUse, MechanicUse),
}

/// A use of a mechanic, perhaps only on one kind of piece or in one place.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct MechanicUse {
    /// The mechanic.
    pub mechanic: Mechanic,
    /// The kind of thing that the mechanic has to be used on.
    pub on: Option<Kind>,
    /// The rectangle that it has to be used in, as its top left and its bottom right cell.
    pub within: Option<(Pos, Pos)>,
}

impl Need {
    /// The mechanic, if the need is for any use of just one mechanic. A need with a kind, a place
    /// or an order is called an *idea*.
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

    /// The uses that the need names, in their order.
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

    /// Counts only uses on a thing of that kind.
    #[must_use]
    pub fn on(self, kind: impl Into<Kind>) -> Self {
        Self {
            on: Some(kind.into()),
            ..self
        }
    }

    /// Counts only uses in the rectangle with these opposite corners.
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
