//! Settling rival claims on a piece, before any cell is contested.

use muscleman_core::{Id, Obstacle, Pos, Reason};

use crate::{
    board::Board,
    error::RuleError,
    id_map::IdMap,
    plan::{ActionEntry, Gesture, Intent, Op, Plan, Status},
};

#[derive(Clone, Copy, Debug)]
enum Claim {
    /// This action moves the thing there or, with `None`, needs it to stay.
    Held { action: usize, to: Option<Pos> },
    /// Only an action that lost wanted the thing. That still keeps a conveyor from moving it.
    Lapsed,
}

/// Who has each piece in this round, and which actions stand or fall together.
#[derive(Clone, Debug, Default)]
pub(crate) struct Claims {
    by_thing: IdMap<Claim>,
    /// For each action, one of better rank in its group, or itself.
    joined_to: Vec<usize>,
    any_merged: bool,
    /// What moves in a round of one small, built-in action, which has no rival.
    alone: Option<[Id; 2]>,
}

impl Claims {
    /// Puts the actions in order of rank, stops those that lose a claim, and groups those that
    /// move a piece the same way.
    #[inline(always)]
    pub fn settle(&mut self, board: &impl Board, plan: &mut Plan) -> Result<(), RuleError> {
        self.any_merged = false;
        self.alone = match (&plan.entries[..], &plan.intents[..]) {
            ([only], [first, rest @ ..]) if !plan.amended && only.is_live() && rest.len() <= 1 => {
                Some([first.id, rest.last().unwrap_or(first).id])
            }
            _ => None,
        };
        if self.alone.is_some()
            || plan.intents.is_empty() && plan.entries.len() <= 1 && !plan.amended
        {
            return Ok(());
        }
        self.settle_rivals(board, plan)
    }

    #[inline(never)]
    fn settle_rivals(&mut self, board: &impl Board, plan: &mut Plan) -> Result<(), RuleError> {
        let order = |entry: &ActionEntry| (entry.rank, board.seniority(entry.tie), entry.order);
        if !plan.entries.is_sorted_by_key(order) {
            plan.entries.sort_unstable_by_key(order);
        }
        self.by_thing.clear();
        self.joined_to.clear();
        self.joined_to.extend(0..plan.entries.len());

        for action in 0..plan.entries.len() {
            let entry = &plan.entries[action];
            if !entry.is_live() {
                continue;
            }
            let intents = &mut plan.intents[entry.intents.clone()];
            let ops = &plan.ops[entry.ops.clone()];
            let mut status = None;
            if plan.amended {
                status = check(board, entry.actor, intents, ops)?;
            }
            if action > 0 && status.is_none() {
                status = self.contest(board, &plan.entries, entry, intents, ops);
            }
            match status {
                Some(status) => plan.entries[action].status = status,
                None => self.grant(action, intents, ops)?,
            }
        }
        Ok(())
    }

    /// The action of best rank in the group of `action`.
    #[inline]
    pub fn leader(&mut self, mut action: usize) -> usize {
        while self.any_merged && self.joined_to[action] != action {
            self.joined_to[action] = self.joined_to[self.joined_to[action]];
            action = self.joined_to[action];
        }
        action
    }

    /// Whether any two actions share a move.
    #[inline]
    pub fn any_merged(&self) -> bool {
        self.any_merged
    }

    /// Whether an action that won its claims, and still stands, moves `id`.
    #[inline]
    pub fn is_moving(&self, plan: &Plan, id: Id) -> bool {
        match self.alone {
            Some(movers) => movers.contains(&id),
            None => self
                .mover_of(id)
                .is_some_and(|action| plan.entries[action].is_live()),
        }
    }

    #[inline]
    fn mover_of(&self, id: Id) -> Option<usize> {
        match self.by_thing.get(id)? {
            Claim::Held {
                action,
                to: Some(_),
            } => Some(action),
            _ => None,
        }
    }

