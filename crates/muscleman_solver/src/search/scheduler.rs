//! One search from end to end: its tasks take turns, and what they find is replayed.

#[cfg(test)]
mod tests;

use std::fmt;

use muscleman_core::Moves;
use web_time::Instant;

use crate::{
    answer::{Answer, Limit, Outcome},
    budget::Budget,
    error::SolveError,
    search::{
        setup::{Job, SearchSetup},
        worker::Worker,
    },
    solver::{Aim, Solver},
    space::packed::miss::LayoutMiss,
    stop::Stop,
    task::{Task, TaskResult},
};

/// The work of one turn.
const TURN: u64 = 1000;
/// The work that the exact search gets before any other starts, which is enough for a small level.
const HEAD_START: u64 = 20_000;
/// The work that goes into shortening.
const SHORTENING: u64 = 2_000_000;
/// The same where the exact search has most of it, so that the others get as much.
const SHORTENING_BESIDE_A_PROOF: u64 = 10_000_000;

/// Before a proof that rests on an estimate, that gets one unit of work for this many of the search.
const ESTIMATE_SHARE: u64 = 20;
/// It gets at least this many steps for each that is compared with the ECS, which cost about as much.
const TESTED_AN_AUDITED_STEP: u64 = 50;
const MOST_TESTED: u64 = 500_000;

// A task's weight is how many times its work counts, so the heavier one gets fewer turns.
const FULL_SHARE: u64 = 1;
/// The exact search beside the fast one, which is the likelier to finish.
const EXACT_WEIGHT: u64 = 8;
/// The same on a Sokoban level, where the exact search of a large one has no chance.
const EXACT_WEIGHT_IN_SOKOBAN: u64 = 100;
/// The fast search and shortening, once there is a solution and a proof is wanted.
const WEIGHT_BESIDE_A_PROOF: u64 = 8;
/// The fast search in which several players act at once, as most levels are won by taking turns.
const ALL_AT_ONCE_WEIGHT: u64 = 6;

struct Runner {
    job: Job,
    /// Made when its first turn comes.
    task: Option<Box<dyn Task>>,
    /// Its work so far, each unit counted `weight` times. The lowest has the next turn.
    due: u64,
    weight: u64,
    bytes: usize,
}

/// A search that runs only while you [advance](Self::advance) it, from [`Solver::begin`]. It starts no
/// thread, so a frame loop or a browser can give it a little time now and then.
pub struct Hunt {
    solver: Solver,
    setup: SearchSetup,
    budget: Budget,
    /// Which of the threads that race on this level it runs on.
    lane: usize,
    runners: Vec<Runner>,
    /// Whether it goes on to a proof, whatever its aim.
    wants_proof: bool,
    /// The work after which it has done enough.
    enough: u64,
    answer: Answer,
    is_over: bool,
}

impl Hunt {
    /// Starts from the state of the worker's game.
    pub(crate) fn new(
        worker: &Worker,
        solver: &Solver,
        deadline: Option<Instant>,
    ) -> Result<Self, SolveError> {
        let mut hunt = Self {
            setup: SearchSetup::new(worker, solver, deadline)?,
            solver: solver.clone(),
            budget: solver.budget(deadline),
            lane: 0,
            runners: Vec::new(),
            wants_proof: false,
            enough: solver.effort,
            answer: Answer::open(Limit::Effort),
            is_over: false,
        };
        let sim = worker.sim.get();
        if sim.is_won() {
            hunt.end(Outcome::Solved(Moves::default()));
        } else {
            hunt.answer.reason = hunt.setup.impossibility(solver);
            if sim.is_lost() || hunt.answer.reason.is_some() {
                hunt.end(Outcome::Unsolvable);
            }
        }
        hunt.enlist();
        Ok(hunt)
    }

    /// Leaves the proof to the first lane, and searches in a way of its own.
    pub(crate) fn in_lane(mut self, lane: usize) -> Self {
        self.lane = lane;
        self.enlist();
        self
    }

    /// Has it go on to a proof, whatever its aim.
    pub(crate) fn insist_on_proof(&mut self) {
        self.wants_proof = true;
        self.enlist();
    }

    pub(crate) fn work(&self) -> u64 {
        self.budget.work
    }

