//! The questions of one check, and what is known of each. Every solution is tried on them all.

use std::ops::ControlFlow;

use muscleman_core::{Id, Mechanics, Moves, Need, Picture};
use muscleman_level::Level;
use web_time::Instant;

use crate::{
    answer::{Answer, Limit, Outcome},
    design::{
        check::without::{level_without, removable_pieces},
        difficulty,
    },
    error::SolveError,
    findings::{Check, NeedCheck, PieceCheck, StoredSolution},
    parallel::in_order,
    search::{
        scheduler::Hunt,
        worker::{Start, Win, Worker},
    },
    solver::{Aim, Solver},
    space::{audit::STEPS_FOR_A_QUESTION, possible::possible_mechanics},
    stop::Stop,
};

/// What the level is solved without.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Without {
    Nothing,
    Need(Need),
    /// A piece, or all the parts of a body in reading order.
    Piece(Vec<Id>),
}

#[derive(Clone)]
pub(super) struct Case {
    pub without: Without,
    pub is_declared: bool,
    pub answer: Answer,
}

/// One go at each open question, with this much work.
#[derive(Clone, Copy)]
pub(super) enum Pass {
    Find(u64),
    Prove(u64),
    /// Until a limit.
    Both,
}

pub(super) struct CheckRun<'a> {
    pub solver: &'a Solver,
    pub worker: &'a Worker,
    pub level: &'a Level,
    pub picture: Picture,
    pub deadline: Option<Instant>,
    stored: Option<StoredSolution>,
    /// The first is the level as it is.
    pub cases: Vec<Case>,
    /// The difficulty, and the solution that it was found from.
    rated: Option<(u16, Moves)>,
    is_telling: bool,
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
        let case = |without, is_declared| Case {
            without,
            is_declared,
            answer: Answer::open(Limit::Effort),
        };
        let mut cases = vec![case(Without::Nothing, true)];
        let declared = level.needs();
        let in_game = picture.catalog.mechanics.iter();
        let in_game = Vec::from_iter(in_game.map(|info| Need::from(&info.mechanic)));
        let others = declared.iter().filter(|need| !in_game.contains(need));
        for need in in_game.iter().chain(others) {
            cases.push(case(Without::Need(need.clone()), declared.contains(need)));
        }
        let pieces = removable_pieces(&worker.sim.get(), &picture, level);
        cases.extend(
            pieces
                .into_iter()
                .map(|parts| case(Without::Piece(parts), false)),
        );

        let mut run = Self {
            solver,
            worker,
            level,
            picture,
            deadline,
            stored: None,
            cases,
            rated: None,
            is_telling: false,
        };
        if let Some(moves) = level.solution() {
            worker.load(Start::Level(level))?;
            // An error is such as a step for more players than there are.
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

    /// From now on, the solver's watcher hears of each finding.
    pub fn start_telling(&mut self) {
        self.is_telling = true;
        self.tell();
    }

    fn tell(&self) {
        if let Some(watcher) = self
            .solver
            .check_watcher
            .as_ref()
            .filter(|_| self.is_telling)
        {
            let check = self.check();
            if check.limit() == Some(Limit::Effort) {
                watcher(self.level, &check);
            }
        }
    }

    /// `moves` as a win of `level`, unless they are none or there is no time.
    pub fn replay(&self, level: &Level, moves: &Moves) -> Result<Option<Win>, SolveError> {
        self.worker.load(Start::Level(level))?;
        match self
            .worker
            .replay(moves, level.needs(), &mut self.solver.budget(self.deadline))
        {
            Ok(win) => Ok(win),
            Err(Stop::Limit(_)) => Ok(None),
            Err(Stop::Error(error)) => Err(error),
        }
    }

    /// Gives a solution of the level to each case that it is the best yet for.
    fn try_everywhere(&mut self, moves: &Moves) -> Result<(), SolveError> {
        let win = self
            .replay(self.level, moves)?
            .filter(|it| it.moves.len() <= self.solver.max_steps);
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

    /// The mechanics that the level may have a use for. Of a game's own, that may be any.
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

    /// The level itself comes first, as the other questions depend on it.
    pub fn ask(&mut self, pass: Pass) -> Result<(), SolveError> {
        let (worker, solver, level, deadline) =
            (self.worker, self.solver, self.level, self.deadline);
        let alone = &solver.clone().threads(1);
        if let Some(answer) = search(alone, worker, level, &self.cases[0], pass, 0, deadline)? {
            self.note(0, answer)?;
        }
        self.rate()?;
        let (present, steps) = (
            self.present(),
            self.shortest().outcome.fewest_steps().unwrap_or(0),
        );
        let mut open: Vec<_> = self.cases.iter().cloned().enumerate().skip(1).collect();
        open.retain(|(_, case)| {
            self.is_due(case, &present) && case.answer.outcome.limit() == Some(Limit::Effort)
        });
        open.sort_by_key(|(_, case)| (case.answer.outcome.moves().is_some(), !case.is_declared));
        let (threads, mut result) = (solver.thread_count().min(open.len()), Ok(()));
        let solver = &solver.for_each_of(threads.max(1)).threads(1);
        in_order(
            open.into_iter(),
            threads,
            || {
                if threads > 1 {
                    Worker::new(solver)
                } else {
                    worker.clone()
                }
            },
            |worker, (place, case)| {
                let job = || search(solver, worker, level, &case, pass, steps, deadline);
                (place, worker.guarded(solver, job))
            },
            |(place, answer)| {
                result = answer.and_then(|it| it.map_or(Ok(()), |answer| self.note(place, answer)));
                if result.is_ok() {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            },
        );
        result
    }

    fn rate(&mut self) -> Result<(), SolveError> {
        let rated = self.rated.as_ref().map(|it| &it.1);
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
            difficulty::THOROUGH,
            self.deadline,
        ) {
            Ok(rating) => self.rated = Some((difficulty::figure(rating), best)),
            Err(Stop::Limit(_)) => {}
            Err(Stop::Error(error)) => return Err(error),
        }
        Ok(())
    }

    fn note(&mut self, place: usize, mut answer: Answer) -> Result<(), SolveError> {
        let Case {
            without,
            answer: known,
            ..
        } = &mut self.cases[place];
        if known.proved_shortest() {
            return Ok(());
        }
        let found = answer.outcome.moves().cloned();
        let found = found.filter(|_| !matches!(without, Without::Piece(_)));
        if let Some(moves) = known.outcome.moves() {
            answer.offer(moves, &known.mechanics);
        }
        *known = Answer {
            at_least: answer.at_least.max(known.at_least),
            fallback: answer.fallback.or(known.fallback.take()),
            ..answer
        };
        found.map_or(Ok(()), |moves| self.try_everywhere(&moves))?;
        self.tell();
        Ok(())
    }

    pub fn check(&self) -> Check {
        let mut check = Check {
            shortest: self.shortest().clone(),
            stored: self.stored,
            needs: Vec::new(),
            pieces: Vec::new(),
            notes: Vec::new(),
            difficulty: self.rated.as_ref().map(|it| it.0),
            fallback: self
                .cases
                .iter()
                .find_map(|case| case.answer.fallback.clone()),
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

impl Without {
    /// `solver`, kept from the need if this is one.
    pub fn restrict(&self, solver: &Solver) -> Solver {
        match self {
            Self::Need(need) => solver.avoiding(need),
            Self::Nothing | Self::Piece(_) => solver.clone(),
        }
    }
}

/// The new answer, if the pass has anything to try. The level's shortest solution has these `steps`.
fn search(
    solver: &Solver,
    worker: &Worker,
    level: &Level,
    case: &Case,
    pass: Pass,
    steps: usize,
    deadline: Option<Instant>,
) -> Result<Option<Answer>, SolveError> {
    let (is_piece, is_found) = (
        matches!(case.without, Without::Piece(_)),
        case.answer.outcome.moves().is_some(),
    );
    let mut solver = case.without.restrict(solver);
    (solver.aim, solver.effort) = match pass {
        _ if case.answer.outcome.limit() != Some(Limit::Effort) => return Ok(None),
        Pass::Find(_) if is_piece || is_found && !case.is_declared => return Ok(None),
        Pass::Find(work) if case.is_declared => (Aim::Short, work),
        Pass::Find(work) => (Aim::First, work / 2),
        Pass::Prove(work) => (Aim::Shortest, work),
        Pass::Both if is_piece || is_found => (Aim::Shortest, u64::MAX),
        Pass::Both => (Aim::Short, u64::MAX),
    };
    if case.without != Without::Nothing {
        solver.audited_steps = solver.audited_steps.min(STEPS_FOR_A_QUESTION);
    }
    // A large level has many cases, and just loading them would outlast the limit.
    if case.without != Without::Nothing
        && let Err(limit) = solver.budget(deadline).poll()
    {
        return Ok(Some(Answer::open(limit)));
    }
    if let Without::Piece(parts) = &case.without {
        solver.max_steps = steps;
        let reader = worker.sim.get().reader();
        // Where the rules refuse the level without it, nothing wins.
        let Ok(level) = level_without(&reader, level, parts, &[]) else {
            let mut answer = Answer::open(Limit::Effort);
            answer.outcome = Outcome::Unsolvable;
            return Ok(Some(answer));
        };
        worker.load(Start::Level(&level))?;
    } else {
        worker.load(Start::Level(level))?;
    }
    let mut hunt = Hunt::new(worker, &solver, deadline)?;
    if matches!(pass, Pass::Both) {
        hunt = hunt.until_proved();
    }
    hunt.adopt(&case.answer)?;
    hunt.finish().map(Some)
}
