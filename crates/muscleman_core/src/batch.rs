//! All that one step reports.

use serde::{Deserialize, Serialize};

use crate::{Catalog, Event, MechanicBits, Mechanics};

/// What produced an [`EventBatch`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Origin {
    /// A level or a save was loaded.
    Load,
    /// A step was played.
    #[default]
    Step,
    /// An undo.
    Undo,
    /// A redo.
    Redo,
    /// A restart.
    Restart,
    /// The host changed the board between steps.
    Edit,
    /// The level was unloaded.
    Unload,
    /// A checkpoint was set.
    Checkpoint,
}

/// The events of one step, load, edit, undo, redo or restart, in the order in which they happened.
/// Derefs to a slice of [`Event`]s.
///
/// A step has one *round* of moves and their consequences, or more if a rule of your own reacts
/// with further moves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct EventBatch {
    origin: Origin,
    events: Vec<Event>,
    /// Where each round after the first starts in `events`.
    later_rounds: Vec<usize>,
    mechanics: Mechanics,
}

impl EventBatch {
    /// Empties the batch for another step, keeping its memory.
    #[inline]
    pub fn reset(&mut self, origin: Origin) {
        self.origin = origin;
        self.events.clear();
        self.later_rounds.clear();
        self.mechanics = Mechanics::NONE;
    }

    /// Makes the events from now on belong to the next round.
    pub fn begin_round(&mut self) {
        self.later_rounds.push(self.events.len());
    }

    /// Moves all of `other` onto the end of this batch's last round.
    #[inline]
    pub fn append(&mut self, other: &mut Self) {
        self.events.append(&mut other.events);
        self.mechanics |= &other.mechanics;
        other.reset(other.origin);
    }

    /// What produced the batch.
    #[inline]
    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// The mechanics that a step used, or that settling did after a load or an edit. An undo, a
    /// redo and a restart use none themselves.
    #[inline]
    pub fn mechanics(&self) -> &Mechanics {
        &self.mechanics
    }

    /// The events of each round. There is always at least one round.
    pub fn rounds(&self) -> impl DoubleEndedIterator<Item = &[Event]> + ExactSizeIterator {
        (0..self.later_rounds.len() + 1).map(|round| {
            let start = round
                .checked_sub(1)
                .map_or(0, |earlier| self.later_rounds[earlier]);
            let end = self
                .later_rounds
                .get(round)
                .copied()
                .unwrap_or(self.events.len());
            self.events.get(start..end).unwrap_or_default()
        })
    }
}

impl std::ops::Deref for EventBatch {
    type Target = [Event];

    #[inline]
    fn deref(&self) -> &[Event] {
        &self.events
    }
}

impl<'a> IntoIterator for &'a EventBatch {
    type Item = &'a Event;
    type IntoIter = std::slice::Iter<'a, Event>;

    fn into_iter(self) -> Self::IntoIter {
        self.events.iter()
    }
}

/// Where the rules say what happened. An [`EventBatch`] keeps it all, [`MechanicBits`] keep only
/// the mechanics, and `()` keeps nothing and costs nothing.
pub trait Report {
    /// Whether [`Report::event`] does anything. If not, the rules skip the work of making events.
    const WANTS_EVENTS: bool = true;

    /// Takes the next event.
    fn event(&mut self, event: Event);

    /// Notes that these mechanics of `game` were used.
    fn used(&mut self, mechanics: MechanicBits, game: &Catalog);

    /// Another round of the step begins.
    #[inline]
    fn next_round(&mut self) {}
}

impl Report for EventBatch {
    fn next_round(&mut self) {
        self.begin_round();
    }

    #[inline]
    fn event(&mut self, event: Event) {
        self.events.push(event);
    }

    #[inline]
    fn used(&mut self, mechanics: MechanicBits, game: &Catalog) {
        if !mechanics.is_empty() {
            self.mechanics |= &game.mechanics_in(mechanics);
        }
    }
}

impl Report for MechanicBits {
    const WANTS_EVENTS: bool = false;

    #[inline(always)]
    fn event(&mut self, _: Event) {}

    #[inline]
    fn used(&mut self, mechanics: MechanicBits, _: &Catalog) {
        *self |= mechanics;
    }
}

impl Report for () {
    const WANTS_EVENTS: bool = false;

    #[inline(always)]
    fn event(&mut self, _: Event) {}

    #[inline]
    fn used(&mut self, _: MechanicBits, _: &Catalog) {}
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cause, Id, Item, Kind, Mechanic, Pos, Thing};

    #[test]
    fn a_batch_keeps_its_rounds_through_json() {
        let (from, to) = (Pos::new(1, 2), Pos::new(2, 2));
        let moved = Event::Moved {
            id: Id(9),
            from,
            to,
            cause: Cause::Push,
        };
        let thing = Box::new(Thing::new(Id(3), &Item::Plain(Kind::from_name("Ice")), to));
        let mut batch = EventBatch::default();
        batch.event(moved.clone());
        batch.used(Mechanic::Push.bits(), &Catalog::default());
        batch.begin_round();
        batch.event(Event::Appeared { thing });
        batch.event(Event::Won);

        assert_eq!(batch.rounds().map(<[_]>::len).collect::<Vec<_>>(), [1, 2]);
        let json = serde_json::to_string(&batch).unwrap();
        assert_eq!(serde_json::from_str::<EventBatch>(&json).unwrap(), batch);
        assert_eq!(
            serde_json::to_string(&moved).unwrap(),
            r#"{"type":"Moved","entity":9,"from":[1,2],"to":[2,2],"cause":"Push"}"#
        );
    }
}
