//! Keeping a panic in a game's own rule from taking more than its step with it.

use std::{
    cell::Cell,
    panic::{AssertUnwindSafe, catch_unwind},
};

use crate::error::RuleError;

thread_local! {
    static RUNNING: Cell<Option<&'static str>> = const { Cell::new(None) };
}

/// The name of the game's own rule that this thread is in. A panic there becomes
/// [`RuleError::Panicked`], so a panic hook that ends the program should leave it alone.
pub fn running_rule() -> Option<&'static str> {
    RUNNING.get()
}

/// Runs `call`, which is code of the rule with that name.
#[inline]
pub(super) fn guarded<T>(rule: &'static str, call: impl FnOnce() -> T) -> Result<T, RuleError> {
    let outer = RUNNING.replace(Some(rule));
    // A rule only reads the board, and what it has planned is dropped with the step.
    let result = catch_unwind(AssertUnwindSafe(call));
    RUNNING.set(outer);
    result.map_err(|panic| RuleError::Panicked {
        rule,
        message: panic_message(&*panic),
    })
}

/// What a panic said, as one line.
pub fn panic_message(panic: &(dyn std::any::Any + Send)) -> String {
    let owned = panic.downcast_ref::<String>().map(String::as_str);
    let message = owned.or(panic.downcast_ref::<&str>().copied());
    let words: Vec<_> = message.unwrap_or("no message").split_whitespace().collect();
    words.join(" ")
}
