//! Finding some solution fast, and shortening it.

mod frontier;
pub(crate) mod novelty;
pub(crate) mod shorten;
pub(crate) mod sokoban;
