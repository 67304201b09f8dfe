//! The solver's hints, as a player gets them.

use muscleman_sim::prelude::*;
use muscleman_solver::{Aim, Hint, SolveError, Solver};
use serde::{Deserialize, Serialize};

use crate::{glossary::describe, words::counted};

/// How far a request for a hint has come.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Advice {
    /// The search is under way.
    Thinking,
    /// The solver has answered.
    Given(Hint),
    /// It has failed, as these words say.
    Failed(String),
}

impl Advice {
    /// What takes the advice.
    pub(crate) fn commands(&self) -> Vec<PlayCommand> {
        match self {
            Self::Given(Hint::Way { moves, .. }) => moves.iter().take(1).collect(),
            Self::Given(Hint::Undo(count) | Hint::Rejoin(count)) => vec![PlayCommand::Undo; *count],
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
            Self::Given(Hint::Undo(count)) => {
                format!("It can't be won from here. Undo {}", steps(*count))
            }
            Self::Given(Hint::Rejoin(count)) => {
                format!("Hint: undo {} to a way that wins", steps(*count))
            }
            Self::Given(Hint::Way { moves, is_shortest }) => {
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
                let doubt = if *is_shortest {
                    ""
                } else {
                    ", maybe not the fewest"
                };
                format!("Hint: {acts}. {} to go{doubt}", steps(moves.len()))
            }
            _ => return self.excuse().into(),
        };
        format!("{advice}. {taker} plays it.")
    }

    /// What is said where there is nothing to play.
    pub(crate) fn excuse(&self) -> &str {
        match self {
            Self::Thinking => "Thinking... Any move stops me.",
            Self::Failed(why) => why,
            Self::Given(Hint::Won) => "There is nothing left to do.",
            Self::Given(Hint::Unwinnable) => "This level can't be won, even from its start.",
            Self::Given(Hint::Stuck(_)) => "It can't be won from here. Undo, or restart.",
            Self::Given(_) => "This is too hard for the solver from here.",
        }
    }
}

/// The hint for the game of that save, or else for the level's start.
pub(crate) fn seek(
    solver: Solver,
    level: &Level,
    save_text: Option<&str>,
) -> Result<Hint, SolveError> {
    let solver = solver.aim(Aim::Short);
    match save_text {
        Some(text) => solver.hint_for_save(&Save::from_ron(text).map_err(SimError::from)?),
        None => solver.hint(level, &Moves::default()),
    }
}
