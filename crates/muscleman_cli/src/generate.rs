//! `muscleman generate`.

use std::{
    fs,
    io::{self, Write},
    ops::{ControlFlow, RangeInclusive},
    path::{Path, PathBuf},
};

use muscleman_core::Size;
use muscleman_level::{Draft, Level, printable};
use muscleman_play::{Game, Library, counted};
use muscleman_solver::{Brief, Cancel};

use crate::{
    outcome::{Failure, Outcome, Status, report},
    search::{Batch, Limits},
};

/// Without a time limit, the command gives up after this many attempts in a row that make no level.
const FRUITLESS: usize = 100;
/// Each change is searched to the end, which a larger board would never allow.
const LONGEST_SIDE: u16 = 32;

#[derive(clap::Args)]
#[command(
    mut_arg("time_limit", |arg| arg.help("Stop after this long, and keep what has been made [default: never]")),
    after_help = "\
Examples:
  muscleman generate --size 8x7 --needs Hammer,Sink --steps 15..45 --count 5 --seed 1 --out new/
  muscleman generate --from draft.ron --steps 20..40 --out new/

Each level passes `check --strict`, and is written as soon as it is made. No file is overwritten.

Exit status:
  0 all were made, 2 bad input or usage, 3 it stopped with fewer"
)]
pub struct Args {
    /// The folder to write to, which is made if need be. Levels that it has are not made again
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// The size of the map, its outer wall included
    #[arg(long, value_name = "WxH", default_value = "8x7", value_parser = size, conflicts_with = "from")]
    size: Size,
    /// Vary this level file or built-in level, and keep its `needs` unless others are given
    #[arg(long, value_name = "LEVEL")]
    from: Option<PathBuf>,
    /// Which level of that, counted from 1
    #[arg(long, value_name = "N", requires = "from")]
    level: Option<usize>,
    /// What each level can't be won without, as in a level's `needs`: Hammer,Sink
    #[arg(long, value_name = "LIST")]
    needs: Vec<String>,
    /// The length of the shortest solution, both ends included
    #[arg(long, value_name = "MIN..MAX", default_value = "10..60", value_parser = steps)]
    steps: RangeInclusive<usize>,
    /// How many levels to make
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    /// The same seed gives the same levels
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    limits: Limits,
}

fn size(text: &str) -> Result<Size, String> {
    let side = |text: &str| {
        text.trim()
            .parse()
            .ok()
            .filter(|side| (3..=LONGEST_SIDE).contains(side))
    };
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| side(width).zip(side(height)));
    sides.map(Size::from).ok_or(format!(
        "expected a width and a height from 3 to {LONGEST_SIDE}, such as 8x7"
    ))
}

fn steps(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let end = |text: &str, open| match text.trim_start_matches('=').trim() {
        "" => Some(open),
        number => number.parse().ok(),
    };
    let range = end(low, 1)
        .zip(end(high, usize::MAX))
        .map(|(low, high)| low..=high);
    range
        .filter(|range| !range.is_empty() && *range.end() > 0)
        .ok_or("expected the fewest and the most steps, such as 15..45")
}

pub fn main(game: &Game, args: &Args) -> Outcome {
    let brief = brief(game, args)?;
    let refuse = |error: io::Error| Failure::new(format_args!("{}: {error}", args.out.display()));
    fs::create_dir_all(&args.out).map_err(refuse)?;
    let (mut batch, solver) = Batch::start(game, args.count as usize, &args.limits, &Cancel::new());
    // The limit is for the whole run, which ends by itself.
    let time_limit = args.limits.given_time_limit();
    let solver = solver.time_limit(time_limit.unwrap_or(std::time::Duration::MAX));
    let (mut made, mut attempts, mut fruitless, mut failure) = (0, 0, 0, None);
    let limit = solver.on_progress(|_| ()).generate(&brief, |level| {
        (attempts, fruitless) = (attempts + 1, fruitless + 1);
        if let Some(level) = level {
            let level = level.with_title(format!("Seed {}, attempt {attempts}", args.seed));
            let path = match write_new(&args.out, &format!("seed-{}-{attempts}", args.seed), &level)
            {
                Ok(path) => path,
                Err(error) => {
                    failure = Some(error);
                    return ControlFlow::Break(());
                }
            };
            (made, fruitless) = (made + 1, 0);
            let steps = counted(level.solution().map_or(0, |moves| moves.len()), "step");
            let needs = Draft::of(&game.reader(), &level).field("needs");
            batch.record(Status::Done, |out| {
                writeln!(
                    out,
                    "{}  {steps}  [{needs}]",
                    printable(&path.to_string_lossy())
                )
            })?;
        }
        batch.show(counted(attempts, "attempt"));
        match made == args.count || fruitless == FRUITLESS && time_limit.is_none() {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    })?;
    batch.finish(None)?;
    failure.map_or(Ok(()), |error| Err(refuse(error)))?;
    if made == args.count {
        return Ok(Status::Done);
    }
    let why = limit.map_or(
        format!("{FRUITLESS} attempts in a row came to nothing; try another size, fewer needs or more steps to choose from"),
        |limit| format!("it reached the {limit} after {}", counted(attempts, "whole attempt")),
    );
    report(
        "stopped",
        format_args!(
            "made {made} of {}: {why}",
            counted(args.count as usize, "level")
        ),
    );
    Ok(Status::Limit)
}

fn brief(game: &Game, args: &Args) -> Outcome<Brief> {
    let reader = game.reader();
    let mut draft = match &args.from {
        Some(path) => {
            let library = Library::open(game, path, args.level)?;
            if library.entries().count() > 1 {
                return Err(Failure::new(format_args!(
                    "{}: pick one of its levels with --level N",
                    path.display()
                )));
            }
            Draft::of(&reader, &library.entry().level()?)
        }
        None => Draft::new(&reader, args.size),
    };
    if draft.size().width.max(draft.size().height) > LONGEST_SIDE {
        return Err(Failure::new(format_args!(
            "--from: over the limit of {LONGEST_SIDE} × {LONGEST_SIDE} cells"
        )));
    }
    if !args.needs.is_empty() {
        let needs = draft.set_field("needs", &args.needs.join(","));
        needs.map_err(|problem| Failure::new(format_args!("--needs: {problem}")))?;
    }
    let levels = |all: &muscleman_level::Collection| {
        Vec::from_iter(all.entries().filter_map(|entry| entry.level().ok()))
    };
    let mut brief = Brief::new(draft);
    (brief.steps, brief.seed, brief.examples) =
        (args.steps.clone(), args.seed, levels(game.campaign()));

    brief.known = reader
        .open(&args.out)
        .map(|made| levels(&made))
        .unwrap_or_default();
    Ok(brief)
}

/// Writes a whole file under a name that none has.
fn write_new(folder: &Path, name: &str, level: &Level) -> io::Result<PathBuf> {
    // `tempfile` would make the file private, while `create_new` gives it the usual permissions.
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(level.to_ron().as_bytes())?;
    let mut path = folder.join(format!("{name}.ron"));
    for number in 2.. {
        match file.persist_noclobber(&path) {
            Ok(_) => break,
            Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => file = taken.file,
            Err(failed) => return Err(failed.error),
        }
        path = folder.join(format!("{name}-{number}.ron"));
    }
    Ok(path)
}
