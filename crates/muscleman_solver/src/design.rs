//! What a designer asks of the solver: checks, difficulty, suggestions and new levels.

pub mod changes;
pub mod check;
pub mod difficulty;
pub mod generate;
pub mod shape;
pub mod sketch;
pub mod suggest;
pub mod trial;