    /// Whether the action that moves `mover` also removes `captured`.
    #[inline]
    pub fn captures(&self, plan: &Plan, mover: Id, captured: Id) -> bool {
        let Some(Claim::Held { action, .. }) = self.by_thing.get(mover).filter(|_| plan.amended)
        else {
            return false;
        };
        let ops = &plan.ops[plan.entries[action].ops.clone()];
        ops.iter()
            .any(|op| matches!(*op, Op::Remove { thing } if thing == captured))
    }

    /// The status of an action that loses to a claim already made, or `None` if it loses to none.
    fn contest(
        &mut self,
        board: &impl Board,
        entries: &[ActionEntry],
        entry: &ActionEntry,
        intents: &[Intent],
        ops: &[Op],
    ) -> Option<Status> {
        let status = find_wanted(intents, ops, |id, wish| match self.by_thing.get(id)? {
            _ if matches!(entry.gesture, Gesture::Convey { .. }) => Some(Status::Dropped),
            Claim::Held { action, to } if to.is_none() || to != wish => {
                let at = board.position(id).unwrap_or_default();
                Some(Status::Stopped(Obstacle::new(
                    Reason::Rival,
                    at,
                    Some(entries[action].actor),
                )))
            }
            _ => None,
        })?;
        find_wanted::<()>(intents, ops, |id, _| {
            if self.by_thing.get(id).is_none() {
                self.by_thing.set(id, Claim::Lapsed);
            }
            None
        });
        Some(status)
    }

    #[inline]
    fn grant(
        &mut self,
        action: usize,
        intents: &mut [Intent],
        ops: &[Op],
    ) -> Result<(), RuleError> {
        for intent in intents {
            match self.by_thing.get(intent.id) {
                Some(Claim::Held { to, .. }) if to != Some(intent.to) => {
                    return Err(RuleError::TwoMoves(intent.id));
                }
                Some(Claim::Held { action: other, .. }) => {
                    intent.shared = true;
                    self.any_merged = true;
                    let (ours, theirs) = (self.leader(action), self.leader(other));
                    self.joined_to[ours.max(theirs)] = ours.min(theirs);
                }
                _ => self.by_thing.set(
                    intent.id,
                    Claim::Held {
                        action,
                        to: Some(intent.to),
                    },
                ),
            }
        }
        find_wanted::<()>(&[], ops, |id, to| {
            if self.mover_of(id).is_none() {
                self.by_thing.set(id, Claim::Held { action, to });
            }
            None
        });
        Ok(())
    }
}

/// Calls `find` with each thing that an action would move and its target, and then with each that
/// it would grab or transform, until `find` returns something.
#[inline(always)]
fn find_wanted<T>(
    intents: &[Intent],
    ops: &[Op],
    mut find: impl FnMut(Id, Option<Pos>) -> Option<T>,
) -> Option<T> {
    let moved = intents
        .iter()
        .find_map(|intent| find(intent.id, Some(intent.to)));
    moved.or_else(|| {
        ops.iter().find_map(|op| match *op {
            Op::Grab { piece: id, .. }
            | Op::Open { container: id, .. }
            | Op::Remove { thing: id }
            | Op::Brace { anvil: id } => find(id, None),
            Op::Combine { near, far } => find(near, None).or_else(|| find(far, None)),
            Op::Release { .. }
            | Op::Face { .. }
            | Op::Advance { .. }
            | Op::Emit(_)
            | Op::Change(_) => None,
        })
    })
}

/// Checks that an action fits the board as it is now, and leaves other players' pieces alone. The
/// built-in rules ensure both as they plan, but others may not.
fn check(
    board: &impl Board,
    actor: Id,
    intents: &[Intent],
    ops: &[Op],
) -> Result<Option<Status>, RuleError> {
    for intent in intents {
        if board.position(intent.id) != Some(intent.from) {
            return Ok(Some(Status::Dropped));
        }
        if !board.tags(intent.id).can_move() {
            return Err(RuleError::NotAMover(intent.id));
        }
    }
    Ok(find_wanted(intents, ops, |id, _| {
        let Some(at) = board.position(id) else {
            return Some(Status::Dropped);
        };
        let other = board.holder(id).filter(|&player| player != actor)?;
        Some(Status::Stopped(Obstacle::new(
            Reason::Rival,
            at,
            Some(other),
        )))
    }))
}
