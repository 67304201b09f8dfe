//! Auditing a search under a game's own rules against the ECS, which is the game as it is played.
//!
//! The packed board is the same game for any rule that keeps to the guide. One that goes by ids, keeps
//! state of its own or depends on chance is found out here, as far as a sample can.

pub(crate) mod lockstep;

use muscleman_core::{Command, Input, Inputs, Moves};
use muscleman_rules::{Board, Round};
use muscleman_sim::Sim;

use self::lockstep::{Compared, Lockstep};
use crate::{
    budget::Budget,
    error::SolveError,
    space::{combinations::Menu, packed::miss::LayoutMiss},
    stop::Stop,
};

/// An audit gets one unit of work for this many of its search.
const SHARE: u64 = 40;
/// The steps that are compared before the proof of each further question of a check.
pub(crate) const AUDITED_STEPS_PER_QUESTION: u64 = 60;

/// Compares steps from a search's start in the ECS and on the packed state.
pub(crate) struct Audit {
    lockstep: Lockstep,
    start: Vec<u32>,
    menu: Menu,
    /// The work of one step on both boards.
    step_work: u64,
    random: fastrand::Rng,
    /// The audit's own budget, so that auditing doesn't change what the search does with its work.
    pub budget: Budget,
    /// How many states the audit has sampled.
    pub samples: u32,
}

impl Audit {
    /// An audit of a game that is at the start of `lockstep`. `menu` has the inputs that the rules
    /// can tell apart.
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

    /// Whether the audit has had less than its share of a search's `work`, or less than the work of
    /// `steps`.
    pub fn is_due(&self, work: u64, steps: u64) -> bool {
        self.budget.work < (work / SHARE).max(steps * self.step_work)
    }

    /// Compares each step of `route` from the start, where `sim` is, and then the steps that can follow.
    pub fn follow(&mut self, sim: &mut Sim, route: &Moves) -> Result<Option<LayoutMiss>, Stop> {
        self.lockstep.state.clone_from(&self.start);
        let mut played = Moves::default();
        for command in route.iter() {
            let Command::Step(inputs) = command else {
                break;
            };
            match self.step(sim, &played, &inputs)? {
                Compared::Playing => played.push(inputs),
                Compared::LayoutMiss(miss) => return Ok(Some(miss)),
                _ => return Ok(None),
            }
        }
        let (here, state) = (
            sim.snapshot().map_err(SolveError::from)?,
            self.lockstep.state.clone(),
        );
        let seats = sim.board().seats().len();
        let menu = self.sample_inputs(sim)?;
        for place in 0..menu.len() {
            // Several players have too many steps to try them all.
            let mut inputs: Vec<Input> = (0..seats)
                .map(|_| menu[self.random.usize(..menu.len())])
                .collect();
            if let Some(input) = inputs.get_mut(self.samples as usize % seats.max(1)) {
                *input = menu[place];
            }
            if let Compared::LayoutMiss(miss) = self.step(sim, &played, &inputs)? {
                return Ok(Some(miss));
            }
            sim.restore(&here).map_err(SolveError::from)?;
            self.lockstep.state.clone_from(&state);
        }
        Ok(None)
    }

    /// Every input but the clicks and drags, and a few of those, as there may be hundreds.
    fn sample_inputs(&mut self, sim: &Sim) -> Result<Menu, SolveError> {
        const CELL_INPUTS: usize = 6;
        let legal = sim.board().cell_inputs()?;
        let some = self.random.choose_multiple(legal, CELL_INPUTS);
        Ok(self.menu.iter().copied().chain(some).collect())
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

pub(crate) fn differs(played: &Moves, last: &[Input], how: &str) -> SolveError {
    let mut moves = played.clone();
    moves.push(Inputs::from(last));
    SolveError::Differs(format!("after \"{moves}\" {how}"))
}
