//! Keeping the world and the record in step: recording, undoing, redoing and restarting.

use bevy_ecs::prelude::*;
use muscleman_core::{Cause, EventBatch, Input, Origin, Report, Thing};
use smallvec::SmallVec;

use crate::{
    board::{
        components::BUILT_IN_COLUMNS,
        index::{SpatialIndex, dirty::Dirty},
        view::BoardRef,
        world_board::{WorldBoard, with_taken},
    },
    history::{
        columns::Columns,
        record::History,
        report::{recorded_thing, report_travel},
        timeline::{Direction, EntryKind, Segment},
    },
};

type Segments = SmallVec<[Segment; 32]>;

impl History {
    /// Adds an entry for changes that the columns have just logged. An entry without changes is
    /// dropped, unless it is a load, a checkpoint, or a restart that sets the count of steps back.
    #[inline]
    fn close_entry(&mut self, kind: EntryKind, inputs: &[Input], segments: &[Segment]) {
        let counts = || match kind {
            EntryKind::Load | EntryKind::Checkpoint => true,
            EntryKind::Restart => self.steps() > self.timeline.steps_at_restart(),
            EntryKind::Step | EntryKind::Edit => false,
        };
        if segments.is_empty() && !counts() {
            return;
        }
        if self.can_redo() {
            self.columns
                .iter_mut()
                .for_each(|column| column.discard_future());
        }
        self.timeline.push(kind, inputs, segments);
        if kind == EntryKind::Load {
            self.columns
                .iter_mut()
                .for_each(|column| column.start_here());
        }
    }

    /// Makes the state as it is the furthest that an undo or a restart goes back to.
    pub(crate) fn checkpoint(&mut self) {
        if self.can_undo() {
            self.close_entry(EntryKind::Checkpoint, &[], &[]);
            self.columns
                .iter_mut()
                .for_each(|column| column.checkpoint_here());
        }
    }

    /// Adds an entry for what `change` does to each column, which it counts.
    pub(crate) fn change_all(
        &mut self,
        kind: EntryKind,
        mut change: impl FnMut(&mut Columns, usize) -> usize,
    ) {
        let segments: Segments = (0..self.columns.len())
            .map(|column| Segment {
                column,
                count: change(&mut self.columns, column),
            })
            .filter(|segment| segment.count > 0)
            .collect();
        self.close_entry(kind, &[], &segments);
    }

    /// Makes the world agree with the record, and clears the marks that those writes leave.
    pub(crate) fn write_out(&mut self, world: &mut World) {
        self.columns.write_out(&mut WorldBoard(world));
        if self.columns.len() > BUILT_IN_COLUMNS {
            // An observer may have reset the components of a thing that an undo has only brought
            // back.
            self.overrule(world);
            self.columns.write_out(&mut WorldBoard(world));
        }
        let mut index = world.resource_mut::<SpatialIndex>();
        index.dirty.clear();
        index.changed.clear();
    }

    /// Takes the world's own changes as stale, so that writing out overrules them.
    pub(crate) fn overrule(&mut self, world: &mut World) {
        with_dirty(world, self, |_, history, dirty| {
            for (column, ids) in dirty.sorted() {
                history.columns[column].stale().extend_from_slice(ids);
            }
        });
    }
}

/// Runs `f` with the marks of all that may have changed.
#[inline]
fn with_dirty<T>(
    world: &mut World,
    history: &mut History,
    f: impl FnOnce(BoardRef, &mut History, &mut Dirty) -> T,
) -> T {
    let mut dirty = std::mem::take(&mut world.resource_mut::<SpatialIndex>().dirty);
    for (place, column) in history
        .columns
        .iter_mut()
        .enumerate()
        .skip(BUILT_IN_COLUMNS)
    {
        column.find_mutations(world, &mut |id| dirty.mark(place, id));
    }
    let board = BoardRef::of(world).expect("the sim is installed");
    let result = f(board, history, &mut dirty);
    world.resource_mut::<SpatialIndex>().dirty = dirty;
    result
}

/// Adds what has changed in the world as one entry, unless that is nothing.
#[inline]
pub(crate) fn record(world: &mut World, kind: EntryKind, inputs: &[Input]) {
    with_taken(world, |world, history: &mut History| {
        with_dirty(world, history, |board, history, dirty| {
            let mut segments = Segments::new();
            for (column, ids) in dirty.sorted() {
                let count = history.columns[column].record(board, ids);
                if count > 0 {
                    segments.push(Segment { column, count });
                }
            }
            dirty.clear();
            history.close_entry(kind, inputs, &segments);
        });
    });
}

/// Whether the host has changed the board since the last entry.
#[inline]
pub(crate) fn has_edits(world: &mut World) -> bool {
    !world.resource::<SpatialIndex>().dirty.is_clean()
        && with_taken(world, |world, history: &mut History| {
            with_dirty(world, history, |board, history, dirty| {
                let edited = dirty
                    .sorted()
                    .any(|(at, ids)| history.columns[at].differs(board, ids));
                if !edited {
                    dirty.clear();
                }
                edited
            })
        })
}

/// Reports the host's changes since the last entry as events.
pub(crate) fn report_edits(world: &mut World, batch: &mut EventBatch) {
    with_taken(world, |world, history: &mut History| {
        history.overrule(world);
        let board = BoardRef::of(world).expect("the sim is installed");
        history.columns.stale_ids(|columns, ids| {
            for &id in ids {
                let (before, after) = (recorded_thing(columns, id), board.thing(id));
                Thing::difference(before.as_ref(), after.as_ref(), Cause::Edit, |event| {
                    batch.event(event)
                });
            }
        });
        history.columns.forget_stale();
    });
}

/// Takes back all that has changed since the last entry.
pub(crate) fn roll_back(world: &mut World) {
    with_taken(world, |world, history: &mut History| {
        history.overrule(world);
        history.write_out(world);
    });
}

/// Undoes, redoes or restarts, as `origin` says, and reports the difference.
pub(crate) fn travel(world: &mut World, origin: Origin, batch: &mut EventBatch) {
    with_taken(world, |world, history: &mut History| {
        match origin {
            Origin::Undo if history.can_undo() => history.stage(Direction::Back),
            Origin::Redo => history.stage(Direction::Forward),
            Origin::Restart => {
                history.change_all(EntryKind::Restart, |columns, column| {
                    columns[column].restart()
                });
            }
            _ => return,
        }
        let board = BoardRef::of(world).expect("the sim is installed");
        history
            .columns
            .stale_ids(|columns, ids| report_travel(board, columns, ids, batch));
        history.write_out(world);
    });
}