    pub(crate) fn held_bytes(&self) -> usize {
        self.budget.held_bytes()
    }

    /// What it has seen the rules do.
    pub(crate) fn foreseen(&self) -> &[LayoutMiss] {
        self.setup.foreseen()
    }

    fn enlist(&mut self) {
        let runner = |job, due, weight| Runner {
            job,
            task: None,
            due,
            weight,
            bytes: 0,
        };
        self.runners.clear();
        if self.lane == 0 {
            let weight = if self.wants_proof {
                FULL_SHARE
            } else if self.solver.aim != Aim::Shortest && self.setup.room(&self.solver).is_some() {
                EXACT_WEIGHT_IN_SOKOBAN
            } else {
                EXACT_WEIGHT
            };
            self.runners.push(runner(Job::Exact, 0, weight));
        }
        if self.solver.aim != Aim::Shortest {
            let (due, weight) = (
                self.runners
                    .first()
                    .map_or(0, |exact| HEAD_START * exact.weight),
                FULL_SHARE + u64::from(self.wants_proof),
            );
            let are_several = self.setup.seats > 1;
            self.runners.push(runner(
                Job::Greedy {
                    take_turns: are_several,
                },
                due,
                weight,
            ));
            if are_several {
                self.runners.push(runner(
                    Job::Greedy { take_turns: false },
                    due,
                    ALL_AT_ONCE_WEIGHT * weight,
                ));
            }
        }
    }

    /// Searches for about that much `work`, and says whether the search is over. A unit is about one
    /// step on the packed state: a thousand take a millisecond or so.
    ///
    /// # Errors
    ///
    /// As for [`Solver::solve`]. The search is then over.
    pub fn advance(&mut self, work: u64) -> Result<bool, SolveError> {
        let until = self.budget.work.saturating_add(work);
        while !self.is_over && self.budget.work < until {
            let turn = self.take_turn();
            self.settle(turn)?;
        }
        Ok(self.is_over)
    }

    /// What is known so far. Until the search is over, its limit is [`Limit::Effort`].
    pub fn answer(&self) -> Answer {
        let progress = self.budget.progress;
        let at_least = match &self.answer.outcome {
            Outcome::Solved(moves) => moves.len(),
            Outcome::Limit(Limit::Steps) => self.cutoff() as usize,
            _ => progress.at_least,
        };
        Answer {
            at_least,
            states: progress.states,
            bytes: progress.bytes,
            fallback: self.setup.fallback.clone(),
            ..self.answer.clone()
        }
    }

    pub(crate) fn finish(mut self) -> Result<Answer, SolveError> {
        self.advance(u64::MAX)?;
        Ok(self.answer())
    }

    /// Like [`finish`](Self::finish), but fails if `stored` wins where it has proved that nothing does.
    pub(crate) fn finish_against(mut self, stored: Option<&Moves>) -> Result<Answer, SolveError> {
        self.advance(u64::MAX)?;
        let answer = self.answer();
        if let Some(stored) = stored.filter(|_| answer.outcome.limit().is_none()) {
            if let Err(Stop::Error(error)) = self.consider(stored) {
                return Err(error);
            } else if self.answer.outcome.moves() != answer.outcome.moves() {
                let how =
                    format!("the stored solution \"{stored}\" wins, and the search missed it");
                return Err(SolveError::Differs(how));
            }
        }
        Ok(answer)
    }

    pub(crate) fn has_solution(&self) -> bool {
        self.answer.outcome.moves().is_some()
    }

    /// Takes over what was found elsewhere. Moves that don't win here are ignored.
    pub(crate) fn adopt(&mut self, answer: &Answer) -> Result<(), SolveError> {
        if let Some(moves) = answer.outcome.moves() {
            self.try_moves(moves)?;
        } else if answer.outcome == Outcome::Unsolvable {
            self.answer.trusted_rule = answer.trusted_rule;
            self.end(Outcome::Unsolvable);
        }
        Ok(())
    }

    /// Takes `moves`, if they win here.
    pub(crate) fn try_moves(&mut self, moves: &Moves) -> Result<(), SolveError> {
        if self.is_over {
            return Ok(());
        }
        let taken = self.consider(moves);
        self.settle(taken.map(drop))
    }

