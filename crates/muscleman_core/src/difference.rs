//! The events that lead from one state of a thing to another, which is how an undo is reported.

use crate::{Cause, Event, Id, Kind, Tags, Thing, Values};

impl Event {
    /// An [`Event::Changed`] for each variable of `entity` that differs.
    pub fn for_changes(entity: Id, before: &Values, after: &Values) -> impl Iterator<Item = Self> {
        before.iter().filter_map(move |(name, from)| {
            let to = after.get(name).filter(|to| *to != from)?.clone();
            let (name, from) = (name.clone(), from.clone());
            Some(Self::Changed {
                entity,
                name,
                from,
                to,
            })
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
                entity: before.id,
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
        let (entity, at) = (self.id, after.pos);
        if let Some(piece) = self.holding.filter(|_| self.holding != after.holding) {
            report(Event::GrabReleased {
                player: entity,
                entity: piece,
            });
        }
        if let Some((from, to)) = self
            .facing
            .zip(after.facing)
            .filter(|(from, to)| from != to)
        {
            report(Event::Turned { entity, from, to });
        }
        if self.pos != at {
            report(Event::Moved {
                entity,
                from: self.pos,
                to: at,
                cause,
            });
        }
        if self.route_step != after.route_step {
            report(Event::PatrolAdvanced {
                entity,
                step: after.route_step,
            });
        }
        Event::for_changes(entity, &self.values, &after.values).for_each(&mut report);
        if (&self.kind, self.tags) != (&after.kind, after.tags) {
            report(self.change_of_nature(after));
        }
        if let Some(piece) = after.holding.filter(|_| self.holding != after.holding) {
            report(Event::GrabAttached {
                player: entity,
                entity: piece,
            });
        }
    }

    /// The most telling event for a change of kind or tags.
    fn change_of_nature(&self, after: &Self) -> Event {
        let (entity, at) = (self.id, after.pos);
        let gained = after.tags.difference(self.tags);
        let lost = self.tags.difference(after.tags);
        let only = |change: Tags, tags: Tags, owner: Tags| {
            self.kind == after.kind
                && change == tags
                && gained | lost == tags
                && self.tags.contains(owner)
        };
        if only(gained, Tags::PRESSED, Tags::PLATE) {
            Event::PlatePressed { entity, at }
        } else if only(lost, Tags::PRESSED, Tags::PLATE) {
            Event::PlateReleased { entity, at }
        } else if only(lost, Tags::SOLID_WALL, Tags::DOOR) {
            Event::DoorOpened { entity, at }
        } else if only(gained, Tags::SOLID_WALL, Tags::DOOR) {
            Event::DoorClosed { entity, at }
        } else if lost.contains(Tags::SINKABLE)
            && self.has_fields_of(after)
            && (&after.kind, after.tags) == (&Kind::Bridge, Kind::Bridge.tags())
        {
            Event::Sank { entity, at }
        } else {
            Event::Became {
                entity,
                kind: after.kind,
                tags: after.tags,
                facing: after.facing,
                values: after.values.clone(),
            }
        }
    }
}
