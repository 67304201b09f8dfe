//! One level's check, in words and as JSON.

use std::{
    borrow::Cow,
    io::{self, Write},
    path::Path,
};

use muscleman_core::{Kind, Pos};
use muscleman_level::{Entry, LevelError, printable};
use muscleman_play::counted;
use muscleman_solver::{Check, Fault, MechanicCheck, Outcome as Found};
use serde::Serialize;

use crate::{
    json,
    outcome::Status,
    search::{Verdict, describe, limit_name},
};

pub struct Findings<'a> {
    entry: &'a Entry,
    check: &'a Check,
    errors: Vec<String>,
    warnings: Vec<String>,
    is_strict: bool,
}

#[derive(Serialize)]
struct Row<'a> {
    path: Cow<'a, str>,
    level: usize,
    id: String,
    title: String,
    result: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<&'static str>,
    shortest: Verdict,
    stored: Option<StoredRow>,
    mechanics: Vec<MechanicRow>,
    spare: Vec<PieceRow<'a>>,
    errors: &'a [String],
    warnings: &'a [String],
}

#[derive(Serialize)]
struct StoredRow {
    steps: usize,
    wins: bool,
    shortest: Option<bool>,
}

#[derive(Serialize)]
struct MechanicRow {
    mechanic: String,
    declared: bool,
    needed: Option<bool>,
    without: Verdict,
}

#[derive(Serialize)]
struct PieceRow<'a> {
    kind: &'a Kind,
    pos: Pos,
}

#[derive(Serialize)]
struct InvalidRow<'a> {
    path: Cow<'a, str>,
    level: Option<usize>,
    result: &'static str,
    errors: [&'a str; 1],
}

impl<'a> Findings<'a> {
    pub fn new(entry: &'a Entry, check: &'a Check, is_strict: bool) -> Self {
        let faults = check.faults();
        let sentences = |are_warnings| {
            let chosen = faults.iter().filter(|it| it.is_warning() == are_warnings);
            chosen.map(Fault::to_string).collect()
        };
        let mut warnings: Vec<_> = sentences(true);
        warnings.extend(entry.warning().as_ref().map(unread_solution));
        Self {
            entry,
            check,
            errors: sentences(false),
            warnings,
            is_strict,
        }
    }

    pub fn status(&self) -> Status {
        if !self.errors.is_empty() || (self.is_strict && !self.warnings.is_empty()) {
            Status::Negative
        } else if self.check.limit().is_some() {
            Status::Limit
        } else {
            Status::Done
        }
    }

    fn result(&self) -> &'static str {
        match self.status() {
            Status::Done => "passed",
            Status::Limit => "limit",
            _ => "failed",
        }
    }

    pub fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let (entry, check) = (self.entry, self.check);
        let (path, number) = (entry.path().display(), entry.number());
        let head = format!("{path}, level {number}, {}", entry.title());
        writeln!(out, "{}: {}", printable(&head), self.result())?;

        let mut line = |label: &str, text: &str| writeln!(out, "  {label:9} {text}");
        line("shortest", &describe(&check.shortest.outcome))?;
        if let Some(stored) = check.stored {
            let verdict = match (stored.wins, check.stored_is_shortest()) {
                (false, _) => "doesn't win",
                (true, Some(true)) => "wins, and is the shortest",
                (true, Some(false)) => "wins, but is not the shortest",
                (true, None) => "wins",
            };
            line(
                "stored",
                &format!("{}  {verdict}", counted(stored.steps, "step")),
            )?;
        }
        for mechanic in &check.mechanics {
            line(&mechanic.mechanic.to_string(), &describe_need(mechanic))?;
        }
        for mechanic in &check.own_mechanics {
            line(mechanic.mechanic.name(), &describe_need(mechanic))?;
        }
        for error in &self.errors {
            line("error", error)?;
        }
        for warning in &self.warnings {
            line("warning", warning)?;
        }
        for piece in &check.pieces {
            if let Some(limit) = piece.limit() {
                let (kind, pos) = (&piece.kind, piece.pos);
                let question = format!("whether the {kind} at {pos} is spare");
                line("unknown", &format!("{question}: stopped by the {limit}"))?;
            }
        }
        Ok(())
    }

    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let (entry, check) = (self.entry, self.check);
        let built_in = check
            .mechanics
            .iter()
            .map(|it| mechanic_row(it.mechanic.to_string(), it));
        let own = check
            .own_mechanics
            .iter()
            .map(|it| mechanic_row(it.mechanic.name().into(), it));
        let row = Row {
            path: entry.path().to_string_lossy(),
            level: entry.number(),
            id: entry.id(),
            title: entry.title(),
            result: self.result(),
            limit: check.limit().map(limit_name),
            shortest: Verdict::of(&check.shortest.outcome),
            stored: check.stored.map(|stored| StoredRow {
                steps: stored.steps,
                wins: stored.wins,
                shortest: check.stored_is_shortest(),
            }),
            mechanics: built_in.chain(own).collect(),
            spare: (check.pieces.iter().filter(|piece| piece.is_spare))
                .map(|piece| PieceRow {
                    kind: &piece.kind,
                    pos: piece.pos,
                })
                .collect(),
            errors: &self.errors,
            warnings: &self.warnings,
        };
        json::write_line(out, &row)
    }
}

fn unread_solution(warning: &LevelError) -> String {
    let (line, column) = (warning.line().unwrap_or(0), warning.column().unwrap_or(0));
    let cause = warning.problem().to_string();
    let cause = printable(&cause);
    format!("a stored solution can't be read, at line {line}, column {column}, {cause}")
}

fn mechanic_row<M>(mechanic: String, check: &MechanicCheck<M>) -> MechanicRow {
    MechanicRow {
        mechanic,
        declared: check.is_declared,
        needed: check.is_needed(),
        without: Verdict::of(&check.without),
    }
}

fn describe_need<M>(mechanic: &MechanicCheck<M>) -> String {
    match (&mechanic.without, mechanic.is_declared) {
        (Found::Unsolvable, true) => "needed, as `needs` says".to_owned(),
        (Found::Unsolvable, false) => "needed".to_owned(),
        (Found::Solved(moves), _) => {
            format!("not needed: {} without it", counted(moves.len(), "step"))
        }
        (Found::Limit(_), _) => describe(&mechanic.without),
    }
}

/// The JSON line of a file or a level that can't be read. In words, it has only its error.
pub fn write_invalid(
    out: &mut impl Write,
    as_json: bool,
    path: &Path,
    level: Option<usize>,
    error: &str,
) -> io::Result<()> {
    if !as_json {
        return Ok(());
    }
    let row = InvalidRow {
        path: path.to_string_lossy(),
        level,
        result: "invalid",
        errors: [error],
    };
    json::write_line(out, &row)
}
