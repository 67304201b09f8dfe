//! Telling a front end that sleeps that there is news.

use std::{
    sync::{Arc, OnceLock},
    time::Duration,
};

use web_time::Instant;

/// Asks the front end, from any thread, to call [`Play::tick`](crate::Play::tick). Clones share one
/// callback.
#[derive(Clone, Default)]
pub struct Waker(Arc<OnceLock<Box<dyn Fn() + Send + Sync>>>);

impl Waker {
    /// Sets the callback that wakes the front end. Only the first call counts.
    pub fn connect(&self, wake: impl Fn() + Send + Sync + 'static) {
        _ = self.0.set(Box::new(wake));
    }

    /// Wakes the front end now.
    pub fn wake(&self) {
        let connected = self.0.clone();
        let wake = move || _ = connected.get().inspect(|wake| wake());
        // In a browser, winit drops a wake-up that is sent during a frame.
        match cfg!(target_family = "wasm") {
            true => after(Duration::ZERO, wake),
            false => wake(),
        }
    }

    /// Wakes the front end after `delay`, and returns the time at which that is due.
    pub fn wake_after(&self, delay: Duration) -> Instant {
        let (waker, time) = (self.clone(), Instant::now() + delay);
        after(delay, move || waker.wake());
        time
    }
}

#[cfg(not(target_family = "wasm"))]
fn after(delay: Duration, call: impl FnOnce() + Send + 'static) {
    std::thread::spawn(move || {
        std::thread::sleep(delay);
        call();
    });
}

#[cfg(target_family = "wasm")]
fn after(delay: Duration, call: impl FnOnce() + 'static) {
    use wasm_bindgen::prelude::*;
    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_name = setTimeout)]
        fn set_timeout(call: JsValue, milliseconds: f64);
    }
    // The timer and the clock are each rounded, so 3 ms are added to keep it from waking early.
    set_timeout(Closure::once_into_js(call), delay.as_secs_f64() * 1e3 + 3.0);
}
