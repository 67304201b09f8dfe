//! A job in a Web Worker, which runs the same program afresh. The site's scripts give both sides the
//! object `muscleman`.

use muscleman_level::Level;
use muscleman_rules::{RuleError, panic_message, running_rule};
use wasm_bindgen::prelude::*;

use super::{Reply, Request};
use crate::game::Game;

/// A phone ends a page that takes much more.
const MEMORY_LIMIT: usize = 256 << 20;

#[wasm_bindgen(js_namespace = muscleman)]
extern "C" {
    #[wasm_bindgen(js_name = startSearch)]
    fn start_search(order: &str, on_reply: JsValue) -> u32;
    #[wasm_bindgen(js_name = stopSearch)]
    fn stop_search(number: u32);
    /// The request that this worker was started for, or `None` in the page.
    fn order() -> Option<String>;
    fn reply(text: &str);
}

pub struct Running(u32);

pub fn start(
    _: &Game,
    level: &Level,
    request: Request,
    deliver: impl Fn(Reply) + 'static,
) -> Running {
    let order = ron::to_string(&(level.to_ron(), &request)).unwrap_or_default();
    let on_reply = Closure::<dyn Fn(String)>::new(move |text: String| {
        // A worker that fails sends no text.
        let failed = |_| request.failure()("The browser could not run the search.".into());
        deliver(ron::from_str(&text).unwrap_or_else(failed));
    });
    Running(start_search(&order, on_reply.into_js_value()))
}

impl Drop for Running {
    fn drop(&mut self) {
        stop_search(self.0);
    }
}

/// If the program is running as a Web Worker, does the search that it was started for. Returns whether
/// it is a worker.
pub fn serve_search(game: &Game) -> bool {
    let Some(order) = order() else {
        return false;
    };
    let read = || {
        let (level, request): (String, Request) = ron::from_str(&order).ok()?;
        Some((game.reader().level_from_ron(&level).ok()?, request))
    };
    let Some((level, request)) = read() else {
        reply("");
        return true;
    };
    // A panic can't be caught here: it ends the worker, so the hook has to reply.
    let failure = request.failure();
    std::panic::set_hook(Box::new(move |panic| {
        let message = panic_message(panic.payload());
        let why = match running_rule() {
            Some(rule) => RuleError::Panicked { rule, message }.to_string(),
            None => message,
        };
        send(failure(format!("The search failed: {why}")));
    }));
    request.answer(game, game.solver().memory_limit(MEMORY_LIMIT), &level, send);
    true
}

fn send(answer: Reply) {
    reply(&ron::to_string(&answer).unwrap_or_default());
}
