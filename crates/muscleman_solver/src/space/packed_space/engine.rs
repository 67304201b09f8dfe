//! Playing a step in a search, with its events only if there is an idea to watch for.

use muscleman_core::{Catalog, EventBatch, Id, Input, MechanicBits, Need, Origin};
use muscleman_rules::{Board, Rules, Stepper};

use crate::{
    error::SolveError,
    space::{
        idea_tracker::{IdeaTracker, Stage},
        packed::board::PackedBoard,
    },
};

#[derive(Debug)]
pub(super) struct Engine {
    stepper: Stepper,
    tracker: Option<(IdeaTracker, EventBatch)>,
    /// The idea's stage in the open state.
    pub open_stage: Stage,
    /// The idea's stage in the current state, or `None` if its step has carried the idea out.
    pub stage: Option<Stage>,
}

impl Engine {
    pub fn new(rules: &Rules, idea: Option<&Need>, game: &Catalog) -> Self {
        Self {
            stepper: Stepper::new(rules.clone()),
            tracker: idea.map(|idea| (IdeaTracker::new(idea, game), EventBatch::default())),
            open_stage: 0,
            stage: Some(0),
        }
    }

    #[inline]
    pub fn rules(&self) -> &Rules {
        self.stepper.rules()
    }

    #[inline]
    pub fn has_idea(&self) -> bool {
        self.tracker.is_some()
    }

    pub fn is_at_open_stage(&self) -> bool {
        self.stage == Some(self.open_stage)
    }

    /// Takes note of the board before a step.
    #[inline]
    pub fn look_at(&mut self, board: &PackedBoard) {
        if let Some((tracker, _)) = &mut self.tracker {
            tracker.look_at(board, Id(board.slots.len() as u32));
        }
    }

    /// Plays a step, and gives the mechanics that it used.
    #[inline]
    pub fn step(
        &mut self,
        board: &mut PackedBoard,
        inputs: &[Input],
    ) -> Result<MechanicBits, SolveError> {
        if board.is_won() || board.is_lost() {
            return Ok(MechanicBits::NONE);
        }
        let used = self.act(board, inputs)?;
        self.judge(board).map(|()| used)
    }

    /// Plays a step without testing for a win or a loss.
    #[inline]
    pub fn act(
        &mut self,
        board: &mut PackedBoard,
        inputs: &[Input],
    ) -> Result<MechanicBits, SolveError> {
        let Some((tracker, events)) = &mut self.tracker else {
            let mut used = MechanicBits::NONE;
            self.stepper.act(board, inputs, &mut used)?;
            return Ok(used);
        };
        events.reset(Origin::Step);
        self.stepper.act(board, inputs, events)?;
        self.stage = self.stage.and_then(|stage| tracker.after(stage, events));
        Ok(board.catalog().bits_of(events.mechanics()))
    }

    #[inline]
    pub fn judge(&self, board: &mut PackedBoard) -> Result<(), SolveError> {
        Ok(self.stepper.judge(board, &mut MechanicBits::default())?)
    }
}
