//! Telling a front end that sleeps that there is news.

use std::{
    sync::{Arc, OnceLock},
    thread,
    time::{Duration, Instant},
};

/// Has the front end call [`Play::tick`](crate::Play::tick), from any thread. Clones share one.
#[derive(Clone, Default)]
pub struct Waker(Arc<OnceLock<Box<dyn Fn() + Send + Sync>>>);

impl Waker {
    /// Says how the front end is woken. Only the first call counts.
    pub fn connect(&self, wake: impl Fn() + Send + Sync + 'static) {
        _ = self.0.set(Box::new(wake));
    }

    /// Wakes it now.
    pub fn wake(&self) {
        self.0.get().inspect(|wake| wake());
    }

    /// Wakes it later, and says when.
    pub fn wake_after(&self, delay: Duration) -> Instant {
        let (waker, time) = (self.clone(), Instant::now() + delay);
        thread::spawn(move || {
            thread::sleep(delay);
            waker.wake();
        });
        time
    }
}
