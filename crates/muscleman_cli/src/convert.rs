//! `muscleman convert`.

use std::path::{Path, PathBuf};

use muscleman_core::{Mechanics, Moves, Ruleset};
use muscleman_level::{Collection, Format, Level, LevelError, Problem};
use muscleman_sim::write_atomically;

use crate::{
    outcome::{Failure, Outcome, Status, counted, report},
    source::Source,
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  muscleman convert pack.slc pack.xsb               A whole collection
  muscleman convert pack.xsb twelve.ron --level 12  One level of it
  muscleman convert campaign mine.ron --level 1     A built-in level, to start your own from")]
pub struct Args {
    /// A level file, a Sokoban file, a folder, a save, a built-in level's name, or `campaign`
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
}

pub fn main(args: &Args) -> Outcome {
    let refuse = |why: &str| Failure::new(format_args!("{}: {why}", args.output.display()));
    let format = Format::from_path(&args.output)
        .ok_or_else(|| refuse("the extension names the format: .ron, .xsb, .sok, .txt or .slc"))?;
    let source = Source::open(&args.input, args.level)?;
    let count = source.entries().count();
    if is_same_file(&args.input, &args.output) {
        return Err(refuse("this is the input; write to another file"));
    } else if is_save(&args.output) {
        return Err(refuse("this is a saved game, which is not overwritten"));
    } else if source.save.is_some() && !args.lossy {
        return Err(refuse(
            "would lose the saved game; --lossy writes only its level",
        ));
    } else if format == Format::Ron && count > 1 {
        let why = format!("a level file holds one level, not {count}; pick it with --level N");
        return Err(refuse(&why));
    }

    let mut broken = None;
    let levels = (source.entries())
        .map_while(|entry| entry.level().map_err(|error| broken = Some(error)).ok())
        .map(|level| {
            if args.lossy {
                trimmed(level, format)
            } else {
                level
            }
        });
    let written = format.write(source.collection.title(), levels);
    if let Some(error) = broken {
        return Err(error.into());
    }
    let text = written.map_err(|error| explain(error, &source, format, &args.output))?;
    write_atomically(&args.output, text.as_bytes()).map_err(|error| refuse(&error.to_string()))?;
    let (levels, file) = (counted(count, "level"), args.output.display());
    report("done", format_args!("wrote {levels} to {file}"));
    Ok(Status::Done)
}

/// `level` with only the fields that `format` has.
fn trimmed(level: Level, format: Format) -> Level {
    let classic =
        |level: Level| (level.with_rules(Ruleset::Classic).with_id("")).with_needs(Mechanics::NONE);
    match format {
        Format::Ron => level,
        Format::Sokoban if level.rules() == Ruleset::Classic => classic(level),
        // A solution under other rules would no longer be one.
        Format::Sokoban => classic(level).with_solution(Moves::default()),
        _ => classic(level).with_solution(Moves::default()).with_hint(""),
    }
}

/// Mentions `--lossy` only if it would get past the level that was refused.
fn explain(error: LevelError, source: &Source, format: Format, output: &Path) -> Failure {
    let refused = (error.level()).and_then(|number| source.entries().nth(number - 1)?.level().ok());
    let advice = match refused.map(|level| format.write("", [trimmed(level, format)])) {
        Some(Ok(_)) => "; --lossy converts it all the same",
        _ => "",
    };
    match (&source.picked, error.problem()) {
        (Some(_), problem) => Failure::new(format_args!("{}: {problem}{advice}", output.display())),
        (None, _) => Failure::new(format_args!("{}{advice}", error.in_file(output))),
    }
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    matches!((one.canonicalize(), other.canonicalize()), (Ok(one), Ok(other)) if one == other)
}

fn is_save(path: &Path) -> bool {
    path.is_file() && Collection::open(path).is_err_and(|error| *error.problem() == Problem::Save)
}
