//! Playing a step: its schedule, its systems, and what runs them.

pub mod planning;
pub mod runner;
pub mod schedule;
pub mod state;
pub mod writing;
