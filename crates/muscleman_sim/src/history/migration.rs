//! Carrying a saved history over to a game whose kinds and variables have changed since.
//!
//! The history is recorded again from the level as it starts today. What play had changed keeps its
//! saved value, as far as that fits, and the rest is as the game now declares it. If nothing has
//! changed, the result is the same history.

use muscleman_core::{Catalog, Id, Kind, Tags, Values};

use crate::{
    board::components::{BuiltIn, OfKind, Position, Tagged, Variables},
    history::{
        any_column::AnyColumn,
        column::{Change, Column},
        columns::Columns,
        fit::{fit_value, place_named},
        record::History,
        registry::Registry,
        timeline::{Direction, EntryKind, Segment, Timeline},
    },
};

/// The columns whose start is up to a game's declarations, so that a save may have another.
pub(crate) const DECLARED_COLUMNS: [usize; 2] = [Tagged::COLUMN, Variables::COLUMN];

/// The columns that are recorded again.
const MIGRATED_COLUMNS: [usize; 3] = [Position::COLUMN, Tagged::COLUMN, Variables::COLUMN];

/// The game that a history is carried over to.
pub(crate) struct Migration<'a> {
    pub registry: &'a Registry,
    /// Whether the host's systems may have changed a thing's tags in the step that made it.
    pub has_host_rules: bool,
}

impl Migration<'_> {
    /// Whether the game has anything that a patch can change.
    pub fn is_needed(&self) -> bool {
        self.registry.game().is_some() || !self.registry.rules.catalog().kinds.is_empty()
    }

    /// Carries over `history`, which is all undone and ends all redone. `fresh` has the level as it
    /// starts today.
    pub fn run(&self, history: &mut History, mut fresh: Columns) {
        let (mut timeline, mut ids, mut segments) = (Timeline::default(), Vec::new(), Vec::new());
        for entry in 0..history.timeline.len() {
            history.stage(Direction::Forward);
            ids.clear();
            (history.columns).stale_ids(|_, stale| ids.extend_from_slice(stale));
            history.columns.forget_stale();

            let counts = self.record(&SavedEntry::of(history, entry), &ids, &mut fresh);
            let saved = history.timeline.segments(entry);
            segments.clear();
            segments.extend(saved.filter(|segment| !MIGRATED_COLUMNS.contains(&segment.column)));
            let migrated = MIGRATED_COLUMNS.into_iter().zip(counts);
            segments.extend(migrated.map(|(column, count)| Segment { column, count }));
            let inputs = history.timeline.inputs(entry);
            timeline.push(history.timeline.kind(entry), inputs, &segments);
        }
        for column in MIGRATED_COLUMNS {
            std::mem::swap(&mut history.columns[column], &mut fresh[column]);
        }
        history.timeline = timeline;
    }

    /// Records an entry that changed `ids`, and counts the changes in each migrated column.
    fn record(&self, saved: &SavedEntry, ids: &[Id], fresh: &mut Columns) -> [usize; 3] {
        let positions = (saved.positions).record(fresh.built_in(), ids, |id, _| {
            let is_gone = saved.kinds.after(id).is_some_and(|kind| self.is_gone(kind));
            saved.positions.after(id).filter(|_| !is_gone).cloned()
        });
        if saved.kind == EntryKind::Restart {
            let tags = saved.tags.restart(fresh.built_in());
            return [positions, tags, saved.variables.restart(fresh.built_in())];
        }
        let tags = (saved.tags).record(fresh.built_in(), ids, |id, tags| {
            self.tags(saved, id, tags).map(Tagged)
        });
        let variables = (saved.variables).record(fresh.built_in(), ids, |id, values| {
            if !saved.variables.changes(id) && !saved.kinds.changes(id) {
                return values.cloned();
            }
            let values = fitted_values(
                self.registry
                    .game()
                    .and(Some(self.registry.rules.catalog()))?,
                saved,
                id,
                values,
            );
            (!values.is_empty()).then_some(Variables(values))
        });
        if saved.kind == EntryKind::Load {
            fresh.built_in::<Tagged>().start_here();
            fresh.built_in::<Variables>().start_here();
        }
        if saved.kind == EntryKind::Checkpoint {
            fresh.built_in::<Tagged>().checkpoint_here();
            fresh.built_in::<Variables>().checkpoint_here();
        }
        [positions, tags, variables]
    }

    fn is_gone(&self, kind: &Kind) -> bool {
        !kind.is_built_in() && self.declared_tags(kind).is_none()
    }

    fn declared_tags(&self, kind: &Kind) -> Option<Tags> {
        let kind = Some(*kind).filter(|kind| !kind.is_built_in())?;
        self.registry.rules.catalog().tags_of(kind)
    }

    /// The tags of `id` after an entry, given those that it has so far.
    fn tags(&self, saved: &SavedEntry, id: Id, so_far: Option<&Tagged>) -> Option<Tags> {
        let after = saved.tags.after(id).map(|tags| tags.0);
        if !saved.kinds.changes(id) {
            return match (so_far, saved.tags.before(id), after) {
                (Some(tags), Some(before), Some(after)) => {
                    Some((tags.0 - (before.0 - after)) | (after - before.0))
                }
                _ if saved.tags.changes(id) => after,
                _ => so_far.map(|tags| tags.0),
            };
        }
        let is_made_by_rules = saved.kind != EntryKind::Edit && !self.has_host_rules;
        let kind = saved.kinds.after(id).filter(|_| is_made_by_rules);
        let Some(declared) = kind.and_then(|kind| self.declared_tags(kind)) else {
            return after;
        };
        // A plate or a door may have switched in the step that made it.
        let mut switched = Tags::empty();
        switched.set(Tags::PRESSED, declared.contains(Tags::PLATE));
        switched.set(Tags::SOLID_WALL, declared.contains(Tags::DOOR));
        Some((declared - switched) | (after? & switched))
    }
}

