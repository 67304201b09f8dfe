//! What a player who is stuck should do next.

use muscleman_core::{Command, Inputs, Picture};
use muscleman_level::Level;
use muscleman_sim::Snapshot;

use crate::{
    Limit, Outcome, SolveError, Solver,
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
    /// It can't be won from any of the states given.
    Unwinnable,
    /// The search was stopped before it had any advice.
    Limit(Limit),
}

impl Solver {
    /// Gives a hint. `history` has the pictures that undo leads back through, oldest first, and
    /// ends with the current one.
    ///
    /// ```
    /// use muscleman_core::Dir;
    /// use muscleman_level::Level;
    /// use muscleman_solver::{Hint, Solver};
    ///
    /// let level = Level::from_ron(r#"Level(map: ["@H."])"#)?;
    /// let hint = Solver::new().hint(&[level.picture()])?;
    /// assert_eq!(hint, Hint::Step { inputs: Dir::Right.into(), steps_left: 1 });
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `history` is empty, and as for [`solve`](Self::solve).
    pub fn hint(&self, history: &[Picture]) -> Result<Hint, SolveError> {
        self.hint_over(history, Start::Picture)
    }

    /// Like [`hint`](Self::hint), for a game of `level` whose state includes components of your own.
    ///
    /// # Errors
    ///
    /// As for [`hint`](Self::hint).
    pub fn hint_from_snapshots(
        &self,
        level: &Level,
        history: &[Snapshot],
    ) -> Result<Hint, SolveError> {
        self.hint_over(history, |snapshot| Start::Snapshot(level, snapshot))
    }

    fn hint_over<'a, S: PartialEq>(
        &self,
        history: &'a [S],
        start: impl Fn(&'a S) -> Start<'a>,
    ) -> Result<Hint, SolveError> {
        let first = history.first().ok_or(SolveError::NoPicture)?;
        // Steps never lead from a lost state to a winnable one, but a restart does.
        let restart = history.iter().rposition(|state| state == first);
        let history = &history[restart.unwrap_or(0)..];
        let most_undos = history.len() - 1;

        let (mut worker, deadline) = (Worker::new(self), self.deadline());
        let mut after = |undos: usize| {
            let answer = worker.solve(self, start(&history[most_undos - undos]), deadline);
            answer.map(|answer| answer.outcome)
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
