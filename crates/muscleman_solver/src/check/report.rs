//! What a check finds.

use std::fmt;

use muscleman_core::{Kind, Mechanic, Mechanics, Moves, OwnMechanic, Pos};

use crate::answer::{Answer, Limit, Outcome};

/// The result of [`Solver::check`](crate::Solver::check).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Check {
    /// The search for the shortest solution. Unless it found one, the lists below are empty.
    pub shortest: Answer,
    /// The solution in the level's file, if it has one and there was time to play it.
    pub stored: Option<StoredSolution>,
    /// Each mechanic that the level has the makings of, or says that it needs.
    pub mechanics: Vec<MechanicCheck>,
    /// The same for each mechanic that the game's own rules declare.
    pub own_mechanics: Vec<MechanicCheck<OwnMechanic>>,
    /// Each piece, in reading order.
    pub pieces: Vec<PieceCheck>,
}

/// How the solution in a level's file fares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StoredSolution {
    /// Its length.
    pub steps: usize,
    /// Whether the level is won at its end.
    pub wins: bool,
}

/// Whether a level can be won without a mechanic.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MechanicCheck<M = Mechanic> {
    /// The mechanic.
    pub mechanic: M,
    /// Whether the level's `needs` names it.
    pub is_declared: bool,
    /// The shortest solution in which it never happens.
    pub without: Outcome,
}

/// What a level is like without one of its pieces.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PieceCheck {
    /// What the piece is.
    pub kind: Kind,
    /// Where it starts.
    pub pos: Pos,
    /// Whether the shortest solution is just as long without it.
    pub is_spare: bool,
    /// The shortest solution without it. Those longer than the level's own are not looked for, so
    /// [`Limit::Steps`] here means that the piece helps.
    pub without: Outcome,
}

/// Something that a designer should hear of. `Display` says it in a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// The level can't be won.
    Unsolvable,
    /// The stored solution doesn't win.
    SolutionFails,
    /// The level can be won without a mechanic that it says it needs.
    Bypass {
        /// The mechanic.
        mechanic: Mechanic,
        /// The shortest way round it.
        moves: Moves,
    },
    /// The stored solution wins, but is not the shortest. A warning.
    SolutionTooLong {
        /// Its steps.
        stored: usize,
        /// A shortest solution.
        shortest: Moves,
    },
    /// The shortest solution is just as long without this piece. A warning.
    SparePiece {
        /// What it is.
        kind: Kind,
        /// Where it starts.
        pos: Pos,
    },
    /// A [`Bypass`](Self::Bypass) of a mechanic of the game's own.
    OwnBypass {
        /// The mechanic.
        mechanic: OwnMechanic,
        /// A shortest win without it.
        moves: Moves,
    },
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
        let declared = self.mechanics.iter().filter(|check| check.is_declared);
        faults.extend(declared.filter_map(|check| {
            let (mechanic, moves) = (check.mechanic, check.without.moves()?.clone());
            Some(Fault::Bypass { mechanic, moves })
        }));
        let declared = self.own_mechanics.iter().filter(|check| check.is_declared);
        faults.extend(declared.filter_map(|check| {
            let (mechanic, moves) = (check.mechanic, check.without.moves()?.clone());
            Some(Fault::OwnBypass { mechanic, moves })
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
            kind: piece.kind.clone(),
            pos: piece.pos,
        }));
        faults
    }

    /// The mechanics without which the level is proved unsolvable: what its `needs` may name.
    pub fn needed(&self) -> Mechanics {
        (self
            .mechanics
            .iter()
            .filter(|check| check.without == Outcome::Unsolvable))
        .map(|check| check.mechanic)
        .collect()
    }

    /// Whether the stored solution wins in the fewest steps, if there is one and that is known.
    pub fn stored_is_shortest(&self) -> Option<bool> {
        let stored = self.stored?;
        Some(stored.wins && stored.steps == self.shortest.outcome.steps()?)
    }

    /// The first limit that left a question open.
    pub fn limit(&self) -> Option<Limit> {
        let mechanics = self
            .mechanics
            .iter()
            .filter_map(|check| check.without.limit());
        (self.shortest.outcome.limit().into_iter())
            .chain(mechanics)
            .chain(
                self.own_mechanics
                    .iter()
                    .filter_map(|check| check.without.limit()),
            )
            .chain(self.pieces.iter().filter_map(PieceCheck::limit))
            .next()
    }
}

impl<M> MechanicCheck<M> {
    /// Whether the level can't be won without it, unless a limit left that open.
    pub fn is_needed(&self) -> Option<bool> {
        match self.without {
            Outcome::Solved(_) => Some(false),
            Outcome::Unsolvable => Some(true),
            Outcome::Limit(_) => None,
        }
    }
}

impl PieceCheck {
    /// The limit that left open whether the piece is spare, if one did.
    pub fn limit(&self) -> Option<Limit> {
        self.without.limit().filter(|&limit| limit != Limit::Steps)
    }
}

impl Fault {
    /// Whether the level still does all that its file claims.
    pub fn is_warning(&self) -> bool {
        matches!(self, Self::SolutionTooLong { .. } | Self::SparePiece { .. })
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unsolvable => f.write_str("the level can't be won"),
            Self::SolutionFails => f.write_str("the stored solution doesn't win"),
            Self::Bypass { mechanic, moves } => bypass(f, mechanic, moves),
            Self::OwnBypass { mechanic, moves } => bypass(f, mechanic.name(), moves),
            Self::SolutionTooLong { stored, shortest } => write!(
                f,
                "the stored solution takes {stored} steps, and \"{shortest}\" takes {}",
                shortest.len()
            ),
            Self::SparePiece { kind, pos } => write!(
                f,
                "the {kind} at {pos} is spare: the shortest solution is just as long without it"
            ),
        }
    }
}

fn bypass(f: &mut fmt::Formatter, mechanic: impl fmt::Display, moves: &Moves) -> fmt::Result {
    write!(
        f,
        "`needs` names {mechanic}, but \"{moves}\" wins without it"
    )
}
