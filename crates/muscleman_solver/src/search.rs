//! The engines that search a space, the scheduler that gives them turns, and the calls that start it.

pub mod a_star;
pub mod estimates;
pub mod hint;
pub mod novelty;
pub mod race;
pub mod scheduler;
pub mod setup;
pub mod shorten;
pub mod solve;
pub mod test_rules;
pub mod vet;
pub mod worker;
