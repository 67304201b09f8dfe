//! Rating a level's difficulty by the odds of a player who makes random moves.
//!
//! A *move* is a step that changes the scene, with the walk before it. The player sees a win that is a
//! few moves away, and makes no move that loses at a glance, such as a box into a corner.

#[cfg(test)]
mod fit;
mod surroundings;

use muscleman_core::Moves;
use web_time::Instant;

use crate::{
    design::difficulty::surroundings::{Choice, Surroundings},
    search::{setup::SearchSetup, worker::Worker},
    solver::{Method, Solver},
    stop::Stop,
};

/// The work that goes into the states around the solution.
pub(crate) const RATING_EFFORT: u64 = 250_000;
/// How many moves ahead the player sees a win.
const LOOKAHEAD: u32 = 4;
/// The sweeps of value iteration, each of which updates every state's chance of a win.
const SWEEPS: usize = 20;
/// The constant term and the weight of each feature, as fitted by the test in `fit.rs`.
const WEIGHTS: Features = [23.5, 23.8, 13.7, -14.4, -10.3];

/// A constant 1, and then the logarithms of: the player's odds, the solution's steps, the fewest
/// moves, and the heuristic's estimate at the start.
type Features = [f64; 5];

/// The difficulty of the worker's game in its current state, from which `solution` wins. The result
/// doesn't depend on the solver's method.
pub(crate) fn rate(
    worker: &Worker,
    solver: &Solver,
    solution: &Moves,
    work: u64,
    deadline: Option<Instant>,
) -> Result<f64, Stop> {
    let features = features(worker, solver, solution, work, deadline)?;
    Ok(features.iter().zip(WEIGHTS).map(|(a, b)| a * b).sum())
}

/// The difficulty as users see it: a whole number from 1 up.
pub(crate) fn rounded(difficulty: f64) -> u16 {
    difficulty.round().max(1.0) as u16
}

fn features(
    worker: &Worker,
    solver: &Solver,
    solution: &Moves,
    work: u64,
    deadline: Option<Instant>,
) -> Result<Features, Stop> {
    let solver = solver.clone().method(Method::Auto);
    let mut setup = SearchSetup::new(worker, &solver, deadline)?;
    let (around, apparent_steps) = loop {
        let mut space = setup.space(&solver)?;
        let apparent_steps = space.steps_left()?.unwrap_or(0);
        let found = Surroundings::of(&mut *space, solution, work, &mut solver.budget(deadline));
        match space.miss() {
            Some(miss) => setup.make_room_for(&solver, miss)?,
            None => break (found?, apparent_steps),
        }
    };
    let choices = around.choices();
    let mut chances = vec![0.0; around.len()];
    for _ in 0..SWEEPS {
        for Choice {
            state,
            moves_left,
            next,
        } in &choices
        {
            let total: f64 = next.iter().map(|&child| chances[child]).sum();
            let is_seen = *moves_left <= LOOKAHEAD;
            chances[*state] = if is_seen {
                1.0
            } else {
                total / next.len() as f64
            };
        }
    }
    // The standard library's logarithm may differ from machine to machine.
    let odds = -libm::log(chances[Surroundings::START].max(f64::MIN_POSITIVE));
    let start = choices
        .iter()
        .find(|choice| choice.state == Surroundings::START);
    let moves = start.map_or(0, |choice| choice.moves_left);
    // There is no estimate under most games' own rules.
    let apparent_steps = if apparent_steps == 0 {
        moves
    } else {
        apparent_steps
    };
    let [odds, steps, moves, apparent_steps] = [
        odds,
        solution.len() as f64,
        moves.into(),
        apparent_steps.into(),
    ]
    .map(libm::log1p);
    Ok([1.0, odds, steps, moves, apparent_steps])
}
