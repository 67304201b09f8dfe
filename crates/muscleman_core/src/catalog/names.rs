//! The names by which rules refer to kinds and mechanics.

use std::sync::LazyLock;

use crate::{Kind, Mechanic};

/// A name as a number, which is quick to compare.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NameKey(u64);

impl NameKey {
    /// The key of `name`: its FNV-1a hash.
    pub const fn of(name: &str) -> Self {
        let (mut hash, mut at) = (0xcbf2_9ce4_8422_2325_u64, 0);
        while at < name.len() {
            hash = (hash ^ name.as_bytes()[at] as u64).wrapping_mul(0x100_0000_01b3);
            at += 1;
        }
        Self(hash)
    }
}

impl Kind {
    /// The built-in kind with that key.
    pub fn built_in(key: NameKey) -> Option<&'static Self> {
        static KEYS: LazyLock<Vec<NameKey>> =
            LazyLock::new(|| Kind::BUILT_IN.iter().cloned().map(NameKey::from).collect());
        Self::BUILT_IN.get(KEYS.iter().position(|&known| known == key)?)
    }
}

impl From<Kind> for NameKey {
    #[inline]
    fn from(kind: Kind) -> Self {
        Self::of(kind.name())
    }
}

/// A kind of a game's own. Make it a `const`, and [declare](crate::Declarations::kind) it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OwnKind(pub(super) &'static str, pub(super) NameKey);

impl OwnKind {
    /// The kind that legends call `name`, a word such as `Ice`.
    pub const fn new(name: &'static str) -> Self {
        Self(name, NameKey::of(name))
    }

    /// Its name.
    pub const fn name(self) -> &'static str {
        self.0
    }
}

impl From<OwnKind> for NameKey {
    #[inline]
    fn from(kind: OwnKind) -> Self {
        kind.1
    }
}

impl From<OwnKind> for Kind {
    fn from(kind: OwnKind) -> Self {
        Self::Custom(kind.0.into())
    }
}

/// A mechanic of a game's own. Make it a `const`, and [declare](crate::Declarations::mechanic) it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OwnMechanic(&'static str, pub(super) NameKey);

impl OwnMechanic {
    /// The mechanic that `needs` calls `name`, a word such as `Glide`.
    pub const fn new(name: &'static str) -> Self {
        Self(name, NameKey::of(name))
    }

    /// Its name.
    pub const fn name(self) -> &'static str {
        self.0
    }
}

impl From<OwnMechanic> for Mechanic {
    fn from(mechanic: OwnMechanic) -> Self {
        Self::from_name(mechanic.0)
    }
}
