//! Which of a level's lists of moves is its solution.

use muscleman_core::{Moves, MovesError};

use super::{
    board::Fault,
    notes::{Note, names_saved_game, names_solution},
};
use crate::Problem;

/// SOK's marks for the present position, a jump and a change of pusher, and line ends.
const MARKS: [char; 6] = ['*', '[', ']', '{', '}', '\n'];

#[derive(Default)]
pub(super) struct Solution<'a> {
    /// Its place among the notes, and its moves.
    pub found: Option<(usize, Moves)>,
    /// What is wrong with the first one that was passed over.
    pub fault: Option<Fault<'a>>,
}

/// The first solution that can be read. One that is called so comes before one that isn't, and one
/// that jumps, as a game played in reverse does, comes last.
pub(super) fn solution<'a>(notes: &[Note<'a>]) -> Solution<'a> {
    let mut lists: Vec<_> = (notes.iter().enumerate())
        .filter_map(|(place, note)| match *note {
            Note::Moves { heading, lines } if !names_saved_game(heading) => {
                Some((lines.contains('['), !names_solution(heading), place, lines))
            }
            _ => None,
        })
        .collect();
    lists.sort_unstable();
    let mut solution = Solution::default();
    for (.., place, lines) in lists {
        match read(lines) {
            Ok(moves) => {
                solution.found = Some((place, moves));
                break;
            }
            Err(fault) => _ = solution.fault.get_or_insert(fault),
        }
    }
    solution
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
