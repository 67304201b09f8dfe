//! Benchmarks of the Muscleman crates against baselines and peers.
