//! One question of a check, and the search that answers it.

use muscleman_core::{Id, Need};
use muscleman_level::Level;
use web_time::Instant;

use crate::{
    answer::{Answer, Limit, Outcome},
    design::check::without::level_without,
    error::SolveError,
    search::{
        scheduler::Hunt,
        worker::{Start, Worker},
    },
    solver::Solver,
    space::{audit::AUDITED_STEPS_PER_QUESTION, packed::miss::LayoutMiss},
};

/// What the level is solved without.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Without {
    Nothing,
    Need(Need),
    /// A piece, or all the parts of a body in reading order.
    Piece(Vec<Id>),
}

impl Without {
    /// A copy of `solver` that avoids the need, if this is one.
    pub fn restrict(&self, solver: &Solver) -> Solver {
        match self {
            Self::Need(need) => solver.avoiding(need),
            Self::Nothing | Self::Piece(_) => solver.clone(),
        }
    }
}

/// One question of a check: can the level be won without this, and in how few steps?
#[derive(Clone)]
pub(super) struct Case {
    pub without: Without,
    pub is_declared: bool,
    pub answer: Answer,
    /// Whether the case has had all the work that it will get.
    pub is_given_up: bool,
}

/// What the searches of one check have in common.
#[derive(Clone, Copy)]
pub(super) struct CaseContext<'a> {
    pub level: &'a Level,
    pub deadline: Option<Instant>,
    /// The level's own fewest steps, once they are proved.
    pub fewest_steps: usize,
    pub known_misses: &'a [LayoutMiss],
}

/// The search for a case, or the answer if no search is needed.
pub(super) enum CaseStart {
    Hunt(Box<Hunt>),
    Answer(Answer),
}

impl Case {
    pub fn new(without: Without, is_declared: bool) -> Self {
        Self {
            without,
            is_declared,
            answer: Answer::open(Limit::Effort),
            is_given_up: false,
        }
    }

    /// Whether more work could improve the answer.
    pub fn is_open(&self) -> bool {
        !self.is_given_up && self.answer.outcome.limit() == Some(Limit::Effort)
    }

    pub fn has_solution(&self) -> bool {
        self.answer.outcome.moves().is_some()
    }

    pub fn is_of_piece(&self) -> bool {
        matches!(self.without, Without::Piece(_))
    }

    /// Sets up the case's search in the game of `worker`, with the aim and the effort of `solver`.
    /// The search doesn't know the case's answer so far, so the caller passes that to
    /// [`Hunt::adopt`].
    pub fn begin(
        &self,
        solver: &Solver,
        worker: &Worker,
        context: CaseContext,
    ) -> Result<CaseStart, SolveError> {
        let CaseContext {
            level, deadline, ..
        } = context;
        let mut solver = self.without.restrict(solver);
        let worker = &worker.with_known_misses(context.known_misses);
        if self.without != Without::Nothing {
            solver.audited_steps = solver.audited_steps.min(AUDITED_STEPS_PER_QUESTION);
            // A large level has many cases, and just loading them would outlast the limit.
            if let Err(limit) = solver.budget(deadline).poll() {
                return Ok(CaseStart::Answer(Answer::open(limit)));
            }
        }
        if let Without::Piece(parts) = &self.without {
            solver.max_steps = context.fewest_steps;
            let reader = worker.sim.get().reader();
            // If the rules refuse the level without the piece, it counts as unsolvable.
            let Ok(level) = level_without(&reader, level, parts, &[]) else {
                let mut answer = Answer::open(Limit::Effort);
                answer.outcome = Outcome::Unsolvable;
                return Ok(CaseStart::Answer(answer));
            };
            worker.load(Start::Level(&level))?;
        } else {
            worker.load(Start::Level(level))?;
        }
        Ok(CaseStart::Hunt(Box::new(Hunt::new(
            worker, &solver, deadline,
        )?)))
    }
}
