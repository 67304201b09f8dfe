//! A job on a thread of its own.

use muscleman_level::Level;
use muscleman_solver::Cancel;

use super::{Reply, Request};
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
    std::thread::spawn(move || request.answer(&game, solver, &level, reply));
    Running(cancel)
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