/// The variables of `id` after an entry, given those that it has so far.
fn fitted_values(
    catalog: &Catalog,
    saved: &SavedEntry,
    id: Id,
    so_far: Option<&Variables>,
) -> Values {
    let unwrapped = |values: Option<&Variables>| values.map(|values| values.0.clone());
    let mut values = unwrapped(so_far).unwrap_or_default();
    let mut before = unwrapped(saved.variables.before(id)).unwrap_or_default();
    let after = unwrapped(saved.variables.after(id)).unwrap_or_default();
    let places = match saved.kinds.after(id).map(|kind| kind.0) {
        _ if id == Id::LEVEL => catalog.level_variables.clone(),
        None => return Values::new(),
        Some(kind) if !kind.is_built_in() => {
            let places = catalog.variables_of(kind);
            if saved.kinds.changes(id) {
                (values, before) = (catalog.initial_values(places), Values::new());
            }
            places.to_vec()
        }
        // A piece that has sunk keeps what it had.
        Some(_) => (0..catalog.variables.len()).collect(),
    };
    values.retain(|name, _| after.contains_key(name) || !before.contains_key(name));
    for (name, value) in after {
        if before.get(&name) == Some(&value) {
            continue;
        }
        if let Some(place) = place_named(catalog, &places, &name) {
            let start = || catalog.value(place, catalog.variables[place].initial());
            values.insert(
                name,
                fit_value(catalog, place, &value).unwrap_or_else(start),
            );
        } else if *name == *Catalog::STORED_CONTENTS
            && catalog.can_be_inside(Kind::from_name(&value.to_string()))
        {
            values.insert(name, value);
        }
    }
    values
}

/// The entry of a saved history that has just been redone.
struct SavedEntry<'a> {
    kind: EntryKind,
    positions: Difference<'a, Position>,
    kinds: Difference<'a, OfKind>,
    tags: Difference<'a, Tagged>,
    variables: Difference<'a, Variables>,
}

impl<'a> SavedEntry<'a> {
    fn of(history: &'a History, entry: usize) -> Self {
        Self {
            kind: history.timeline.kind(entry),
            positions: Difference::of(history, entry),
            kinds: Difference::of(history, entry),
            tags: Difference::of(history, entry),
            variables: Difference::of(history, entry),
        }
    }
}

/// What that entry did to one column.
struct Difference<'a, C: BuiltIn> {
    column: &'a Column<C>,
    /// The values that it replaced, in order of id.
    replaced: &'a [Change<C>],
}

impl<'a, C: BuiltIn> Difference<'a, C> {
    fn of(history: &'a History, entry: usize) -> Self {
        let column = history.columns.built_in_ref::<C>();
        let own = (history.timeline.segments(entry)).filter(|segment| segment.column == C::COLUMN);
        let count: usize = own.map(|segment| segment.count).sum();
        let replaced = &column.log[column.cursor - count..column.cursor];
        Self { column, replaced }
    }

    fn find(&self, id: Id) -> Option<&'a Change<C>> {
        let place = self.replaced.binary_search_by_key(&id, |(id, _)| *id);
        Some(&self.replaced[place.ok()?])
    }

    fn changes(&self, id: Id) -> bool {
        self.find(id).is_some()
    }

    fn before(&self, id: Id) -> Option<&'a C> {
        (self.find(id)).map_or(self.after(id), |(_, value)| value.as_ref())
    }

    fn after(&self, id: Id) -> Option<&'a C> {
        self.column.get(id)
    }

    /// Gives each of `ids` in `fresh` the `value` that follows from its last, and counts the
    /// changes. A saved change stays one even if it now changes nothing, so that no entry is left
    /// empty.
    fn record(
        &self,
        fresh: &mut Column<C>,
        ids: &[Id],
        value: impl Fn(Id, Option<&C>) -> Option<C>,
    ) -> usize {
        let first = fresh.cursor;
        for &id in ids {
            let value = value(id, fresh.get(id));
            if self.changes(id) || value.as_ref() != fresh.get(id) {
                fresh.change(id, value);
            }
        }
        fresh.cursor - first
    }

    /// Takes `fresh` back to its own start or last checkpoint, and counts the changes.
    fn restart(&self, fresh: &mut Column<C>) -> usize {
        let starts = fresh.restart_values();
        let mut ids = Vec::from_iter(starts.iter().chain(self.replaced).map(|(id, _)| *id));
        ids.sort_unstable();
        ids.dedup();
        self.record(fresh, &ids, |id, value| {
            let start = starts.binary_search_by_key(&id, |(id, _)| *id);
            start.map_or(value.cloned(), |place| starts[place].1.clone())
        })
    }
}
