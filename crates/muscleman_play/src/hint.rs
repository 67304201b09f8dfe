//! Hints and solutions: from what is known to win, and else from the solver.

use std::{collections::HashMap, time::Duration};

use muscleman_sim::{Snapshot, prelude::*};
use muscleman_solver::{Aim, Hint, Outcome, SolveError, Solver};
use serde::{Deserialize, Serialize};

use crate::{glossary::describe, words::counted};

/// A longer solution is not worth watching, or following.
const LONGEST: usize = 100_000;

/// How long a step forward is sought before a known way back is given.
const GLANCE: Duration = Duration::from_millis(200);

/// What to do next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Advice {
    /// The search is under way.
    Thinking,
    /// These moves win from here, and no fewer do.
    Onward(Moves),
    /// These moves win from here, but fewer might.
    SomeWay(Moves),
    /// It can't be won from here, but can after this many undos.
    Undo(usize),
    /// After this many undos, the way on is known.
    Rejoin(usize),
    /// There is no advice, for this reason.
    Sorry(String),
}

/// Moves that may win a level from its start.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Way {
    pub moves: Moves,
    /// How many of the last steps are known to be the shortest way.
    pub proved: usize,
}

impl Advice {
    fn onward(moves: Moves, is_shortest: bool) -> Self {
        if is_shortest || moves.len() <= 1 {
            Self::Onward(moves)
        } else {
            Self::SomeWay(moves)
        }
    }

    /// What takes the advice.
    pub(crate) fn commands(&self) -> Vec<PlayCommand> {
        match self {
            Self::Onward(moves) | Self::SomeWay(moves) => moves.iter().take(1).collect(),
            Self::Undo(count) | Self::Rejoin(count) => vec![PlayCommand::Undo; *count],
            _ => Vec::new(),
        }
    }

    /// The advice in words. `key` names the key with which the player of a rank gives an input, and
    /// `taker` is what takes the advice.
    pub fn words(
        &self,
        uses: &crate::glossary::Uses,
        key: impl Fn(usize, Input) -> Option<String>,
        taker: &str,
    ) -> String {
        let steps = |count: usize| counted(count, "step");
        let advice = match self {
            Self::Thinking => return "Thinking... Any move stops me.".into(),
            Self::Sorry(why) => return why.clone(),
            Self::Undo(count) => format!("It can't be won from here. Undo {}", steps(*count)),
            Self::Rejoin(count) => format!("Hint: undo {} to a way that wins", steps(*count)),
            Self::Onward(moves) | Self::SomeWay(moves) => {
                let Some(PlayCommand::Step(inputs)) = moves.iter().next() else {
                    return "There is nothing left to do.".into();
                };
                let acts = (0..).zip(inputs.iter()).filter(|it| *it.1 != Input::Wait);
                let acts = acts.map(|(rank, &input)| {
                    let who = (inputs.len() > 1).then(|| format!("player {}, ", rank + 1));
                    let key = key(rank, input).map(|key| format!(" ({key})"));
                    who.unwrap_or_default() + &uses.describe(input) + &key.unwrap_or_default()
                });
                let acts = acts.reduce(|all, act| format!("{all}; together with {act}"));
                let acts = acts.unwrap_or_else(|| describe(Input::Wait));
                let doubt = if matches!(self, Self::SomeWay(_)) {
                    ", maybe not the fewest"
                } else {
                    ""
                };
                format!("Hint: {acts}. {} to go{doubt}", steps(moves.len()))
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

/// The advice for the game of that save, or else for the level's start. A way back that is known is told first, if the search takes a while.
pub(crate) fn advise(
    mut sim: Sim,
    solver: &Solver,
    level: &Level,
    save_text: Option<&str>,
    known: &[Way],
    tell: impl Fn(Advice),
) -> Result<Advice, SolveError> {
    // For each state on a way that wins: the steps left, and which way it is.
    let (mut left, mut ways) = (HashMap::<Snapshot, (usize, usize)>::new(), Vec::new());
    for Way { moves, .. } in known {
        let moves = winning_steps(&mut sim, level, moves).unwrap_or_default();
        for steps in 1..=moves.len() {
            sim.play(PlayCommand::Undo)?;
            let best = left.entry(sim.snapshot()?).or_insert((steps, ways.len()));
            *best = (*best).min((steps, ways.len()));
        }
        ways.push(moves);
    }

    match save_text {
        Some(text) => sim.load_save(&Save::from_ron(text).map_err(SimError::from)?)?,
        None => _ = sim.load(level)?,
    }
    let (game, here) = (sim.save()?, sim.snapshot()?);
    if let Some(&(steps, way)) = left.get(&here) {
        let rest = ways[way].iter().skip(ways[way].len() - steps);
        return Ok(Advice::onward(rest.collect(), steps <= known[way].proved));
    }

    let mut back = None;
    for undos in (1..=sim.history().undos_to_start()).filter(|_| !left.is_empty()) {
        sim.play(PlayCommand::Undo)?;
        if left.contains_key(&sim.snapshot()?) {
            back = Some(undos);
            break;
        }
    }

    let solver = &solver.clone().aim(Aim::Short);
    let hasty = back.map(|_| solver.clone().time_limit(GLANCE));
    let first = hasty.as_ref().unwrap_or(solver);
    let mut answer = first.solve_snapshot(level, &here)?;
    if let (Outcome::Limit(_), None, Some(undos)) = (&answer.outcome, &answer.best, back) {
        tell(Advice::Rejoin(undos));
        answer = solver.solve_snapshot(level, &here)?;
    }
    if let Some(moves) = answer.best.clone() {
        return Ok(Advice::onward(moves, answer.proved_shortest()));
    }
    let sorry = |why: &str| Advice::Sorry(why.into());
    Ok(match (answer.outcome, back) {
        (Outcome::Limit(_), Some(undos)) => Advice::Rejoin(undos),
        (Outcome::Limit(_), None) => sorry("This is too hard for the solver from here."),
        _ => match (first.hint_for_save(&game)?, back) {
            (Hint::Undo(undos), _) => Advice::Undo(undos.min(back.unwrap_or(undos))),
            (_, Some(undos)) => Advice::Undo(undos),
            (Hint::Unwinnable, _) => sorry("This level can't be won, even from its start."),
            _ => sorry("It can't be won from here. Undo, or restart."),
        },
    })
}
