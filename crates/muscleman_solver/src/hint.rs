//! What a player who is stuck should do next.

use muscleman_core::{Command, Inputs, Moves};
use muscleman_level::Level;

use crate::{
    answer::{Answer, Limit, Outcome},
    error::SolveError,
    hunt::Hunt,
    search::Stop,
    solver::{Aim, Solver},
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
    /// These moves win from here, but fewer might. Only a solver with another [aim](Solver::aim) than the
    /// shortest gives this. Keep to them: the next hint may start on another way.
    Way(Moves),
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
        match self.find_hint(level, played) {
            Ok(hint) => Ok(hint),
            Err(Stop::Limit(limit)) => Ok(Hint::Limit(limit)),
            Err(Stop::Error(error)) => Err(error),
        }
    }

    fn find_hint(&self, level: &Level, played: &Moves) -> Result<Hint, Stop> {
        let (worker, deadline) = (Worker::new(self), self.deadline());
        worker.load(Start::Level(level))?;
        worker.play(played.iter(), &mut self.budget(deadline))?;
        // Just the steps that undo takes back one by one, and none before the last restart: no
        // other step leads from a lost state to a winnable one.
        let steps = worker.sim.get().history().moves();
        let most_undos = steps.len();
        let after = |undos: usize, solver: &Self| -> Result<Answer, Stop> {
            worker.load(Start::Level(level))?;
            worker.play(
                steps.iter().take(most_undos - undos),
                &mut self.budget(deadline),
            )?;
            let answer = Hunt::new(&worker, solver, deadline)?.finish()?;
            answer
                .outcome
                .limit()
                .filter(|_| answer.best.is_none())
                .map_or(Ok(answer), |limit| Err(limit.into()))
        };

        let answer = after(0, self)?;
        if let Some(moves) = answer.best {
            let (first, steps_left) = (moves.iter().next(), moves.len());
            return Ok(match (answer.outcome, first) {
                (Outcome::Limit(_), _) => Hint::Way(moves),
                (_, Some(Command::Step(inputs))) => Hint::Step { inputs, steps_left },
                _ => Hint::Won,
            });
        }

        // The slip is usually recent: double the undos until they are enough, then halve the gap.
        let (mut too_few, mut enough, hasty) = (0, None, self.clone().aim(Aim::First));
        loop {
            let undos = match enough {
                None if too_few == most_undos => return Ok(Hint::Unwinnable),
                None => (2 * too_few).clamp(1, most_undos),
                Some(enough) if enough == too_few + 1 => return Ok(Hint::Undo(enough)),
                Some(enough) => too_few.midpoint(enough),
            };
            match after(undos, &hasty) {
                Ok(answer) if answer.best.is_some() => enough = Some(undos),
                Ok(_) => too_few = undos,
                Err(Stop::Limit(limit)) => return Ok(enough.map_or(Hint::Limit(limit), Hint::Undo)),
                Err(error) => return Err(error),
            }
        }
    }
}
