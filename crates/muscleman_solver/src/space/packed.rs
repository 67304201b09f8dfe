//! The built-in rules on a state of a few machine words.
//!
//! A state is unpacked onto a [`PackedBoard`], the rules crate's `Stepper` plays on that, and the
//! result is packed again.

pub mod board;
pub mod codec;
pub mod game;
pub mod layout;
pub mod own;
