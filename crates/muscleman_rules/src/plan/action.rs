//! Amending an action that is already planned.

use muscleman_core::{Cause, Id, Obstacle, Pos, Reason};

use super::{ActionEntry, Amendments, Gesture, Intent, Rank, Status};
use crate::{board::Board, queries::other_parts};

/// An action that is already in a [`Plan`](crate::Plan), as [`Rule::amend`](crate::Rule::amend)
/// gets it to veto, cancel, bend or extend. A new action is built with a
/// [`Proposal`](crate::Proposal).
#[derive(Debug)]
pub struct Action<'a> {
    pub(super) entry: &'a mut ActionEntry,
    /// The moves of the whole plan, of which the action has a range.
    pub(super) intents: &'a mut Vec<Intent>,
    pub(super) undeclared: &'a mut Option<&'static str>,
    pub(super) has_bent: &'a mut bool,
    pub(super) amendments: &'a mut Amendments,
}

impl Action<'_> {
    /// The thing on whose behalf the action was proposed.
    pub fn actor(&self) -> Id {
        self.entry.actor
    }

    /// The action's moves. In a push, the farthest piece comes first and the player last.
    pub fn moves(&self) -> &[Intent] {
        &self.intents[self.entry.intents.clone()]
    }

    /// The mechanics that the action uses if it succeeds.
    pub fn mechanics(&self, board: &impl Board) -> muscleman_core::Mechanics {
        board.catalog().mechanics_in(self.entry.mechanics)
    }

    /// Stops the whole action. Its blocked event names the cell `at` and the thing `by`.
    #[doc(alias("block", "forbid"))]
    pub fn veto(&mut self, at: Pos, by: impl Into<Option<Id>>) {
        self.note_amendment();
        self.entry.status = Status::Stopped(Obstacle::new(Reason::Veto, at, by.into()));
    }

    /// Drops the whole action, with no event.
    pub fn cancel(&mut self) {
        self.note_amendment();
        self.entry.status = Status::Dropped;
    }

    /// Adds a move of `id` to `to`, which stands or falls with the rest. Does nothing if the
    /// action moves it already, or was blocked from the start.
    pub fn add_move(&mut self, board: &impl Board, id: Id, to: Pos) {
        let is_new = self.moves().iter().all(|intent| intent.id != id);
        let (Some(from), Status::Pending, true) = (board.position(id), self.entry.status, is_new)
        else {
            return;
        };
        self.note_amendment();
        self.amendments.changed_a_move = true;
        let start = self.intents.len();
        self.intents.extend_from_within(self.entry.intents.clone());
        let offset = to - from;
        for id in [id]
            .into_iter()
            .chain(other_parts(board, id).into_iter().flatten())
        {
            self.intents.extend(board.position(id).map(|from| Intent {
                id,
                from,
                to: from + offset,
                cause: Cause::Custom,
                shared: false,
            }));
        }
        self.entry.intents = start..self.intents.len();
    }

    /// Counts the action as a use of `mechanic`.
    pub fn using(&mut self, board: &impl Board, mechanic: muscleman_core::OwnMechanic) {
        self.note_amendment();
        match board.catalog().bit_of(mechanic) {
            Some(used) => self.entry.mechanics |= used,
            None => *self.undeclared = Some(mechanic.name()),
        }
    }

    /// Sends `id` to another cell, if this action moves it. The resolver judges the new move.
    /// The rest of its body goes on as before, and is split from it.
    #[doc(alias = "redirect")]
    pub fn bend(&mut self, id: Id, to: Pos) {
        if self
            .moves()
            .iter()
            .any(|step| step.id == id && step.to != to)
        {
            self.note_amendment();
            (self.amendments.changed_a_move, *self.has_bent) = (true, true);
        }
        for intent in self.intents[self.entry.intents.clone()]
            .iter_mut()
            .filter(|intent| intent.id == id)
        {
            match &mut self.entry.gesture {
                Gesture::Move {
                    from, to: shown, ..
                }
                | Gesture::Convey {
                    from, to: shown, ..
                }
                | Gesture::Swing {
                    from, to: shown, ..
                } if *from == intent.from => {
                    *shown = to;
                }
                _ => {}
            }
            intent.to = to;
        }
    }

    fn note_amendment(&mut self) {
        let ActionEntry {
            actor,
            author,
            rank,
            gesture,
            ..
        } = *self.entry;
        let is_players_move =
            author.is_none() && rank == Rank::PLAYER && matches!(gesture, Gesture::Move { .. });
        let moves_only_actor = self.moves().iter().all(|step| step.id == actor);
        self.amendments.changed_a_walk |= is_players_move && moves_only_actor;
    }
}
