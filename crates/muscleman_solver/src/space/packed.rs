//! A game on a state of a few machine words.
//!
//! 1. A [`Layout`](layout::Layout) gives each thing a slot, and says which slots can change.
//! 2. A [`Codec`](codec::Codec) unpacks a state onto a [`PackedBoard`](board::PackedBoard).
//! 3. The rules crate's `Stepper` plays on that, and the codec packs the result.
//!
//! Nobody says what a game's own rules will change. A first layout takes all fixtures as fixed. When a rule
//! does what it has no room for, that is a [`LayoutMiss`](miss::LayoutMiss), and the search starts again with more.

pub mod board;
pub mod codec;
pub mod fields;
pub mod game;
pub mod layout;
pub mod miss;
