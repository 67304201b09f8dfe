//! Holding a search under a game's own rules to the ECS, which is the game as it is played.
//!
//! The packed board is the same game for any rule that keeps to the guide. One that goes by ids, keeps
//! state of its own or depends on chance is found out here, as far as a sample can.

pub(crate) mod lockstep;
mod test_rules;

use muscleman_core::{Command, Input, Inputs, Mechanics, Moves};
use muscleman_rules::{Board, Round};
use muscleman_sim::Sim;
use web_time::Instant;

use self::lockstep::{Compared, Lockstep};
use crate::{
    budget::Budget,
    combinations::Menu,
    error::SolveError,
    hunt::{Hunt, ground::Ground},
    packed::own::Surprise,
    search::Stop,
    solver::{Aim, Method, Solver},
    worker::Worker,
};

/// An audit gets one unit of work for this many of its search.
const SHARE: u64 = 40;
/// The steps that are compared before a level's own proof is given, however short its search.
pub(crate) const STEPS_FOR_A_LEVEL: u64 = 300;
/// The same for each further question of a check.
pub(crate) const STEPS_FOR_A_QUESTION: u64 = 60;
/// The work of the search without pruning that tries promises, besides some for each cell.
const PROBE: u64 = 4_000;
const PROBE_A_CELL: u64 = 16;
const PROBE_BYTES: usize = 16 << 20;

/// Compares steps from a search's start in the ECS and on the packed state.
pub(crate) struct Audit {
    lockstep: Lockstep,
    start: Vec<u32>,
    menu: Menu,
    /// The work of one step on both boards.
    step_work: u64,
    random: fastrand::Rng,
    /// Its own, so that an audit doesn't change what a search does with its work.
    pub budget: Budget,
    /// How many states it has asked for.
    pub samples: u32,
}

impl Audit {
    /// For a game at the start of `lockstep`, in which these inputs can be told apart.
    pub fn new(lockstep: Lockstep, menu: Menu, area: usize, budget: Budget) -> Self {
        Self {
            start: lockstep.state.clone(),
            lockstep,
            menu,
            step_work: 20 + area as u64 / 3,
            random: fastrand::Rng::with_seed(0),
            budget,
            samples: 0,
        }
    }

    /// Whether it has had less than its share of a search's `work`, and of `steps` besides.
    pub fn is_due(&self, work: u64, steps: u64) -> bool {
        self.budget.work < work / SHARE + steps * self.step_work
    }

    /// Compares each step of `route` from the start, where `sim` is, and then the steps that can follow.
    pub fn follow(&mut self, sim: &mut Sim, route: &Moves) -> Result<Option<Surprise>, Stop> {
        self.lockstep.state.clone_from(&self.start);
        let mut played = Moves::default();
        for command in route.iter() {
            let Command::Step(inputs) = command else {
                break;
            };
            match self.step(sim, &played, &inputs)? {
                Compared::Playing => played.push(inputs),
                Compared::Surprise(surprise) => return Ok(Some(surprise)),
                _ => return Ok(None),
            }
        }
        let (here, state) = (
            sim.snapshot().map_err(SolveError::from)?,
            self.lockstep.state.clone(),
        );
        let seats = sim.board().seats().len();
        for place in 0..self.menu.len() {
            // Several players have too many steps to try them all.
            let mut inputs: Vec<Input> = (0..seats)
                .map(|_| self.menu[self.random.usize(..self.menu.len())])
                .collect();
            if let Some(input) = inputs.get_mut(self.samples as usize % seats.max(1)) {
                *input = self.menu[place];
            }
            if let Compared::Surprise(surprise) = self.step(sim, &played, &inputs)? {
                return Ok(Some(surprise));
            }
            sim.restore(&here).map_err(SolveError::from)?;
            self.lockstep.state.clone_from(&state);
        }
        Ok(None)
    }

    fn step(&mut self, sim: &mut Sim, played: &Moves, inputs: &[Input]) -> Result<Compared, Stop> {
        self.budget.spend(self.step_work as usize)?;
        match self.lockstep.step(sim, inputs)? {
            Compared::Differs(how) => Err(differs(played, inputs, &how).into()),
            Compared::Endless => {
                self.budget.work += self.step_work * u64::from(Round::LIMIT);
                Ok(Compared::Endless)
            }
            compared => Ok(compared),
        }
    }
}

fn differs(played: &Moves, last: &[Input], how: &str) -> SolveError {
    let mut moves = played.clone();
    moves.push(Inputs::from(last));
    SolveError::Differs(format!("after \"{moves}\" {how}"))
}

impl Solver {
    /// Does what has to be done once before own rules are searched from where the worker's game is, and
    /// leaves it there. Gives the steps of the `stored` solution, if there was reason to play it.
    pub(crate) fn vet(
        &self,
        worker: &Worker,
        stored: Option<&Moves>,
        deadline: Option<Instant>,
    ) -> Result<Option<Moves>, SolveError> {
        if self.method == Method::World || worker.sim.get().board().catalog().is_none() {
            return Ok(None);
        }
        let mut ground = Ground::new(worker, self, deadline)?;
        let mut vet = || -> Result<Option<Moves>, Stop> {
            let steps = match stored {
                Some(stored) => Some(worker.steps_of(stored, &mut self.budget(deadline))?),
                None => None,
            };
            if let Some(steps) = &steps {
                while let Some(surprise) = ground.audit_route(steps)? {
                    ground.foresee(self, surprise)?;
                }
            }
            Ok(steps)
        };
        let steps = match vet() {
            Ok(steps) => steps,
            Err(Stop::Limit(_)) => None,
            Err(Stop::Error(error)) => return Err(error),
        };
        if ground.is_pruned_at_first(self) {
            ground.return_to_start()?;
            self.probe(worker, ground.area(), deadline)?;
        }
        ground.return_to_start()?;
        Ok(steps)
    }

    /// Pruning skips just the steps in which a false promise shows, so a short search goes without it.
    fn probe(
        &self,
        worker: &Worker,
        area: usize,
        deadline: Option<Instant>,
    ) -> Result<(), SolveError> {
        let mut probe = (self.clone().method(Method::Unpruned).aim(Aim::Short))
            .max_steps(usize::MAX)
            .memory_limit(PROBE_BYTES)
            .on_progress(|_| {});
        (probe.forbidden, probe.dodged) = (Mechanics::NONE, None);
        (probe.effort, probe.audited_steps) = (PROBE + PROBE_A_CELL * area as u64, 0);
        match Hunt::new(worker, &probe, deadline)?.in_lane(1).finish() {
            Ok(_) | Err(SolveError::Unpackable(_)) => Ok(()),
            Err(error) => Err(error),
        }
    }
}
