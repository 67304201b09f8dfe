//! Reads and writes Muscleman levels and Sokoban collections.
