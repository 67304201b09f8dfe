//! The best changes of one cell, as they are found.

use std::{cmp::Reverse, ops::ControlFlow, time::Duration};

use muscleman_level::Draft;
use muscleman_solver::{Gain, Solver, Suggestion};
use serde::{Deserialize, Serialize};

/// More would not be read.
const MOST: usize = 30;
const TIME_LIMIT: Duration = Duration::from_secs(120);

/// What the search for changes to a draft has found so far.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Suggestions {
    /// Those that close most cheats first, and then the hardest.
    pub best: Vec<Suggestion>,
    /// Once it is over: how it ended, in a sentence.
    pub ending: Option<String>,
}

pub(crate) fn gather(solver: Solver, draft: &Draft, tell: impl Fn(Suggestions)) {
    let mut found = Suggestions::default();
    let end = solver.time_limit(TIME_LIMIT).suggest(draft, |suggestion| {
        // Rubble or water often does just what a wall does.
        let is_alike = |it: &Suggestion| {
            (it.cell, &it.gain, &it.solution)
                == (suggestion.cell, &suggestion.gain, &suggestion.solution)
        };
        if found.best.iter().any(is_alike) {
            return ControlFlow::Continue(());
        }
        found.best.push(suggestion);
        found.best.sort_by_key(|it| {
            let closed = if let Gain::Closes(needs) = &it.gain {
                needs.len()
            } else {
                0
            };
            Reverse((closed, it.is_proved, it.difficulty))
        });
        found.best.truncate(MOST);
        tell(found.clone());
        ControlFlow::Continue(())
    });
    found.ending = Some(match end {
        Ok(None) if found.best.is_empty() => "No change of one cell helps.".into(),
        Ok(None) => "Every change has been tried.".into(),
        Ok(Some(limit)) => format!("The search stopped at the {limit}."),
        Err(error) => error.to_string(),
    });
    tell(found);
}
