//! Events in words, one line each.

use std::fmt::{self, Display, Formatter};

use super::{Event, Obstacle, Reason};
use crate::{Catalog, Cause, Id, Value};

impl Event {
    /// The event in words, with things called what `name` calls them. The format `{:#}` leaves out
    /// tags and the cause `Custom`, and says what has vetoed a move.
    pub fn describe<N: Display>(&self, name: impl Fn(Id) -> N) -> impl Display {
        fmt::from_fn(move |f| self.write(f, &name))
    }

    fn write<N: Display>(&self, f: &mut Formatter, name: &impl Fn(Id) -> N) -> fmt::Result {
        if let Some(subject) = self.subject() {
            write!(f, "{} ", name(subject))?;
        }
        match self {
            Self::Turned { to, .. } => write!(f, "turned {to:?}"),
            Self::Moved {
                from,
                to,
                cause: Cause::Custom,
                ..
            } if f.alternate() => write!(f, "moved {from} -> {to}"),
            Self::Became { kind, .. } if f.alternate() => write!(f, "became a {kind}"),
            Self::Moved {
                from, to, cause, ..
            } => write!(f, "moved {from} -> {to} [{cause:?}]"),
            Self::MoveBlocked { from, to, by, .. } => {
                write!(f, "could not move {from} -> {to}: ")?;
                by.write(f, name)
            }
            Self::GrabAttached { id, .. } => write!(f, "grabbed {}", name(*id)),
            Self::GrabReleased { id, .. } => write!(f, "released {}", name(*id)),
            Self::GrabBlocked { id, by, .. } => {
                write!(f, "could not grab {}: ", name(*id))?;
                by.write(f, name)
            }
            Self::Swung { from, via, to, .. } => write!(f, "swung {from} -> {via} -> {to}"),
            Self::SwingBlocked {
                from, via, to, by, ..
            } => {
                write!(f, "rebounded {from} -> {via} -> {to}: ")?;
                by.write(f, name)
            }
            Self::Opened { at, how, .. } => write!(f, "broke open at {at} [{how:?}]"),
            Self::Combined { near, at, .. } => write!(f, "combined with {} at {at}", name(*near)),
            Self::Unlocked { key, at, .. } => write!(f, "was unlocked at {at} by {}", name(*key)),
            Self::Appeared { thing } => write!(f, "appeared at {}", thing.pos),
            Self::Vanished { at, .. } => write!(f, "vanished from {at}"),
            Self::Sank { at, .. } => write!(f, "sank at {at}"),
            Self::Became { kind, tags, .. } => write!(f, "became a {kind} [{tags:?}]"),
            Self::PlatePressed { at, .. } => write!(f, "went down at {at}"),
            Self::PlateReleased { at, .. } => write!(f, "came up at {at}"),
            Self::DoorOpened { at, .. } => write!(f, "opened at {at}"),
            Self::DoorClosed { at, .. } => write!(f, "closed at {at}"),
            Self::PatrolAdvanced { step, .. } => write!(f, "is at step {step} of its route"),
            Self::Won => f.write_str("the level is won"),
            Self::WinUndone => f.write_str("the level is no longer won"),
            Self::Lost { why } => write!(f, "the level is lost: {why}"),
            Self::LossUndone => f.write_str("the level is no longer lost"),
            Self::Changed {
                name,
                to: Value::Number(joins),
                ..
            } if **name == *Catalog::JOINS.untyped().name() => {
                write!(
                    f,
                    "is now joined on the sides {:?}",
                    Vec::from_iter(Catalog::sides_in(*joins))
                )
            }
            Self::Changed { name, from, to, .. } => write!(f, "{name}: {from} -> {to}"),
            Self::Marked { marks } => write!(f, "{} cells are marked", marks.len()),
            Self::Custom { name, data, .. } if data.is_empty() => f.write_str(name),
            Self::Custom { name, data, .. } => write!(f, "{name}: {data}"),
        }
    }
}

impl Display for Event {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.write(f, &|id| id)
    }
}

impl Obstacle {
    fn write<N: Display>(&self, f: &mut Formatter, name: &impl Fn(Id) -> N) -> fmt::Result {
        let at = self.at;
        match (self.reason, self.id.map(name)) {
            (Reason::Veto, Some(other)) if f.alternate() => write!(f, "vetoed by {other} at {at}"),
            (Reason::Veto, _) => f.write_str("vetoed"),
            (Reason::Edge, _) => write!(f, "{at} is off the map"),
            (_, None) => write!(f, "{at} is blocked"),
            (Reason::Swap, Some(other)) => write!(f, "{other} came head-on from {at}"),
            (Reason::Rival, Some(other)) => write!(f, "{other} had the better claim at {at}"),
            (_, Some(other)) => write!(f, "{other} is in the way at {at}"),
        }
    }
}
