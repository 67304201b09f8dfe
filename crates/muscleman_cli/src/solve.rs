//! `muscleman solve`.

use std::io::Write;

use muscleman_level::Entry;
use muscleman_play::Game;
use muscleman_solver::{Aim, Answer, Cancel, Outcome as Found, SolveError};
use serde::Serialize;

use crate::{
    columns::Columns,
    json,
    outcome::{Outcome, Status, report},
    search::{
        Batch, BoundsRow, ExtrasRow, Limits, MovesRow, OutcomeRow, describe, describe_bound,
        describe_fallback, describe_trust, describe_unproved, doubts, located, remedy,
    },
    selection::Selection,
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  muscleman solve my-level.ron
  muscleman solve pack.xsb --time-limit 10 --json   Every level, on all cores
  muscleman solve pack.xsb --level 12 --any          Not always the shortest

A save is solved from where it left off.

Exit status:
  0 all solved, 1 some unsolvable, 2 bad input or usage, 3 some stopped by a limit")]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Find some solution fast and shorten it, which works on far larger levels
    #[arg(long)]
    any: bool,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Serialize)]
struct Row {
    level: usize,
    #[serde(flatten)]
    outcome: OutcomeRow,
    states: usize,
    id: String,
    title: String,
    #[serde(flatten)]
    bounds: BoundsRow,
    /// The best solution so far, given only where a limit left the result open.
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<MovesRow>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fallback: Option<String>,
    #[serde(flatten)]
    extras: ExtrasRow,
}

pub fn main(game: &Game, args: &Args) -> Outcome {
    let library = args.selection.open(game)?;
    let (mut batch, solver) = Batch::start(
        game,
        library.entries().count(),
        &args.limits,
        &Cancel::new(),
    );
    let solver = solver.aim(if args.any {
        Aim::Short
    } else {
        Aim::ShortestOrBest
    });
    let columns = Columns::of(&library);
    let number_width = columns.number_width;
    let print = |out: &mut Vec<u8>, entry: &Entry, answer: &Answer| {
        let (level, title) = (entry.number(), entry.title());
        let found = args.result(answer);
        let known = answer.outcome.moves().filter(|_| found.limit().is_some());
        if args.json {
            let row = Row {
                level,
                outcome: OutcomeRow::of(&found),
                best: known.map(MovesRow::of),
                bounds: BoundsRow::of(answer),
                states: answer.states,
                fallback: answer.fallback.clone(),
                extras: ExtrasRow::of(&answer.outcome, entry, answer.trusted_rule),
                id: entry.id(),
                title,
            };
            return json::write_line(out, &row);
        }
        let result = match (&found, answer.reason) {
            (Found::Solved(moves), _) if !answer.proved_shortest() => {
                describe_unproved(moves, entry, answer.at_least)
            }
            (_, Some(reason)) => format!("unsolvable: {reason}"),
            _ => describe(&found, entry),
        };
        writeln!(out, "{}  {result}", columns.format(level, &title))?;
        let mut line = |text: &str| writeln!(out, "{:number_width$}  {text}", "");
        match (known, found.limit(), answer.at_least) {
            (Some(best), _, at_least) => line(&format!(
                "best: {}",
                describe_unproved(best, entry, at_least)
            ))?,
            (None, Some(_), at_least @ 1..) => line(&describe_bound(at_least))?,
            _ => {}
        }
        for doubt in doubts(&found, entry) {
            line(&format!("note: {doubt}"))?;
        }
        if let Some(rule) = answer.trusted_rule {
            line(&format!("note: {}", describe_trust(rule)))?;
        }
        if let Some(why) = &answer.fallback {
            line(&describe_fallback(why))?;
        }
        if let Some(remedy) = found.limit().and_then(remedy) {
            let any = if args.any {
                ""
            } else {
                "`--any`, which gives the fast search all the time; "
            };
            line(&format!("try: {any}{remedy}"))?;
        }
        Ok(())
    };
    let mut take = |entry: Entry, answer: Result<Answer, SolveError>| match answer {
        Ok(answer) => batch.record(status(&args.result(&answer)), |out| {
            print(out, &entry, &answer)
        }),
        Err(error) => batch.record(Status::BadInput, |_| {
            report("error", located(&entry, &error));
            Ok(())
        }),
    };
    if library.save.is_some() {
        // Unlike a picture, a snapshot has the seats of players who are gone.
        let (entry, sim) = (library.entry(), library.start(&library.entry())?);
        let answer = solver.solve_snapshot(&entry.level()?, &sim.snapshot()?);
        _ = take(entry, answer);
    } else {
        solver.solve_each(library.entries(), take);
    }

    batch.finish((!args.json).then_some(["solved", "unsolvable"]))
}

impl Args {
    /// What `answer` comes to for this command: with `--any`, any solution solves a level.
    fn result(&self, answer: &Answer) -> Found {
        let any = answer.outcome.moves().cloned().filter(|_| self.any);
        any.map_or(answer.outcome.clone(), Found::Solved)
    }
}

fn status(found: &Found) -> Status {
    match found {
        Found::Solved(_) => Status::Done,
        Found::Unsolvable => Status::Negative,
        Found::Limit(_) | Found::Unproved { .. } => Status::Limit,
    }
}
