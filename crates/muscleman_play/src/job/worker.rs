//! A job in a Web Worker, which runs the same program afresh. The site's scripts give both sides the
//! object `muscleman`.

use muscleman_level::Level;
use wasm_bindgen::prelude::*;

use super::{Reply, Request};
use crate::{
    game::Game,
    hint::Advice,
    suggestions::Suggestions,
    verdict::{Tone, Verdict},
};

/// A phone ends a page that takes much more.
const MEMORY_LIMIT: usize = 256 << 20;

#[wasm_bindgen(js_namespace = muscleman)]
extern "C" {
    #[wasm_bindgen(js_name = startSearch)]
    fn start_search(order: &str, on_reply: JsValue) -> u32;
    #[wasm_bindgen(js_name = stopSearch)]
    fn stop_search(number: u32);
    /// In a worker, what it was started for.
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
        deliver(ron::from_str(&text).unwrap_or_else(|_| failure(&request)));
    });
    Running(start_search(&order, on_reply.into_js_value()))
}

/// A worker that fails sends no text.
fn failure(request: &Request) -> Reply {
    let words = String::from("The browser could not run the search.");
    match request {
        Request::Hint { .. } => Reply::Hint(Advice::Sorry(words)),
        Request::Verdict => Reply::Verdict(Verdict::saying(Tone::Warning, words)),
        Request::Suggestions { .. } => Reply::Suggestions(Suggestions {
            ending: Some(words),
            ..Suggestions::default()
        }),
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        stop_search(self.0);
    }
}

/// Does the search, if this is a worker, and says whether it is.
pub fn serve_search(game: &Game) -> bool {
    let Some(order) = order() else {
        return false;
    };
    let read = || {
        let (level, request): (String, Request) = ron::from_str(&order).ok()?;
        Some((game.reader().level_from_ron(&level).ok()?, request))
    };
    let send = |it| reply(&ron::to_string(&it).unwrap_or_default());
    match read() {
        Some((level, request)) => {
            request.answer(game, game.solver().memory_limit(MEMORY_LIMIT), &level, send)
        }
        None => reply(""),
    }
    true
}
