//! The Muscleman campaign, embedded.
