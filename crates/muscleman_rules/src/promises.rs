//! Holding a game's own rules to their [`Promises`]. A step in which one is broken fails, so the
//! solver may take for granted that no such step is part of the game.

use muscleman_core::{Id, Tags};

use crate::{
    board::Board,
    plan::{ActionEntry, Author, DeclaredChange, Op, Plan},
    verdict::Verdict,
};

/// Whether an action does what [`Promises::NO_MOVES`] rules out.
pub(super) fn moves_anything(board: &impl Board, plan: &Plan, entry: &ActionEntry) -> bool {
    let has_tags = |id: Id| !board.tags(id).is_empty();
    let is_ruled_out = |op: &Op| match *op {
        Op::Remove { thing }
        | Op::Open {
            container: thing, ..
        } => has_tags(thing),
        Op::Change(DeclaredChange::Spawn { kind, .. }) => {
            board.catalog().tags_of(kind) != Some(Tags::empty())
        }
        Op::Change(DeclaredChange::Become { id, kind }) => {
            has_tags(id) || board.catalog().tags_of(kind) != Some(Tags::empty())
        }
        Op::Change(_) | Op::Release { .. } | Op::Emit(_) => false,
        _ => true,
    };
    !entry.intents.is_empty() || plan.ops[entry.ops.clone()].iter().any(is_ruled_out)
}

/// Tracks a step, to tell at its end whether [`Promises::IGNORES_WALKS`] was kept.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct WalkTracker {
    /// Whether only actors have moved so far, and nothing has changed but by rules with the
    /// promise.
    pub is_walk: bool,
    /// The place of a rule with the promise that has had an effect.
    pub acted: Option<u16>,
    /// The place of the rule that withheld a win before the step.
    pub withheld: Option<u16>,
}

impl WalkTracker {
    /// Takes note of an effect of an action by `author`, other than a move of an actor.
    #[inline]
    pub fn note_effect(&mut self, author: Option<Author>) {
        match author.filter(|author| author.ignores_walks) {
            Some(author) => self.acted = self.acted.or(Some(author.place)),
            None => self.is_walk = false,
        }
    }

    /// Takes note of the moves and the mechanics of a resolved plan.
    #[inline]
    pub fn note_moves(&mut self, board: &impl Board, plan: &Plan) {
        for entry in plan.live_entries() {
            let mut moves = plan.intents[entry.intents.clone()].iter();
            let has_effect = match entry.author {
                Some(author) if author.ignores_walks => {
                    !entry.mechanics.is_empty() || moves.any(|step| step.from != step.to)
                }
                _ => moves.any(|step| !board.tags(step.id).is_actor()),
            };
            if has_effect {
                self.note_effect(entry.author);
            }
        }
    }

    /// Whether the rule in that `place`, by turning `given` into `ruled`, judges the board
    /// differently than it did before the walk.
    pub fn is_new_verdict(&self, place: u16, given: Verdict, ruled: Verdict) -> bool {
        match (given, ruled) {
            (Verdict::Playing, ruled) => ruled != Verdict::Playing,
            (Verdict::Won, Verdict::Won) => self.withheld == Some(place),
            _ => false,
        }
    }
}
