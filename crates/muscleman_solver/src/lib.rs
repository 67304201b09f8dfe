//! Finds shortest solutions to Muscleman and Sokoban levels, gives hints, and checks a level's
//! design.
//!
//! A [`Solver`] holds the options. Its answer is a solution in the fewest steps, a proof that there
//! is none, or the [`Limit`] that stopped it.
//!
//! ```
//! use std::time::Duration;
//!
//! use muscleman_core::Mechanic;
//! use muscleman_level::Level;
//! use muscleman_solver::{Outcome, Solver};
//!
//! let level = Level::from_ron(r#"Level(map: ["$@ . "], needs: [Carry])"#)?;
//! let solver = Solver::new().time_limit(Duration::from_secs(10));
//!
//! let answer = solver.solve(&level)?;
//! assert_eq!(answer.outcome.steps(), Some(5));
//!
//! let without = solver.clone().forbid(Mechanic::Carry).solve(&level)?;
//! assert_eq!(without.outcome, Outcome::Unsolvable);
//! assert!(solver.check(&level)?.faults().is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [Rules](Solver::rules) are searched on a packed state. A game with [systems](Solver::world) of its own gets the
//! same search on the ECS.

mod answer;
mod budget;
mod design;
mod error;
mod findings;
mod frontier;
mod hint;
mod memory;
mod parallel;
mod search;
mod sokoban;
mod solver;
mod space;
mod stop;
mod task;

pub use answer::Impossibility;
pub use answer::{Answer, Limit, Outcome};
pub use budget::{Cancel, Progress};
pub use design::{
    generate::Brief,
    suggest::{Gain, Suggestion},
};
pub use error::SolveError;
pub use findings::fault::Fault;
pub use findings::{Check, NeedCheck, Note, PieceCheck, Question, StoredSolution};
pub use hint::{Hint, KnownWay};
pub use search::scheduler::Hunt;
pub use solver::{Aim, Method, Solver};
pub use space::packed::game::{PackedGame, PackedState};
pub use space::walk_to::walk_to;
