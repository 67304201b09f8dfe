//! Sharing jobs out among threads, with the results in order.

use std::{
    collections::VecDeque,
    iter,
    ops::ControlFlow,
    sync::{Mutex, PoisonError, mpsc},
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

    let finished = Mutex::new(Finished {
        first: 0,
        results: VecDeque::new(),
    });
    let lock = || finished.lock().unwrap_or_else(PoisonError::into_inner);
    let on_each_thread = |signal: &dyn Fn() -> ControlFlow<()>| {
        run(&mut |index, result| {
            lock().insert(index, result);
            signal()
        });
    };
    // The lock is let go before each `take`, which may be slow.
    let next_due = || lock().take_due();
    let mut take_due = || iter::from_fn(next_due).try_for_each(&mut take);
    if !run_on_threads(threads, &on_each_thread, &mut take_due) {
        run(&mut |_, result| take(result));
    }
}

/// The results that wait for those of earlier jobs.
struct Finished<R> {
    /// The index of the job at the front.
    first: usize,
    results: VecDeque<Option<R>>,
}

impl<R> Finished<R> {
    fn insert(&mut self, index: usize, result: R) {
        while self.first + self.results.len() <= index {
            self.results.push_back(None);
        }
        self.results[index - self.first] = Some(result);
    }

    fn take_due(&mut self) -> Option<R> {
        let result = self.results.front_mut()?.take()?;
        self.results.pop_front();
        self.first += 1;
        Some(result)
    }
}

/// Calls `run` on up to that many `threads`, and `on_signal` on this one for each signal that they give. Once that breaks,
/// so do the signals. Gives false if the system grants no thread.
///
/// It knows no job or result, so that threads and channels are compiled only once.
fn run_on_threads(
    threads: usize,
    run: &(dyn Fn(&dyn Fn() -> ControlFlow<()>) + Sync),
    on_signal: &mut dyn FnMut() -> ControlFlow<()>,
) -> bool {
    thread::scope(|scope| {
        let (sender, signals) = mpsc::channel();
        let spawn = |_: &usize| {
            let sender = sender.clone();
            let signal = move || match sender.send(()) {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            };
            (thread::Builder::new().spawn_scoped(scope, move || run(&signal))).is_ok()
        };
        let granted = (0..threads).take_while(spawn).count();
        drop(sender);
        _ = signals.into_iter().try_for_each(|()| on_signal());
        granted > 0
    })
}
