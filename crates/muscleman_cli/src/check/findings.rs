//! One level's check, in words and as JSON.

use std::{
    borrow::Cow,
    io::{self, Write},
    path::Path,
};

use muscleman_core::{Kind, Pos};
use muscleman_level::{Entry, LevelError, printable};
use muscleman_play::counted;
use muscleman_solver::{Check, Fault, Limit, NeedCheck, Outcome as Found};
use serde::Serialize;

use crate::{
    json,
    outcome::Status,
    search::{
        BoundsRow, ExtrasRow, MovesRow, OutcomeRow, describe, describe_bound, describe_fallback,
        describe_limit, describe_trust, describe_unproved, doubts, limit_name, remedy,
    },
};

pub struct Findings<'a> {
    pub entry: &'a Entry,
    pub check: &'a Check,
    errors: Vec<String>,
    warnings: Vec<String>,
    is_strict: bool,
    /// What `--write` has stored in the file.
    pub written: Vec<&'static str>,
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
    shortest: ShortestRow,
    best: Option<MovesRow>,
    stored: Option<StoredRow>,
    mechanics: Vec<NeedRow>,
    spare: Vec<PieceRow<'a>>,
    errors: &'a [String],
    warnings: &'a [String],
    ideas: Vec<NeedRow>,
    notes: Vec<NoteRow<'a>>,
    open: Vec<String>,
    difficulty: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fallback: Option<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    written: &'a [&'static str],
    #[serde(flatten)]
    extras: ExtrasRow,
}

#[derive(Serialize)]
struct ShortestRow {
    #[serde(flatten)]
    outcome: OutcomeRow,
    #[serde(flatten)]
    bounds: BoundsRow,
}

#[derive(Serialize)]
struct NoteRow<'a> {
    kind: &'a str,
    cells: &'a [Pos],
    proved: bool,
}

#[derive(Serialize)]
struct StoredRow {
    steps: usize,
    wins: bool,
    shortest: Option<bool>,
}

#[derive(Serialize)]
struct NeedRow {
    mechanic: String,
    declared: bool,
    needed: Option<bool>,
    without: OutcomeRow,
    /// A win without the need, given only where a limit left `without` open.
    #[serde(skip_serializing_if = "Option::is_none")]
    way_round: Option<MovesRow>,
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
    /// `is_mended` if `--write` has replaced the solution that `entry` was read with.
    pub fn new(entry: &'a Entry, check: &'a Check, is_strict: bool, is_mended: bool) -> Self {
        let faults = check.faults();
        let sentences = |are_warnings| {
            let chosen = faults
                .iter()
                .filter(|fault| fault.is_warning() == are_warnings);
            chosen.map(Fault::to_string).collect()
        };
        let mut warnings: Vec<_> = sentences(true);
        let unread = entry.warning().filter(|_| !is_mended);
        warnings.extend(unread.as_ref().map(unread_solution));
        Self {
            entry,
            check,
            errors: sentences(false),
            warnings,
            is_strict,
            written: Vec::new(),
        }
    }

    /// Whether a limit keeps the level from passing. Only `--strict` insists on the optimum, and on
    /// questions that the level's `needs` don't ask.
    fn is_left_open(&self) -> bool {
        let is_cancelled = self.check.limit() == Some(Limit::Cancelled);
        self.check.limit().is_some()
            && (self.is_strict || is_cancelled || !self.check.is_conclusive())
    }

    pub fn status(&self) -> Status {
        if !self.errors.is_empty() || (self.is_strict && !self.warnings.is_empty()) {
            Status::Negative
        } else if self.is_left_open() {
            Status::Limit
        } else {
            Status::Done
        }
    }

