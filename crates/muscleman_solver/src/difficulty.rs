//! How hard a level is, told by how a player fares who tries moves at random.
//!
//! A *move* is a step that changes the scene, with the walk before it. The player sees a win that is a
//! few moves away, and in Sokoban pushes no box to where it could never reach a goal.

#[cfg(test)]
mod fit;
mod surroundings;

use std::time::Instant;

use muscleman_core::Moves;

use crate::{
    difficulty::surroundings::Surroundings,
    hunt::ground::Ground,
    search::Stop,
    solver::{Method, Solver},
    worker::Worker,
};

/// The work that goes into the states around the solution.
pub(crate) const THOROUGH: u64 = 60_000;
/// How many moves ahead the player sees a win.
const FORESIGHT: u32 = 4;
/// How often the chances are passed on from move to move.
const SWEEPS: usize = 60;
/// What `fit` finds: a constant, and the weight of each feature.
const WEIGHTS: [f64; 4] = [0.0, 10.0, 0.0, 1.0];

/// The difficulty of the worker's game as it stands, which `solution` wins. It doesn't depend on the
/// solver's method.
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

/// As it is shown.
pub(crate) fn figure(difficulty: f64) -> u16 {
    difficulty.round().max(1.0) as u16
}

/// A 1, and the logarithms of the player's odds, of the room for error, and of the steps.
fn features(
    worker: &Worker,
    solver: &Solver,
    solution: &Moves,
    work: u64,
    deadline: Option<Instant>,
) -> Result<[f64; 4], Stop> {
    let solver = solver.clone().method(Method::Auto);
    let mut ground = Ground::new(worker, &solver)?;
    let around = loop {
        let mut space = ground.space(&solver)?;
        let found = Surroundings::of(&mut *space, solution, work, &mut solver.budget(deadline));
        match space.surprise() {
            Some(surprise) => ground.foresee(&solver, surprise)?,
            None => break found?,
        }
    };
    let choices = around.choices();
    let mut chances = vec![0.0; around.len()];
    for _ in 0..SWEEPS {
        for (state, moves_left, next) in &choices {
            let total: f64 = next.iter().map(|&it| chances[it]).sum();
            let is_seen = *moves_left <= FORESIGHT;
            chances[*state] = if is_seen {
                1.0
            } else {
                total / next.len() as f64
            };
        }
    }
    // The standard library's logarithm may differ from machine to machine.
    let odds = -libm::log(chances[Surroundings::START].max(f64::MIN_POSITIVE));
    let [odds, room, steps] = [odds, choices.len() as f64, solution.len() as f64].map(libm::log1p);
    Ok([1.0, odds, room, steps])
}
