//! Sharing jobs out among threads, with the results in order.

use std::{
    collections::BTreeMap,
    ops::ControlFlow,
    sync::{
        atomic::{AtomicUsize, Ordering},
        mpsc,
    },
    thread,
};

/// Runs `work` on each job, and hands `take` the results in order on the calling thread. Each
/// thread has its own `make()`, which need not be `Send`.
pub(crate) fn in_order<'a, J: Sync, W, R: Send>(
    jobs: &'a [J],
    threads: usize,
    make: impl Fn() -> W + Sync,
    work: impl Fn(&mut W, &'a J) -> R + Sync,
    mut take: impl FnMut(usize, R) -> ControlFlow<()>,
) {
    let next = AtomicUsize::new(0);
    let run = |deliver: &mut dyn FnMut(usize, R) -> ControlFlow<()>| {
        let mut worker = None;
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(job) = jobs.get(index) else { break };
            if deliver(index, work(worker.get_or_insert_with(&make), job)).is_break() {
                break;
            }
        }
    };
    let threads = threads.min(jobs.len());
    if threads <= 1 {
        return run(&mut take);
    }

    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        let spawn = |_: &usize| {
            let (sender, run) = (sender.clone(), &run);
            let mut send = move |index, result| match sender.send((index, result)) {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            };
            (thread::Builder::new().spawn_scoped(scope, move || run(&mut send))).is_ok()
        };
        // Make do with the threads that the system grants.
        if (0..threads).take_while(spawn).count() == 0 {
            return run(&mut take);
        }
        drop(sender);

        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                if take(due, result).is_break() {
                    return next.store(jobs.len(), Ordering::Relaxed);
                }
                due += 1;
            }
        }
    });
}
