//! The questions of one check, and what is known of each. Every solution is tried on them all.

use muscleman_core::{Mechanics, Moves, Need, Picture};
use muscleman_level::Level;
use web_time::Instant;

use crate::{
    answer::{Answer, Limit},
    design::{
        check::{
            case::{Case, CaseContext, Without},
            without::removable_pieces,
        },
        difficulty,
    },
    error::SolveError,
    findings::{Check, NeedCheck, PieceCheck, StoredSolution},
    search::worker::{Start, Win, Worker},
    solver::Solver,
    space::{packed::miss::LayoutMiss, possible::possible_mechanics},
    stop::Stop,
};

/// A check in progress.
pub(super) struct CheckRun<'a> {
    pub solver: &'a Solver,
    pub worker: &'a Worker,
    pub level: &'a Level,
    pub picture: Picture,
    pub deadline: Option<Instant>,
    stored: Option<StoredSolution>,
    /// The questions. Case 0 is the level as it is.
    pub cases: Vec<Case>,
    /// The layout misses of the level's own search, so that the other searches needn't restart for
    /// them.
    pub known_misses: Vec<LayoutMiss>,
    /// The difficulty, and the solution that it was found from.
    rated: Option<(u16, Moves)>,
    is_reporting: bool,
}

impl<'a> CheckRun<'a> {
    pub fn new(
        solver: &'a Solver,
        worker: &'a Worker,
        level: &'a Level,
    ) -> Result<Self, SolveError> {
        let deadline = solver.deadline();
        worker.load(Start::Level(level))?;
        let picture = worker.sim.get().picture();
        solver.vet(worker, level.solution(), deadline)?;
        let mut cases = vec![Case::new(Without::Nothing, true)];
        let declared = level.needs();
        let in_game = picture.catalog.mechanics.iter();
        let in_game = Vec::from_iter(in_game.map(|info| Need::from(&info.mechanic)));
        let others = declared.iter().filter(|need| !in_game.contains(need));
        for need in in_game.iter().chain(others) {
            cases.push(Case::new(
                Without::Need(need.clone()),
                declared.contains(need),
            ));
        }
        let pieces = removable_pieces(&worker.sim.get(), &picture, level);
        cases.extend(
            pieces
                .into_iter()
                .map(|parts| Case::new(Without::Piece(parts), false)),
        );

        let mut run = Self {
            solver,
            worker,
            level,
            picture,
            deadline,
            stored: None,
            cases,
            known_misses: Vec::new(),
            rated: None,
            is_reporting: false,
        };
        if let Some(moves) = level.solution() {
            worker.load(Start::Level(level))?;
            // A solution that gives an error, such as a step for more players than there are,
            // doesn't win.
            let played = worker.play(moves.iter(), &mut solver.budget(deadline));
            let wins = played.is_ok() && worker.sim.get().is_won();
            run.stored = (!matches!(played, Err(Stop::Limit(_)))).then_some(StoredSolution {
                steps: moves.len(),
                wins,
            });
            if wins {
                let steps = worker.sim.get().history().moves();
                run.try_everywhere(&steps)?;
            }
        }
        Ok(run)
    }

    pub fn shortest(&self) -> &Answer {
        &self.cases[0].answer
    }

    /// Reports what is known to the solver's findings callback, and then each new finding.
    pub fn start_reporting(&mut self) {
        self.is_reporting = true;
        self.report();
    }

    fn report(&self) {
        if let Some(callback) = self
            .solver
            .findings_callback
            .as_ref()
            .filter(|_| self.is_reporting)
        {
            let check = self.check();
            if check.limit() == Some(Limit::Effort) {
                callback(self.level, &check);
            }
        }
    }

    /// Replays `moves` in `level`. `None` if they don't win, or a limit ends the replay.
    pub fn replay(&self, level: &Level, moves: &Moves) -> Result<Option<Win>, SolveError> {
        self.worker.load(Start::Level(level))?;
        match self.worker.replay(
            moves,
            level.needs(),
            &self.solver.forbidden,
            &mut self.solver.budget(self.deadline),
        ) {
            Ok(win) => Ok(win),
            Err(Stop::Limit(_)) => Ok(None),
            Err(Stop::Error(error)) => Err(error),
        }
    }

    /// Offers a solution of the level to each case whose restriction it keeps to.
    fn try_everywhere(&mut self, moves: &Moves) -> Result<(), SolveError> {
        let win = self
            .replay(self.level, moves)?
            .filter(|win| win.moves.len() <= self.solver.max_steps);
        let Some(win) = win.filter(|win| !win.mechanics.intersects(&self.solver.forbidden)) else {
            return Ok(());
        };
        let is_shortest = self.shortest().outcome.fewest_steps() == Some(win.moves.len());
        for Case {
            without, answer, ..
        } in &mut self.cases
        {
            let fits = match without {
                Without::Nothing => true,
                Without::Need(need) => match need.plain() {
                    Some(mechanic) => !win.mechanics.contains(mechanic),
                    None => !win.followed.contains(need),
                },
                Without::Piece(_) => false,
            };
            if fits {
                answer.offer(&win.moves, &win.mechanics);
            }
            if fits && is_shortest {
                answer.outcome.prove_shortest();
            }
        }
        Ok(())
    }

