//! `muscleman convert`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use muscleman_level::{Collection, Format, LevelError, Problem};
use muscleman_play::{Game, Library, counted};
use muscleman_sim::write_atomically;

use crate::outcome::{Failure, Outcome, Status, report};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  muscleman convert pack.slc pack.xsb               A whole collection
  muscleman convert pack.xsb twelve.ron --level 12  One level of it
  muscleman convert campaign mine.ron --level 1     A built-in level, to start your own from")]
pub struct Args {
    /// A level file, a Sokoban file, a folder, a save, a link, a built-in level's name, or `campaign`
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write: .ron for a level file; .xsb, .sok or .txt for Sokoban text; or .slc
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// Only this level, counted from 1
    #[arg(long, value_name = "N")]
    level: Option<usize>,
    /// Leave out the ids, hints, needs, solutions, rules or saved game that OUT can't hold
    #[arg(long)]
    lossy: bool,
    /// Replace OUT if it holds something else
    #[arg(long)]
    force: bool,
}

pub fn main(game: &Game, args: &Args) -> Outcome {
    let refuse = |why: &str| Failure::new(format_args!("{}: {why}", args.output.display()));
    let format = Format::from_path(&args.output)
        .ok_or_else(|| refuse("the extension names the format: .ron, .xsb, .sok, .txt or .slc"))?;
    let library = Library::open(game, &args.input, args.level)?;
    let count = library.entries().count();
    if is_input(&args.output, &library.collection) {
        return Err(refuse(
            "this is the input, or part of it; write to another file",
        ));
    } else if is_save(&args.output) {
        return Err(refuse("this is a saved game, which is not overwritten"));
    } else if library.save.is_some() && !args.lossy {
        return Err(refuse(
            "would lose the saved game; --lossy writes only its level",
        ));
    } else if format == Format::Ron && count > 1 {
        let why = format!("a level file holds one level, not {count}; pick it with --level N");
        return Err(refuse(&why));
    }

    let conversion = (format.convert(library.collection.title(), library.entries(), args.lossy))
        .map_err(|error| explain(error, &library, format, &args.output))?;
    let is_replaced = holds_other_than(&args.output, &conversion.text);
    if is_replaced && !args.force {
        return Err(refuse(
            "this file holds something else, which would be lost; name another, or add --force",
        ));
    }
    let replaced = if is_replaced {
        ", in place of the file that was there"
    } else {
        ""
    };
    write_atomically(&args.output, conversion.text).map_err(|error| refuse(&error.to_string()))?;
    for what in conversion.left_out {
        report("warning", format_args!("{format} has no place for {what}"));
    }
    let (levels, file) = (counted(count, "level"), args.output.display());
    report("done", format_args!("wrote {levels} to {file}{replaced}"));
    Ok(Status::Done)
}

/// Mentions `--lossy` only if it would get past the level that was refused.
fn explain(error: LevelError, library: &Library, format: Format, output: &Path) -> Failure {
    if library
        .entries()
        .any(|entry| entry.level().is_err_and(|broken| broken == error))
    {
        return error.into();
    }
    let refused = (error.level()).and_then(|number| library.entries().nth(number - 1));
    let advice = match refused.map(|entry| format.convert("", [entry], true)) {
        Some(Ok(_)) => "; --lossy converts it all the same",
        _ => "",
    };
    match (&library.picked, error.problem()) {
        (Some(_), problem) => Failure::new(format_args!("{}: {problem}{advice}", output.display())),
        (None, _) => Failure::new(format_args!("{}{advice}", error.in_file(output))),
    }
}

fn is_input(output: &Path, collection: &Collection) -> bool {
    let Ok(output) = output.canonicalize() else {
        return false;
    };
    let mut files: Vec<_> = collection
        .entries()
        .map(|entry| entry.path().to_owned())
        .collect();
    files.dedup();
    (files.iter()).any(|file| file.canonicalize().is_ok_and(|file| file == output))
}

fn is_save(path: &Path) -> bool {
    path.is_file() && Collection::open(path).is_err_and(|error| *error.problem() == Problem::Save)
}

/// Whether anything would be lost if `text` were written to `path`.
fn holds_other_than(path: &Path, text: &str) -> bool {
    let Ok(file) = path.metadata() else {
        return false;
    };
    let is_same = || {
        file.len() == text.len() as u64 && fs::read(path).is_ok_and(|old| old == text.as_bytes())
    };
    file.is_file() && file.len() > 0 && !is_same()
}
