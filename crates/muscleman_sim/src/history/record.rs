//! The record of a game.

use bevy_ecs::prelude::*;
use muscleman_core::{Command, Moves};

use crate::history::{
    columns::Columns,
    timeline::{Direction, EntryKind, Timeline},
};

/// The resource that holds the undo and redo history. It is read-only: to undo, redo or restart,
/// write a [`SimCommand`](crate::SimCommand) or call [`Sim::play`](crate::Sim::play).
#[derive(Resource, Default)]
#[doc(alias("undo", "redo"))]
pub struct History {
    pub(crate) columns: Columns,
    pub(crate) timeline: Timeline,
}

impl History {
    /// The number of steps that lead here from the start. Steps that an undo or a restart took back
    /// don't count, and nor do steps that changed nothing.
    #[doc(alias = "move count")]
    pub fn steps(&self) -> usize {
        self.timeline.steps()
    }

    /// The steps that lead here, as a move string. It replays the game unless it [leaves out
    /// edits](Moves::leaves_out_edits).
    #[doc(alias = "replay")]
    pub fn moves(&self) -> Moves {
        let (mut entries, mut locked) = (Vec::new(), 0);
        for entry in 0..self.timeline.applied() {
            match self.timeline.kind(entry) {
                EntryKind::Step | EntryKind::Edit => entries.push(entry),
                EntryKind::Restart => entries.truncate(locked),
                EntryKind::Load | EntryKind::Checkpoint => locked = entries.len(),
            }
        }
        let is_step = |&&entry: &&usize| self.timeline.kind(entry) == EntryKind::Step;
        let steps = entries.iter().filter(is_step);
        let moves: Moves = steps
            .map(|&entry| Command::Step(self.timeline.inputs(entry).into()))
            .collect();
        let is_edited = moves.len() < entries.len();
        moves.leaving_out_edits(is_edited)
    }

    /// How many undos lead back to the start, the last checkpoint or the last restart: one for each
    /// step and each edit.
    pub fn undos_to_start(&self) -> usize {
        let entries = (self.timeline.locked()..self.timeline.applied()).rev();
        entries
            .take_while(|&entry| self.timeline.kind(entry) != EntryKind::Restart)
            .count()
    }

    /// Whether there is a step, a restart or an edit to take back.
    pub fn can_undo(&self) -> bool {
        self.timeline.applied() > self.timeline.locked()
    }

    /// Whether there is an undo to take back.
    pub fn can_redo(&self) -> bool {
        self.timeline.applied() < self.timeline.len()
    }

    /// The bytes reserved for undo and redo, apart from what components of your own point to.
    pub fn heap_size(&self) -> usize {
        self.timeline.heap_size()
            + self
                .columns
                .iter()
                .map(|column| column.log_size())
                .sum::<usize>()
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
