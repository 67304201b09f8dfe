//! Saved games.

pub mod atomic;
pub mod capture;
pub mod file;
pub mod format;
pub mod rebuild;
pub mod skeleton;
