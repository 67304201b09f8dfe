//! The solver's work, off the front end's thread. Requests and replies are plain data.

use std::{
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

use muscleman_core::Moves;
use muscleman_level::{Draft, Level};
use muscleman_solver::Cancel;

use crate::{
    game::Game,
    hint::{self, Advice, Way},
    suggestions::{self, Suggestions},
    verdict::{self, Verdict},
    wake::Waker,
};

const TIME_LIMIT: Duration = Duration::from_secs(20);
const MEMORY_LIMIT: usize = 512 << 20;

/// What is asked about a level.
pub(crate) enum Request {
    Hint {
        played: Moves,
        known: Vec<Way>,
    },
    Verdict,
    /// For the draft that is the level.
    Suggestions(Draft),
}

/// A later reply to a request replaces an earlier one.
pub(crate) enum Reply {
    Hint(Advice),
    Verdict(Verdict),
    Suggestions(Suggestions),
}

/// The latest news from another thread.
pub(crate) struct Inbox<T>(Arc<Mutex<Option<T>>>);

impl<T: Send + 'static> Inbox<T> {
    /// With the function that delivers to it.
    pub fn new(waker: &Waker) -> (Self, impl Fn(T) + Clone + Send + Sync + use<T>) {
        let (news, waker) = (Arc::new(Mutex::new(None)), waker.clone());
        (Self(news.clone()), move |value| {
            _ = news.lock().map(|mut news| *news = Some(value));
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
    cancel: Cancel,
}

impl Job {
    pub fn start(game: &Game, level: &Level, request: Request, waker: &Waker) -> Self {
        let ((replies, reply), cancel) = (Inbox::new(waker), Cancel::new());
        let solver = (game.solver().threads(1).cancel_with(cancel.clone()))
            .time_limit(TIME_LIMIT)
            .memory_limit(MEMORY_LIMIT);
        let (game, level) = (game.clone(), level.clone());
        thread::spawn(move || match request {
            Request::Hint { played, known } => {
                let tell = |advice| reply(Reply::Hint(advice));
                let advice = hint::advise(game.sim(), &solver, &level, &played, &known, tell);
                tell(advice.unwrap_or_else(|it| Advice::Sorry(format!("There is no hint: {it}"))));
            }
            Request::Verdict => {
                verdict::examine(solver, &level, move |it| reply(Reply::Verdict(it)))
            }
            Request::Suggestions(draft) => {
                suggestions::gather(solver, &draft, |it| reply(Reply::Suggestions(it)))
            }
        });
        Self { replies, cancel }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
