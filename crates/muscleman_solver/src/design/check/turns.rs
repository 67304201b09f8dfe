//! Sharing a check's work out among its questions.
//!
//! 1. Each question gets a quick search, which settles all of a small level.
//! 2. Those that stay open get searches that run side by side, in rounds, and are never begun again unless memory runs short.
//!    While the level's own search is open, the declared needs together get as much work as it does, and the
//!    other questions a sixteenth of that.
//!
//! A round is the same on any number of threads, so the findings are too.

use std::ops::ControlFlow;

use crate::{
    answer::{Answer, Limit},
    design::check::{
        BRIEF_EFFORT,
        case::{Case, CaseContext, CaseStart},
        run::CheckRun,
    },
    error::SolveError,
    parallel::in_order,
    search::{
        scheduler::{Hunt, SHORTENING_EFFORT},
        worker::Worker,
    },
    solver::{Aim, Solver},
};

/// The work of a question's first search, which is enough to finish a small level.
const QUICK_EFFORT: u64 = 60_000;
/// The work of the level's own search in a round.
const ROUND: u64 = 128_000;
/// The questions that can't fail the level share one unit of work for this many of the level's own
/// search.
const MINOR_SHARE: u64 = 16;
/// How many searches are kept at once. Each has a game of its own.
const MAX_LONG_SEARCHES: usize = 12;

/// A search that goes on from round to round.
struct LongSearch {
    /// The index of the case that the search answers.
    place: usize,
    hunt: Box<Hunt>,
    worker: Worker,
    /// The work at which the search is given up.
    until: u64,
}

