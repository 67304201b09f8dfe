//! Grid puzzles on Bevy ECS, with undo, saves and a solver. This is the one crate to depend on: each
//! of the others is a module of it.
//!
//! ```
//! use muscleman::prelude::*;
//!
//! let mut sim = Sim::new();
//! sim.load_ron(r#"Level(map: ["@$."])"#)?;
//! sim.step(Dir::Right)?;
//! assert!(sim.is_won());
//! # Ok::<(), SimError>(())
//! ```
//!
//! | Feature | Adds |
//! |---|---|
//! | `solver` | `solver`: solutions, hints and checks. `play`: all that a front end needs but its screen |
//! | `presenter` | `presenter` and `assets`: sprites and animation. Only this builds a renderer |
//! | `reflect` | `Reflect` on the sim's components, for inspectors |

#[cfg(feature = "presenter")]
pub use muscleman_assets as assets;
pub use muscleman_campaign as campaign;
pub use muscleman_core as core;
pub use muscleman_level as level;
pub use muscleman_movement as movement;
#[cfg(feature = "solver")]
pub use muscleman_play as play;
#[cfg(feature = "presenter")]
pub use muscleman_presenter as presenter;
pub use muscleman_profile as profile;
pub use muscleman_rules as rules;
pub use muscleman_sim as sim;
#[cfg(feature = "solver")]
pub use muscleman_solver as solver;

/// The names that a [`Rule`](rules::Rule) is written with, besides the [`prelude`]'s.
pub mod own_rules {
    pub use muscleman_core::{Declarations, Look, OwnKind, OwnMechanic, Promises, Shown, Var};
    pub use muscleman_rules::{Action, Plan, Round, Rule, Rules, Verdict};
    pub use muscleman_sim::RulesPlugin;
}

/// The names that most users need. None clashes with Bevy's prelude.
pub mod prelude {
    #[cfg(feature = "presenter")]
    pub use muscleman_presenter::prelude::*;
    pub use muscleman_sim::prelude::*;
    #[cfg(feature = "solver")]
    pub use muscleman_solver::{Outcome, Solver};
}
