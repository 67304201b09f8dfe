//! The tricks that a level can be built round.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Something that can happen in a step, and that a level's `needs` can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Mechanic {
    /// A line of pieces is pushed, by a player or by the piece they carry.
    Push,
    /// A player walks while holding a piece.
    Carry,
    /// A swing lands, or transforms something.
    Swing,
    /// A swing slides a line of pieces.
    Slide,
    /// A hammer opens a container.
    Hammer,
    /// A container cracks between anvils.
    Nutcrack,
    /// Two halves become a key.
    Combine,
    /// A piece sinks into a bridge.
    Sink,
    /// A key opens a locked door.
    Unlock,
    /// A door opens.
    Door,
    /// A conveyor moves a piece.
    Convey,
}

impl Mechanic {
    /// Every mechanic.
    pub const ALL: &[Self] = &[
        Self::Push,
        Self::Carry,
        Self::Swing,
        Self::Slide,
        Self::Hammer,
        Self::Nutcrack,
        Self::Combine,
        Self::Sink,
        Self::Unlock,
        Self::Door,
        Self::Convey,
    ];
}

impl fmt::Display for Mechanic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{self:?}"))
    }
}

/// A set of [`Mechanic`]s, serialised as a list. It may hold a game's own too, which only that
/// game's [`Catalog`](crate::Catalog) can name.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Vec<Mechanic>", into = "Vec<Mechanic>")]
pub struct Mechanics(u32);

impl Mechanics {
    /// The empty set.
    pub const NONE: Self = Self(0);

    pub(crate) const MOST_OWN: usize = 16;

    /// The set of just the mechanic in that place among a game's own.
    #[inline]
    pub(crate) const fn own(place: usize) -> Self {
        Self(1 << (31 - place))
    }

    /// Adds `mechanic`.
    #[inline]
    pub const fn insert(&mut self, mechanic: Mechanic) {
        self.0 |= 1 << mechanic as u32;
    }

    /// Whether `mechanic` is in the set.
    #[inline]
    pub const fn contains(self, mechanic: Mechanic) -> bool {
        self.0 & (1 << mechanic as u32) != 0
    }

    /// Whether the sets share a mechanic.
    #[inline]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether there is none.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The members, in the order of [`Mechanic::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Mechanic> {
        Mechanic::ALL
            .iter()
            .copied()
            .filter(move |&mechanic| self.contains(mechanic))
    }
}

impl std::ops::BitOrAssign for Mechanics {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl From<Mechanic> for Mechanics {
    #[inline]
    fn from(mechanic: Mechanic) -> Self {
        Self(1 << mechanic as u32)
    }
}

impl FromIterator<Mechanic> for Mechanics {
    fn from_iter<T: IntoIterator<Item = Mechanic>>(mechanics: T) -> Self {
        let mut set = Self::NONE;
        mechanics
            .into_iter()
            .for_each(|mechanic| set.insert(mechanic));
        set
    }
}

impl From<Vec<Mechanic>> for Mechanics {
    fn from(mechanics: Vec<Mechanic>) -> Self {
        mechanics.into_iter().collect()
    }
}

impl From<Mechanics> for Vec<Mechanic> {
    fn from(mechanics: Mechanics) -> Self {
        mechanics.iter().collect()
    }
}

impl fmt::Debug for Mechanics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
