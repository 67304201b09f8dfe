//! Testing that a game's own rules are the same game in the ECS and in the solver.

use std::sync::Arc;

use muscleman_core::Moves;
use muscleman_level::Level;
use muscleman_rules::Board;
use muscleman_sim::Sim;

use crate::{
    answer::Outcome,
    error::SolveError,
    solver::{Method, Solver},
    space::{
        audit::{
            differs,
            lockstep::{Compared, Lockstep},
        },
        combinations::menu_of,
        packed::{layout::Layout, miss::LayoutMiss},
    },
};

/// One step in this many starts from a new layout, as a search from a save would.
const FRESH_START: u32 = 6;

/// Random play starts afresh after this many steps, as it soon gets stuck.
const LONGEST_GAME: usize = 60;

impl Solver {
    /// Tests the [rules](Self::rules) on `level`. The test plays that many random `steps`, the same
    /// each time, in the ECS and on the solver's packed state. Then it solves the level with
    /// pruning and without, so give it a small one.
    ///
    /// # Errors
    ///
    /// [`SolveError::Differs`] if the boards or the answers differ: a rule goes by the order of ids or
    /// keeps state of its own. Any other, if a rule fails or the level can't be packed or searched.
    pub fn test_rules(&self, level: &Level, steps: usize) -> Result<(), SolveError> {
        let (mut sim, mut random) = (self.make_world(), fastrand::Rng::with_seed(0));
        let (mut known_misses, mut played, mut lockstep) = (Vec::new(), Moves::default(), None);
        sim.load(level)?;
        for _ in 0..steps {
            if sim.is_won() || sim.is_lost() || played.len() >= LONGEST_GAME {
                sim.load(level)?;
                (played, lockstep) = (Moves::default(), None);
            }
            if sim.is_won() || sim.is_lost() {
                break;
            }
            let mut menu = menu_of(sim.board().catalog());
            menu.extend(sim.board().cell_inputs()?);
            let seats = sim.board().seats().len();
            let inputs: Vec<_> = (0..seats)
                .map(|_| menu[random.usize(..menu.len())])
                .collect();
            lockstep.take_if(|_| random.u32(..FRESH_START) == 0);
            loop {
                let current = match &mut lockstep {
                    Some(current) => current,
                    None => lockstep.insert(join(&sim, &known_misses)?),
                };
                match current.step(&mut sim, &inputs)? {
                    Compared::Differs(how) => return Err(differs(&played, &inputs, &how)),
                    Compared::LayoutMiss(miss) => {
                        miss.add_to(&mut known_misses)?;
                        lockstep = None;
                    }
                    Compared::Endless => break,
                    Compared::Playing | Compared::Over => break played.push(&inputs[..]),
                }
            }
        }
        self.test_pruning(level)
    }

    fn test_pruning(&self, level: &Level) -> Result<(), SolveError> {
        let solve = |method| {
            self.clone()
                .method(method)
                .solve(level)
                .map(|answer| answer.outcome)
        };
        match (solve(Method::Unpruned)?, solve(Method::Packed)) {
            (Outcome::Limit(_) | Outcome::Unproved { .. }, _)
            | (_, Ok(Outcome::Limit(_) | Outcome::Unproved { .. })) => Ok(()),
            (whole, pruned) => match (whole.steps(), pruned?.steps()) {
                (whole, pruned) if whole == pruned => Ok(()),
                (whole, pruned) => Err(SolveError::Differs(format!(
                    "the fewest steps are {whole:?}, but with pruning {pruned:?}"
                ))),
            },
        }
    }
}

/// A packed board in the state of `sim`.
fn join(sim: &Sim, known_misses: &[LayoutMiss]) -> Result<Lockstep, SolveError> {
    let rules = sim.rules_alone().ok_or(SolveError::OwnRules)?;
    let layout = Layout::with_room_for(&sim.picture(), known_misses)?.continuing(&sim.board());
    Ok(Lockstep::new(Arc::new(layout), rules))
}
