//! `muscleman messages`.

use std::io::{self, Write};

use muscleman_play::Game;

use crate::outcome::{Outcome, Status, report, status_after_writing};

#[derive(clap::Args)]
#[command(after_help = "\
Put them in messages/LANGUAGE.ftl among the game's assets, and translate what follows each =.
The exit status is 1 while any is missing.

Examples:
  muscleman messages es >> assets/messages/es.ftl")]
pub struct Args {
    /// The tag of a language, such as es or pt-BR
    language: String,
}

pub fn main(game: &Game, args: &Args) -> Outcome {
    let left = game.untranslated(&args.language);
    left.problems
        .iter()
        .for_each(|problem| report("error", problem));
    for id in &left.unused {
        report("warning", unused_warning(&args.language, id));
    }
    let status = match () {
        () if !left.problems.is_empty() => return Ok(Status::BadInput),
        () if left.text.is_empty() => Status::Done,
        () => Status::Negative,
    };
    status_after_writing(status, io::stdout().write_all(left.text.as_bytes()))
}

/// The warning for an `id` that nothing uses, in the file of the language with that `tag`.
pub fn unused_warning(tag: &str, id: &str) -> String {
    format!(
        "messages/{tag}.ftl: nothing uses `{id}`; check its spelling, or add it to messages/en.ftl if it is your own"
    )
}
