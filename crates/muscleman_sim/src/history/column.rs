//! The recorded values of one component type.

use bevy_ecs::{entity_disabling::Disabled, prelude::*, query::Allow};
use muscleman_core::{Id, Name};

use crate::board::{
    components::{SimComponent, SimId},
    index::Slot,
};

/// An id, with a value that it had or will have.
pub(super) type Change<C> = (Id, Option<C>);

/// One component type's recorded values, with the log that undoes and redoes them.
pub(crate) struct Column<C: SimComponent> {
    pub(super) name: Name,
    /// By id, the value as last recorded.
    pub(super) now: Vec<Option<C>>,
    /// Before `cursor`, the value that each change replaced; from there on, the value it made.
    pub(super) log: Vec<Change<C>>,
    pub(super) cursor: usize,
    /// How much of the log comes before the start.
    pub(super) start: usize,
    /// How much of the log comes before the last checkpoint, if there is one.
    pub(super) checkpoint: Option<usize>,
    /// The value at the start, for each id that has changed since.
    pub(super) start_values: Vec<Change<C>>,
    pub(super) has_start_value: Vec<bool>,
    /// The ids whose recorded value has not been written to the world.
    pub(super) stale: Vec<Id>,
    /// Reads the value from the index, for a component that the index has a copy of.
    pub(super) mirror: Option<fn(&Slot) -> Option<C>>,
    /// Finds the entities that have a mutable component, to compare them with the record.
    pub(super) query: Option<QueryState<(&'static SimId, &'static C), Allow<Disabled>>>,
}

impl<C: SimComponent> Column<C> {
    pub fn new(name: Name) -> Self {
        Self {
            name,
            now: Vec::new(),
            log: Vec::new(),
            cursor: 0,
            start: 0,
            checkpoint: None,
            start_values: Vec::new(),
            has_start_value: Vec::new(),
            stale: Vec::new(),
            mirror: None,
            query: None,
        }
    }

    #[inline]
    pub fn get(&self, id: Id) -> Option<&C> {
        self.now.get(id.index())?.as_ref()
    }

    /// Sets a value without logging it or noting its start value, and gives the old one.
    #[inline]
    pub fn seed(&mut self, id: Id, value: Option<C>) -> Option<C> {
        if id.index() >= self.now.len() {
            self.now.resize_with(id.index() + 1, || None);
            self.has_start_value.resize(id.index() + 1, false);
        }
        std::mem::replace(&mut self.now[id.index()], value)
    }

    /// Sets a value, remembering the start, and gives the old one.
    #[inline(always)]
    pub(super) fn set(&mut self, id: Id, value: Option<C>) -> Option<C> {
        let old = self.seed(id, value);
        if !std::mem::replace(&mut self.has_start_value[id.index()], true) {
            self.start_values.push((id, old.clone()));
        }
        old
    }

    /// Sets a value as a change that can be undone.
    #[inline(always)]
    pub(super) fn change(&mut self, id: Id, value: Option<C>) {
        let old = self.set(id, value);
        self.log.truncate(self.cursor);
        self.log.push((id, old));
        self.cursor += 1;
    }

    /// The ids that differ from the start, in order, with their values at the start.
    pub(super) fn changed_since_start(&self) -> Vec<Change<C>> {
        self.first_that_differ(&self.start_values)
    }

    /// The ids that a restart changes, in order, with their values at the last checkpoint or else
    /// at the start.
    pub(super) fn restart_values(&self) -> Vec<Change<C>> {
        match self.checkpoint {
            Some(checkpoint) => self.first_that_differ(&self.log[checkpoint..self.cursor]),
            None => self.changed_since_start(),
        }
    }

    /// The first of `changes` for each id, in order of id, unless it has the present value.
    fn first_that_differ(&self, changes: &[Change<C>]) -> Vec<Change<C>> {
        // Sorting places, and not changes, needs one sort function for all the component types.
        let mut places = Vec::with_capacity(changes.len());
        for (place, (id, _)) in changes.iter().enumerate() {
            places.push((*id, place));
        }
        keep_first_of_each_id(&mut places);
        let mut differing = Vec::new();
        for (id, place) in places {
            if !same(self.get(id), changes[place].1.as_ref()) {
                differing.push(changes[place].clone());
            }
        }
        differing
    }
}

pub(super) fn keep_first_of_each_id(places: &mut Vec<(Id, usize)>) {
    places.sort_unstable();
    places.dedup_by_key(|(id, _)| *id);
}

/// Adds a value to `text`, as RON. All writing goes through here, as each other shape would compile a serialiser of
/// its own for each component type.
#[inline(never)]
pub(super) fn write_ron<C: SimComponent>(text: &mut String, value: Option<&C>) -> ron::Result<()> {
    ron::ser::to_writer(text, &value)
}

pub(super) fn to_ron<C: SimComponent>(value: Option<&C>) -> ron::Result<String> {
    let mut text = String::new();
    write_ron(&mut text, value).map(|()| text)
}

/// Equality, except that values with a NaN in them, which equal nothing, go by how they are
/// written.
#[inline]
#[expect(clippy::eq_op, reason = "that is the test for a NaN")]
pub(super) fn same<C: SimComponent>(a: Option<&C>, b: Option<&C>) -> bool {
    a == b || (a != a && b != b && are_written_alike(a, b))
}

#[cold]
fn are_written_alike<C: SimComponent>(a: Option<&C>, b: Option<&C>) -> bool {
    to_ron(a).ok() == to_ron(b).ok()
}
