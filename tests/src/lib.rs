//! What the tests across the Muscleman crates share: random levels, and the invariants of a game.

pub mod invariants;
mod random;

pub use invariants::{Referee, check_board};
pub use random::{Mix, Rng, level_of_cells};

#[cfg(doctest)]
#[doc = include_str!("../../docs/movement.md")]
struct MovementPage;

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../docs/plugin.md")]
struct PluginPage;

#[cfg(doctest)]
#[doc = include_str!("../../docs/extending.md")]
struct ExtendingPage;

#[cfg(doctest)]
#[doc = include_str!("../../docs/systems.md")]
struct SystemsPage;

#[cfg(doctest)]
#[doc = include_str!("../../docs/shipping.md")]
struct ShippingPage;

#[cfg(doctest)]
#[doc = include_str!("../../docs/saves.md")]
struct SavesPage;

#[cfg(doctest)]
#[doc = include_str!("../../docs/solver.md")]
struct SolverPage;
