//! Putting an action together.

use muscleman_core::{Cause, Dir, Event, Id, Mechanic, Obstacle, Opening, Pos, Reason};

use super::{ActionEntry, Gesture, Intent, Op, Plan, Rank, Status};
use crate::{board::Board, queries::other_parts};

/// The builder of a new action, from [`Plan::propose`]. The action is in the plan from the start,
/// and each call adds to it. Nothing changes on the board until the round is resolved, and then all
/// of the action happens or none.
#[derive(Debug)]
pub struct Proposal<'a, B> {
    pub(crate) plan: &'a mut Plan,
    pub(crate) board: &'a B,
}

impl<B: Board> Proposal<'_, B> {
    /// Gives the action another rank than its actor's.
    pub fn rank(&mut self, rank: Rank) -> &mut Self {
        self.entry().rank = rank;
        self
    }

    /// Moves `id` with its body to `to`, however far that is. It needs only that cell, not
    /// those between.
    #[doc(alias = "teleport")]
    pub fn move_to(&mut self, id: Id, to: Pos) -> &mut Self {
        match self.board.position(id) {
            Some(from) => {
                self.show_as_move(id, from, to);
                self.move_body(id, from, to, Cause::Custom);
            }
            None => self.entry().status = Status::Dropped,
        }
        self
    }

    /// Moves `id` one cell, without pushing.
    pub fn shift(&mut self, id: Id, dir: Dir) -> &mut Self {
        let from = self.board.position(id).unwrap_or_default();
        self.move_to(id, from + dir)
    }

    /// Stops the whole action, as if its first move, or else its actor, had run into the thing `by`
    /// at `at`. It is reported as blocked.
    pub fn veto(&mut self, at: Pos, by: impl Into<Option<Id>>) -> &mut Self {
        let actor = self.entry().actor;
        if let Some(from) = self.board.position(actor) {
            self.show_as_move(actor, from, at);
        }
        self.entry().status = Status::Stopped(Obstacle::new(Reason::Veto, at, by.into()));
        self
    }

    /// Makes `player` let go of the held piece.
    #[inline]
    pub fn release(&mut self, player: Id) -> &mut Self {
        self.add_op(Op::Release { player })
    }

    /// Opens a container: it vanishes, and its contents appear.
    pub fn open(&mut self, container: Id) -> &mut Self {
        self.add_op(Op::Open {
            container,
            how: Opening::Custom,
        })
    }

    /// Takes `thing` off the board, as when a coin is picked up. A bridge under an actor stays. The
    /// same action may move something into its cell, which is a capture.
    #[doc(alias("despawn", "destroy"))]
    pub fn remove(&mut self, thing: Id) -> &mut Self {
        self.add_op(Op::Remove { thing })
    }

    /// Turns `actor`, if it has a facing.
    pub fn face(&mut self, actor: Id, dir: Dir) -> &mut Self {
        self.add_op(Op::Face { actor, dir })
    }

    /// Reports `event` if the action succeeds.
    pub fn emit(&mut self, event: Event) -> &mut Self {
        self.plan.cues.push(event);
        self.add_op(Op::Emit(self.plan.cues.len() - 1))
    }

    #[inline]
    pub(crate) fn entry(&mut self) -> &mut ActionEntry {
        self.plan
            .entries
            .last_mut()
            .expect("a proposal is the plan's last entry")
    }

    /// Has the action reported as this move if it is blocked, unless it has had an earlier one.
    pub(crate) fn show_as_move(&mut self, id: Id, from: Pos, to: Pos) {
        if matches!(self.entry().gesture, Gesture::Plain) {
            self.entry().gesture = Gesture::Move { id, from, to };
        }
    }

    #[inline]
    pub(crate) fn add_move(&mut self, id: Id, from: Pos, to: Pos, cause: Cause) {
        self.plan.intents.push(Intent {
            id,
            from,
            to,
            cause,
            shared: false,
        });
        self.entry().intents.end += 1;
    }

    #[inline]
    pub(crate) fn move_body(&mut self, id: Id, from: Pos, to: Pos, cause: Cause) {
        self.add_move(id, from, to, cause);
        if self.board.catalog().has_bodies {
            self.move_other_parts(id, to - from, cause);
        }
    }

    #[inline(never)]
    fn move_other_parts(&mut self, id: Id, offset: Pos, cause: Cause) {
        for part in other_parts(self.board, id).into_iter().flatten() {
            if let Some(from) = self.board.position(part) {
                self.add_move(part, from, from + offset, cause);
            }
        }
    }

    #[inline]
    pub(crate) fn add_op(&mut self, op: Op) -> &mut Self {
        self.plan.ops.push(op);
        self.entry().ops.end += 1;
        self
    }

    #[inline]
    pub(crate) fn uses(&mut self, mechanic: Mechanic) {
        self.entry().mechanics |= mechanic.bits();
    }

    /// Takes back the action's moves because of `obstacle`.
    #[inline]
    pub(crate) fn refuse(&mut self, obstacle: Obstacle) -> &mut Self {
        let entry = self.entry();
        let start = entry.intents.start;
        entry.intents.end = start;
        entry.status = Status::Refused(obstacle);
        self.plan.intents.truncate(start);
        self
    }
}
