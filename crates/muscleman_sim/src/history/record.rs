//! The record of a game.

use bevy_ecs::prelude::*;
use muscleman_core::{Command, Moves};

use crate::history::{
    columns::Columns,
    timeline::{Direction, EntryKind, Timeline},
};

/// The record of the game so far. A resource; it changes through commands alone.
#[derive(Resource, Default)]
pub struct History {
    pub(crate) columns: Columns,
    pub(crate) timeline: Timeline,
}

impl History {
    /// The steps that lead here from the start or the last restart. Undone steps and steps that
    /// changed nothing don't count.
    pub fn steps(&self) -> usize {
        self.timeline.steps()
    }

    /// Those steps as a move string, which replays the game unless it
    /// [leaves out edits](Moves::leaves_out_edits).
    pub fn moves(&self) -> Moves {
        let is = |entry: usize, kind| self.timeline.kind(entry) == kind;
        let steps = self
            .since_start()
            .filter(|&entry| is(entry, EntryKind::Step));
        let moves: Moves = steps
            .map(|entry| Command::Step(self.timeline.inputs(entry).into()))
            .collect();
        moves.leaving_out_edits(self.since_start().any(|entry| is(entry, EntryKind::Edit)))
    }

    /// How many undos lead back to the start or the last restart: one for each step and each edit.
    pub fn undos_to_start(&self) -> usize {
        self.since_start().len()
    }

    /// The entries in effect after the start or the last restart.
    fn since_start(&self) -> std::ops::Range<usize> {
        let applied = self.timeline.applied();
        let is_restart = |&entry: &usize| self.timeline.kind(entry) == EntryKind::Restart;
        (0..applied).rfind(is_restart).unwrap_or(0) + 1..applied
    }

    /// Whether there is a step, a restart or an edit to take back.
    pub fn can_undo(&self) -> bool {
        self.timeline.applied() > 1
    }

    /// Whether there is an undo to take back.
    pub fn can_redo(&self) -> bool {
        self.timeline.applied() < self.timeline.len()
    }

    /// The bytes reserved for undo and redo, apart from what components of your own point to.
    pub fn heap_size(&self) -> usize {
        self.timeline.heap_size() + self.columns.iter().map(|it| it.log_size()).sum::<usize>()
    }

    /// Swaps the values of the next entry in `direction` into the columns, if there is one.
    pub(crate) fn stage(&mut self, direction: Direction) {
        for segment in self.timeline.advance(direction) {
            self.columns[segment.column].swap(segment.count, direction);
        }
    }
}

impl std::fmt::Debug for History {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("History")
            .field("steps", &self.steps())
            .finish_non_exhaustive()
    }
}
