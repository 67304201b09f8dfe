//! A designer's questions about a level.

pub mod report;
mod without;

use std::{ops::ControlFlow, time::Instant};

use muscleman_core::{Id, Moves, Tags};
use muscleman_level::{Entry, Level};

use crate::{
    answer::{Answer, Limit, Outcome},
    budget::Budget,
    check::report::{Check, MechanicCheck, PieceCheck, StoredSolution},
    error::SolveError,
    parallel::in_order,
    possible::possible_mechanics,
    solver::Solver,
    worker::{Start, Worker},
};

/// What the level is solved without.
#[derive(Clone, Copy)]
enum Variant {
    Mechanic(muscleman_core::Mechanics),
    Piece(Id),
}

impl Solver {
    /// Finds the shortest solution of `level`, plays the stored one, and solves the level again
    /// without each mechanic that is present and without each piece.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn check(&self, level: &Level) -> Result<Check, SolveError> {
        self.check_with(&mut Worker::new(self), level)
    }

    /// Checks the entries of a collection, as [`solve_each`](Self::solve_each) solves them.
    pub fn check_each(
        &self,
        entries: impl IntoIterator<Item = Entry, IntoIter: Send>,
        mut take: impl FnMut(Entry, Result<Check, SolveError>) -> ControlFlow<()>,
    ) {
        // Threads that would have no level of their own help with the others' searches.
        let (mut entries, threads) = (entries.into_iter().fuse(), self.thread_count());
        let first: Vec<_> = entries.by_ref().take(threads).collect();
        let busy = first.len().max(1);
        let each = self.clone().threads(threads / busy);
        let check = |worker: &mut Worker, entry: &Entry| each.check_with(worker, &entry.level()?);
        in_order(
            first.into_iter().chain(entries),
            busy,
            || Worker::new(self),
            |worker, entry| (check(worker, &entry), entry),
            |(check, entry)| take(entry, check),
        );
    }

    fn check_with(&self, worker: &mut Worker, level: &Level) -> Result<Check, SolveError> {
        let deadline = self.deadline();
        worker.load(Start::Level(level))?;
        let picture = worker.sim.picture();
        let stored =
            (level.solution()).and_then(|moves| play(worker, moves, self.budget(deadline)));
        let mut check = Check {
            stored,
            shortest: worker.solve(self, Start::Level(level), deadline)?,
            mechanics: Vec::new(),
            own_mechanics: Vec::new(),
            pieces: Vec::new(),
        };
        if check.shortest.outcome.moves().is_none() {
            return Ok(check);
        }

        let mut present = possible_mechanics(&picture, self.forbidden);
        present |= level.needs();
        present |= check.shortest.mechanics;
        // Rules of the user's own may have added pieces as the level loaded.
        let items = level.items().count();
        let pieces: Vec<_> = (picture.tagged(Tags::PUSHABLE))
            .filter(|piece| piece.id.index() <= items)
            .collect();
        let own: Vec<_> = picture
            .catalog
            .iter()
            .flat_map(|it| {
                it.mechanics
                    .iter()
                    .filter_map(|&own| Some((own, it.mechanic(own)?)))
            })
            .collect();
        let mechanics = present
            .iter()
            .map(Into::into)
            .chain(own.iter().map(|it| it.1));
        let variants: Vec<_> = mechanics
            .map(Variant::Mechanic)
            .chain(pieces.iter().map(|piece| Variant::Piece(piece.id)))
            .collect();
        let mut outcomes =
            (self.solve_variants(level, &check.shortest, &variants, deadline)?).into_iter();

        for (mechanic, without) in present.iter().zip(&mut outcomes) {
            check.mechanics.push(MechanicCheck {
                mechanic,
                is_declared: level.needs().contains(mechanic),
                without,
            });
        }
        for ((mechanic, _), without) in own.into_iter().zip(&mut outcomes) {
            let is_declared = level.own_needs().iter().any(|it| **it == *mechanic.name());
            check.own_mechanics.push(MechanicCheck {
                mechanic,
                is_declared,
                without,
            });
        }
        for (piece, without) in pieces.into_iter().zip(outcomes) {
            check.pieces.push(PieceCheck {
                kind: piece.kind.clone(),
                pos: piece.pos,
                is_spare: without.steps() == check.shortest.outcome.steps(),
                without,
            });
        }
        Ok(check)
    }

    fn solve_variants(
        &self,
        level: &Level,
        shortest: &Answer,
        variants: &[Variant],
        deadline: Option<Instant>,
    ) -> Result<Vec<Outcome>, SolveError> {
        let solve = |worker: &mut Worker, variant: &Variant| {
            if let Variant::Mechanic(mechanic) = *variant
                && !shortest.mechanics.intersects(mechanic)
            {
                return Ok(shortest.outcome.clone());
            }
            // A large level has many variants, and just loading them would outlast the limit.
            if let Err(limit @ (Limit::Time | Limit::Cancelled)) = self.budget(deadline).poll() {
                return Ok(Outcome::Limit(limit));
            }
            let (solver, level) = match *variant {
                Variant::Mechanic(mechanic) => (self.clone().forbid(mechanic), level.clone()),
                Variant::Piece(id) => {
                    let steps = shortest.outcome.steps().unwrap_or(0);
                    (
                        self.clone().max_steps(steps),
                        without::level_without(&worker.sim.reader(), level, id)?,
                    )
                }
            };
            Ok(worker
                .solve(&solver, Start::Level(&level), deadline)?
                .outcome)
        };
        let mut outcomes = Vec::new();
        let take = |outcome| {
            outcomes.push(outcome);
            ControlFlow::Continue(())
        };
        in_order(
            variants.iter(),
            self.thread_count(),
            || Worker::new(self),
            solve,
            take,
        );
        outcomes.into_iter().collect()
    }
}

/// Plays a stored solution from the start, unless a limit cuts that short.
fn play(worker: &mut Worker, moves: &Moves, mut budget: Budget) -> Option<StoredSolution> {
    let wins = match worker.play(moves.iter(), &mut budget) {
        Ok(Some(_)) => return None,
        Ok(None) => worker.sim.is_won(),
        // Such as a step for more players than there are.
        Err(_) => false,
    };
    Some(StoredSolution {
        steps: moves.len(),
        wins,
    })
}
