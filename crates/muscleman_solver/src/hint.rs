//! What a player who is stuck should do next.

use muscleman_core::{Command, Inputs, Moves};
use muscleman_level::Level;

use crate::{
    answer::{Limit, Outcome},
    error::SolveError,
    solver::Solver,
    worker::{Start, Worker},
};

/// Advice for a game in progress.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// The level can be won from here.
    Step {
        /// The first step of a shortest way.
        inputs: Inputs,
        /// The length of that way, this step included.
        steps_left: usize,
    },
    /// It can't be won from here, but can after this many undos. Fewer won't do, unless a limit cut
    /// the search short.
    Undo(usize),
    /// It is won already.
    Won,
    /// The level can't be won even from its start.
    Unwinnable,
    /// The search was stopped before it had any advice.
    Limit(Limit),
}

impl Solver {
    /// Gives a hint for a game of `level` in which `played` has been played. A running game's
    /// moves are in [`History::moves`](muscleman_sim::History::moves).
    ///
    /// The call blocks, so a game makes it on another thread, with a
    /// [time limit](Self::time_limit) and a way to [cancel](Self::cancel_with) it.
    ///
    /// ```
    /// use muscleman_core::Dir;
    /// use muscleman_level::Level;
    /// use muscleman_solver::{Hint, Solver};
    ///
    /// let level = Level::from_ron(r#"Level(map: ["@H . "])"#)?;
    /// let hint = Solver::new().hint(&level, &"r".parse()?)?;
    /// assert_eq!(hint, Hint::Step { inputs: Dir::Right.into(), steps_left: 1 });
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game refuses one of the moves, and as for [`solve`](Self::solve).
    pub fn hint(&self, level: &Level, played: &Moves) -> Result<Hint, SolveError> {
        let (mut worker, deadline) = (Worker::new(self), self.deadline());
        worker.load(Start::Level(level))?;
        if let Some(limit) = worker.play(played.iter(), &mut self.budget(deadline))? {
            return Ok(Hint::Limit(limit));
        }
        // Just the steps that undo takes back one by one, and none before the last restart: no
        // other step leads from a lost state to a winnable one.
        let steps = worker.sim.history().moves();
        let most_undos = steps.len();

        let mut after = |undos: usize| -> Result<Outcome, SolveError> {
            let mut budget = self.budget(deadline);
            worker.load(Start::Level(level))?;
            match worker.play(steps.iter().take(most_undos - undos), &mut budget)? {
                Some(limit) => Ok(Outcome::Limit(limit)),
                None => Ok(worker.solve_from_here(self, budget)?.outcome),
            }
        };
        match after(0)? {
            Outcome::Unsolvable => {}
            Outcome::Limit(limit) => return Ok(Hint::Limit(limit)),
            Outcome::Solved(moves) => {
                let steps_left = moves.len();
                return Ok(match moves.iter().next() {
                    Some(Command::Step(inputs)) => Hint::Step { inputs, steps_left },
                    _ => Hint::Won,
                });
            }
        }

        // The slip is usually recent: double the undos until they are enough, then halve the gap.
        let (mut too_few, mut enough) = (0, None);
        loop {
            let undos = match enough {
                None if too_few == most_undos => return Ok(Hint::Unwinnable),
                None => (2 * too_few).clamp(1, most_undos),
                Some(enough) if enough == too_few + 1 => return Ok(Hint::Undo(enough)),
                Some(enough) => too_few.midpoint(enough),
            };
            match after(undos)? {
                Outcome::Solved(_) => enough = Some(undos),
                Outcome::Unsolvable => too_few = undos,
                Outcome::Limit(limit) => return Ok(enough.map_or(Hint::Limit(limit), Hint::Undo)),
            }
        }
    }
}
