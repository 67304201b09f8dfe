//! Work for the solver, off the main thread.

use std::{
    sync::{Arc, Mutex, PoisonError},
    thread,
    time::Duration,
};

use muscleman_solver::{Cancel, Solver};

use crate::idle::Waker;

const TIME_LIMIT: Duration = Duration::from_secs(20);
const MEMORY_LIMIT: usize = 512 << 20;

/// A search that reports a `T`, perhaps several times. Dropping it stops the search.
pub struct Job<T> {
    news: Arc<Mutex<Option<T>>>,
    cancel: Cancel,
}

impl<T: Send + 'static> Job<T> {
    /// Runs `work` with a solver, and a function to report through.
    pub fn start(waker: &Waker, work: impl FnOnce(&Solver, &dyn Fn(T)) + Send + 'static) -> Self {
        let job = Self {
            news: Arc::default(),
            cancel: Cancel::new(),
        };
        let (outbox, waker) = (job.news.clone(), waker.clone());
        let solver = Solver::new()
            .threads(1)
            .time_limit(TIME_LIMIT)
            .memory_limit(MEMORY_LIMIT)
            .cancel_with(job.cancel.clone());
        thread::spawn(move || {
            work(&solver, &|news| {
                *outbox.lock().unwrap_or_else(PoisonError::into_inner) = Some(news);
                waker.wake();
            });
        });
        job
    }

    /// The latest report, once.
    pub fn take_news(&self) -> Option<T> {
        self.news.lock().ok()?.take()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
