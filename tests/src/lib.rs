//! Tests across the Muscleman crates.
