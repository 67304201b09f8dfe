//! The solver's work, off the front end's thread. Requests and replies are plain data.

#[cfg_attr(not(target_family = "wasm"), path = "job/thread.rs")]
#[cfg_attr(target_family = "wasm", path = "job/worker.rs")]
mod runner;

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use muscleman_core::Pos;
use muscleman_level::{Draft, Level};
use muscleman_solver::Solver;
use serde::{Deserialize, Serialize};

#[cfg(target_family = "wasm")]
pub use self::runner::serve_search;
use crate::{
    game::Game,
    hint::{self, Advice},
    level_report::{self, LevelReport, Tone},
    suggestions::{self, Suggestions},
    wake::Waker,
};

const TIME_LIMIT: Duration = Duration::from_secs(20);

const SEARCH_THREAD: &str = "search";

/// Whether a panic on this thread would now be caught and shown as an error, as one in a rule or a
/// search is. A panic hook should then not end the program.
pub fn is_panic_caught() -> bool {
    muscleman_rules::running_rule().is_some()
        || std::thread::current().name() == Some(SEARCH_THREAD)
}

/// What is asked about a level.
#[derive(Serialize, Deserialize)]
pub(crate) enum Request {
    Hint {
        /// The game as it is, as the text of a save. `None` for the level's start.
        save: Option<String>,
        known: Vec<muscleman_solver::KnownWay>,
    },
    Verdict,
    Suggestions {
        locked: Vec<Pos>,
    },
}

/// An answer to a [`Request`]. A later reply replaces an earlier one.
#[derive(Serialize, Deserialize)]
pub(crate) enum Reply {
    Hint(Advice),
    Verdict(LevelReport),
    Suggestions(Suggestions),
}

/// Holds the latest value that another thread has sent.
pub(crate) struct Inbox<T>(Arc<Mutex<Option<T>>>);

impl<T: Send + 'static> Inbox<T> {
    /// Makes an inbox, and the function that delivers to it and wakes the front end.
    pub fn new(waker: &Waker) -> (Self, impl Fn(T) + Clone + Send + Sync + use<T>) {
        let (latest, waker) = (Arc::new(Mutex::new(None)), waker.clone());
        (Self(latest.clone()), move |value| {
            _ = latest.lock().map(|mut latest| *latest = Some(value));
            waker.wake();
        })
    }

    pub fn take(&self) -> Option<T> {
        self.0.lock().ok()?.take()
    }
}

/// A request that is being answered. Dropping it stops the search.
pub(crate) struct Job {
    pub replies: Inbox<Reply>,
    _running: runner::Running,
}

impl Job {
    pub fn start(game: &Game, level: &Level, request: Request, waker: &Waker) -> Self {
        let (replies, reply) = Inbox::new(waker);
        Self {
            replies,
            _running: runner::start(game, level, request, reply),
        }
    }
}

impl Request {
    /// The function that turns the reason for a failure into this request's kind of reply.
    fn failure(&self) -> fn(String) -> Reply {
        match self {
            Self::Hint { .. } => |why| Reply::Hint(Advice::Failed(why)),
            Self::Verdict => |why| Reply::Verdict(LevelReport::saying(Tone::Warning, why)),
            Self::Suggestions { .. } => |why| {
                Reply::Suggestions(Suggestions {
                    ending: Some(why),
                    ..Suggestions::default()
                })
            },
        }
    }

    fn answer(
        self,
        game: &Game,
        solver: Solver,
        level: &Level,
        reply: impl Fn(Reply) + Clone + Send + Sync + 'static,
    ) {
        let solver = solver.threads(1).time_limit(TIME_LIMIT);
        match self {
            Self::Hint { save, known } => {
                let reply_early = reply.clone();
                let solver = (solver.knowing(known))
                    .on_early_hint(move |hint| reply_early(Reply::Hint(Advice::Given(hint))));
                reply(Reply::Hint(
                    match hint::seek(solver, level, save.as_deref()) {
                        Ok(hint) => Advice::Given(hint),
                        Err(error) => Advice::Failed(format!("There is no hint: {error}")),
                    },
                ));
            }
            Self::Verdict => {
                level_report::examine(solver, level, move |verdict| reply(Reply::Verdict(verdict)))
            }
            Self::Suggestions { locked } => {
                let mut draft = Draft::of(&game.reader(), level);
                draft.lock(locked, true);
                suggestions::gather(solver, &draft, |found| reply(Reply::Suggestions(found)))
            }
        }
    }
}
