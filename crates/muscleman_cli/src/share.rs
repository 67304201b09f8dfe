//! `muscleman share`.

use std::io::Write;

use muscleman_play::{Game, Link, PlayError};

use crate::{
    outcome::{Failure, Outcome, Status},
    selection::Selection,
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  muscleman share mine.ron --site https://example.org/game/
  muscleman play 'https://example.org/game/#level=1.eNp…'    Every command takes a link for a level")]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Put the level's stored solution in the link too
    #[arg(long)]
    solution: bool,
    /// The address of the game's site, to go before the link
    #[arg(long, value_name = "URL", env = "MUSCLEMAN_SITE")]
    site: Option<String>,
}

pub fn main(game: &Game, args: &Args) -> Outcome {
    let library = args.selection.open(game)?;
    let (count, level) = (library.entries().count(), library.entry().level());
    if count > 1 {
        return Err(Failure::new(format_args!(
            "a link holds one level, not {count}; pick it with --level N"
        )));
    }
    let level = level?;
    if args.solution && level.solution().is_none() {
        return Err(Failure::new(
            "the level stores no solution; `check --write` adds one",
        ));
    }
    let link = Link::new(&level, args.solution).map_err(PlayError::from)?;
    writeln!(std::io::stdout(), "{}", link.at(args.site.as_deref()))?;
    Ok(Status::Done)
}
