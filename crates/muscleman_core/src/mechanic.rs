//! Mechanics: the named things that can happen in a step, which a level's solutions may be required
//! to use.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Name, kind::hash_name};

/// Something that can happen in a step, and that a level's `needs` can name.
///
/// Mechanics are compared by name, as [`Kind`](crate::Kind)s are. So a game's own mechanic equals
/// the standard one whose name it has taken.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    /// A mechanic of a game's own, as [`from_name`](Self::from_name) makes it.
    #[non_exhaustive]
    Own(Name),
}

impl Mechanic {
    /// All the standard mechanics.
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

    /// The standard mechanic of that name, or else one of a game's own.
    pub fn from_name(name: &str) -> Self {
        let standard = Self::ALL.iter().find(|standard| standard.name() == name);
        standard.cloned().unwrap_or_else(|| Self::Own(name.into()))
    }

    /// The mechanic's name in a level's `needs` and in JSON.
    pub fn name(&self) -> &str {
        let (name, _) = self.name_and_bits();
        name
    }

    /// The bit of a standard mechanic, or no bit for a game's own: the game's
    /// [`Catalog`](crate::Catalog) has those.
    #[inline]
    pub fn bits(&self) -> MechanicBits {
        let (_, bits) = self.name_and_bits();
        MechanicBits(bits)
    }

    #[inline]
    fn name_and_bits(&self) -> (&str, u32) {
        match self {
            Self::Push => ("Push", 1),
            Self::Carry => ("Carry", 1 << 1),
            Self::Swing => ("Swing", 1 << 2),
            Self::Slide => ("Slide", 1 << 3),
            Self::Hammer => ("Hammer", 1 << 4),
            Self::Nutcrack => ("Nutcrack", 1 << 5),
            Self::Combine => ("Combine", 1 << 6),
            Self::Sink => ("Sink", 1 << 7),
            Self::Unlock => ("Unlock", 1 << 8),
            Self::Door => ("Door", 1 << 9),
            Self::Convey => ("Convey", 1 << 10),
            Self::Own(name) => (name, 0),
        }
    }
}

impl fmt::Display for Mechanic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Mechanic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A mechanic of a game's own. Make it a `const`, and [declare](crate::Declarations::mechanic) it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OwnMechanic {
    name: &'static str,
    pub(crate) hash: u64,
}

impl OwnMechanic {
    /// The mechanic that `needs` calls `name`, a word such as `Glide`.
    pub const fn new(name: &'static str) -> Self {
        let hash = hash_name(name);
        Self { name, hash }
    }

    /// The mechanic's name.
    pub const fn name(self) -> &'static str {
        self.name
    }
}

impl From<OwnMechanic> for Mechanic {
    fn from(mechanic: OwnMechanic) -> Self {
        Self::from_name(mechanic.name)
    }
}

/// A set of [`Mechanic`]s, printed and serialised as a list.
#[derive(Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Vec<Mechanic>", into = "Vec<Mechanic>")]
pub struct Mechanics {
    /// The standard members are bits, so that most steps allocate nothing.
    standard: MechanicBits,
    /// The game's own members, sorted by name.
    own: Vec<Mechanic>,
}

impl Mechanics {
    /// The empty set.
    pub const NONE: Self = Self::standard(MechanicBits::NONE);

    #[inline]
    pub(crate) const fn standard(standard: MechanicBits) -> Self {
        Self {
            standard,
            own: Vec::new(),
        }
    }

    /// Its standard members, as bits.
    #[inline]
    pub(crate) const fn standard_bits(&self) -> MechanicBits {
        self.standard
    }

    /// Adds `mechanic`.
    pub fn insert(&mut self, mechanic: impl Into<Mechanic>) {
        let mechanic = mechanic.into();
        self.standard |= mechanic.bits();
        if let (Mechanic::Own(_), Err(place)) = (&mechanic, self.own.binary_search(&mechanic)) {
            self.own.insert(place, mechanic);
        }
    }

    /// Whether `mechanic` is in the set.
    pub fn contains(&self, mechanic: impl Into<Mechanic>) -> bool {
        let mechanic = mechanic.into();
        self.standard.intersects(mechanic.bits()) || self.own.contains(&mechanic)
    }

    /// Whether the sets share a mechanic.
    #[inline]
    pub fn intersects(&self, other: &Self) -> bool {
        self.standard.intersects(other.standard)
            || self.own.iter().any(|own| other.own.contains(own))
    }

    /// Whether the set is empty.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.standard.is_empty() && self.own.is_empty()
    }

    /// The members: the standard ones in the order of [`Mechanic::ALL`], and then the others by
    /// name.
    pub fn iter(&self) -> impl Iterator<Item = Mechanic> {
        let is_member = |mechanic: &&Mechanic| self.standard.intersects(mechanic.bits());
        let standard = Mechanic::ALL.iter().filter(is_member);
        standard.chain(&self.own).cloned()
    }
}

impl std::ops::BitOrAssign<&Self> for Mechanics {
    #[inline]
    fn bitor_assign(&mut self, other: &Self) {
        self.standard |= other.standard;
        for own in &other.own {
            self.insert(own);
        }
    }
}

impl From<&Mechanic> for Mechanic {
    fn from(mechanic: &Mechanic) -> Self {
        mechanic.clone()
    }
}

impl<M: Into<Mechanic>> From<M> for Mechanics {
    fn from(mechanic: M) -> Self {
        Self::from_iter([mechanic.into()])
    }
}

impl FromIterator<Mechanic> for Mechanics {
    fn from_iter<T: IntoIterator<Item = Mechanic>>(mechanics: T) -> Self {
        let mut set = Self::NONE;
        for mechanic in mechanics {
            set.insert(mechanic);
        }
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

/// Some mechanics of one game, packed for the step and the search. Its [`Catalog`](crate::Catalog)
/// turns them into [`Mechanics`] and back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MechanicBits(u32);

impl MechanicBits {
    /// No mechanic.
    pub const NONE: Self = Self(0);

    /// A game's own mechanics take bits from the top down, and may fill half of them.
    pub(crate) const MOST_OWN: usize = 16;

    /// The bit of the mechanic in that place among a game's own.
    pub(crate) const fn own(place: usize) -> Self {
        Self(1 << (31 - place))
    }

    /// Whether the set has a standard `mechanic`.
    #[inline]
    pub fn contains(self, mechanic: Mechanic) -> bool {
        self.intersects(mechanic.bits())
    }

    /// Whether the two share a mechanic.
    #[inline]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether the set is empty.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl std::ops::BitOrAssign for MechanicBits {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl FromIterator<Self> for MechanicBits {
    fn from_iter<T: IntoIterator<Item = Self>>(all: T) -> Self {
        Self(all.into_iter().fold(0, |union, bits| union | bits.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_prints_and_serialises_all_its_members() {
        let set = Mechanics::from_iter(["Glide", "Sink", "Climb", "Sink"].map(Mechanic::from_name));
        assert_eq!(format!("{set:?}"), "[Sink, Climb, Glide]");
        let json = serde_json::to_string(&set).unwrap();
        assert_eq!(json, r#"["Sink","Climb","Glide"]"#);
        assert_eq!(serde_json::from_str::<Mechanics>(&json).unwrap(), set);
        let ron = ron::to_string(&set).unwrap();
        assert_eq!(ron, "[Sink,Climb,Glide]");
        assert_eq!(ron::from_str::<Mechanics>(&ron).unwrap(), set);
    }
}
