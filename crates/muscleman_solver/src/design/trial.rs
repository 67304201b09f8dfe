//! Trying changes to a draft: for suggestions, and to generate levels.

use muscleman_level::{Draft, Level};
use web_time::Instant;

use crate::{
    answer::{Answer, Limit, Outcome},
    design::difficulty,
    error::SolveError,
    search::{
        scheduler::Hunt,
        worker::{Start, Worker},
    },
    solver::{Aim, Solver},
    stop::Stop,
};

/// A draft that is a level, and what has been found out about it.
#[derive(Clone)]
pub(super) struct Trial {
    pub draft: Draft,
    pub level: Level,
    pub answer: Answer,
    /// The level's needs that have been tested, in order.
    pub needs: Vec<TestedNeed>,
}

/// An entry of a level's `needs`, and whether it holds.
#[derive(Clone)]
pub(super) struct TestedNeed {
    /// The need as a level file writes it.
    pub name: String,
    /// The search for a win without the need.
    pub without: Answer,
}

/// Tries drafts with a fixed amount of work for each search, so that what it finds repeats.
pub(super) struct Evaluator<'a> {
    pub solver: Solver,
    pub worker: &'a Worker,
    pub deadline: Option<Instant>,
}

impl Evaluator<'_> {
    /// Searches `draft`, if it is a valid level. The solution of `parent`, the trial that it was
    /// made from, is tried first.
    pub fn solve(&self, draft: Draft, parent: Option<&Trial>) -> Result<Option<Trial>, Stop> {
        self.solver.budget(self.deadline).poll()?;
        let Ok(level) = draft.level() else {
            return Ok(None);
        };
        let answer = self.search(&self.solver, &level, parent.map(|parent| &parent.answer))?;
        Ok(answer.map(|answer| Trial {
            draft,
            level,
            answer,
            needs: Vec::new(),
        }))
    }

    /// Looks for a way round each need of a trial that can be won.
    pub fn test_needs(&self, trial: &mut Trial, parent: Option<&Trial>) -> Result<(), Stop> {
        for (place, need) in trial.level.needs().iter().enumerate() {
            let mut solver = self.solver.avoiding(need);
            if solver.aim == Aim::Short {
                solver.aim = Aim::First;
            }
            let is_unused = |mechanic| !trial.answer.mechanics.contains(mechanic);
            let answer = match need.plain().is_some_and(is_unused) {
                true => Some(trial.answer.clone()),
                false => self.search(
                    &solver,
                    &trial.level,
                    parent.and_then(|parent| Some(&parent.needs.get(place)?.without)),
                )?,
            };
            trial.needs.push(TestedNeed {
                name: need.to_string(),
                without: answer.unwrap_or(Answer::open(Limit::Effort)),
            });
        }
        Ok(())
    }

    pub fn difficulty(&self, trial: &Trial, work: u64) -> Result<f64, Stop> {
        let Some(best) = trial.answer.outcome.moves() else {
            return Ok(0.0);
        };
        self.worker.load(Start::Level(&trial.level))?;
        difficulty::rate(self.worker, &self.solver, best, work, self.deadline)
    }

    /// Searches `level`, trying the solution of `guess` first. `None` if the game refuses the
    /// level, or its rules fail on it.
    fn search(
        &self,
        solver: &Solver,
        level: &Level,
        guess: Option<&Answer>,
    ) -> Result<Option<Answer>, Stop> {
        // Skip the audit's minimum, as most drafts are thrown away and the one that is kept gets a
        // whole check.
        let mut solver = solver.clone();
        solver.audited_steps = 0;
        let search = || -> Result<_, SolveError> {
            self.worker.load(Start::Level(level))?;
            let mut hunt = Hunt::new(self.worker, &solver, self.deadline)?;
            if let Some(moves) = guess.and_then(|guess| guess.outcome.moves()) {
                hunt.try_moves(moves)?;
            }
            hunt.finish()
        };
        match search() {
            Ok(Answer {
                outcome:
                    Outcome::Limit(limit @ (Limit::Time | Limit::Cancelled))
                    | Outcome::Unproved {
                        limit: limit @ (Limit::Time | Limit::Cancelled),
                        ..
                    },
                ..
            }) => Err(limit.into()),
            Ok(answer) => Ok(Some(answer)),
            Err(SolveError::Sim(_) | SolveError::Rule(_)) => Ok(None),
            Err(error) => Err(error.into()),
        }
    }
}
