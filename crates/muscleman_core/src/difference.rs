//! The events that lead from one state of a thing to another, which is how an undo is reported.

use crate::{Cause, Event, Id, Kind, Tags, Thing, Values};

impl Event {
    /// An [`Event::Changed`] for each variable of `id` that differs.
    pub fn for_changes(id: Id, before: &Values, after: &Values) -> impl Iterator<Item = Self> {
        before.iter().filter_map(move |(name, from)| {
            let to = after.get(name).filter(|to| *to != from)?.clone();
            let (name, from) = (name.clone(), from.clone());
            Some(Self::Changed { id, name, from, to })
        })
    }
}

impl Thing {
    /// Reports the events that turn `before` into `after`, where `None` is off the board.
    pub fn difference(
        before: Option<&Self>,
        after: Option<&Self>,
        cause: Cause,
        mut report: impl FnMut(Event),
    ) {
        if let (Some(before), Some(after)) = (before, after)
            && before.can_become(after)
        {
            return before.changes(after, cause, report);
        }
        if let Some(before) = before {
            report(Event::Vanished {
                id: before.id,
                at: before.pos,
            });
        }
        if let Some(after) = after {
            report(Event::Appeared {
                thing: Box::new(after.clone()),
            });
        }
    }

    /// Whether the two things differ only in ways that an event can report, short of vanishing and
    /// appearing.
    fn can_become(&self, other: &Self) -> bool {
        (self.id, self.size, self.contains) == (other.id, other.size, other.contains)
            && (&self.channel, &self.route) == (&other.channel, &other.route)
            && (self.kind != other.kind || self.has_fields_of(other))
    }

    fn has_fields_of(&self, other: &Self) -> bool {
        self.facing.is_some() == other.facing.is_some()
            && self.values.keys().eq(other.values.keys())
    }

    fn changes(&self, after: &Self, cause: Cause, mut report: impl FnMut(Event)) {
        let (id, at) = (self.id, after.pos);
        if let Some(piece) = self.holding.filter(|_| self.holding != after.holding) {
            report(Event::GrabReleased {
                player: id,
                id: piece,
            });
        }
        if let Some((from, to)) = self
            .facing
            .zip(after.facing)
            .filter(|(from, to)| from != to)
        {
            report(Event::Turned { id, from, to });
        }
        if self.pos != at {
            report(Event::Moved {
                id,
                from: self.pos,
                to: at,
                cause,
            });
        }
        if self.route_step != after.route_step {
            report(Event::PatrolAdvanced {
                id,
                step: after.route_step,
            });
        }
        Event::for_changes(id, &self.values, &after.values).for_each(&mut report);
        if (&self.kind, self.tags) != (&after.kind, after.tags) {
            report(self.change_of_nature(after));
        }
        if let Some(piece) = after.holding.filter(|_| self.holding != after.holding) {
            report(Event::GrabAttached {
                player: id,
                id: piece,
            });
        }
    }

    /// The most telling event for a change of kind or tags.
    fn change_of_nature(&self, after: &Self) -> Event {
        let (id, at) = (self.id, after.pos);
        let gained = after.tags.difference(self.tags);
        let lost = self.tags.difference(after.tags);
        let only = |change: Tags, tags: Tags, owner: Tags| {
            self.kind == after.kind
                && change == tags
                && gained | lost == tags
                && self.tags.contains(owner)
        };
        if only(gained, Tags::PRESSED, Tags::PLATE) {
            Event::PlatePressed { id, at }
        } else if only(lost, Tags::PRESSED, Tags::PLATE) {
            Event::PlateReleased { id, at }
        } else if only(lost, Tags::SOLID_WALL, Tags::DOOR) {
            Event::DoorOpened { id, at }
        } else if only(gained, Tags::SOLID_WALL, Tags::DOOR) {
            Event::DoorClosed { id, at }
        } else if lost.contains(Tags::SINKABLE)
            && self.has_fields_of(after)
            && (&after.kind, after.tags) == (&Kind::Bridge, Kind::Bridge.tags())
        {
            Event::Sank { id, at }
        } else {
            Event::Became {
                id,
                kind: after.kind,
                tags: after.tags,
                facing: after.facing,
                values: after.values.clone(),
            }
        }
    }
}
