//! What a check finds.

pub mod fault;

use std::fmt;

use muscleman_core::{Kind, Mechanics, Moves, Need, Pos};
use muscleman_level::Level;

use crate::{
    answer::{Answer, Limit, Outcome},
    findings::fault::Fault,
};

/// The result of [`Solver::check`](crate::Solver::check).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Check {
    /// The search for the shortest solution. Unless it has found one, the lists below are empty.
    pub shortest: Answer,
    /// The solution in the level's file, if it has one and there was time to play it.
    pub stored: Option<StoredSolution>,
    /// A result for each mechanic that the level's things make possible, and for each entry of its
    /// `needs`.
    pub needs: Vec<NeedCheck>,
    /// A result for each piece, in reading order. Empty until the shortest solution is proved.
    pub pieces: Vec<PieceCheck>,
    /// Things and floor that make no difference to the level. A note is not a fault, and some may
    /// be missed even if no limit is reported.
    pub notes: Vec<Note>,
    /// How hard the level is for a person, from 1 up, once there is a solution. Of small Sokoban
    /// levels that people publish, about this many in 100 are easier.
    pub difficulty: Option<u16>,
    /// The [`Answer::fallback`] of the first of the check's searches that has one.
    pub fallback: Option<String>,
    /// The [`Answer::trusted_rule`] of the first of the check's searches that has one.
    pub trusted_rule: Option<&'static str>,
}

/// The result of playing the solution that is stored in a level's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StoredSolution {
    /// The number of steps in the stored solution.
    pub steps: usize,
    /// Whether the level is won after the last step.
    pub wins: bool,
}

/// Whether a level can be won without a mechanic, or without following an idea.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NeedCheck {
    /// The mechanic or the idea.
    pub need: Need,
    /// Whether the level's `needs` lists the need.
    pub is_declared: bool,
    /// The outcome of the search for a win without the need.
    pub without: Outcome,
}

/// Something without which the shortest solution is just as long, and the level's `needs` hold.
/// `Display` says it in a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// Rubble, a patrol or a player that could go. `None` for floor that could all be wall.
    pub kind: Option<Kind>,
    /// The cell of the thing, or all the cells of the floor.
    pub cells: Vec<Pos>,
    /// Whether it is proved to make no difference. If not, a short search found none.
    pub is_proved: bool,
}

/// A question of a check that a limit left unanswered. `Display` puts it in words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// Whether the level can be won.
    Solvable,
    /// Whether the best solution is the shortest, and so whether a piece is spare.
    Shortest,
    /// Whether the mechanic or the idea is needed.
    Needed(Need),
    /// Whether this piece is spare.
    Spare(Kind, Pos),
}

/// What a level is like without one of its pieces.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PieceCheck {
    /// The piece's kind.
    pub kind: Kind,
    /// The cell where the piece starts.
    pub pos: Pos,
    /// Whether the shortest solution is just as long without the piece.
    pub is_spare: bool,
    /// The outcome of the search without the piece. Solutions longer than the level's own are not
    /// looked for, so [`Limit::Steps`] here means that the piece helps.
    pub without: Outcome,
}

impl Check {
    /// What is wrong with the level, warnings last. If there is a [`limit`](Self::limit), there
    /// may be more.
    pub fn faults(&self) -> Vec<Fault> {
        let mut faults = Vec::new();
        if self.shortest.outcome == Outcome::Unsolvable {
            faults.push(Fault::Unsolvable);
        }
        if self.stored.is_some_and(|stored| !stored.wins) {
            faults.push(Fault::SolutionFails);
        }
        let declared = self.needs.iter().filter(|check| check.is_declared);
        faults.extend(declared.filter_map(|check| {
            let (need, moves) = (check.need.clone(), check.without.moves()?.clone());
            Some(Fault::Bypass { need, moves })
        }));
        if let (Some(stored), Some(shortest)) = (self.stored, self.shortest.outcome.moves())
            && stored.wins
            && stored.steps > shortest.len()
        {
            let (stored, shortest) = (stored.steps, shortest.clone());
            faults.push(Fault::SolutionTooLong { stored, shortest });
        }
        let spare = self.pieces.iter().filter(|piece| piece.is_spare);
        faults.extend(spare.map(|piece| Fault::SparePiece {
            kind: piece.kind,
            pos: piece.pos,
        }));
        faults
    }

