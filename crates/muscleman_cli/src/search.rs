//! What the commands that search share: their limits, the progress bar and the tally.

use std::{
    io::{self, Write},
    ops::ControlFlow,
    time::Duration,
};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use muscleman_core::Moves;
use muscleman_level::Entry;
use muscleman_play::counted;
use muscleman_solver::{Answer, Cancel, Limit, Outcome as Found, SolveError, Solver};
use serde::Serialize;

use crate::outcome::{Outcome, Status, report, status_after_writing};

#[derive(clap::Args)]
pub struct Limits {
    /// How many searches run at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    threads: Option<u32>,
    /// Give up on a level after this long, or with `none` never [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Give up on a search that needs more memory than this, or than the machine can spare
    #[arg(long, value_name = "MIB", default_value_t = Solver::DEFAULT_MEMORY_LIMIT >> 20)]
    memory_limit: usize,
}

/// The time for a level, unless the user gives another.
const TIME_LIMIT: Duration = Duration::from_secs(60);

impl Limits {
    /// The time limit that the user gave, unless that was `none`.
    pub fn given_time_limit(&self) -> Option<Duration> {
        self.time_limit.filter(|&limit| limit != Duration::MAX)
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse::<f64>() {
        _ if text.eq_ignore_ascii_case("none") => Ok(Duration::MAX),
        Ok(seconds) if seconds >= 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err("expected a number of seconds that is not negative, such as 10 or 0.5, or `none`"),
    }
}

/// One run over some levels: results go to standard output, around a bar on standard error.
pub struct Batch {
    bar: ProgressBar,
    cancel: Cancel,
    written: io::Result<()>,
    /// How many levels ended with each exit status.
    tally: [usize; 4],
}

impl Batch {
    /// Starts a run over that many `levels`, and makes its solver. The bar is drawn only on a terminal.
    pub fn start(
        game: &muscleman_play::Game,
        levels: usize,
        limits: &Limits,
        cancel: &Cancel,
    ) -> (Self, Solver) {
        let template = match levels {
            1 => "{spinner} {elapsed} {wide_msg}",
            _ => "[{bar:24}] {pos}/{len} {elapsed} {wide_msg}",
        };
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        let bar = ProgressBar::new(levels as u64).with_style(style.progress_chars("=> "));
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        let shown = bar.clone();
        let solver = game
            .solver()
            .threads(limits.threads.unwrap_or(0) as usize)
            .time_limit(limits.time_limit.unwrap_or(TIME_LIMIT))
            .memory_limit(limits.memory_limit.saturating_mul(1 << 20))
            .cancel_with(cancel.clone())
            .on_progress(move |progress| {
                let (states, steps) = (HumanCount(progress.states as u64), progress.at_least);
                shown.set_message(format!("{states} states, at least {steps} steps"));
            });
        let batch = Self {
            bar,
            cancel: cancel.clone(),
            written: Ok(()),
            tally: [0; 4],
        };
        (batch, solver)
    }

    /// Puts `words` beside the bar.
    pub fn show(&self, words: String) {
        self.bar.set_message(words);
    }

    /// A way to write to standard error from any thread, with the bar out of the way.
    pub fn reporter(&self) -> impl Fn(&str, &str) + Send + Sync + use<> {
        let bar = self.bar.clone();
        move |label, text| bar.suspend(|| report(label, text))
    }

    /// Counts a level, and prints its result with the bar out of the way. Breaks, and stops the
    /// searches, once nothing more can be printed.
    pub fn record(
        &mut self,
        status: Status,
        print: impl FnOnce(&mut Vec<u8>) -> io::Result<()>,
    ) -> ControlFlow<()> {
        self.tally[status as usize] += 1;
        self.bar.set_message("");
        self.bar.inc(1);
        if self.written.is_ok() {
            self.written = self.bar.suspend(|| {
                let mut text = Vec::new();
                print(&mut text)?;
                io::stdout().write_all(&text)
            });
        }
        if self.written.is_ok() {
            return ControlFlow::Continue(());
        }
        self.cancel.cancel();
        ControlFlow::Break(())
    }

