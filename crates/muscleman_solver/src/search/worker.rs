//! The game in which a thread loads levels and replays what its searches find.

use std::panic::{AssertUnwindSafe, catch_unwind};

use muscleman_core::{Command, Mechanics, Moves, Need, Picture};
use muscleman_level::Level;
use muscleman_rules::{Board, RuleError, panic_message};
use muscleman_sim::{SimError, Snapshot};

use crate::{
    budget::Budget,
    error::SolveError,
    search::estimates::refute,
    solver::Solver,
    space::{
        idea_tracker::IdeaTracker,
        packed::miss::LayoutMiss,
        world::{SharedSim, observe_board},
    },
    stop::Stop,
};

/// Where a search begins.
#[derive(Clone, Copy)]
pub(crate) enum Start<'a> {
    Level(&'a Level),
    Picture(&'a Picture),
    Snapshot(&'a Level, &'a Snapshot),
}

impl<'a> Start<'a> {
    /// The moves that are said to win from here.
    pub fn stored_solution(self) -> Option<&'a Moves> {
        match self {
            Self::Level(level) => level.solution(),
            _ => None,
        }
    }
}

/// Moves that win, and how.
#[derive(Clone, Debug)]
pub(crate) struct Win {
    pub moves: Moves,
    pub mechanics: Mechanics,
    /// The watched ideas that the moves carry out.
    pub followed: Vec<Need>,
}

/// A game that serves one thread's searches.
#[derive(Clone)]
pub(crate) struct Worker {
    pub sim: SharedSim,
    /// The layout misses of an earlier search, so that this worker's searches needn't restart for
    /// them.
    pub known_misses: Vec<LayoutMiss>,
}

impl Worker {
    pub fn new(solver: &Solver) -> Self {
        Self {
            sim: SharedSim::new(solver.make_world()),
            known_misses: Vec::new(),
        }
    }

    /// A worker that shares this one's game, and whose searches start with room for `known_misses`.
    pub fn with_known_misses(&self, known_misses: &[LayoutMiss]) -> Self {
        Self {
            sim: self.sim.clone(),
            known_misses: known_misses.to_vec(),
        }
    }

    /// Runs `job`, and turns a panic into an error. The worker then gets a new game from `solver`,
    /// as the old one may be corrupt.
    pub fn catching_panics<T>(
        &self,
        solver: &Solver,
        job: impl FnOnce() -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        catch_unwind(AssertUnwindSafe(job)).unwrap_or_else(|panic| {
            *self.sim.get() = solver.make_world();
            Err(SolveError::Panicked(panic_message(&*panic)))
        })
    }

    pub fn load(&self, start: Start) -> Result<(), SolveError> {
        let mut sim = self.sim.get();
        match start {
            Start::Level(level) => _ = sim.load(level)?,
            Start::Picture(picture) => _ = sim.load_picture(picture)?,
            Start::Snapshot(level, snapshot) => {
                sim.load(level)?;
                sim.restore(snapshot)?;
            }
        }
        Ok(())
    }

    pub fn play(
        &self,
        commands: impl Iterator<Item = Command>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        for command in commands {
            budget.poll()?;
            self.sim.get().play(command)?;
        }
        Ok(())
    }

    /// Plays `moves` from a level's start up to the first that doesn't fit it, and gives the steps
    /// that remain after undos.
    pub fn steps_of(&self, moves: &Moves, budget: &mut Budget) -> Result<Moves, Stop> {
        use SimError::{Rule, TooManyInputs, UnknownAction};

        match self.play(moves.iter(), budget) {
            Ok(())
            | Err(Stop::Error(SolveError::Sim(
                TooManyInputs { .. } | UnknownAction(_) | Rule(RuleError::Endless { .. }),
            ))) => Ok(self.sim.get().history().moves()),
            Err(stop) => Err(stop),
        }
    }

    /// Plays `moves` up to their win, if they have one, and watches for the ideas in `needs`. The
    /// rules' estimates are tested against the win, unless it uses what is `forbidden`.
    pub fn replay(
        &self,
        moves: &Moves,
        needs: &[Need],
        forbidden: &Mechanics,
        budget: &mut Budget,
    ) -> Result<Option<Win>, Stop> {
        let mut sim = self.sim.get();
        let ideas = needs.iter().filter(|need| need.plain().is_none());
        let mut watches: Vec<_> = ideas
            .clone()
            .map(|idea| (IdeaTracker::new(idea, sim.board().catalog()), Some(0)))
            .collect();
        let (mut played, mut mechanics) = (Moves::default(), Mechanics::NONE);
        let (rules, mut claims) = (
            sim.rules_alone().filter(|rules| rules.has_own()).cloned(),
            Vec::new(),
        );
        for command in moves.iter() {
            if sim.is_won() {
                break;
            }
            budget.poll()?;
            if let Some(rules) = rules.as_ref().filter(|_| !sim.is_lost()) {
                claims.push(
                    rules
                        .estimate(&sim.board(), forbidden)
                        .map_err(SolveError::from)?,
                );
            }
            watches
                .iter_mut()
                .for_each(|(tracker, _)| observe_board(&sim, tracker));
            played.push(command.clone());
            let step = sim.play(command)?;
            mechanics |= step.mechanics();
            for (tracker, stage) in &mut watches {
                *stage = stage.and_then(|stage| tracker.after(stage, step));
            }
        }
        for (done, &claim) in claims
            .iter()
            .enumerate()
            .filter(|_| sim.is_won() && !mechanics.intersects(forbidden))
        {
            refute(claim, played.len() - done, || {
                Ok(played.iter().take(done).collect())
            })?;
        }
        let followed = ideas
            .zip(&watches)
            .filter(|(_, (_, stage))| stage.is_none());
        Ok(sim.is_won().then_some(Win {
            moves: played,
            mechanics,
            followed: followed.map(|(idea, _)| idea.clone()).collect(),
        }))
    }
}
