//! How much memory the machine has for searches.

use std::sync::LazyLock;

/// The bytes that all searches together may hold. It is found once, before the first has taken any.
pub(crate) static FOR_SEARCHES: LazyLock<usize> = LazyLock::new(|| {
    // The rest is for the games, the threads' stacks, the allocator's slack and other programs.
    reservable(available()) / 2
});

/// The threads that there is memory for. An allocator may set aside much address space for each.
pub(crate) fn max_threads() -> usize {
    const BYTES_PER_THREAD: usize = 128 << 20;
    1 + *FOR_SEARCHES / BYTES_PER_THREAD
}

#[cfg(not(target_family = "wasm"))]
fn available() -> usize {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let in_container = system
        .cgroup_limits()
        .map(|group| group.total_memory.saturating_sub(group.rss));
    let known = in_container.into_iter().chain([system.available_memory()]);
    let least = known.filter(|&bytes| bytes > 0).min().unwrap_or(u64::MAX);
    usize::try_from(least).unwrap_or(usize::MAX)
}

#[cfg(target_family = "wasm")]
fn available() -> usize {
    usize::MAX
}

/// Roughly the largest part of `bytes` that the system lets this process allocate, as under `ulimit
/// -v`. A browser never takes memory back, so it isn't probed.
fn reservable(mut bytes: usize) -> usize {
    let is_granted = |bytes| {
        let mut probe = Vec::<u8>::new();
        let is_granted = probe.try_reserve_exact(bytes).is_ok();
        // An allocation that is never used may be optimised away.
        std::hint::black_box(&probe);
        is_granted
    };
    while cfg!(not(target_family = "wasm")) && !is_granted(bytes) {
        bytes -= bytes.div_ceil(8);
    }
    bytes
}
