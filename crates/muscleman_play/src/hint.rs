//! Hints and solutions: from what is known to win, and else from the solver.

use std::{collections::HashMap, time::Duration};

use muscleman_sim::{Snapshot, prelude::*};
use muscleman_solver::{Hint, Outcome, SolveError, Solver};

use crate::{glossary::describe, words::counted};

/// A longer solution is not worth watching, or following.
const LONGEST: usize = 100_000;

/// How long a step forward is sought before a known way back is given.
const GLANCE: Duration = Duration::from_millis(200);

/// What to do next.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Advice {
    /// The search is under way.
    Thinking,
    /// These moves win from here.
    Onward(Moves),
    /// It can't be won from here, but can after this many undos.
    Undo(usize),
    /// After this many undos, the way on is known.
    Rejoin(usize),
    /// There is no advice, for this reason.
    Sorry(String),
}

impl Advice {
    /// What takes the advice.
    pub(crate) fn commands(&self) -> Vec<PlayCommand> {
        match self {
            Self::Onward(moves) => moves.iter().take(1).collect(),
            Self::Undo(count) | Self::Rejoin(count) => vec![PlayCommand::Undo; *count],
            _ => Vec::new(),
        }
    }

    /// The advice in words. `key` names the key with which the player of a rank gives an input, and
    /// `taker` is what takes the advice.
    pub fn words(&self, key: impl Fn(usize, Input) -> Option<String>, taker: &str) -> String {
        let advice = match self {
            Self::Thinking => return "Thinking... Any move stops me.".into(),
            Self::Sorry(why) => return why.clone(),
            Self::Undo(count) => format!(
                "It can't be won from here. Undo {}",
                counted(*count, "step")
            ),
            Self::Rejoin(count) => {
                format!("Hint: undo {} to a way that wins", counted(*count, "step"))
            }
            Self::Onward(moves) => {
                let Some(PlayCommand::Step(inputs)) = moves.iter().next() else {
                    return "There is nothing left to do.".into();
                };
                let acts = inputs
                    .iter()
                    .enumerate()
                    .filter(|(_, input)| **input != Input::Wait);
                let acts = acts.map(|(rank, &input)| {
                    let who = (inputs.len() > 1).then(|| format!("player {}, ", rank + 1));
                    let key = key(rank, input).map(|key| format!(" ({key})"));
                    who.unwrap_or_default() + &describe(input) + &key.unwrap_or_default()
                });
                let acts = acts.reduce(|all, act| format!("{all}; together with {act}"));
                let acts = acts.unwrap_or_else(|| describe(Input::Wait));
                format!("Hint: {acts}. {} to go", counted(moves.len(), "step"))
            }
        };
        format!("{advice}. {taker} plays it.")
    }
}

/// The steps of `moves` up to their win, without any that change nothing or are undone.
fn winning_steps(sim: &mut Sim, level: &Level, moves: &Moves) -> Option<Moves> {
    sim.load(level).ok()?;
    for command in moves.iter().take(LONGEST) {
        sim.play(command).ok()?;
        if sim.is_won() {
            return Some(sim.history().moves());
        }
    }
    None
}

/// The shortest of the `known` that really wins, or else the solver's.
pub(crate) fn solution(solver: &Solver, level: &Level, known: &[Moves]) -> Result<Moves, String> {
    let mut sim = Sim::new();
    let winning = known
        .iter()
        .filter_map(|moves| winning_steps(&mut sim, level, moves));
    if let Some(moves) = winning.min_by_key(Moves::len) {
        return Ok(moves);
    }
    match solver.solve(level).map(|answer| answer.outcome) {
        Ok(Outcome::Solved(moves)) => Ok(moves),
        Ok(Outcome::Unsolvable) => Err("This level can't be won.".into()),
        Ok(Outcome::Limit(limit)) => Err(format!(
            "The solver reached its {limit}, and has no solution."
        )),
        Err(error) => Err(format!("There is no solution: {error}")),
    }
}

/// Tells the best advice so far, and perhaps a better one later.
pub(crate) fn advise(
    solver: &Solver,
    level: &Level,
    played: &Moves,
    known: &[Moves],
    tell: impl Fn(Advice),
) {
    let advice = || -> Result<Advice, SolveError> {
        let mut sim = Sim::new();
        let ways: Vec<_> = known
            .iter()
            .filter_map(|it| winning_steps(&mut sim, level, it))
            .collect();
        // For each state on one of the ways: the steps left, and which way it is.
        let mut left = HashMap::<Snapshot, (usize, usize)>::new();
        for (way, moves) in ways.iter().enumerate() {
            sim.load(level)?;
            for (done, command) in moves.iter().enumerate() {
                let here = (moves.len() - done, way);
                let best = left.entry(sim.snapshot()?).or_insert(here);
                *best = here.min(*best);
                sim.play(command)?;
            }
        }

        sim.load(level)?;
        let mut back = None;
        for (done, command) in played.iter().enumerate() {
            if !left.is_empty() && left.contains_key(&sim.snapshot()?) {
                back = Some(Advice::Rejoin(played.len() - done));
            }
            sim.play(command)?;
        }
        let here = sim.snapshot()?;
        if let Some(&(steps, way)) = left.get(&here) {
            return Ok(Advice::Onward(
                ways[way].iter().skip(ways[way].len() - steps).collect(),
            ));
        }

        let search = |solver: &Solver| solver.solve_snapshot(level, &here).map(|it| it.outcome);
        let mut outcome = None;
        if let Some(back) = &back {
            outcome =
                Some(search(&solver.clone().time_limit(GLANCE))?).filter(|it| it.limit().is_none());
            outcome.is_none().then(|| tell(back.clone()));
        }
        let too_hard = || {
            Advice::Sorry("This one is too hard for a hint from here. Try again further on.".into())
        };
        Ok(match outcome.map_or_else(|| search(solver), Ok)? {
            Outcome::Solved(moves) => Advice::Onward(moves),
            Outcome::Limit(_) => back.unwrap_or_else(too_hard),
            // A way back that is known is worth no long search for a shorter one.
            Outcome::Unsolvable => match back {
                Some(Advice::Rejoin(most)) => {
                    match solver.clone().time_limit(GLANCE).hint(level, played)? {
                        Hint::Undo(undos) => Advice::Undo(undos.min(most)),
                        _ => Advice::Undo(most),
                    }
                }
                _ => match solver.hint(level, played)? {
                    Hint::Undo(undos) => Advice::Undo(undos),
                    Hint::Unwinnable => {
                        Advice::Sorry("This level can't be won, even from its start.".into())
                    }
                    _ => Advice::Sorry("It can't be won from here. Undo, or restart.".into()),
                },
            },
        })
    };
    tell(advice().unwrap_or_else(|error| Advice::Sorry(format!("There is no hint: {error}"))));
}
