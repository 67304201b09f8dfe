//! A job on a thread of its own.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    thread,
};

use muscleman_level::Level;
use muscleman_rules::panic_message;
use muscleman_solver::Cancel;

use super::{Reply, Request, SEARCH_THREAD};
use crate::game::Game;

const MEMORY_LIMIT: usize = 512 << 20;

pub struct Running(Cancel);

pub fn start(
    game: &Game,
    level: &Level,
    request: Request,
    reply: impl Fn(Reply) + Clone + Send + Sync + 'static,
) -> Running {
    let (game, level, cancel) = (game.clone(), level.clone(), Cancel::new());
    let solver = game
        .solver()
        .cancel_with(cancel.clone())
        .memory_limit(MEMORY_LIMIT);
    let (failure, deliver) = (request.failure(), reply.clone());
    let search = move || {
        let answer = || request.answer(&game, solver, &level, deliver.clone());
        if let Err(panic) = catch_unwind(AssertUnwindSafe(answer)) {
            deliver(failure(format!(
                "The search failed: {}",
                panic_message(&*panic)
            )));
        }
    };
    if let Err(error) = thread::Builder::new()
        .name(SEARCH_THREAD.into())
        .spawn(search)
    {
        reply(failure(format!("The search could not start: {error}")));
    }
    Running(cancel)
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
