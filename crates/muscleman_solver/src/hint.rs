//! What a player who is stuck should do next.

use muscleman_core::{Command, Inputs, Moves};
use muscleman_level::Level;
use muscleman_sim::Save;

use crate::{
    answer::{Answer, Limit, Outcome},
    budget::Budget,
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
    /// Gives a hint for a game of `level` in which `played` has been played. For a running game, whose
    /// board may have been edited too, see [`hint_for_save`](Self::hint_for_save).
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
    /// If the game refuses one of the moves, if they [leave out edits](Moves::leaves_out_edits), and as
    /// for [`solve`](Self::solve).
    pub fn hint(&self, level: &Level, played: &Moves) -> Result<Hint, SolveError> {
        if played.leaves_out_edits() {
            return Err(SolveError::Edited);
        }
        self.hint_after(|worker, budget| {
            worker.load(Start::Level(level))?;
            worker.play(played.iter(), budget)
        })
    }

    /// Gives a [hint](Self::hint) for a game just as it is, with any edits and components of your own.
    /// An edit counts as one undo.
    ///
    /// # Errors
    ///
    /// If the game refuses the save, and as for [`solve`](Self::solve).
    pub fn hint_for_save(&self, game: &Save) -> Result<Hint, SolveError> {
        self.hint_after(|worker, _| {
            Ok(worker.sim.get().load_save(game).map_err(SolveError::from)?)
        })
    }

    /// `set_up` brings the worker's game to the state in question, with its history.
    fn hint_after(
        &self,
        set_up: impl Fn(&Worker, &mut Budget) -> Result<(), Stop>,
    ) -> Result<Hint, SolveError> {
        let worker = Worker::new(self);
        worker.guarded(self, || match self.find_hint(&worker, set_up) {
            Ok(hint) => Ok(hint),
            Err(Stop::Limit(limit)) => Ok(Hint::Limit(limit)),
            Err(Stop::Error(error)) => Err(error),
        })
    }

    fn find_hint(
        &self,
        worker: &Worker,
        set_up: impl Fn(&Worker, &mut Budget) -> Result<(), Stop>,
    ) -> Result<Hint, Stop> {
        let deadline = self.deadline();
        set_up(worker, &mut self.budget(deadline))?;
        let most_undos = worker.sim.get().history().undos_to_start();
        self.vet(worker, None, deadline)?;
        let after = |undos: usize, solver: &Self| -> Result<Answer, Stop> {
            if undos > 0 {
                let budget = &mut self.budget(deadline);
                set_up(worker, budget)?;
                worker.play(std::iter::repeat_n(Command::Undo, undos), budget)?;
            }
            let answer = Hunt::new(worker, solver, deadline)?.finish()?;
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
