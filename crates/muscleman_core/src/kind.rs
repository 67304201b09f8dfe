//! Kinds of things, as recipes of tags.

use std::{
    borrow::Cow,
    cmp::Ordering,
    collections::BTreeSet,
    fmt,
    hash::{Hash, Hasher},
    sync::{Arc, Mutex, PoisonError},
};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Tags;

/// A name that is cheap to clone: of a channel, a variable or an event of your own.
pub type Name = Arc<str>;

/// The FNV-1a hash of `name`, which is quicker to compare than the name.
pub(crate) const fn hash_name(name: &str) -> u64 {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x100_0000_01b3;
    let (mut hash, mut at) = (OFFSET_BASIS, 0);
    while at < name.len() {
        hash = (hash ^ name.as_bytes()[at] as u64).wrapping_mul(PRIME);
        at += 1;
    }
    hash
}

/// The type of a thing, such as `Box` or `Ice`, which gives it its name and its art. How it behaves
/// is up to its [`Tags`].
///
/// A kind is its name, and is serialised as that. So a game's own kind equals the built-in one
/// whose name it has taken. A `const` kind can be a pattern in a `match`.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(opaque, Debug, PartialEq)
)]
#[doc(alias("tile", "tile type", "object type"))]
pub struct Kind {
    /// The hash comes first, so that most comparisons end here.
    hash: u64,
    name: &'static str,
}

/// A [`Kind`] where a game declares it: `const ICE: OwnKind = OwnKind::new("Ice")`.
pub type OwnKind = Kind;

/// A [`Kind`] where a box or a nut holds it: `Item::BoxWith(Content::Key)`.
pub type Content = Kind;

impl Kind {
    /// The built-in kinds that a box or a nut can hold. A game's own pieces can be held too.
    pub const CONTENTS: [Self; 4] = [Self::HeavyBox, Self::Hammer, Self::KeyHalf, Self::Key];

    /// The kind that legends call `name`, a word such as `Ice`. Make it a `const`, and
    /// [declare](crate::Declarations::kind) it.
    pub const fn new(name: &'static str) -> Self {
        let hash = hash_name(name);
        Self { hash, name }
    }

    /// Like [`Kind::new`], for a name that is only known at run time. One copy of each such name is
    /// leaked.
    pub fn from_name(name: &str) -> Self {
        if let Some(&built_in) = Self::BUILT_IN.iter().find(|kind| kind.name == name) {
            return built_in;
        }
        Self::new(intern(name))
    }

    /// The name, as level files and JSON spell it.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// A hash of the name, which no two kinds of a game share. It is quicker to compare than the
    /// kind.
    pub const fn key(self) -> u64 {
        self.hash
    }

    /// Whether this kind is one of [`Kind::BUILT_IN`].
    pub fn is_built_in(self) -> bool {
        !self.tags().is_empty()
    }
}

/// A copy of `name` that lives for ever. Equal names share one.
pub(crate) fn intern(name: &str) -> &'static str {
    static NAMES: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    let kept = (names.get(name).copied()).unwrap_or_else(|| Box::leak(name.into()));
    names.insert(kept);
    kept
}

macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident = [$($tag:ident),*],)*) => {
        #[expect(non_upper_case_globals, reason = "they are spelled as in level files")]
        impl Kind {
            $($(#[$doc])* pub const $kind: Self = Self::new(stringify!($kind));)*

            /// The kinds of the standard rules.
            pub const BUILT_IN: &[Self] = &[$(Self::$kind),*];

            /// The tags of a built-in kind. A game's own has those that it is declared with, and
            /// none here.
            #[inline]
            pub const fn tags(self) -> Tags {
                $(if self.hash == Self::$kind.hash {
                    return Tags::empty()$(.union(Tags::$tag))*;
                })*
                Tags::empty()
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

impl Serialize for Kind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name)
    }
}

impl<'de> Deserialize<'de> for Kind {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self::from_name(&Cow::<str>::deserialize(deserializer)?))
    }
}

impl Hash for Kind {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.hash);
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

impl fmt::Debug for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Which variant of the standard rules a level is played by: the `rules` field of its file. A
/// game's list of rules is another type, `Rules`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ruleset {
    /// A push moves a whole line of pieces, and players may grab and swing.
    #[default]
    Muscleman,
    /// Sokoban: a push moves one piece at most, and grab, drop and swing do nothing.
    #[doc(alias = "sokoban")]
    Classic,
}
