//! `muscleman list`.

use std::{
    io::{self, BufWriter, Write},
    path::PathBuf,
};

use muscleman_level::printable;
use muscleman_play::{CAMPAIGN, Game, Library};
use serde::Serialize;

use crate::{
    columns::Columns,
    json,
    outcome::{Outcome, Status, report, status_after_writing},
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  muscleman list                   The built-in levels, with the names that other commands take
  muscleman list pack.xsb --json")]
pub struct Args {
    /// A level file, a Sokoban file, a folder, a save, a built-in level's name, or `campaign`
    #[arg(value_name = "LEVEL", default_value = CAMPAIGN)]
    path: PathBuf,
    /// Only this level, counted from 1
    #[arg(long, value_name = "N")]
    level: Option<usize>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Row<'a> {
    level: usize,
    title: &'a str,
    width: u16,
    height: u16,
    id: &'a str,
    chapter: &'a str,
}

pub fn main(game: &Game, args: &Args) -> Outcome {
    let library = Library::open(game, &args.path, args.level)?;
    let mut status = Status::Done;
    let written = print(&library, args.json, &mut status);
    status_after_writing(status, written)
}

fn print(library: &Library, as_json: bool, status: &mut Status) -> io::Result<()> {
    let columns = Columns::of(library);
    let mut out = BufWriter::new(io::stdout().lock());
    for entry in library.entries() {
        let level = match entry.level() {
            Ok(level) => level,
            Err(error) => {
                *status = Status::BadInput;
                out.flush()?;
                report("error", error);
                continue;
            }
        };
        if let Some(warning) = entry.warning() {
            out.flush()?;
            report("warning", warning);
        }
        let (number, size) = (entry.number(), level.size());
        let title = level.title().map_or_else(|| entry.title(), str::to_owned);
        if as_json {
            let chapter = library.collection.chapter_of(number);
            let row = Row {
                level: number,
                title: &title,
                width: size.width,
                height: size.height,
                id: &entry.id(),
                chapter: chapter.map_or("", |chapter| chapter.title()),
            };
            json::write_line(&mut out, &row)?;
        } else {
            let (head, width, height) = (columns.format(number, &title), size.width, size.height);
            write!(out, "{head}  {width:2} x {height}")?;
            if let Some(id) = level.id() {
                write!(
                    out,
                    "{}  {}",
                    if height < 10 { " " } else { "" },
                    printable(id)
                )?;
            }
            writeln!(out)?;
        }
    }
    out.flush()
}
