//! What a search may spend, and how it is stopped and watched.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use web_time::Instant;

use crate::answer::Limit;

/// A token that stops searches from another thread. Clones share one flag, which can't be reset.
#[derive(Clone, Debug, Default)]
#[doc(alias("CancellationToken", "abort"))]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A token that is not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes every search that has this token end with [`Limit::Cancelled`].
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The distinct states that the search has kept.
    pub states: usize,
    /// The search's peak memory so far, in bytes.
    pub bytes: usize,
    /// A lower bound: no solution has fewer steps than this.
    pub at_least: usize,
}

pub(crate) type ProgressCallback = dyn Fn(Progress) + Send + Sync;

const REPORT_EVERY: Duration = Duration::from_millis(100);
/// The simple operations that take about a millisecond at most, which is how often to read the clock.
const OPERATIONS_PER_POLL: usize = 1 << 18;
const MAX_TICKS_PER_POLL: usize = 1024;
/// A tick counts as one more unit of work for each this many simple operations in it.
const OPERATIONS_PER_WORK: u64 = 2048;
/// Caps a tick's work, as a step of the ECS world gives no count of its operations.
const MAX_WORK_PER_TICK: u64 = 32;
/// [`Budget::spend`] polls once in 2 to this power units of work.
const POLL_SHIFT: u32 = 10;

/// The work, time and memory that one search has used, and its limits.
pub(crate) struct Budget {
    /// The work done, in units of about one step on a packed board. Unlike time, it is the same on
    /// every run.
    pub work: u64,
    work_per_tick: u64,
    pub progress: Progress,
    deadline: Option<Instant>,
    max_bytes: usize,
    bytes: usize,
    cancel: Cancel,
    on_progress: Option<Arc<ProgressCallback>>,
    next_report: Instant,
    ticks_per_poll: usize,
    ticks_left: usize,
}

impl Budget {
    pub fn new(
        deadline: Option<Instant>,
        max_bytes: usize,
        cancel: Cancel,
        on_progress: Option<Arc<ProgressCallback>>,
    ) -> Self {
        Self {
            work: 0,
            work_per_tick: 1,
            progress: Progress::default(),
            deadline,
            max_bytes,
            bytes: 0,
            cancel,
            on_progress,
            next_report: Instant::now() + REPORT_EVERY,
            ticks_per_poll: 1,
            ticks_left: 1,
        }
    }

    /// Sets the cost of one tick, in simple `operations`. Polls are then spaced about a millisecond
    /// apart at most.
    pub fn set_tick_cost(&mut self, operations: usize) {
        self.ticks_per_poll =
            (OPERATIONS_PER_POLL / operations.max(1)).clamp(1, MAX_TICKS_PER_POLL);
        self.ticks_left = self.ticks_left.min(self.ticks_per_poll);
        self.work_per_tick = (1 + operations as u64 / OPERATIONS_PER_WORK).min(MAX_WORK_PER_TICK);
    }

    /// Counts work that is not a [tick](Self::tick), and polls now and then.
    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<(), Limit> {
        let before = self.work;
        self.work += work as u64;
        if before >> POLL_SHIFT == self.work >> POLL_SHIFT {
            Ok(())
        } else {
            self.poll()
        }
    }

    /// Counts the work of generating one successor, and polls now and then.
    #[inline]
    pub fn tick(&mut self) -> Result<(), Limit> {
        self.work += self.work_per_tick;
        self.ticks_left -= 1;
        if self.ticks_left > 0 {
            return Ok(());
        }
        self.ticks_left = self.ticks_per_poll;
        self.poll()
    }

    /// Reports progress if that is due, and fails if the search is cancelled or out of time.
    #[cold]
    pub fn poll(&mut self) -> Result<(), Limit> {
        let now = Instant::now();
        if let Some(on_progress) = self
            .on_progress
            .as_ref()
            .filter(|_| now >= self.next_report)
        {
            self.next_report = now + REPORT_EVERY;
            on_progress(self.progress);
        }
        if self.cancel.is_cancelled() {
            Err(Limit::Cancelled)
        } else if self.deadline.is_some_and(|deadline| now >= deadline) {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }

    /// Counts memory before it is allocated, and fails if it would pass the limit.
    #[inline]
    pub fn reserve_bytes(&mut self, bytes: usize) -> Result<(), Limit> {
        if bytes > self.max_bytes - self.bytes {
            return Err(Limit::Memory);
        }
        self.bytes += bytes;
        self.progress.bytes = self.progress.bytes.max(self.bytes);
        Ok(())
    }

    pub fn held_bytes(&self) -> usize {
        self.bytes
    }

    pub fn spare_bytes(&self) -> usize {
        self.max_bytes - self.bytes
    }

    pub fn release_bytes(&mut self, bytes: usize) {
        self.bytes = self.bytes.saturating_sub(bytes);
    }

    /// Counts one more state, and fails if its number would not fit in a `StateId`.
    #[inline]
    pub fn count_state(&mut self) -> Result<(), Limit> {
        if self.progress.states >= u32::MAX as usize {
            return Err(Limit::Memory);
        }
        self.progress.states += 1;
        Ok(())
    }

    /// Forgets the states and the memory of a search that is given up, but not its time.
    pub fn start_again(&mut self) {
        (self.progress, self.bytes) = (Progress::default(), 0);
    }
}
