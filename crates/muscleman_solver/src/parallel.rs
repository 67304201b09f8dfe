//! Sharing jobs out among threads, with the results in order.

use std::{
    collections::BTreeMap,
    ops::ControlFlow,
    sync::{Mutex, mpsc},
    thread,
};

/// Runs `work` on each job, and hands `take` the results in order on the calling thread. Each
/// thread has its own `make()`, which need not be `Send`.
pub(crate) fn in_order<J, W, R: Send>(
    jobs: impl Iterator<Item = J> + Send,
    threads: usize,
    make: impl Fn() -> W + Sync,
    work: impl Fn(&mut W, J) -> R + Sync,
    mut take: impl FnMut(R) -> ControlFlow<()>,
) {
    let threads = threads.min(jobs.size_hint().1.unwrap_or(usize::MAX));
    let jobs = Mutex::new(jobs.fuse().enumerate());
    let next = || jobs.lock().ok()?.next();
    let run = |deliver: &mut dyn FnMut(usize, R) -> ControlFlow<()>| {
        let mut worker = None;
        while let Some((index, job)) = next() {
            if deliver(index, work(worker.get_or_insert_with(&make), job)).is_break() {
                break;
            }
        }
    };
    if threads <= 1 {
        return run(&mut |_, result| take(result));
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
            return run(&mut |_, result| take(result));
        }
        drop(sender);

        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                if take(result).is_break() {
                    // Dropping the receiver stops each thread at its next result.
                    return;
                }
                due += 1;
            }
        }
    });
}
