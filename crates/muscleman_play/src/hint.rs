//! The solver's hints, as a player gets them.

use muscleman_sim::prelude::*;
use muscleman_solver::{Aim, Hint, SolveError, Solver};
use serde::{Deserialize, Serialize};

use crate::{
    glossary::{Uses, describe},
    language::Language,
    say,
};

/// How far a request for a hint has come.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Advice {
    /// The search is under way.
    Thinking,
    /// The solver has answered.
    Given(Hint),
    /// The search has failed, for this reason.
    Failed(String),
}

impl Advice {
    /// The commands that follow the advice.
    pub(crate) fn commands(&self) -> Vec<PlayCommand> {
        match self {
            Self::Given(Hint::Way { moves, .. }) => moves.iter().take(1).collect(),
            Self::Given(Hint::Undo(count) | Hint::Rejoin(count)) => vec![PlayCommand::Undo; *count],
            _ => Vec::new(),
        }
    }

    /// The advice in words. `key` names the key with which the player of a rank gives an input, and
    /// `accept_key` names the key that plays the advice.
    pub fn words(
        &self,
        uses: &Uses,
        key: impl Fn(usize, Input) -> Option<String>,
        accept_key: &str,
        language: &Language,
    ) -> String {
        match self {
            Self::Given(Hint::Undo(count)) => {
                say!(language, "hint-undo", count = *count, key = accept_key)
            }
            Self::Given(Hint::Rejoin(count)) => {
                say!(language, "hint-rejoin", count = *count, key = accept_key)
            }
            Self::Given(Hint::Way { moves, is_shortest }) => {
                let Some(PlayCommand::Step(inputs)) = moves.iter().next() else {
                    return language.say("hint-won");
                };
                let acts = (0..)
                    .zip(inputs.iter())
                    .filter(|&(_, &input)| input != Input::Wait);
                let acts = acts.map(|(rank, &input)| {
                    let key = key(rank, input).map(|key| format!(" ({key})"));
                    let act = uses.describe(input, language) + &key.unwrap_or_default();
                    match inputs.len() {
                        1 => act,
                        _ => say!(language, "hint-for-player", number = rank + 1, input = act),
                    }
                });
                let acts =
                    acts.reduce(|all, act| say!(language, "hint-together", one = all, other = act));
                let acts = acts.unwrap_or_else(|| describe(Input::Wait, language));
                let id = if *is_shortest {
                    "hint-shortest"
                } else {
                    "hint-maybe-longer"
                };
                say!(
                    language,
                    id,
                    input = acts,
                    count = moves.len(),
                    key = accept_key
                )
            }
            _ => self.status_text(language),
        }
    }

    /// What is said when the advice has no move to play.
    pub(crate) fn status_text(&self, language: &Language) -> String {
        language.say(match self {
            Self::Thinking => "hint-thinking",
            Self::Failed(why) => return why.clone(),
            Self::Given(Hint::Won) => "hint-won",
            Self::Given(Hint::Unwinnable) => "hint-unwinnable",
            Self::Given(Hint::Stuck(_)) => "hint-stuck",
            Self::Given(_) => "hint-too-hard",
        })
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
