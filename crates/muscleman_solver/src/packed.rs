//! The built-in rules on a state of a few machine words.
//!
//! A state is unpacked onto a [`PackedBoard`], the rules crate's `Stepper` plays on that, and the
//! result is packed again.

mod board;
mod choices;
mod codec;
mod game;
mod layout;
mod space;
mod table;
mod walks;

pub(crate) use board::PackedBoard;
pub use game::{PackedGame, PackedState};
pub(crate) use layout::{Cell, Class, Layout, WALL};
pub(crate) use space::PackedSpace;
