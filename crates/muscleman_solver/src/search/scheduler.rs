//! One search from end to end.
//!
//! 1. Its tasks take turns on one thread: A*, the fast search, and shortening once there is a solution. [`shares`] says
//!    how much work each gets.
//! 2. Each solution that a task finds is replayed in the ECS. The best one is the cutoff for all the tasks.
//! 3. Under own rules, each turn is followed by an audit against the ECS. If a rule has done something that the packed
//!    state has no room for, the tasks start again with a larger state.
//! 4. The search ends with a task's proof, at a limit, or once it has done the work that its aim allows.

mod shares;
#[cfg(test)]
mod tests;

use std::fmt;

use muscleman_core::Moves;
use web_time::Instant;

use self::shares::HEAD_START;
pub(crate) use self::shares::SHORTENING_EFFORT;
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

/// A task, and its share of the work and the memory so far.
struct Runner {
    job: Job,
    /// The task, which is created when its first turn comes.
    task: Option<Box<dyn Task>>,
    /// The task's work so far, multiplied by its [weight](Hunt::weight). The lowest has the next
    /// turn.
    weighted_work: u64,
    bytes: usize,
}

impl Runner {
    fn new(job: Job, weighted_work: u64) -> Self {
        Self {
            job,
            task: None,
            weighted_work,
            bytes: 0,
        }
    }
}