impl CheckRun<'_> {
    /// Gives each open question a short search with that `aim`. The level itself comes first, as the others depend on it.
    pub fn quick_pass(&mut self, aim: Aim) -> Result<(), SolveError> {
        let (worker, solver) = (self.worker, self.solver);
        let quick_pass = |solver: &Solver, worker: &Worker, case: &Case, context: CaseContext| {
            let mut solver = solver.clone();
            (solver.aim, solver.effort) = match aim {
                Aim::Short if !case.is_declared => (Aim::First, QUICK_EFFORT / 2),
                _ => (aim, QUICK_EFFORT),
            };
            match case.begin(&solver, worker, context)? {
                CaseStart::Answer(answer) => Ok((answer, Vec::new())),
                CaseStart::Hunt(mut hunt) => {
                    hunt.adopt(&case.answer)?;
                    hunt.advance(u64::MAX)?;
                    Ok((hunt.answer(), hunt.known_misses().to_vec()))
                }
            }
        };
        if self.cases[0].is_open() {
            let (answer, known_misses) = quick_pass(
                &solver.clone().threads(1),
                worker,
                &self.cases[0],
                self.context(),
            )?;
            self.known_misses = known_misses;
            self.record(0, answer)?;
        }
        self.rate()?;

        let mut open = self.open_cases();
        open.retain(|&place| {
            let case = &self.cases[place];
            place > 0
                && (aim == Aim::Shortest
                    || !case.is_of_piece() && (case.is_declared || !case.has_solution()))
        });
        let threads = solver.thread_count().min(open.len()).max(1);
        let (solver, context) = (&solver.for_each_of(threads).threads(1), self.context());
        let mut answers = Vec::new();
        in_order(
            open.iter().map(|&place| &self.cases[place]),
            threads,
            || {
                if threads > 1 {
                    Worker::new(solver)
                } else {
                    worker.clone()
                }
            },
            |worker, case| {
                worker.catching_panics(solver, || quick_pass(solver, worker, case, context))
            },
            |answer| {
                let has_failed = answer.is_err();
                answers.push(answer);
                if has_failed {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            },
        );
        (open.into_iter().zip(answers))
            .try_for_each(|(place, answer)| self.record(place, answer?.0))
    }

    /// Searches until no question is open. While `is_brief` holds, each gets only a short try.
    pub fn run_long_searches(
        &mut self,
        is_brief: impl Fn(&Self) -> bool,
    ) -> Result<(), SolveError> {
        let threads = self.solver.thread_count();
        let solver = self.solver.for_each_of(threads).threads(1);
        let (mut searches, mut most) = (Vec::<LongSearch>::new(), MAX_LONG_SEARCHES);
        for round in 1_u64.. {
            let is_brief = is_brief(self);
            self.review(&mut searches, is_brief)?;
            let held = |searches: &[LongSearch]| {
                searches
                    .iter()
                    .map(|search| search.hunt.held_bytes())
                    .sum::<usize>()
            };
            while searches.len() > threads
                && held(&searches) / threads > solver.bytes_per_search() / 2
            {
                searches.pop();
                most = searches.len();
            }
            self.start_searches(&mut searches, most, &solver)?;
            if searches.is_empty() {
                break;
            }
            self.play_round(&mut searches, &solver, is_brief)?;
            if round.is_power_of_two() || !self.cases[0].is_open() {
                self.rate()?;
            }
        }
        self.rate()
    }

    /// Passes on to each search what the others have found, and ends those that have done enough.
    fn review(&mut self, searches: &mut Vec<LongSearch>, is_brief: bool) -> Result<(), SolveError> {
        for LongSearch {
            place, hunt, until, ..
        } in searches.iter_mut()
        {
            let case = &mut self.cases[*place];
            if *place > 0 && case.has_solution() && !case.is_of_piece() {
                *until = (*until)
                    .min(hunt.work_done() + u64::from(case.is_declared) * SHORTENING_EFFORT);
            }
            case.is_given_up |=
                hunt.work_done() >= *until || is_brief && hunt.work_done() >= 2 * BRIEF_EFFORT;
            if case.is_open() && case.answer.outcome.steps() != hunt.answer().outcome.steps() {
                hunt.adopt(&case.answer)?;
            }
        }
        searches.retain(|search| self.cases[search.place].is_open());
        Ok(())
    }

    /// Starts a long search for each open question, until `most` are running.
    fn start_searches(
        &mut self,
        searches: &mut Vec<LongSearch>,
        most: usize,
        solver: &Solver,
    ) -> Result<(), SolveError> {
        for place in self.open_cases() {
            let case = &self.cases[place];
            let is_settled = case.has_solution() && !case.is_declared && !case.is_of_piece();
            if is_settled
                || searches.len() >= most
                || searches.iter().any(|search| search.place == place)
            {
                continue;
            }
            let mut solver = solver.clone().aim(if case.is_of_piece() {
                Aim::Shortest
            } else {
                Aim::Short
            });
            solver.effort = u64::MAX;
            let worker = Worker::new(&solver);
            match case.begin(&solver, &worker, self.context())? {
                CaseStart::Answer(answer) => self.record(place, answer)?,
                CaseStart::Hunt(mut hunt) => {
                    hunt.insist_on_proof();
                    hunt.adopt(&case.answer)?;
                    searches.push(LongSearch {
                        place,
                        hunt,
                        worker,
                        until: u64::MAX,
                    });
                }
            }
        }
        Ok(())
    }

    /// Advances each search by its share of one round, and records the answers.
    fn play_round(
        &mut self,
        searches: &mut [LongSearch],
        solver: &Solver,
        is_brief: bool,
    ) -> Result<(), SolveError> {
        let is_major = |search: &LongSearch| {
            let case = &self.cases[search.place];
            search.place > 0 && case.is_declared && !case.has_solution()
        };
        let majors = searches.iter().filter(|search| is_major(search)).count() as u64;
        let minors = (searches.len() as u64 - majors).saturating_sub(1).max(1);
        let work = |search: &LongSearch| match search.place {
            _ if is_brief || !self.cases[0].is_open() => ROUND,
            0 => ROUND,
            _ if is_major(search) => ROUND / majors,
            _ => ROUND / MINOR_SHARE / minors,
        };
        let advance = |(): &mut (), search: &mut LongSearch| {
            let work = work(search);
            let LongSearch { hunt, worker, .. } = search;
            worker.catching_panics(solver, || hunt.advance(work))
        };
        let mut are_over = Vec::new();
        in_order(
            searches.iter_mut(),
            self.solver.thread_count(),
            || (),
            advance,
            |is_over| {
                are_over.push(is_over);
                ControlFlow::Continue(())
            },
        );
        for (LongSearch { place, hunt, .. }, is_over) in searches.iter().zip(are_over) {
            let mut answer: Answer = hunt.answer();
            match is_over? {
                true => self.cases[*place].is_given_up = true,
                false => answer.outcome.stop_at(Limit::Effort),
            }
            if *place == 0 {
                self.known_misses = hunt.known_misses().to_vec();
            }
            self.record(*place, answer)?;
        }
        Ok(())
    }
}
