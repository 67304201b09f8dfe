//! One search from end to end: load, search, replay.

use std::time::Instant;

use muscleman_core::{Command, Mechanics, Moves, Picture};
use muscleman_level::Level;
use muscleman_rules::Board;
use muscleman_sim::{Sim, Snapshot};

use crate::{
    answer::{Answer, Limit, Outcome},
    budget::Budget,
    error::SolveError,
    packed::layout::Layout,
    packed_space::PackedSpace,
    search::search,
    solver::{Method, Solver},
    world::WorldSpace,
};

/// Where a search begins.
#[derive(Clone, Copy)]
pub(crate) enum Start<'a> {
    Level(&'a Level),
    Picture(&'a Picture),
    Snapshot(&'a Level, &'a Snapshot),
}

/// A game that serves one thread's searches.
pub(crate) struct Worker {
    pub sim: Sim,
}

impl Worker {
    pub fn new(solver: &Solver) -> Self {
        Self {
            sim: solver.make_world(),
        }
    }

    pub fn load(&mut self, start: Start) -> Result<(), SolveError> {
        match start {
            Start::Level(level) => _ = self.sim.load(level)?,
            Start::Picture(picture) => _ = self.sim.load_picture(picture)?,
            Start::Snapshot(level, snapshot) => {
                self.sim.load(level)?;
                self.sim.restore(snapshot)?;
            }
        }
        Ok(())
    }

    pub fn solve(
        &mut self,
        solver: &Solver,
        start: Start,
        deadline: Option<Instant>,
    ) -> Result<Answer, SolveError> {
        self.load(start)?;
        self.solve_from_here(solver, solver.budget(deadline))
    }

    /// Plays `commands`, unless a limit cuts that short.
    pub fn play(
        &mut self,
        commands: impl Iterator<Item = Command>,
        budget: &mut Budget,
    ) -> Result<Option<Limit>, SolveError> {
        for command in commands {
            if let Err(limit) = budget.poll() {
                return Ok(Some(limit));
            }
            self.sim.play(command)?;
        }
        Ok(None)
    }

    pub fn solve_from_here(
        &mut self,
        solver: &Solver,
        mut budget: Budget,
    ) -> Result<Answer, SolveError> {
        let (outcome, mechanics) = match self.search(solver, &mut budget)? {
            Outcome::Solved(moves) => self.replay(moves, solver.forbidden, &mut budget)?,
            other => (other, Mechanics::NONE),
        };
        Ok(Answer {
            outcome,
            mechanics,
            states: budget.progress.states,
            bytes: budget.progress.bytes,
        })
    }

    /// Searches from the game's state, and leaves the game in that state.
    fn search(&mut self, solver: &Solver, budget: &mut Budget) -> Result<Outcome, SolveError> {
        if solver.method != Method::World {
            match self.search_packed(solver, budget) {
                Err(SolveError::OwnRules | SolveError::NoMap | SolveError::Unpackable(_))
                    if solver.method == Method::Auto =>
                {
                    budget.start_again()
                }
                found => return found,
            }
        }
        if let Some(outcome) = self.outcome_already() {
            return Ok(outcome);
        }
        let start = self.sim.snapshot()?;
        let mut space = WorldSpace::new(&mut self.sim, start.clone(), solver)?;
        let outcome = search(&mut space, solver.max_steps, budget)?;
        self.sim.restore(&start)?;
        Ok(outcome)
    }

    fn outcome_already(&self) -> Option<Outcome> {
        let won = self.sim.is_won().then(|| Outcome::Solved(Moves::default()));
        won.or(self.sim.is_lost().then_some(Outcome::Unsolvable))
    }

    /// Starts again, with more room in a state, whenever the game's own rules need that.
    fn search_packed(&self, solver: &Solver, budget: &mut Budget) -> Result<Outcome, SolveError> {
        let rules = self.sim.rules_alone().ok_or(SolveError::OwnRules)?;
        let (picture, mut foreseen) = (self.sim.picture(), Vec::new());
        loop {
            let mut layout = Layout::foreseeing(&picture, &foreseen)?;
            layout.started_covered = self.sim.board().started_covered();
            let prune = solver.method != Method::Unpruned;
            let mut space = PackedSpace::new(
                layout,
                &picture,
                rules,
                solver.forbidden,
                prune && foreseen.is_empty(),
            );
            if let Some(outcome) = self.outcome_already() {
                return Ok(outcome);
            }
            let outcome = match budget.take(space.fixed_bytes()) {
                Ok(()) => search(&mut space, solver.max_steps, budget),
                Err(limit) => Ok(Outcome::Limit(limit)),
            };
            match (space.surprise(), outcome) {
                (None, Ok(Outcome::Solved(moves))) => {
                    return Ok(Outcome::Solved(self.seated(&moves)));
                }
                (None, outcome) => return outcome,
                (Some(surprise), _) => surprise.add_to(&mut foreseen)?,
            }
            budget.start_again();
        }
    }

    /// `moves` for the players that are left, with waits for the seats of those that are gone.
    fn seated(&self, moves: &Moves) -> Moves {
        let board = self.sim.board();
        let seat = |command| match command {
            Command::Step(inputs) if board.seats().len() > board.players().len() => {
                let mut inputs = inputs.iter().copied();
                let of = |&id| {
                    board
                        .position(id)
                        .and_then(|_| inputs.next())
                        .unwrap_or_default()
                };
                Command::Step(board.seats().iter().map(of).collect())
            }
            other => other,
        };
        moves.iter().map(seat).collect()
    }

    /// Makes sure that `moves` win with their last step, and gives the mechanics that they use.
    fn replay(
        &mut self,
        moves: Moves,
        forbidden: Mechanics,
        budget: &mut Budget,
    ) -> Result<(Outcome, Mechanics), SolveError> {
        let mut used = Mechanics::NONE;
        let mut won_early = false;
        for command in moves.iter() {
            if let Err(limit) = budget.poll() {
                return Ok((Outcome::Limit(limit), Mechanics::NONE));
            }
            won_early |= self.sim.is_won();
            used |= self.sim.play(command)?.mechanics();
        }
        match self.sim.is_won() && !won_early && !used.intersects(forbidden) {
            true => Ok((Outcome::Solved(moves), used)),
            false => Err(SolveError::Unrepeatable(moves)),
        }
    }
}