/// A search that runs only while you [advance](Self::advance) it, from [`Solver::begin`]. It starts no
/// thread, so a frame loop or a browser can give it a little time now and then.
#[doc(alias("Search", "incremental", "resumable"))]
pub struct Hunt {
    solver: Solver,
    setup: SearchSetup,
    budget: Budget,
    /// The index of this search among those that race on the level. Only lane 0 runs A*.
    lane: usize,
    runners: Vec<Runner>,
    /// Whether the search goes on to a proof, whatever its aim.
    wants_proof: bool,
    /// Whether the fast search is the one for plain Sokoban.
    is_sokoban: bool,
    /// The work after which the search stops, or with `wants_proof` leaves only A* running.
    work_limit: u64,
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
            is_sokoban: false,
            work_limit: solver.effort,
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
        hunt.create_runners();
        Ok(hunt)
    }

    /// Moves the search to `lane`. A lane other than 0 runs no A*, and breaks ties in its own way.
    pub(crate) fn in_lane(mut self, lane: usize) -> Self {
        self.lane = lane;
        self.create_runners();
        self
    }

    /// Makes the search go on to a proof, whatever its aim.
    pub(crate) fn insist_on_proof(&mut self) {
        self.wants_proof = true;
        self.create_runners();
    }

    pub(crate) fn work_done(&self) -> u64 {
        self.budget.work
    }

    pub(crate) fn held_bytes(&self) -> usize {
        self.budget.held_bytes()
    }

    /// The layout misses that the search has met so far.
    pub(crate) fn known_misses(&self) -> &[LayoutMiss] {
        self.setup.known_misses()
    }

    fn create_runners(&mut self) {
        self.runners.clear();
        if self.lane == 0 {
            self.runners.push(Runner::new(Job::Exact, 0));
        }
        if self.solver.aim != Aim::Shortest {
            self.is_sokoban = self.setup.room(&self.solver).is_some();
            let weighted_work = if self.lane == 0 {
                HEAD_START * self.weight(Job::Exact)
            } else {
                0
            };
            let take_turns = self.setup.seats > 1;
            self.runners
                .push(Runner::new(Job::Greedy { take_turns }, weighted_work));
            if take_turns {
                self.runners.push(Runner::new(
                    Job::Greedy { take_turns: false },
                    weighted_work,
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
            self.end_if_stopped(turn)?;
        }
        Ok(self.is_over)
    }

    /// The answer so far. Until the search is over, its limit is [`Limit::Effort`].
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

    /// Runs the search to its end, and fails if the `stored` solution beats what the search has
    /// proved.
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

    /// Takes over the solution or the proof that another search found. Moves that don't win here
    /// are ignored.
    pub(crate) fn adopt(&mut self, answer: &Answer) -> Result<(), SolveError> {
        if let Some(moves) = answer.outcome.moves() {
            self.try_moves(moves)?;
        } else if answer.outcome == Outcome::Unsolvable {
            self.answer.trusted_rule = answer.trusted_rule;
            self.end(Outcome::Unsolvable);
        }
        Ok(())
    }

    /// Keeps `moves` if they win here and are the best yet.
    pub(crate) fn try_moves(&mut self, moves: &Moves) -> Result<(), SolveError> {
        if self.is_over {
            return Ok(());
        }
        let taken = self.consider(moves);
        self.end_if_stopped(taken.map(drop))
    }

    /// Takes a level's stored solution, if it wins. The game has to be as it was loaded.
    pub(crate) fn adopt_stored(&mut self, stored: &Moves) -> Result<(), SolveError> {
        if self.is_over {
            return Ok(());
        }
        let steps = self.setup.worker.steps_of(stored, &mut self.budget);
        let taken = steps.and_then(|steps| self.consider(&steps));
        self.end_if_stopped(taken.map(drop))
    }

    /// Ends the search if `result` is a limit or an error, and passes an error on.
    fn end_if_stopped(&mut self, result: Result<(), Stop>) -> Result<(), SolveError> {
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

    /// The length that a win has to be shorter than to be of use.
    fn cutoff(&self) -> u32 {
        let most = self.solver.max_steps.min(Moves::MAX_STEPS) + 1;
        self.answer.outcome.steps().unwrap_or(most) as u32
    }

    fn take_turn(&mut self) -> Result<(), Stop> {
        self.budget.poll()?;
        if self.budget.work >= self.work_limit {
            if !self.wants_proof {
                return Err(Limit::Effort.into());
            }
            self.work_limit = u64::MAX;
            self.remove_runners(|runner| runner.job != Job::Exact);
        }
        let Some(turn) =
            (0..self.runners.len()).min_by_key(|&turn| self.runners[turn].weighted_work)
        else {
            return Err(self.answer.outcome.limit().unwrap_or(Limit::Effort).into());
        };
        let (work, bytes) = (self.budget.work, self.budget.held_bytes());
        let result = self.run(turn);
        let job = self.runners[turn].job;
        let weight = self.weight(job);
        let runner = &mut self.runners[turn];
        runner.weighted_work += (self.budget.work - work).max(1) * weight;
        runner.bytes = (runner.bytes + self.budget.held_bytes()).saturating_sub(bytes);
        let mut miss = runner.task.as_ref().and_then(|task| task.miss());
        if let (None, Some(task), Ok(result)) = (miss, &mut runner.task, &result) {
            self.answer.trusted_rule = self.answer.trusted_rule.or(task.trusted_rule());
            let best = self.answer.outcome.moves();
            miss = (self.setup).audit_turn(
                &mut **task,
                result,
                best,
                &self.solver,
                self.budget.work,
            )?;
        }
        if let Some(miss) = miss {
            self.setup.make_room_for(&self.solver, miss)?;
            self.budget.start_again();
            self.runners
                .iter_mut()
                .for_each(|runner| (runner.task, runner.bytes) = (None, 0));
            return Ok(());
        }
        match result {
            Ok(TaskResult::None) => {}
            Ok(TaskResult::Solution(moves)) => self.accept(moves)?,
            Ok(TaskResult::Proof(Outcome::Solved(moves))) => self
                .accept(moves)
                .map(|()| self.prove(Outcome::Unsolvable))?,
            Ok(TaskResult::Proof(outcome)) => self.prove(outcome),
            Ok(TaskResult::Exhausted) => self.remove_runners(|runner| runner.job == job),
            // Drop the task that holds the most memory, so that the smaller ones can go on.
            Err(Stop::Limit(Limit::Memory)) => {
                self.answer.outcome.stop_at(Limit::Memory);
                let largest = self
                    .runners
                    .iter()
                    .max_by_key(|runner| runner.bytes)
                    .map(|runner| runner.job);
                let restarts = largest != Some(job);
                self.remove_runners(|runner| Some(runner.job) == largest);
                if let Some(runner) = self
                    .runners
                    .iter_mut()
                    .find(|runner| restarts && runner.job == job)
                {
                    self.budget.release_bytes(std::mem::take(&mut runner.bytes));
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
                result => return Ok(result),
            }
        }
    }

    fn remove_runners(&mut self, should_remove: impl Fn(&Runner) -> bool) {
        for runner in self.runners.extract_if(.., |runner| should_remove(runner)) {
            self.budget.release_bytes(runner.bytes);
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

    /// Takes a task's solution, and fails if it doesn't win in the ECS.
    fn accept(&mut self, moves: Moves) -> Result<(), Stop> {
        match self.consider(&moves)? {
            true => Ok(()),
            false => {
                // An audit gives a better error, as it finds the step at which the two boards
                // differ.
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
        let Some(win) = win.filter(|win| {
            !win.mechanics.intersects(&self.solver.forbidden) && win.followed.is_empty()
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
            .filter_map(|runner| runner.task.as_mut())
            .for_each(|task| task.on_new_best(&win.moves));
        self.answer.offer(&win.moves, &win.mechanics);
        Ok(true)
    }

    fn begin_shortening(&mut self) {
        self.work_limit = self
            .work_limit
            .min(self.budget.work + self.work_for_shortening());
        if self.is_sokoban {
            self.remove_runners(|runner| runner.job != Job::Exact);
            self.runners
                .iter_mut()
                .for_each(|runner| runner.weighted_work = 0);
        }
        let weighted_work = self.runners.iter().map(|runner| runner.weighted_work).min();
        self.runners
            .push(Runner::new(Job::Shorten, weighted_work.unwrap_or(0)));
    }
}

impl fmt::Debug for Hunt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Hunt").field(&self.answer()).finish()
    }
}
