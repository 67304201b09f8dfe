//! The best changes of one cell, as they are found.

use std::{cmp::Reverse, ops::ControlFlow, time::Duration};

use muscleman_level::Draft;
use muscleman_solver::{Gain, Solver, Suggestion};
use serde::{Deserialize, Serialize};

/// A designer would not read a longer list.
const MOST_SUGGESTIONS: usize = 30;
const TIME_LIMIT: Duration = Duration::from_secs(120);

/// What the search for changes to a draft has found so far.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Suggestions {
    /// The suggestions: first those that close the most cheats, and then the hardest. Each comes with
    /// the number of others that are much the same.
    pub best: Vec<(Suggestion, usize)>,
    /// How the search ended, in a sentence, or `None` while it runs.
    pub ending: Option<String>,
}

pub(crate) fn gather(solver: Solver, draft: &Draft, report: impl Fn(Suggestions)) {
    let mut found = Suggestions::default();
    let end = solver.time_limit(TIME_LIMIT).suggest(draft, |suggestion| {
        match found
            .best
            .iter_mut()
            .find(|(known, _)| is_alike(known, &suggestion))
        {
            Some((known, others)) => {
                *others += 1;
                if rank(&suggestion) > rank(known) {
                    *known = suggestion;
                }
            }
            None => found.best.push((suggestion, 0)),
        }
        found
            .best
            .sort_by_key(|(suggestion, _)| Reverse(rank(suggestion)));
        found.best.truncate(MOST_SUGGESTIONS);
        report(found.clone());
        ControlFlow::Continue(())
    });
    found.ending = Some(match end {
        Ok(None) if found.best.is_empty() => "No change of one cell helps.".into(),
        Ok(None) => "Every change has been tried.".into(),
        Ok(Some(limit)) => format!("The search stopped at the {limit}."),
        Err(error) => error.to_string(),
    });
    report(found);
}

/// How good a suggestion is. The fields are compared in order, and greater is better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    cheats_closed: usize,
    is_proved: bool,
    difficulty: u16,
}

fn rank(suggestion: &Suggestion) -> Rank {
    let cheats_closed = match &suggestion.gain {
        Gain::Closes(needs) => needs.len(),
        _ => 0,
    };
    Rank {
        cheats_closed,
        is_proved: suggestion.is_proved,
        difficulty: suggestion.difficulty,
    }
}

/// Whether two suggestions have the same effect. Rubble or water often does just what a wall does, and
/// so does a wall in the next cell of a passage.
fn is_alike(one: &Suggestion, other: &Suggestion) -> bool {
    let is_as_long = one.solution.len() == other.solution.len();
    one.gain == other.gain
        && (one.solution == other.solution || one.cell == other.cell && is_as_long)
}
