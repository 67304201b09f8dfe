//! Finding some solution fast, and shortening it.

mod frontier;
pub(crate) mod novelty;
pub(crate) mod shorten;
pub(crate) mod sokoban;

pub(crate) fn k(i: usize, default: i64) -> i64 {
    static K: std::sync::LazyLock<Vec<Option<i64>>> = std::sync::LazyLock::new(|| {
        (0..100)
            .map(|i| {
                std::env::var(format!("K{i}"))
                    .ok()
                    .map(|v| v.parse().unwrap())
            })
            .collect()
    });
    K[i].unwrap_or(default)
}