    /// Takes a level's stored solution, if it wins. The game has to be as it was loaded.
    pub(crate) fn adopt_stored(&mut self, stored: &Moves) -> Result<(), SolveError> {
        if self.is_over {
            return Ok(());
        }
        let steps = self.setup.worker.steps_of(stored, &mut self.budget);
        let taken = steps.and_then(|steps| self.consider(&steps));
        self.settle(taken.map(drop))
    }

    fn settle(&mut self, result: Result<(), Stop>) -> Result<(), SolveError> {
        match result {
            Ok(()) => {}
            Err(Stop::Limit(limit)) => self.end(Outcome::Limit(limit)),
            Err(Stop::Error(error)) => {
                self.end(Outcome::Limit(Limit::Cancelled));
                return Err(error);
            }
        }
        Ok(())
    }

    /// Ends the search. `outcome` is that of the search for a win shorter than the best.
    fn end(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Limit(limit) => self.answer.outcome.stop_at(limit),
            Outcome::Unsolvable if self.has_solution() => self.answer.outcome.prove_shortest(),
            _ => self.answer.outcome = outcome,
        }
        self.is_over = true;
        self.runners.clear();
    }

    /// Only wins of fewer steps are wanted.
    fn cutoff(&self) -> u32 {
        let most = self.solver.max_steps.min(Moves::MAX_STEPS) + 1;
        self.answer.outcome.steps().unwrap_or(most) as u32
    }

    fn take_turn(&mut self) -> Result<(), Stop> {
        self.budget.poll()?;
        if self.budget.work >= self.enough {
            if !self.wants_proof {
                return Err(Limit::Effort.into());
            }
            self.enough = u64::MAX;
            self.dismiss(|it| it.job != Job::Exact);
        }
        let Some(turn) = (0..self.runners.len()).min_by_key(|&it| self.runners[it].due) else {
            return Err(self.answer.outcome.limit().unwrap_or(Limit::Effort).into());
        };
        let (work, bytes) = (self.budget.work, self.budget.held_bytes());
        let news = self.run(turn);
        let runner = &mut self.runners[turn];
        runner.due += (self.budget.work - work).max(1) * runner.weight;
        runner.bytes = (runner.bytes + self.budget.held_bytes()).saturating_sub(bytes);
        let job = runner.job;
        let mut miss = runner.task.as_ref().and_then(|task| task.miss());
        if let (None, Some(task), Ok(news)) = (miss, &mut runner.task, &news) {
            let steps = match news {
                TaskResult::Proof(_) => self.solver.audited_steps,
                _ => 0,
            };
            self.answer.trusted_rule = self.answer.trusted_rule.or(task.trusted_rule());
            let mut audit = || {
                let miss = (self.setup).audit_task(&mut **task, self.budget.work, steps)?;
                if let (None, Some(_), TaskResult::Proof(outcome)) =
                    (miss, task.trusted_rule(), news)
                {
                    let best = outcome.moves().or(self.answer.outcome.moves());
                    let steps =
                        (steps * TESTED_AN_AUDITED_STEP).max(self.budget.work / ESTIMATE_SHARE);
                    (self.setup).test_estimates(
                        best,
                        &mut **task,
                        &self.solver,
                        steps.min(MOST_TESTED),
                    )?;
                }
                Ok::<_, Stop>(miss)
            };
            // Sampling opens states that the search has not, where rules may do something new.
            miss = audit().or_else(|stop| task.miss().map(Some).ok_or(stop))?;
        }
        if let Some(miss) = miss {
            self.setup.foresee(&self.solver, miss)?;
            self.budget.start_again();
            self.runners
                .iter_mut()
                .for_each(|it| (it.task, it.bytes) = (None, 0));
            return Ok(());
        }
        match news {
            Ok(TaskResult::None) => {}
            Ok(TaskResult::Solution(moves)) => self.accept(moves)?,
            Ok(TaskResult::Proof(Outcome::Solved(moves))) => self
                .accept(moves)
                .map(|()| self.prove(Outcome::Unsolvable))?,
            Ok(TaskResult::Proof(outcome)) => self.prove(outcome),
            Ok(TaskResult::Spent) => self.dismiss(|runner| runner.job == job),
            // Drop the task that holds the most memory, so that the smaller ones can go on.
            Err(Stop::Limit(Limit::Memory)) => {
                self.answer.outcome.stop_at(Limit::Memory);
                let largest = self
                    .runners
                    .iter()
                    .max_by_key(|it| it.bytes)
                    .map(|it| it.job);
                let restarts = largest != Some(job);
                self.dismiss(|it| Some(it.job) == largest);
                if let Some(runner) = self.runners.iter_mut().find(|it| restarts && it.job == job) {
                    self.budget.give_back(std::mem::take(&mut runner.bytes));
                    runner.task = None;
                }
            }
            Err(stop) => return Err(stop),
        }
        Ok(())
    }

    fn run(&mut self, turn: usize) -> Result<TaskResult, Stop> {
        let (cutoff, until) = (self.cutoff(), self.budget.work + TURN);
        let Runner { job, task, .. } = &mut self.runners[turn];
        let task = match task {
            Some(task) => task,
            None => {
                let task = task.insert(self.setup.task(
                    *job,
                    &self.solver,
                    self.lane,
                    &mut self.budget,
                )?);
                if let Some(best) = self.answer.outcome.moves() {
                    task.on_new_best(best);
                }
                task
            }
        };
        loop {
            match task.work(cutoff, &mut self.budget)? {
                TaskResult::None if self.budget.work < until => self.budget.spend(1)?,
                news => return Ok(news),
            }
        }
    }

    fn dismiss(&mut self, goes: impl Fn(&Runner) -> bool) {
        for runner in self.runners.extract_if(.., |it| goes(it)) {
            self.budget.give_back(runner.bytes);
        }
    }

    /// Ends on a task's proof that no win is shorter than the cutoff. With a solution, that is the shortest.
    fn prove(&mut self, outcome: Outcome) {
        self.end(if self.has_solution() {
            Outcome::Unsolvable
        } else {
            outcome
        });
    }

    /// Takes what a task has found, which has to win.
    fn accept(&mut self, moves: Moves) -> Result<(), Stop> {
        match self.consider(&moves)? {
            true => Ok(()),
            false => {
                // An audit can say just where the two boards part.
                self.setup.audit_route(&moves)?;
                Err(SolveError::Unrepeatable(moves).into())
            }
        }
    }

    /// Replays `moves` in the ECS, keeps them if they are the best yet, and says whether they win.
    fn consider(&mut self, moves: &Moves) -> Result<bool, Stop> {
        self.setup.return_to_start()?;
        let win = self.setup.worker.replay(
            moves,
            self.solver.avoided_idea.as_slice(),
            &self.solver.forbidden,
            &mut self.budget,
        )?;
        let Some(win) = win.filter(|it| {
            !it.mechanics.intersects(&self.solver.forbidden) && it.followed.is_empty()
        }) else {
            return Ok(false);
        };
        if win.moves.len() >= self.cutoff() as usize {
            return Ok(true);
        }
        if !self.has_solution() && self.solver.aim != Aim::Shortest {
            self.begin_shortening();
        }
        self.runners
            .iter_mut()
            .filter_map(|it| it.task.as_mut())
            .for_each(|task| task.on_new_best(&win.moves));
        self.answer.offer(&win.moves, &win.mechanics);
        Ok(true)
    }

    fn begin_shortening(&mut self) {
        let (work, weight) = match self.solver.aim {
            Aim::First => (0, FULL_SHARE),
            _ if self.wants_proof => (SHORTENING_BESIDE_A_PROOF, WEIGHT_BESIDE_A_PROOF),
            _ => (SHORTENING, FULL_SHARE),
        };
        for runner in self.runners.iter_mut().filter(|it| it.job != Job::Exact) {
            runner.weight = runner.weight.max(weight);
        }
        self.enough = self.enough.min(self.budget.work + work);
        if self.setup.room(&self.solver).is_some() {
            self.dismiss(|it| it.job != Job::Exact);
            self.runners.iter_mut().for_each(|runner| {
                (runner.due, runner.weight) = (0, runner.weight.min(EXACT_WEIGHT))
            });
        }
        let due = self.runners.iter().map(|it| it.due).min().unwrap_or(0);
        self.runners.push(Runner {
            job: Job::Shorten,
            task: None,
            due,
            weight,
            bytes: 0,
        });
    }
}

impl fmt::Debug for Hunt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Hunt").field(&self.answer()).finish()
    }
}