    /// The mechanics without which the level is proved unsolvable: what its `needs` may name.
    pub fn needed(&self) -> Mechanics {
        let needed = self
            .needs
            .iter()
            .filter(|check| check.is_needed() == Some(true));
        needed
            .filter_map(|check| check.need.plain().cloned())
            .collect()
    }

    /// A copy of `level`, the level that was checked, with the findings written in. The mechanics
    /// that are proved needed join its `needs`, and the best solution replaces its own unless that
    /// is as good.
    pub fn completed(&self, level: &Level) -> Level {
        let needed = self.needed();
        let needs = level
            .needs()
            .iter()
            .cloned()
            .chain(needed.iter().map(Need::from));
        let is_better = |best: &&Moves| match self.stored {
            Some(stored) => !stored.wins || best.len() < stored.steps,
            None => level.solution().is_none(),
        };
        let solution = self
            .shortest
            .outcome
            .moves()
            .filter(is_better)
            .or(level.solution());
        level
            .clone()
            .with_needs(needs)
            .with_solution(solution.cloned().unwrap_or_default())
    }

    /// Whether the stored solution wins in the fewest steps, if there is one and that is known.
    pub fn stored_is_shortest(&self) -> Option<bool> {
        let stored = self.stored?;
        let is_best = stored.wins && stored.steps == self.shortest.outcome.moves()?.len();
        (!is_best || self.shortest.proved_shortest()).then_some(is_best)
    }

    /// Whether every question that could fail the level is answered: whether it can be won, and
    /// whether each of its `needs` holds. A limit may still have left other questions open.
    pub fn is_conclusive(&self) -> bool {
        let is_settled = |check: &NeedCheck| !check.is_declared || check.is_needed().is_some();
        let outcome = &self.shortest.outcome;
        (outcome.moves().is_some() || outcome.limit().is_none())
            && self.needs.iter().all(is_settled)
    }

    /// The first limit that left a question open.
    pub fn limit(&self) -> Option<Limit> {
        self.open_questions().first().map(|&(_, limit)| limit)
    }

    /// Each question that is left open, and the limit that did so.
    pub fn open_questions(&self) -> Vec<(Question, Limit)> {
        let first = if self.shortest.outcome.moves().is_some() {
            Question::Shortest
        } else {
            Question::Solvable
        };
        let spare =
            |piece: &PieceCheck| Some((Question::Spare(piece.kind, piece.pos), piece.limit()?));
        (self
            .shortest
            .outcome
            .limit()
            .map(|limit| (first, limit))
            .into_iter())
        .chain(self.needs.iter().filter_map(NeedCheck::open))
        .chain(self.pieces.iter().filter_map(spare))
        .collect()
    }
}

impl NeedCheck {
    /// Whether the level can't be won without the need. `None` if a limit left that open.
    pub fn is_needed(&self) -> Option<bool> {
        match self.without {
            Outcome::Unsolvable => Some(true),
            _ => self.without.moves().map(|_| false),
        }
    }

    fn open(&self) -> Option<(Question, Limit)> {
        let limit = self
            .without
            .limit()
            .filter(|_| self.is_needed().is_none())?;
        Some((Question::Needed(self.need.clone()), limit))
    }
}

impl PieceCheck {
    /// The limit that left open whether the piece is spare, if one did.
    pub fn limit(&self) -> Option<Limit> {
        self.without.limit().filter(|&limit| limit != Limit::Steps)
    }
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Solvable => f.write_str("whether it can be won"),
            Self::Shortest => f.write_str("whether there is a shorter solution, or a spare piece"),
            Self::Needed(what) => write!(f, "whether {what} is needed"),
            Self::Spare(kind, pos) => write!(f, "whether the {kind} at {pos} is spare"),
        }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const MAX_NAMED: usize = 8;
        let mut cells: Vec<_> = self
            .cells
            .iter()
            .take(MAX_NAMED)
            .map(ToString::to_string)
            .collect();
        if self.cells.len() > MAX_NAMED {
            cells.push(format!("and {} more cells", self.cells.len() - MAX_NAMED));
        }
        let what = self.kind.map_or("floor", Kind::name);
        let verb = if self.is_proved {
            "makes"
        } else {
            "seems to make"
        };
        write!(f, "the {what} at {} {verb} no difference", cells.join(" "))
    }
}
