//! The changes of one cell that make a draft better.

use std::ops::ControlFlow;

use muscleman_core::{Item, Kind, Moves, Pos};
use muscleman_level::Draft;

use crate::{
    answer::{Limit, Outcome},
    design::{
        changes::{CellChange, changeable},
        difficulty::{RATING_EFFORT, rounded},
        trial::{Evaluator, Trial},
    },
    error::SolveError,
    search::worker::Worker,
    solver::{Aim, Solver},
    stop::Stop,
};

/// The work of each search.
const EFFORT: u64 = 150_000;

/// A change of one cell, after which the level can be won.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Suggestion {
    /// The cell to change.
    pub cell: Pos,
    /// Everything that the cell holds after the change.
    pub items: Vec<Item>,
    /// How the change improves the level.
    pub gain: Gain,
    /// Whether the gain is proved. If not, a short search found nothing against it.
    pub is_proved: bool,
    /// The best solution that was found for the changed level.
    pub solution: Moves,
    /// The [difficulty](crate::Check::difficulty) of the changed level.
    pub difficulty: u16,
}

/// How a [`Suggestion`] improves a level. No suggestion opens a way round a need that held.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Gain {
    /// The level becomes solvable. Before, it had no solution, or none was found.
    Solvable,
    /// These entries of the level's `needs` could be bypassed, and now can't.
    Closes(Vec<String>),
    /// The level gets a higher difficulty.
    Harder,
}

impl Solver {
    /// Tries each change of one unlocked cell of `draft`, on one thread, and passes those that
    /// improve the level to `take`. Walls are tried first. A draft that is not a valid level gets
    /// no suggestions.
    ///
    /// Returns the limit that stopped the call, if one did.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn suggest(
        &self,
        draft: &Draft,
        take: impl FnMut(Suggestion) -> ControlFlow<()>,
    ) -> Result<Option<Limit>, SolveError> {
        let (worker, mut solver) = (Worker::new(self), self.clone().aim(Aim::Short));
        solver.effort = EFFORT;
        match suggest(
            &Evaluator {
                solver,
                worker: &worker,
                deadline: self.deadline(),
            },
            draft,
            take,
        ) {
            Ok(()) => Ok(None),
            Err(Stop::Limit(limit)) => Ok(Some(limit)),
            Err(Stop::Error(error)) => Err(error),
        }
    }
}

fn suggest(
    evaluator: &Evaluator,
    draft: &Draft,
    mut take: impl FnMut(Suggestion) -> ControlFlow<()>,
) -> Result<(), Stop> {
    let Some(mut now) = evaluator.solve(draft.clone(), None)? else {
        return Ok(());
    };
    if now.answer.outcome.moves().is_some() {
        evaluator.test_needs(&mut now, None)?;
    }
    let (difficulty, cells) = (
        rounded(evaluator.difficulty(&now, RATING_EFFORT)?),
        changeable(draft),
    );
    let brushes = draft.brushes();
    let usual = [Kind::WeakWall, Kind::Water].map(Item::Plain).into_iter();
    let usual = usual.filter(|item| {
        now.level.ruleset() != muscleman_core::Ruleset::Classic && brushes.contains(item)
    });
    let mut tried = rustc_hash::FxHashSet::default();
    for change in CellChange::all(usual.chain(now.level.items().map(|(_, item)| item.clone()))) {
        for &cell in &cells {
            let new = change
                .make(draft, cell)
                .filter(|new| tried.insert((cell, new.cell(cell).to_vec())));
            let trial = new
                .map(|new| evaluator.solve(new, Some(&now)))
                .transpose()?
                .flatten();
            let Some((solution, mut trial)) =
                trial.and_then(|trial| Some((trial.answer.outcome.moves().cloned()?, trial)))
            else {
                continue;
            };
            evaluator.test_needs(&mut trial, Some(&now))?;
            let Some((gain, is_proved)) = gain(&now, &trial).filter(|_| !solution.is_empty())
            else {
                continue;
            };
            let (items, new_difficulty) = (
                trial.draft.cell(cell).to_vec(),
                rounded(evaluator.difficulty(&trial, RATING_EFFORT)?),
            );
            let is_gain = gain != Gain::Harder || new_difficulty > difficulty;
            if is_gain
                && take(Suggestion {
                    cell,
                    items,
                    gain,
                    is_proved,
                    solution,
                    difficulty: new_difficulty,
                })
                .is_break()
            {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// The gain that a change may bring, and whether it is proved. `None` if the change breaks a need.
fn gain(before: &Trial, after: &Trial) -> Option<(Gain, bool)> {
    if before.answer.outcome.moves().is_none() {
        return Some((Gain::Solvable, true));
    }
    let (mut closed, mut is_proved) = (Vec::new(), true);
    for (need, changed) in before.needs.iter().zip(&after.needs) {
        let (old, new) = (&need.without, &changed.without);
        match (old.outcome.moves(), new.outcome.moves()) {
            (None, Some(_)) => return None,
            (Some(_), None) => closed.push(need.name.clone()),
            _ => {}
        }
        is_proved &= new.outcome.moves().is_some() || new.outcome == Outcome::Unsolvable;
    }
    Some(match closed.is_empty() {
        true => (Gain::Harder, is_proved && after.answer.proved_shortest()),
        false => (Gain::Closes(closed), is_proved),
    })
}
