//! Muscleman, the puzzle game, in a window.
