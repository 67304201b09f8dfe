//! One way to attack a level. Several take turns.

use muscleman_core::Moves;

use crate::{answer::Outcome, budget::Budget, space::packed::miss::LayoutMiss, stop::Stop};

pub(crate) enum TaskResult {
    None,
    /// These moves win.
    Solution(Moves),
    /// This is so, for wins of fewer steps than the cutoff.
    Proof(Outcome),
    /// It has nothing more to try.
    Exhausted,
}

pub(crate) trait Task: Send {
    /// Does a little more. Only wins of fewer steps than `cutoff` are wanted.
    fn work(&mut self, cutoff: u32, budget: &mut Budget) -> Result<TaskResult, Stop>;

    /// Takes note of a solution that is the shortest so far.
    fn on_new_best(&mut self, _best: &Moves) {}

    /// The moves to one of its states, for an audit. Only a task that can give a proof has any.
    fn sample(&mut self, _number: u32, _: &mut Budget) -> Result<Option<Moves>, Stop> {
        Ok(None)
    }

    /// The name of a game's own rule whose estimate it has gone by, if it can give a proof.
    fn trusted_rule(&self) -> Option<&'static str> {
        None
    }

    /// What ended it, if its states had no room for that.
    fn miss(&self) -> Option<LayoutMiss> {
        None
    }
}
