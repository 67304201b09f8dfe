//! `muscleman check`.

mod report;

use std::{collections::HashMap, ops::ControlFlow, path::PathBuf, sync::mpsc};

use muscleman_level::{Entry, Level};
use muscleman_play::{Game, Library, Watch};
use muscleman_solver::Cancel;

use self::report::{Findings, write_invalid};
use crate::{
    outcome::{Outcome, Status, report},
    search::{Batch, Limits, located},
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  muscleman check my-level.ron --watch      Check again each time you save
  muscleman check levels/ --strict --json   For CI

A level fails if it can't be won, its stored solution doesn't win, or it can be won without a
mechanic in its `needs`. A stored solution that is not the shortest and a spare piece are warnings.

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
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    limits: Limits,
}

/// By file and id: the levels that a watch has reported on, and how they fared.
type Known = HashMap<(PathBuf, String), (Level, Status)>;

fn key(entry: &Entry) -> (PathBuf, String) {
    (entry.path().to_owned(), entry.id())
}

pub fn main(game: &Game, args: &Args) -> Outcome {
    let mut known = Known::new();
    if !args.watch {
        return check_all(game, args, &mut known, &Cancel::new());
    }
    loop {
        let (cancel, (changed, changes)) = (Cancel::new(), mpsc::channel());
        let under_way = cancel.clone();
        let _watch = Watch::start(args.paths.clone(), move || {
            under_way.cancel();
            _ = changed.send(());
        });
        check_all(game, args, &mut known, &cancel)?;
        if !cancel.is_cancelled() {
            report("watching", "save a level to check it again; Ctrl-C stops");
        }
        changes.recv()?;
    }
}

/// Checks and reports the levels that are not `known` as they are now, and sums up all of them.
fn check_all(game: &Game, args: &Args, known: &mut Known, cancel: &Cancel) -> Outcome {
    let opened = (args.paths.iter()).map(|path| Library::open(game, path, args.level));
    let opened: Vec<_> = opened.collect();
    let size = |library: &Result<Library, _>| library.as_ref().map_or(1, |it| it.entries().count());
    let (mut batch, solver) =
        Batch::start(game, opened.iter().map(size).sum(), &args.limits, cancel);

    let (mut before, mut changed) = (std::mem::take(known), Vec::new());
    for (path, library) in args.paths.iter().zip(opened) {
        match library {
            Err(error) => {
                let error = error.to_string();
                _ = batch.record(Status::BadInput, |out| {
                    report("error", &error);
                    write_invalid(out, args.json, path, None, &error)
                });
            }
            Ok(library) => {
                for entry in library.entries() {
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

    solver.check_each(changed, |entry, check| match check {
        _ if cancel.is_cancelled() => ControlFlow::Break(()),
        Ok(check) => {
            let findings = Findings::new(&entry, &check, args.strict);
            if args.watch
                && let Ok(level) = entry.level()
            {
                known.insert(key(&entry), (level, findings.status()));
            }
            batch.record(findings.status(), |out| match args.json {
                true => findings.write_json(out),
                false => findings.write_text(out),
            })
        }
        Err(error) => batch.record(Status::BadInput, |out| {
            let error = located(&entry, &error);
            report("error", &error);
            write_invalid(out, args.json, entry.path(), Some(entry.number()), &error)
        }),
    });

    batch.finish((!args.json && !cancel.is_cancelled()).then_some(["passed", "failed"]))
}
