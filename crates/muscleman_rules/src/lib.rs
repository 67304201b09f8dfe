//! The rules of Muscleman, as pure functions over a board view.
