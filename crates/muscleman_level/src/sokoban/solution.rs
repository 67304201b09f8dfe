//! Which of a level's lists of moves is its solution.

use muscleman_core::{Moves, MovesError};

use super::{
    board::Fault,
    notes::{Note, names_saved_game, names_solution},
};
use crate::{Level, Problem};

/// SOK's marks for the present position, a jump and a change of pusher, and line ends.
const MARKS: [char; 6] = ['*', '[', ']', '{', '}', '\n'];

/// A list of moves that may be the solution. The order of the fields sorts the best first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate<'a> {
    jumps: bool,
    is_unnamed: bool,
    /// The index of the list among the notes.
    place: usize,
    lines: &'a str,
}

/// The outcome of choosing among a level's lists of moves.
pub(super) struct Solution<'a> {
    /// The solution's index among the notes, and its moves.
    pub found: Option<(usize, Moves)>,
    /// What is wrong with the first list of moves that could not be read.
    pub fault: Option<Fault<'a>>,
}

/// Chooses the best readable list of moves. A list headed as a solution beats one that isn't, and a list
/// with jumps, as a game played in reverse has, comes last. Among equals, the shortest that wins `level`
/// is chosen, or else the first.
pub(super) fn solution<'a>(
    notes: &[Note<'a>],
    level: impl FnOnce() -> Option<Level>,
) -> Solution<'a> {
    /// Each list is played through, so their number is bounded. Real files have fewer for one level.
    const MOST_COMPARED: usize = 8;
    let mut lists: Vec<_> = (notes.iter().enumerate())
        .filter_map(|(place, note)| match *note {
            Note::Moves { heading, lines } if !names_saved_game(heading) => Some(Candidate {
                jumps: lines.contains('['),
                is_unnamed: !names_solution(heading),
                place,
                lines,
            }),
            _ => None,
        })
        .collect();
    lists.sort_unstable();
    let (mut fault, mut readable, mut rank) = (None, Vec::new(), None);
    for Candidate {
        jumps,
        is_unnamed,
        place,
        lines,
    } in lists
    {
        if readable.len() == MOST_COMPARED || rank.is_some_and(|rank| rank != (jumps, is_unnamed)) {
            break;
        }
        match read(lines) {
            Ok(moves) => {
                rank = Some((jumps, is_unnamed));
                readable.push((place, moves));
            }
            Err(error) => fault = fault.or(rank.is_none().then_some(error)),
        }
    }
    let level = (readable.len() > 1).then(level).flatten();
    let wins = |moves| {
        level
            .as_ref()
            .and_then(|level| level.replay(moves))
            .is_some_and(|replay| replay.is_won)
    };
    let shortest = readable
        .iter()
        .filter(|(_, moves)| wins(moves))
        .min_by_key(|(_, moves)| moves.len());
    Solution {
        found: shortest.or(readable.first()).cloned(),
        fault,
    }
}

fn read(lines: &str) -> Result<Moves, Fault<'_>> {
    // Other letters are moves of Muscleman's, which Sokoban doesn't have.
    let is_stray = |c: char| c.is_alphabetic() && !"lurdLURD".contains(c) || "+!".contains(c);
    if let Some((at, stray)) = lines.char_indices().find(|&(_, c)| is_stray(c)) {
        let message = format!("in the solution: {stray:?} is not one of Sokoban's moves, u d l r");
        return Err((Problem::Syntax(message), &lines[at..]));
    }
    (lines.replace(MARKS, "").parse()).map_err(|error: MovesError| {
        let mut kept = lines
            .bytes()
            .enumerate()
            .filter(|&(_, byte)| !MARKS.contains(&byte.into()));
        let at = kept.nth(error.offset).map_or(lines.len(), |(at, _)| at);
        (Problem::Solution(error.problem), &lines[at..])
    })
}
