//! What a level or a scene asks for in a cell.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Dir, Kind, Name, Readable, Route, Size, Var};

/// What to spawn in a cell: a [`Kind`] with its arguments, as in one entry of a level's legend.
///
/// Displayed as a level file spells it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(alias("prefab", "template"))]
pub enum Item {
    /// A kind without arguments. Actors and conveyors face down; plates and doors have no channel.
    Plain(Kind),
    /// A player who starts facing that way.
    PlayerFacing(Dir),
    /// A box with contents.
    BoxWith(#[serde(with = "crate::stored::content")] Kind),
    /// A nut with contents.
    NutWith(#[serde(with = "crate::stored::content")] Kind),
    /// A plate on that channel.
    Plate(Name),
    /// A door on that channel.
    Door(Name),
    /// A latch door on that channel.
    LatchDoor(Name),
    /// A conveyor that runs that way.
    Conveyor(Dir),
    /// A patrol with that route.
    Patrol(Route),
    /// A crate of that size, anchored at its top left.
    BigCrate(Size),
    /// A kind of your own with arguments. Without any it is [`Item::Plain`].
    Custom {
        /// The kind's name.
        name: Name,
        /// The RON text that follows the name, brackets included: `("a", 3)`.
        args: Name,
    },
}

impl Item {
    /// A kind of the game's own with `arguments` as a legend has them, brackets included, or with
    /// none.
    pub fn with_arguments(kind: Kind, arguments: &str) -> Self {
        match arguments {
            "" => Self::Plain(kind),
            _ => Self::Custom {
                name: kind.name().into(),
                args: arguments.into(),
            },
        }
    }

    /// This item with one of its variables set. Only a game's own kinds have variables.
    #[must_use]
    pub fn with<T: Readable>(self, variable: Var<T>, value: T) -> Self {
        let variable = variable.untyped();
        let value = variable.value(value.code(variable).unwrap_or(-1));
        let earlier = match &self {
            Self::Custom { args, .. } => args.trim_end_matches([')', ',', ' ']),
            _ => "(",
        };
        let comma = if earlier == "(" { "" } else { ", " };
        let arguments = format!("{earlier}{comma}{}: {value})", variable.name());
        Self::with_arguments(self.kind(), &arguments)
    }

    /// The kind of the thing that this item makes.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Plain(kind) => *kind,
            Self::PlayerFacing(_) => Kind::Player,
            Self::BoxWith(_) => Kind::Box,
            Self::NutWith(_) => Kind::Nut,
            Self::Plate(_) => Kind::Plate,
            Self::Door(_) => Kind::Door,
            Self::LatchDoor(_) => Kind::LatchDoor,
            Self::Conveyor(_) => Kind::Conveyor,
            Self::Patrol(_) => Kind::Patrol,
            Self::BigCrate(_) => Kind::BigCrate,
            Self::Custom { name, .. } => Kind::from_name(name),
        }
    }
}

/// The arguments of a kind of the game's own, as a legend has them: `("a", Red, 2)` or `(strength: 2)`.
#[derive(Debug)]
pub struct Arguments<'a> {
    /// The channel of a plate or a door, which comes first and in quotes.
    pub channel: Option<Name>,
    /// The other arguments, each with its name if it has one.
    pub values: Vec<(Option<&'a str>, &'a str)>,
}

impl<'a> Arguments<'a> {
    /// Splits `text`, if it is empty or a list in brackets. A glyph's declaration may name only
    /// some arguments, which RON could not read.
    pub fn of(text: &'a str) -> Option<Self> {
        let inside = match text {
            "" => "",
            _ => text.strip_prefix('(')?.strip_suffix(')')?.trim_start(),
        };
        let (channel, rest) =
            leading_string(inside).map_or((None, inside), |(name, rest)| (Some(name), rest));
        let named = |part: &'a str| match part.split_once(':') {
            Some((name, value)) => (Some(name.trim()), value.trim()),
            None => (None, part),
        };
        let mut parts = rest.trim_end().split_terminator(',').map(str::trim);
        // Nothing stands between the channel and its comma.
        if channel.is_some() && parts.next().is_some_and(|part| !part.is_empty()) {
            return None;
        }
        let values = parts.map(|part| (!part.is_empty()).then(|| named(part)));
        let values = values.collect::<Option<_>>()?;
        Some(Self { channel, values })
    }

    pub(crate) fn are_partly_named(&self) -> bool {
        let named = self
            .values
            .iter()
            .filter(|(name, _)| name.is_some())
            .count();
        named > 0 && (named < self.values.len() || self.channel.is_some())
    }
}

/// The RON string that `text` starts with, and what follows it.
fn leading_string(text: &str) -> Option<(Name, &str)> {
    // Most arguments have no channel, and a large level has them read for each of its things.
    if !text.contains('"') {
        return None;
    }
    let mut reader = ron::Deserializer::from_str(text).ok()?;
    let string = String::deserialize(&mut reader).ok()?;
    Some((
        string.into(),
        &text[text.len() - reader.remainder().len()..],
    ))
}

impl Kind {
    /// An item of this kind with a variable set, for a glyph or a scene: `BALL.with(SIZE, 2)`.
    pub fn with<T: Readable>(self, variable: Var<T>, value: T) -> Item {
        Item::Plain(self).with(variable, value)
    }
}

impl From<Kind> for Item {
    fn from(kind: Kind) -> Self {
        Self::Plain(kind)
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Plain(kind) => kind.fmt(f),
            Self::PlayerFacing(dir) => write!(f, "PlayerFacing({dir:?})"),
            Self::BoxWith(content) => write!(f, "BoxWith({content:?})"),
            Self::NutWith(content) => write!(f, "NutWith({content:?})"),
            Self::Plate(channel) | Self::Door(channel) | Self::LatchDoor(channel) => {
                write!(f, "{}({channel:?})", self.kind())
            }
            Self::Conveyor(dir) => write!(f, "Conveyor({dir:?})"),
            Self::Patrol(route) => write!(f, "Patrol(\"{route}\")"),
            Self::BigCrate(size) => write!(f, "BigCrate({}, {})", size.width, size.height),
            Self::Custom { name, args } => write!(f, "{name}{args}"),
        }
    }
}