    /// Ends with a summary of several levels, if there are `words` for the good and the bad ones.
    pub fn finish(self, words: Option<[&str; 2]>) -> Outcome {
        self.bar.finish_and_clear();
        // Bad input comes before a negative verdict, and that before an open question.
        let status = [Status::BadInput, Status::Negative, Status::Limit]
            .into_iter()
            .find(|&status| self.tally[status as usize] > 0);
        let levels = self.tally.iter().sum();
        let written = self.written.and_then(|()| {
            let Some([good, bad]) = words.filter(|_| levels > 1) else {
                return Ok(());
            };
            let names = [good, bad, "invalid", "stopped by a limit"];
            let parts: Vec<_> = (self.tally.iter().zip(names))
                .filter(|&(&count, _)| count > 0)
                .map(|(count, name)| format!("{count} {name}"))
                .collect();
            writeln!(
                io::stdout(),
                "{}: {}",
                counted(levels, "level"),
                parts.join(", ")
            )
        });
        status_after_writing(status.unwrap_or(Status::Done), written)
    }
}

/// What a search found, as JSON.
#[derive(Serialize)]
pub struct OutcomeRow {
    result: &'static str,
    steps: Option<usize>,
    moves: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<&'static str>,
}

impl OutcomeRow {
    pub fn of(found: &Found) -> Self {
        Self {
            result: match found {
                Found::Solved(_) => "solved",
                Found::Unsolvable => "unsolvable",
                Found::Limit(_) | Found::Unproved { .. } => "limit",
            },
            steps: found.fewest_steps(),
            moves: found
                .moves()
                .filter(|_| found.limit().is_none())
                .map(ToString::to_string),
            limit: found.limit().map(limit_name),
        }
    }
}

/// Moves that win, as JSON.
#[derive(Serialize)]
pub struct MovesRow {
    steps: usize,
    moves: String,
}

impl MovesRow {
    pub fn of(moves: &Moves) -> Self {
        Self {
            steps: moves.len(),
            moves: moves.to_string(),
        }
    }
}

/// What a search has proved of the fewest steps, as JSON.
#[derive(Serialize)]
pub struct BoundsRow {
    proved_shortest: bool,
    at_least: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

impl BoundsRow {
    pub fn of(answer: &Answer) -> Self {
        Self {
            proved_shortest: answer.proved_shortest(),
            at_least: (answer.outcome != Found::Unsolvable).then_some(answer.at_least),
            reason: answer.reason.map(|reason| reason.to_string()),
        }
    }
}

/// The last fields of a level's JSON line, each of which is left out where it doesn't apply.
#[derive(Serialize)]
pub struct ExtrasRow {
    /// The pushes of the best solution, in a level of Sokoban's rules.
    #[serde(skip_serializing_if = "Option::is_none")]
    pushes: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    doubts: Vec<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    trusted_rule: Option<&'static str>,
}

impl ExtrasRow {
    pub fn of(found: &Found, entry: &Entry, trusted_rule: Option<&'static str>) -> Self {
        Self {
            pushes: found.moves().and_then(|moves| pushes(moves, entry)),
            doubts: doubts(found, entry),
            trusted_rule,
        }
    }
}

/// The name of `limit` in JSON.
pub fn limit_name(limit: Limit) -> &'static str {
    match limit {
        Limit::Time => "time",
        Limit::Memory => "memory",
        Limit::EndlessStep => "endless",
        Limit::Effort => "effort",
        _ => "other",
    }
}

/// What a search found, in words.
pub fn describe(found: &Found, entry: &Entry) -> String {
    match found {
        Found::Solved(moves) if moves.is_empty() => "0 steps: won from the start".to_owned(),
        Found::Solved(moves) => format!("{}  {moves}", length(moves, entry)),
        Found::Unsolvable => "unsolvable".to_owned(),
        Found::Limit(limit) | Found::Unproved { limit, .. } => {
            format!("unknown: {}", describe_limit(*limit))
        }
    }
}

/// How many of the `moves` push, in a level of Sokoban's rules.
fn pushes(moves: &Moves, entry: &Entry) -> Option<usize> {
    entry.level().ok()?.pushes(moves)
}

/// `5 steps`, or for a level of Sokoban's rules `5 steps (3 pushes)`.
pub fn length(moves: &Moves, entry: &Entry) -> String {
    let steps = counted(moves.len(), "step");
    match pushes(moves, entry) {
        Some(1) => format!("{steps} (1 push)"),
        Some(pushes) => format!("{steps} ({pushes} pushes)"),
        None => steps,
    }
}

/// What may have been misread, if the level has been `found` unsolvable.
pub fn doubts(found: &Found, entry: &Entry) -> Vec<&'static str> {
    if *found == Found::Unsolvable {
        entry.doubts()
    } else {
        Vec::new()
    }
}

/// Why a question is open, in words.
pub fn describe_limit(limit: Limit) -> String {
    match limit {
        Limit::Effort => "not pursued, as the level fails already".to_owned(),
        _ => format!("stopped by the {limit}"),
    }
}

/// What may get a search past `limit`, in words.
pub fn remedy(limit: Limit) -> Option<&'static str> {
    match limit {
        Limit::Time => Some(
            "a longer `--time-limit`, or `--time-limit none`; or less open floor and fewer pieces",
        ),
        Limit::Memory => Some(
            "a higher `--memory-limit` with fewer `--threads`, if the machine has the memory; or less open floor and fewer pieces",
        ),
        _ => None,
    }
}

/// The note that a search ran in the ECS, and `why`.
pub fn describe_fallback(why: &str) -> String {
    format!("searched in the ECS, which is far slower: {why}")
}

/// The note that a proof rests on the estimate of `rule`.
pub fn describe_trust(rule: &str) -> String {
    format!(
        "what is proved rests on the estimate of the rule `{rule}`, which was tested on a sample"
    )
}

/// A solution that may not be the shortest, in words.
pub fn describe_unproved(moves: &Moves, entry: &Entry, at_least: usize) -> String {
    format!("{}, at least {at_least}  {moves}", length(moves, entry))
}

/// What is known where no solution is, in words.
pub fn describe_bound(at_least: usize) -> String {
    format!(
        "no solution found, and none has fewer than {}",
        counted(at_least, "step")
    )
}

/// Why a level has no answer, with its place.
pub fn located(entry: &Entry, error: &SolveError) -> String {
    match error {
        SolveError::Level(error) => error.to_string(),
        _ => format!(
            "{}: level {}: {error}",
            entry.path().display(),
            entry.number()
        ),
    }
}
