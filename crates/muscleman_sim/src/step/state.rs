//! What the systems of a step share.

use std::{collections::BTreeMap, sync::Arc};

use bevy_ecs::prelude::*;
use muscleman_core::{Cause, Event, EventBatch, Id, Input, Origin, Pos, Report};
use muscleman_level::Level;
use muscleman_rules::{Plan, Round, RuleError, Verdict};

use crate::error::SimError;

/// The resource in which your systems propose and amend actions for the coming round. Derefs to the
/// rules' [`Plan`].
///
/// It is emptied when a round is committed. Whatever is proposed after that starts another round.
#[derive(Resource, Debug, Default)]
pub struct SimPlan {
    pub(crate) plan: Plan,
    /// The index's revision when the built-in rules planned, and later when all was resolved.
    pub(crate) revision: u64,
    /// Cleared by any change, since what the resolver hasn't seen must not be committed.
    pub(crate) is_resolved: bool,
}

impl std::ops::Deref for SimPlan {
    type Target = Plan;

    fn deref(&self) -> &Plan {
        &self.plan
    }
}

impl std::ops::DerefMut for SimPlan {
    fn deref_mut(&mut self) -> &mut Plan {
        self.is_resolved = false;
        &mut self.plan
    }
}

/// How far a step has come, which decides what may be done to the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Phase {
    #[default]
    Idle,
    /// In a round, where the board may be edited.
    Open,
    /// Between resolving and committing, or in an undo, when an edit could collide with a move.
    Writing,
    /// Past the last round.
    Finished,
}

/// The resource that describes the step being played, for systems in [`SimStep`](crate::SimStep):
/// its inputs, its events so far, and whether it wins.
#[derive(Resource, Debug, Default)]
pub struct Step {
    pub(crate) phase: Phase,
    /// Whether the schedule is running, as it isn't in an undo.
    pub(crate) is_running: bool,
    pub(crate) round: Round,
    /// The index's revision as the round began.
    pub(crate) first_revision: u64,
    pub(crate) batch: EventBatch,
    pub(crate) round_requested: bool,
    pub(crate) verdict: Verdict,
    /// The index's revision after the last round.
    pub(crate) final_revision: u64,
    pub(crate) error: Option<SimError>,
}

/// A move that has just been made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Arrival {
    /// What moved.
    pub id: Id,
    /// Where it was.
    pub from: Pos,
    /// Where it is.
    pub to: Pos,
    /// What moved it.
    pub cause: Cause,
}

impl Step {
    /// The value of `result`. With an error, the step will fail and be taken back.
    pub(crate) fn check<T>(&mut self, result: Result<T, RuleError>) -> Option<T> {
        result
            .map_err(|error| _ = self.error.get_or_insert(error.into()))
            .ok()
    }

    /// Why the schedule runs: for a step, or to settle the board after a load or an edit.
    pub fn origin(&self) -> Origin {
        self.round.origin()
    }

    /// The round, counted from 0.
    pub fn round(&self) -> u32 {
        self.round.number()
    }

    /// Whether this is the first round of a step: the one for what happens once a step.
    #[inline]
    pub fn is_first_round(&self) -> bool {
        self.round.is_first_round()
    }

    /// The players who were given an input, with it, in order of rank. Empty after the first round.
    #[inline]
    pub fn inputs(&self) -> impl Iterator<Item = (Id, Input)> {
        self.round.dealt().iter().copied()
    }

    /// This round's events so far.
    pub fn events(&self) -> &[Event] {
        self.batch.rounds().next_back().unwrap_or_default()
    }

    /// The moves made in this round, in the order of their events.
    pub fn arrivals(&self) -> impl Iterator<Item = Arrival> {
        self.events().iter().filter_map(|event| match *event {
            Event::Moved {
                id,
                from,
                to,
                cause,
            } => Some(Arrival {
                id,
                from,
                to,
                cause,
            }),
            _ => None,
        })
    }

    /// All of the step's events so far.
    pub fn batch(&self) -> &EventBatch {
        &self.batch
    }

    /// Adds an event, such as an [`Event::custom`], to the batch.
    pub fn emit(&mut self, event: Event) {
        self.batch.event(event);
    }

    /// Asks for another round even if nothing is proposed for it yet.
    pub fn request_round(&mut self) {
        self.round_requested = true;
    }

    /// Whether the step wins the level, as judged so far.
    pub fn is_winning(&self) -> bool {
        self.verdict == Verdict::Won
    }

    /// Overrules the built-in verdict. Call it in [`SimSystems::Judge`](crate::SimSystems::Judge).
    pub fn set_winning(&mut self, winning: bool) {
        self.verdict = match (winning, self.verdict) {
            (true, _) => Verdict::Won,
            (false, Verdict::Won) => Verdict::Playing,
            (false, verdict) => verdict,
        };
    }

    /// Makes the step lose the level, for a reason that the player is told. Call it in
    /// [`SimSystems::Judge`](crate::SimSystems::Judge).
    pub fn set_lost(&mut self, why: &'static str) {
        self.verdict = Verdict::Lost(why);
    }
}

/// Where the current game came from. Absent while there is none.
#[derive(Resource)]
pub(crate) struct Loaded {
    pub level: Option<Arc<Level>>,
    pub names: BTreeMap<String, Id>,
    /// Tells snapshots of other levels apart.
    pub fingerprint: u64,
}
