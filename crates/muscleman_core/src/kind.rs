//! Kinds of things, as recipes of tags.

use std::{
    cmp::Ordering,
    fmt,
    hash::{Hash, Hasher},
    mem::discriminant,
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use crate::Tags;

/// A name that is cheap to clone: of a channel, or of a kind or an event of your own.
pub type Name = Arc<str>;

macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident = [$($tag:ident),*],)*) => {
        /// What a thing is called and drawn as. How it behaves is up to its [`Tags`].
        ///
        /// It is known by its name, and serialised as that. So a game's own kind equals the built-in one
        /// whose name it has taken.
        #[derive(Clone, Debug, Serialize, Deserialize)]
        #[cfg_attr(
            feature = "reflect",
            derive(bevy_reflect::Reflect),
            reflect(opaque, Debug, PartialEq)
        )]
        #[serde(from = "String", into = "String")]
        #[non_exhaustive]
        pub enum Kind {
            $($(#[$doc])* $kind,)*
            /// A kind of your own.
            Custom(Name),
        }

        impl Kind {
            /// Every kind but the custom ones.
            pub const BUILT_IN: &[Self] = &[$(Self::$kind),*];

            /// The name, as level files and JSON spell it.
            pub fn name(&self) -> &str {
                match self {
                    $(Self::$kind => stringify!($kind),)*
                    Self::Custom(name) => name,
                }
            }

            /// The built-in kind of that name, or else a custom one.
            pub fn from_name(name: &str) -> Self {
                match name {
                    $(stringify!($kind) => Self::$kind,)*
                    _ => Self::Custom(name.into()),
                }
            }

            /// The tags that a new thing of this kind has. A custom kind gets its tags from where
            /// it is registered, and has none here.
            #[inline]
            pub const fn tags(&self) -> Tags {
                match self {
                    $(Self::$kind => Tags::empty()$(.union(Tags::$tag))*,)*
                    Self::Custom(_) => Tags::empty(),
                }
            }
        }
    };
}

kinds! {
    /// The strongman.
    Player = [PLAYER, SOLID_WALL],
    /// Stops everything.
    Wall = [SOLID_WALL],
    /// Rubble: stops walking and carrying, but not a pushed or swung piece.
    WeakWall = [BLOCKS_MOVEMENT, WALL_WEAK],
    /// The everyday piece. May have contents.
    Box = [PUSHABLE, LIFTABLE, SMASHABLE, OPENABLE],
    /// Too heavy to lift. An anvil, and a bridge once it sinks.
    HeavyBox = [PUSHABLE, HEAVY, SINKABLE],
    /// Opens a box that it is swung at, if the box can't give way.
    Hammer = [PUSHABLE, LIFTABLE, HAMMER],
    /// Half of a key.
    KeyHalf = [PUSHABLE, LIFTABLE, KEY_HALF],
    /// Opens a locked door beside it.
    Key = [PUSHABLE, LIFTABLE, KEY],
    /// A container that only cracks between anvils.
    Nut = [PUSHABLE, LIFTABLE, OPENABLE],
    /// Stops actors. Pieces float, unless they are heavy.
    Water = [WATER],
    /// Carries actors over water.
    Bridge = [WALKABLE],
    /// A switch on a channel.
    Plate = [PLATE],
    /// Where a piece has to end up.
    Goal = [GOAL],
    /// Where a player has to end up.
    Exit = [EXIT],
    /// Open while every plate of its channel is pressed, or something is in it.
    Door = [DOOR, SOLID_WALL],
    /// A door that stays open.
    LatchDoor = [DOOR, LATCH, SOLID_WALL],
    /// A wall until a key comes beside it.
    LockedDoor = [LOCK, SOLID_WALL],
    /// Floor that moves the piece on it.
    Conveyor = [CONVEYOR],
    /// An actor that repeats a route.
    Patrol = [PATROL, SOLID_WALL],
    /// A piece that covers a rectangle of cells.
    BigCrate = [PUSHABLE],
}

impl From<String> for Kind {
    fn from(name: String) -> Self {
        Self::from_name(&name)
    }
}

impl From<Kind> for String {
    fn from(kind: Kind) -> Self {
        kind.name().to_owned()
    }
}

impl PartialEq for Kind {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Custom(_), _) | (_, Self::Custom(_)) => self.name() == other.name(),
            _ => discriminant(self) == discriminant(other),
        }
    }
}

impl Eq for Kind {}

impl Hash for Kind {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.name().hash(hasher);
    }
}

/// The built-in kinds as they are listed, and then the others by name.
impl Ord for Kind {
    fn cmp(&self, other: &Self) -> Ordering {
        let place = |kind: &Self| {
            Self::BUILT_IN
                .iter()
                .take_while(|&built_in| built_in != kind)
                .count()
        };
        (place(self), self.name()).cmp(&(place(other), other.name()))
    }
}

impl PartialOrd for Kind {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What a box or a nut can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub enum Content {
    /// A [`Kind::HeavyBox`].
    HeavyBox,
    /// A [`Kind::Hammer`].
    Hammer,
    /// A [`Kind::KeyHalf`].
    KeyHalf,
    /// A [`Kind::Key`].
    Key,
}

impl Content {
    /// The kind of the piece that comes out.
    pub const fn kind(self) -> Kind {
        match self {
            Self::HeavyBox => Kind::HeavyBox,
            Self::Hammer => Kind::Hammer,
            Self::KeyHalf => Kind::KeyHalf,
            Self::Key => Kind::Key,
        }
    }
}

/// Which game a level is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ruleset {
    /// The whole game.
    #[default]
    Muscleman,
    /// Sokoban: a push moves one piece at most, and grab, drop and swing do nothing.
    Classic,
}
