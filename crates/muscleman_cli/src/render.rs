//! `muscleman render`.

use std::path::PathBuf;

use muscleman_play::Game;
use muscleman_sim::write_atomically;

use crate::{
    outcome::{Failure, Outcome, Status, report},
    pictures::{is_foreign_file, painter, render_gif},
    script::{Script, play},
    selection::Selection,
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  muscleman render mine.ron --out mine.png                    The board
  muscleman render mine.ron --solution --out mine.gif         Its solution, played
  muscleman render pack.xsb --level 3 --moves 3r --out a.png  The board after some moves")]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// The file to write: .png for the board after the moves, or .gif for the moves as they are played
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    script: Script,
    /// The side of a cell
    #[arg(long, value_name = "PIXELS", default_value_t = 32, value_parser = clap::value_parser!(u32).range(1..=256))]
    cell: u32,
    /// Replace FILE even if `render` did not make it
    #[arg(long)]
    force: bool,
}

pub fn main(game: &Game, args: &Args) -> Outcome {
    let refuse = |why: &str| Failure::new(format_args!("{}: {why}", args.out.display()));
    let is_animated = match args
        .out
        .extension()
        .unwrap_or_default()
        .to_ascii_lowercase()
        .to_str()
    {
        Some("png") => false,
        Some("gif") => true,
        _ => return Err(refuse("the extension names the format: .png or .gif")),
    };
    if !args.force && is_foreign_file(&args.out) {
        return Err(refuse(
            "this file holds something else, which would be lost; name another, or add --force",
        ));
    }
    let (library, painter) = (args.selection.open(game)?, painter(game)?);
    let entry = library.entry();
    let (moves, mut sim) = (args.script.moves(game, &entry)?, library.start(&entry)?);

    let file = if is_animated {
        render_gif(&painter, sim, &moves, args.cell)?
    } else {
        for (index, command) in moves.iter().enumerate() {
            play(&mut sim, index, &command)?;
        }
        painter
            .png(sim.picture(), args.cell)
            .map_err(Failure::new)?
    };
    write_atomically(&args.out, file).map_err(|error| refuse(&error.to_string()))?;
    report(
        "done",
        format_args!("drew {} in {}", entry.title(), args.out.display()),
    );
    Ok(Status::Done)
}
