//! The interface of a search algorithm that the scheduler can run a little at a time.

use muscleman_core::Moves;

use crate::{answer::Outcome, budget::Budget, space::packed::miss::LayoutMiss, stop::Stop};

pub(crate) enum TaskResult {
    None,
    /// These moves win.
    Solution(Moves),
    /// This outcome is proved for wins of fewer steps than the cutoff.
    Proof(Outcome),
    /// The task has nothing more to try, and has proved nothing.
    Exhausted,
}

pub(crate) trait Task: Send {
    /// Searches a little further. Only wins of fewer steps than `cutoff` are wanted.
    fn work(&mut self, cutoff: u32, budget: &mut Budget) -> Result<TaskResult, Stop>;

    /// Takes note of a solution that is the shortest so far.
    fn on_new_best(&mut self, _best: &Moves) {}

    /// The moves to one of the task's states, for an audit. Only a task that can give a proof has
    /// any.
    fn sample(&mut self, _number: u32, _: &mut Budget) -> Result<Option<Moves>, Stop> {
        Ok(None)
    }

    /// The name of a game's own rule whose estimate the task has used, if the task can give a
    /// proof.
    fn trusted_rule(&self) -> Option<&'static str> {
        None
    }

    /// The layout miss that ended the task, if there was one.
    fn miss(&self) -> Option<LayoutMiss> {
        None
    }
}
