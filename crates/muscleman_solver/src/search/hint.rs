//! Finding a hint: along a known way, by a search, or by undoing.

mod known_ways;

use std::time::Duration;

use muscleman_core::{Command, Moves};
use muscleman_level::Level;
use muscleman_sim::Save;
use web_time::Instant;

use self::known_ways::KnownStates;
use crate::{
    answer::Outcome,
    budget::Budget,
    error::SolveError,
    hint::Hint,
    search::{
        scheduler::Hunt,
        worker::{Start, Worker},
    },
    solver::{Aim, Solver},
    stop::Stop,
};

/// How long a search runs before the way back to a known solution is offered.
const QUICK_SEARCH_TIME: Duration = Duration::from_millis(200);

impl Solver {
    /// Gives a hint for a game of `level` in which `played` has been played. For a running game, whose
    /// board may have been edited too, see [`hint_for_save`](Self::hint_for_save).
    ///
    /// The call blocks, so a game makes it on another thread, with a
    /// [time limit](Self::time_limit) and a way to [cancel](Self::cancel_with) it.
    ///
    /// ```
    /// use muscleman_level::Level;
    /// use muscleman_solver::{Hint, Solver};
    ///
    /// let level = Level::from_ron(r#"Level(map: ["@H . "])"#)?;
    /// let hint = Solver::new().hint(&level, &"r".parse()?)?;
    /// assert_eq!(hint, Hint::Way { moves: "r".parse()?, is_shortest: true });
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
        self.hint_after(|worker, _| Ok(worker.sim.get().load_save(game)?))
    }

    /// Finds a hint once `set_up` has brought the worker's game to the state in question, with its
    /// history.
    fn hint_after(
        &self,
        set_up: impl Fn(&Worker, &mut Budget) -> Result<(), Stop>,
    ) -> Result<Hint, SolveError> {
        let worker = Worker::new(self);
        worker.catching_panics(self, || match self.find_hint(&worker, set_up) {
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
        let known = KnownStates::of(&self.known_ways, &mut worker.sim.get())?;
        let return_to_game = || set_up(worker, &mut self.budget(deadline));
        let mut rejoin = None;
        if let Some(known) = &known {
            return_to_game()?;
            if let Some(hint) = known.way_on(&worker.sim.get())? {
                return Ok(hint);
            }
            rejoin = known.undos_to_one(&mut worker.sim.get())?;
            return_to_game()?;
        }
        let most_undos = worker.sim.get().history().undos_to_start();
        self.vet(worker, None, deadline)?;
        let search = |solver: &Self, deadline| -> Result<Outcome, Stop> {
            Ok(Hunt::new(worker, solver, deadline)?.finish()?.outcome)
        };
        // With a way back to offer, a search gets only a moment.
        let soon = || match rejoin {
            Some(_) => deadline
                .into_iter()
                .chain([Instant::now() + QUICK_SEARCH_TIME])
                .min(),
            None => deadline,
        };

        let mut outcome = search(self, soon())?;
        if let (Outcome::Limit(_), Some(undos)) = (&outcome, rejoin) {
            if let Some(callback) = &self.hint_callback {
                callback(Hint::Rejoin(undos));
            }
            outcome = match return_to_game() {
                Ok(()) => search(self, deadline)?,
                Err(Stop::Limit(limit)) => Outcome::Limit(limit),
                Err(error) => return Err(error),
            };
        }
        match outcome {
            Outcome::Solved(moves) if moves.is_empty() => Ok(Hint::Won),
            Outcome::Solved(moves) => Ok(Hint::way(moves, true)),
            Outcome::Unproved { moves, .. } => Ok(Hint::way(moves, false)),
            Outcome::Limit(limit) => Ok(rejoin.map_or(Hint::Limit(limit), Hint::Rejoin)),
            Outcome::Unsolvable => {
                let (any_win, deadline) = (self.clone().aim(Aim::First), soon());
                fewest_undos(most_undos, rejoin, |undos| {
                    return_to_game()?;
                    let undos = std::iter::repeat_n(Command::Undo, undos);
                    worker.play(undos, &mut self.budget(deadline))?;
                    match search(&any_win, deadline)? {
                        Outcome::Limit(limit) => Err(limit.into()),
                        outcome => Ok(outcome.moves().is_some()),
                    }
                })
            }
        }
    }
}

/// Finds how far to undo in a game that can't be won as it is. At `most` that many undos are
/// possible, and `enough` are known to suffice.
fn fewest_undos(
    most: usize,
    mut enough: Option<usize>,
    can_be_won_after: impl Fn(usize) -> Result<bool, Stop>,
) -> Result<Hint, Stop> {
    // The slip is usually recent: double the undos until they are enough, then halve the gap.
    let mut too_few = 0;
    loop {
        let doubled = (2 * too_few).max(1);
        let undos = match enough {
            None if too_few == most => return Ok(Hint::Unwinnable),
            None => doubled.min(most),
            Some(enough) if enough == too_few + 1 => return Ok(Hint::Undo(enough)),
            Some(enough) => doubled.min(too_few.midpoint(enough)),
        };
        match can_be_won_after(undos) {
            Ok(true) => enough = Some(undos),
            Ok(false) => too_few = undos,
            Err(Stop::Limit(limit)) => return Ok(enough.map_or(Hint::Stuck(limit), Hint::Undo)),
            Err(error) => return Err(error),
        }
    }
}
