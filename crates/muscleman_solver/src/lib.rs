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
//! The built-in rules are searched on a packed state. For a game with rules of its own, give the
//! solver that game with [`Solver::world`], and the same search runs on the ECS.

mod answer;
mod any;
mod audit;
mod bound;
mod budget;
mod check;
mod combinations;
mod difficulty;
mod dodge;
mod error;
mod facts;
mod findings;
mod hint;
mod hunt;
mod impossible;
mod memory;
mod packed;
mod packed_space;
mod parallel;
mod possible;
mod race;
mod search;
mod solve;
mod solver;
mod task;
mod test_rules;
mod vary;
mod vet;
mod walk_to;
mod worker;
mod world;

pub use answer::{Answer, Limit, Outcome};
pub use budget::{Cancel, Progress};
pub use error::SolveError;
pub use findings::fault::Fault;
pub use findings::{Check, NeedCheck, Note, PieceCheck, Question, StoredSolution};
pub use hint::{Hint, KnownWay};
pub use hunt::Hunt;
pub use impossible::Impossibility;
pub use packed::game::{PackedGame, PackedState};
pub use solver::{Aim, Method, Solver};
pub use vary::{
    generate::Brief,
    suggest::{Gain, Suggestion},
};
pub use walk_to::walk_to;