    pub fn result(&self) -> &'static str {
        match self.status() {
            Status::Done => "passed",
            Status::Limit => "limit",
            _ => "failed",
        }
    }

    pub fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let entry = self.entry;
        let (path, number) = (entry.path().display(), entry.number());
        let head = format!("{path}, level {number}, {}", entry.title());
        writeln!(out, "{}: {}", printable(&head), self.result())?;

        self.lines(|label, text| writeln!(out, "  {label:9} {}", printable(text)))
    }

    /// Calls `line` with the label and the text of each finding.
    pub fn lines(&self, mut line: impl FnMut(&str, &str) -> io::Result<()>) -> io::Result<()> {
        let (entry, check) = (self.entry, self.check);
        line("shortest", &describe(&check.shortest.outcome, entry))?;
        if let Some(reason) = check.shortest.reason {
            line("reason", &reason.to_string())?;
        }
        match (
            check.shortest.outcome.limit(),
            check.shortest.outcome.moves(),
            check.shortest.at_least,
        ) {
            (Some(_), Some(best), at_least) => {
                line("best", &describe_unproved(best, entry, at_least))?
            }
            (Some(_), None, at_least @ 1..) => line("best", &describe_bound(at_least))?,
            _ => {}
        }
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
        // After an error the difficulty may be that of a cheat, so it is left out.
        if let Some(difficulty) = check.difficulty.filter(|_| self.errors.is_empty()) {
            line("rating", &format!("difficulty {difficulty}"))?;
        }
        for check in &check.needs {
            match check.need.plain() {
                Some(mechanic) => line(mechanic.name(), &describe_need(check))?,
                None => line("idea", &format!("{}  {}", check.need, describe_need(check)))?,
            }
        }
        for error in &self.errors {
            line("error", error)?;
        }
        for warning in &self.warnings {
            line("warning", warning)?;
        }
        for doubt in doubts(&check.shortest.outcome, entry) {
            line("note", doubt)?;
        }
        for note in &check.notes {
            line("note", &note.to_string())?;
        }
        if let Some(rule) = check.trusted_rule {
            line("note", &describe_trust(rule))?;
        }
        if let Some(why) = &check.fallback {
            line("note", &describe_fallback(why))?;
        }
        let has_passed = self.status() == Status::Done;
        for (question, limit) in check.open_questions() {
            match has_passed {
                true => line(
                    "note",
                    &format!("it is open {question}: {}", describe_limit(limit)),
                )?,
                false => line("unknown", &format!("{question}: {}", describe_limit(limit)))?,
            }
        }
        if let Some(remedy) = check.limit().and_then(remedy).filter(|_| !has_passed) {
            line("try", remedy)?;
        }
        if !self.written.is_empty() {
            line("wrote", &self.written.join(" and "))?;
        }
        Ok(())
    }

    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let (entry, check) = (self.entry, self.check);
        let (mechanics, ideas): (Vec<_>, Vec<_>) = check
            .needs
            .iter()
            .partition(|check| check.need.plain().is_some());
        let row = Row {
            path: entry.path().to_string_lossy(),
            level: entry.number(),
            id: entry.id(),
            title: entry.title(),
            result: self.result(),
            limit: check.limit().map(limit_name),
            shortest: ShortestRow {
                outcome: OutcomeRow::of(&check.shortest.outcome),
                bounds: BoundsRow::of(&check.shortest),
            },
            best: check.shortest.outcome.moves().map(MovesRow::of),
            ideas: ideas.into_iter().map(need_row).collect(),
            notes: check
                .notes
                .iter()
                .map(|note| NoteRow {
                    kind: note.kind.map_or("Floor", Kind::name),
                    cells: &note.cells,
                    proved: note.is_proved,
                })
                .collect(),
            open: check
                .open_questions()
                .iter()
                .map(|(question, _)| question.to_string())
                .collect(),
            difficulty: check.difficulty,
            fallback: check.fallback.as_deref(),
            written: &self.written,
            extras: ExtrasRow::of(&check.shortest.outcome, entry, check.trusted_rule),
            stored: check.stored.map(|stored| StoredRow {
                steps: stored.steps,
                wins: stored.wins,
                shortest: check.stored_is_shortest(),
            }),
            mechanics: mechanics.into_iter().map(need_row).collect(),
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

fn need_row(check: &NeedCheck) -> NeedRow {
    NeedRow {
        mechanic: check.need.to_string(),
        declared: check.is_declared,
        needed: check.is_needed(),
        without: OutcomeRow::of(&check.without),
        way_round: check
            .without
            .limit()
            .and(check.without.moves())
            .map(MovesRow::of),
    }
}

fn describe_need(check: &NeedCheck) -> String {
    let steps = counted(check.without.steps().unwrap_or(0), "step");
    match check.without {
        Found::Unsolvable if check.is_declared => "needed, as `needs` says".to_owned(),
        Found::Unsolvable => "needed".to_owned(),
        Found::Solved(_) => format!("not needed: {steps} without it"),
        Found::Unproved { .. } => format!("not needed: {steps} or fewer without it"),
        Found::Limit(_) => "unknown".to_owned(),
    }
}

/// Writes the JSON line of a file or a level that can't be read. Text output has no line for it, only
/// the error.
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
