//! One way to attack a level. Several take turns.

use muscleman_core::Moves;

use crate::{
    answer::Outcome,
    budget::Budget,
    packed::own::Surprise,
    search::{Search, Space, Stop, sample},
};

pub(crate) enum News {
    None,
    /// These moves win.
    Solution(Moves),
    /// This is so, for wins of fewer steps than the cutoff.
    Proof(Outcome),
    /// It has nothing more to try.
    Spent,
}

pub(crate) trait Task: Send {
    /// Does a little more. Only wins of fewer steps than `cutoff` are wanted.
    fn work(&mut self, cutoff: u32, budget: &mut Budget) -> Result<News, Stop>;

    /// Hears of a better solution.
    fn hear(&mut self, _best: &Moves) {}

    /// The moves to one of its states, for an audit. Only a task that can give a proof has any.
    fn sample(&mut self, _number: u32, _: &mut Budget) -> Result<Option<Moves>, Stop> {
        Ok(None)
    }

    /// What ended it, if its states had no room for that.
    fn surprise(&self) -> Option<Surprise> {
        None
    }
}

/// The search for the shortest solution.
pub(crate) struct Exact<S> {
    space: S,
    search: Option<Search>,
}

impl<S> Exact<S> {
    pub fn new(space: S) -> Self {
        Self {
            space,
            search: None,
        }
    }
}

impl<S: Space + Send> Task for Exact<S> {
    fn work(&mut self, cutoff: u32, budget: &mut Budget) -> Result<News, Stop> {
        budget.set_effort(self.space.effort());
        let search = match &mut self.search {
            Some(search) => search,
            None => self
                .search
                .insert(Search::new(&mut self.space, cutoff, budget)?),
        };
        Ok(search
            .run(&mut self.space, cutoff, 256, budget)?
            .map_or(News::None, News::Proof))
    }

    fn sample(&mut self, number: u32, budget: &mut Budget) -> Result<Option<Moves>, Stop> {
        sample(&mut self.space, number, budget)
    }

    fn surprise(&self) -> Option<Surprise> {
        self.space.surprise()
    }
}