    /// Whether a case belongs in the report, as far as the level's own search has come.
    fn is_due(&self, case: &Case, present: &Mechanics) -> bool {
        match &case.without {
            Without::Nothing => true,
            Without::Need(need) => {
                let is_present = need
                    .plain()
                    .is_some_and(|mechanic| present.contains(mechanic));
                (case.is_declared || is_present) && self.shortest().outcome.moves().is_some()
            }
            Without::Piece(_) => self.shortest().proved_shortest(),
        }
    }

    /// The mechanics that could occur in the level. A game's own mechanics are all assumed to.
    fn present(&self) -> Mechanics {
        let game = &self.picture.catalog;
        let possible = possible_mechanics(&self.picture, game.bits_of(&self.solver.forbidden));
        let mut present = game.mechanics_in(possible);
        present |= &self.shortest().mechanics;
        for own in game.mechanics.iter().filter(|info| !info.is_standard) {
            present.insert(&own.mechanic);
        }
        present
    }

    pub fn context(&self) -> CaseContext<'_> {
        CaseContext {
            level: self.level,
            deadline: self.deadline,
            fewest_steps: self.shortest().outcome.fewest_steps().unwrap_or(0),
            known_misses: &self.known_misses,
        }
    }

    /// The indices of the cases that are due and open, the most urgent first.
    pub fn open_cases(&self) -> Vec<usize> {
        let present = self.present();
        let is_open = |&place: &usize| {
            self.is_due(&self.cases[place], &present) && self.cases[place].is_open()
        };
        let mut open = Vec::from_iter((0..self.cases.len()).filter(is_open));
        open.sort_by_key(|&place| {
            (
                place > 0 && self.cases[place].has_solution(),
                !self.cases[place].is_declared,
            )
        });
        open
    }

    /// Rates the difficulty, unless it was already rated for the current best solution.
    pub fn rate(&mut self) -> Result<(), SolveError> {
        let rated = self.rated.as_ref().map(|(_, solution)| solution);
        let Some(best) = self
            .shortest()
            .outcome
            .moves()
            .cloned()
            .filter(|moves| Some(moves) != rated)
        else {
            return Ok(());
        };
        self.worker.load(Start::Level(self.level))?;
        match difficulty::rate(
            self.worker,
            self.solver,
            &best,
            difficulty::RATING_EFFORT,
            self.deadline,
        ) {
            Ok(rating) => self.rated = Some((difficulty::rounded(rating), best)),
            Err(Stop::Limit(_)) => {}
            Err(Stop::Error(error)) => return Err(error),
        }
        Ok(())
    }

    /// Merges a search's `answer` into the case at index `place`.
    pub fn record(&mut self, place: usize, mut answer: Answer) -> Result<(), SolveError> {
        let Case {
            without,
            answer: known,
            ..
        } = &mut self.cases[place];
        if known.proved_shortest() {
            return Ok(());
        }
        let found = answer.outcome.moves().cloned();
        let has_changed = (answer.outcome.steps(), answer.outcome.limit())
            != (known.outcome.steps(), known.outcome.limit());
        let found = found.filter(|_| has_changed && !matches!(without, Without::Piece(_)));
        if let Some(moves) = known.outcome.moves() {
            answer.offer(moves, &known.mechanics);
        }
        *known = Answer {
            at_least: answer.at_least.max(known.at_least),
            fallback: answer.fallback.or(known.fallback.take()),
            trusted_rule: answer.trusted_rule.or(known.trusted_rule),
            ..answer
        };
        found.map_or(Ok(()), |moves| self.try_everywhere(&moves))?;
        if has_changed {
            self.report();
        }
        Ok(())
    }

    /// The report of all that is known so far.
    pub fn check(&self) -> Check {
        let mut check = Check {
            shortest: self.shortest().clone(),
            stored: self.stored,
            needs: Vec::new(),
            pieces: Vec::new(),
            notes: Vec::new(),
            difficulty: self.rated.as_ref().map(|&(difficulty, _)| difficulty),
            fallback: self
                .cases
                .iter()
                .find_map(|case| case.answer.fallback.clone()),
            trusted_rule: self.cases.iter().find_map(|case| case.answer.trusted_rule),
        };
        let present = self.present();
        for case in self.cases.iter().filter(|case| self.is_due(case, &present)) {
            match &case.without {
                Without::Nothing => {}
                Without::Need(need) => check.needs.push(NeedCheck {
                    need: need.clone(),
                    is_declared: case.is_declared,
                    without: case.answer.outcome.clone(),
                }),
                Without::Piece(parts) => {
                    check
                        .pieces
                        .extend(self.picture.thing(parts[0]).map(|piece| PieceCheck {
                            kind: piece.kind,
                            pos: piece.pos,
                            is_spare: case.answer.outcome.fewest_steps()
                                == self.shortest().outcome.fewest_steps(),
                            without: case.answer.outcome.clone(),
                        }))
                }
            }
        }
        check
    }
}
