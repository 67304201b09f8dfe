//! The pixel art of Muscleman, embedded.
