//! Finds shortest solutions to Muscleman and Sokoban levels, and checks their design.
