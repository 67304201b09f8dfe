//! The properties that rules ask about.

use serde::{Deserialize, Serialize};

/// The bit flags that say how a thing behaves. The standard rules ask for tags and not for kinds,
/// so anything with the right tags behaves as the built-in kinds do.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(opaque, Debug, PartialEq)
)]
#[doc(alias("flags", "properties"))]
pub struct Tags(u32);

bitflags::bitflags! {
    impl Tags: u32 {
        /// Nobody walks or carries a piece into its cell.
        const BLOCKS_MOVEMENT = 1;
        /// Nothing enters its cell at all: the cell is *hard*.
        const BLOCKS_PUSH = 1 << 1;
        /// Rubble, which pieces are pushed and swung onto.
        const WALL_WEAK = 1 << 2;
        /// Can be pushed. A thing with this tag is a *piece*.
        const PUSHABLE = 1 << 3;
        /// Can be grabbed.
        const LIFTABLE = 1 << 4;
        /// A hammer opens it.
        const SMASHABLE = 1 << 5;
        /// Opens when it is struck between two anvils.
        const OPENABLE = 1 << 6;
        /// Serves as an anvil.
        const HEAVY = 1 << 7;
        /// Becomes a bridge on water.
        const SINKABLE = 1 << 8;
        /// Smashes what it is swung at.
        const HAMMER = 1 << 9;
        /// Two, struck between anvils, make a key.
        const KEY_HALF = 1 << 10;
        /// Is used up with a lock beside it.
        const KEY = 1 << 11;
        /// Is used up with a key beside it.
        const LOCK = 1 << 12;
        /// Nobody walks into its cell without a bridge.
        const WATER = 1 << 13;
        /// Lets actors stand on the water in its cell, as a bridge does.
        const WALKABLE = 1 << 14;
        /// Is pressed by whatever stands on it.
        const PLATE = 1 << 15;
        /// A plate that is pressed now.
        const PRESSED = 1 << 16;
        /// Opens and closes with its channel, by losing and gaining [`Tags::SOLID_WALL`].
        const DOOR = 1 << 17;
        /// A door that stays open.
        const LATCH = 1 << 18;
        /// Needs a piece on it for the level to be won.
        const GOAL = 1 << 19;
        /// Wins the level when every player stands on one, and all goals are covered.
        const EXIT = 1 << 20;
        /// Moves the piece on it the way it faces.
        const CONVEYOR = 1 << 21;
        /// Takes inputs.
        const PLAYER = 1 << 22;
        /// Walks a route.
        const PATROL = 1 << 23;
        /// A plate that only a rule presses and releases, whatever is on it.
        const DRIVEN = 1 << 24;
    }
}

impl Tags {
    /// What walls, closed doors and the cells outside the map have.
    #[doc(alias("solid", "collider"))]
    pub const SOLID_WALL: Self = Self::BLOCKS_MOVEMENT.union(Self::BLOCKS_PUSH);

    /// Whether this is a player or a patrol.
    #[inline]
    pub const fn is_actor(self) -> bool {
        self.intersects(Self::PLAYER.union(Self::PATROL))
    }

    /// Whether this is a piece or an actor, of which a cell holds one at most. All else is
    /// *terrain*.
    #[inline]
    pub const fn is_occupant(self) -> bool {
        self.is_actor() || self.contains(Self::PUSHABLE)
    }

    /// Whether a thing with these tags faces some way, as an actor and a conveyor do.
    #[inline]
    pub const fn has_facing(self) -> bool {
        self.is_actor() || self.contains(Self::CONVEYOR)
    }

    /// Whether a rule can move a thing with these tags. All can be moved but the terrain that
    /// decides where others may stand: walls, rubble, doors, locks, water and bridges.
    #[inline]
    pub const fn can_move(self) -> bool {
        const GROUND: Tags = (Tags::SOLID_WALL.union(Tags::DOOR).union(Tags::LOCK))
            .union(Tags::WATER.union(Tags::WALKABLE));
        self.is_occupant() || !self.intersects(GROUND)
    }

    /// Whether terrain with these tags stops everything.
    #[inline]
    pub const fn is_hard(self) -> bool {
        self.contains(Self::BLOCKS_PUSH)
    }

    /// Whether an actor can stand on terrain with these tags.
    #[inline]
    pub const fn has_footing(self) -> bool {
        !self.intersects(Self::SOLID_WALL)
            && (!self.contains(Self::WATER) || self.contains(Self::WALKABLE))
    }

    /// Whether terrain with these tags can hold an occupant with the tags `occupant`.
    #[inline]
    pub const fn admits(self, occupant: Self) -> bool {
        if occupant.is_actor() {
            self.has_footing()
        } else {
            !self.is_hard()
        }
    }

    /// Whether a level may put an occupant with those tags on terrain with these. A closed door
    /// is no hindrance, as it opens for what is in it.
    pub const fn admits_at_load(self, occupant: Self) -> bool {
        if self.contains(Self::DOOR) {
            self.difference(Self::SOLID_WALL).admits(occupant)
        } else {
            self.admits(occupant)
        }
    }
}

impl std::fmt::Debug for Tags {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        if self.is_empty() {
            f.write_str("none")
        } else {
            bitflags::parser::to_writer(self, f)
        }
    }
}

impl Serialize for Tags {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        bitflags::serde::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Tags {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        bitflags::serde::deserialize(deserializer)
    }
}
