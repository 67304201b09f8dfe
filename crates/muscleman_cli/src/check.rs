//! `muscleman check`, which proves that levels can be won and need what they say they need.

mod assets;
mod findings;
mod page;
mod write;

use std::{
    collections::{HashMap, HashSet},
    ops::ControlFlow,
    path::PathBuf,
    sync::{Mutex, mpsc},
};

use muscleman_level::{Entry, Level, printable};
use muscleman_play::{Game, Library, Watch, counted};
use muscleman_solver::{Aim, Cancel, Check};

use self::{
    findings::{Findings, write_invalid},
    page::Page,
};
use crate::{
    outcome::{Outcome, Status, report},
    search::{Batch, Limits, located},
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  muscleman check my-level.ron --watch      Check again each time you save
  muscleman check levels/ --strict --json   For CI
  muscleman check levels/ --report a.html   A page to look through

A level fails if it can't be won, its stored solution doesn't win, or it can be won without a
mechanic or an idea in its `needs`. A stored solution that is not the shortest and a spare piece are warnings.
Without --strict it may pass with its optimum unproved. `check campaign` also reads the game's theme and translations.

Exit status:
  0 all passed, 1 some failed, 2 bad input or usage, 3 a limit left a question open")]
pub struct Args {
    /// Level files, Sokoban files, folders, built-in levels' names, or `campaign`
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Only this level of each PATH, counted from 1
    #[arg(long, value_name = "N")]
    level: Option<usize>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    /// Keep running, and check each level again when it changes
    #[arg(long)]
    watch: bool,
    /// Store the solution and the needed mechanics in each level's file
    #[arg(long)]
    write: bool,
    /// Also write a page with each board, its verdict, its solution and any cheat
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Fail on warnings too, and want every question settled
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    limits: Limits,
}

/// A level's file and its id.
type Key = (PathBuf, String);

/// The levels that a watch has reported on, and how they fared.
type Known = HashMap<Key, (Level, Status)>;

fn key(entry: &Entry) -> Key {
    (entry.path().to_owned(), entry.id())
}

pub fn main(game: &Game, args: &Args) -> Outcome {
    let mut known = Known::new();
    let mut page = args
        .report
        .as_ref()
        .map(|path| Page::new(game, path))
        .transpose()?;
    if !args.watch {
        return check_all(game, args, &mut known, &mut page, &Cancel::new());
    }
    loop {
        let (cancel, (changed, changes)) = (Cancel::new(), mpsc::channel());
        let under_way = cancel.clone();
        let _watch = Watch::of_levels(&game.reader(), args.paths.clone(), move || {
            under_way.cancel();
            _ = changed.send(());
        });
        check_all(game, args, &mut known, &mut page, &cancel)?;
        if !cancel.is_cancelled() {
            report("watching", "save a level to check it again; Ctrl-C stops");
        }
        changes.recv()?;
    }
}

/// Checks and reports the levels that are not `known` as they are now, and sums up all of them.
fn check_all(
    game: &Game,
    args: &Args,
    known: &mut Known,
    page: &mut Option<Page>,
    cancel: &Cancel,
) -> Outcome {
    let opened = (args.paths.iter()).map(|path| Library::open(game, path, args.level));
    let opened: Vec<_> = opened.collect();
    let titles = opened
        .iter()
        .flatten()
        .map(|library| library.collection.title());
    let title = Vec::from_iter(titles).join(", ");
    let is_whole_campaign =
        args.level.is_none() && opened.iter().flatten().any(|library| library.is_built_in);
    let assets_status = match is_whole_campaign {
        true => assets::check(game, args.strict),
        false => Status::Done,
    };
    let size = |library: &Result<Library, _>| {
        library
            .as_ref()
            .map_or(1, |library| library.entries().count())
    };
    let (mut batch, solver) =
        Batch::start(game, opened.iter().map(size).sum(), &args.limits, cancel);

    let (mut before, mut changed) = (std::mem::take(known), Vec::new());
    for (path, library) in args.paths.iter().zip(opened) {
        match library {
            Err(error) => {
                let error = error.to_string();
                if let Some(page) = page {
                    let (key, name) = ((path.clone(), String::new()), path.to_string_lossy());
                    page.list(&name, key.clone());
                    page.add_invalid(key, &name, &error);
                }
                _ = batch.record(Status::BadInput, |out| {
                    report("error", &error);
                    write_invalid(out, args.json, path, None, &error)
                });
            }
            Ok(library) => {
                for entry in library.entries() {
                    if let Some((page, chapter)) = page
                        .as_mut()
                        .zip(library.collection.chapter_of(entry.number()))
                    {
                        page.list(chapter.title(), key(&entry));
                    }
                    match before.remove(&key(&entry)) {
                        Some((level, status)) if entry.level().is_ok_and(|now| now == level) => {
                            _ = batch.record(status, |_| Ok(()));
                            known.insert(key(&entry), (level, status));
                        }
                        _ => changed.push(entry),
                    }
                }
            }
        }
    }

    let solver = solver
        .aim(Aim::Short)
        .on_findings(early_findings(batch.reporter()));
    solver.check_each(changed, |entry, check| match check {
        _ if cancel.is_cancelled() => ControlFlow::Break(()),
        Ok(mut check) => {
            let written = if args.write {
                write::write(game, &entry, &mut check)
            } else {
                Ok(Vec::new())
            };
            let is_mended = (written.as_ref()).is_ok_and(|fields| fields.contains(&"solution"));
            let mut findings = Findings::new(&entry, &check, args.strict, is_mended);
            let mut status = findings.status();
            match written {
                Ok(written) => findings.written = written,
                Err(error) => {
                    batch.reporter()(
                        "error",
                        &format!("{}: not written: {error}", entry.path().display()),
                    );
                    status = Status::BadInput;
                }
            }
            page.iter_mut()
                .for_each(|page| page.add(key(&entry), &findings));
            if args.watch
                && let Ok(level) = entry.level()
            {
                known.insert(key(&entry), (level, status));
            }
            batch.record(status, |out| match args.json {
                true => findings.write_json(out),
                false => findings.write_text(out),
            })
        }
        Err(error) => {
            let error = located(&entry, &error);
            page.iter_mut().for_each(|page| {
                page.add_invalid(
                    key(&entry),
                    &format!("{}. {}", entry.number(), entry.title()),
                    &error,
                )
            });
            batch.record(Status::BadInput, |out| {
                report("error", &error);
                write_invalid(out, args.json, entry.path(), Some(entry.number()), &error)
            })
        }
    });

    if let Some(page) = page {
        page.finish((!cancel.is_cancelled()).then_some(&title))?;
    }
    let levels_status =
        batch.finish((!args.json && !cancel.is_cancelled()).then_some(["passed", "failed"]))?;
    // The worse status wins, in the order that `Batch::finish` has for levels.
    Ok(match (assets_status, levels_status) {
        (Status::Done, _) | (_, Status::BadInput) => levels_status,
        _ => assets_status,
    })
}

/// Makes the callback that reports a long check's first solution and each of its errors, once,
/// before the full report is ready.
fn early_findings(
    report: impl Fn(&str, &str) + Send + Sync,
) -> impl Fn(&Level, &Check) + Send + Sync {
    let told = Mutex::new(HashSet::new());
    move |level, check| {
        let solution = check.shortest.outcome.moves().into_iter().map(|moves| {
            (
                String::new(),
                format!("a solution in {}", counted(moves.len(), "step")),
            )
        });
        let errors = check
            .faults()
            .into_iter()
            .filter(|fault| !fault.is_warning())
            .map(|fault| fault.to_string());
        // An error is known by its text up to the moves that it quotes, so that a shorter cheat for
        // the same need is not reported again.
        let errors = errors.map(|error| {
            (
                error.split('"').next().unwrap_or_default().to_owned(),
                error,
            )
        });
        for (subject, finding) in solution.chain(errors) {
            if told
                .lock()
                .is_ok_and(|mut told| told.insert((level.to_ron(), subject)))
            {
                let title = level.title().map(|title| format!("{}: ", printable(title)));
                report("found", &(title.unwrap_or_default() + &finding));
            }
        }
    }
}
