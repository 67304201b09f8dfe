//! Putting a board in the world, and changing it other than by a move.

pub mod edit;
pub mod load;
pub mod scene;
pub mod setup;
