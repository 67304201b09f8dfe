//! What the solver makes of a level, for its designer.

use muscleman_core::{Moves, Pos};
use muscleman_level::Level;
use muscleman_solver::{Aim, Answer, Check, Fault, Limit, Outcome, Solver};
use serde::{Deserialize, Serialize};

use crate::{
    glossary::{describe_need, kind_name},
    words::{capitalized, counted},
};

/// How a line of text is to be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tone {
    /// A fact.
    Plain,
    /// A detail, or work under way.
    Faint,
    /// What has just happened, or been found.
    News,
    /// All is well.
    Good,
    /// Something to look at, or a question left open.
    Warning,
    /// A fault.
    Bad,
}

/// One thing that the solver has found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// Whether the finding is good, bad or only a fact.
    pub tone: Tone,
    /// The finding, as a sentence.
    pub words: String,
    /// A win that demonstrates the finding.
    pub moves: Option<Moves>,
    /// The cells that the finding is about.
    pub cells: Vec<Pos>,
}

impl Finding {
    /// The sentence followed by its cells, for a screen that doesn't mark them.
    pub fn words_with_cells(&self) -> String {
        const MOST_CELLS: usize = 8;
        let cells = self
            .cells
            .iter()
            .take(MOST_CELLS)
            .map(|cell| format!(" {cell}"));
        let rest = (self.cells.len() > MOST_CELLS).then(|| " …".into());
        [self.words.clone()]
            .into_iter()
            .chain(cells)
            .chain(rest)
            .collect()
    }
}

/// What is known of a level so far.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LevelReport {
    /// The findings. The first says whether the level can be won.
    pub findings: Vec<Finding>,
    /// The best solution that was found.
    pub best: Option<Moves>,
    /// Whether `best` is proved to be a shortest solution.
    pub is_shortest: bool,
    /// The mechanics that the level can't be won without, and that its `needs` leave out.
    pub unstated: Vec<String>,
}

impl LevelReport {
    pub(crate) fn saying(tone: Tone, words: impl ToString) -> Self {
        let mut verdict = Self::default();
        verdict.add(tone, words);
        verdict
    }

    pub(crate) fn pending() -> Self {
        Self::saying(Tone::Faint, "Solving…")
    }

    fn add(&mut self, tone: Tone, words: impl ToString) -> &mut Finding {
        let words = capitalized(words.to_string());
        self.findings.push_mut(Finding {
            tone,
            words,
            moves: None,
            cells: Vec::new(),
        })
    }

    fn of(answer: &Answer) -> Self {
        let steps = |moves: &Moves| counted(moves.len(), "step");
        let mut verdict = match &answer.outcome {
            Outcome::Solved(moves) => {
                Self::saying(Tone::Good, format!("✓ Solvable in {}", steps(moves)))
            }
            Outcome::Unproved { moves, .. } => Self::saying(
                Tone::Good,
                format!("✓ Solvable in {} or fewer", steps(moves)),
            ),
            Outcome::Unsolvable => Self::saying(Tone::Bad, "× Can't be won"),
            Outcome::Limit(limit) => {
                Self::saying(Tone::Warning, format!("No answer within the {limit}"))
            }
        };
        verdict.best = answer.outcome.moves().cloned();
        verdict.is_shortest = answer.proved_shortest();
        verdict.findings[0].moves.clone_from(&verdict.best);
        answer
            .reason
            .inspect(|reason| _ = verdict.add(Tone::Plain, reason));
        verdict
    }

    /// The verdict of a check so far. `first` is an earlier answer, which counts until the check has
    /// caught up with it.
    fn of_check(check: &Check, first: &Answer) -> Self {
        let steps = |answer: &Answer| answer.outcome.moves().map_or(usize::MAX, Moves::len);
        let is_behind = steps(&check.shortest) > steps(first);
        let mut verdict = Self::of(if is_behind { first } else { &check.shortest });
        check
            .difficulty
            .inspect(|difficulty| _ = verdict.add(Tone::Plain, format!("Difficulty {difficulty}")));

        let needed = check
            .needs
            .iter()
            .filter(|check| check.is_needed() == Some(true));
        let names = Vec::from_iter(needed.clone().map(|check| describe_need(&check.need)));
        if !names.is_empty() {
            verdict.add(Tone::Plain, format!("Needs {}", names.join(", ")));
        }
        let unstated = needed.filter(|check| !check.is_declared);
        verdict.unstated = unstated.map(|check| describe_need(&check.need)).collect();

        for fault in check.faults() {
            match &fault {
                Fault::Bypass { need, moves } => {
                    let (need, steps) = (describe_need(need), counted(moves.len(), "step"));
                    let words = format!("It should need {need}, but can be won without in {steps}");
                    verdict.add(Tone::Bad, words).moves = Some(moves.clone());
                }
                Fault::SparePiece { kind, pos } => {
                    verdict
                        .add(Tone::Warning, format!("The {} is spare", kind_name(*kind)))
                        .cells = vec![*pos];
                }
                Fault::SolutionTooLong { stored, .. } => {
                    verdict.add(
                        Tone::Warning,
                        format!("The stored solution takes {stored} steps"),
                    );
                }
                _ => _ = verdict.add(Tone::Bad, fault),
            }
        }
        for note in &check.notes {
            let what = match note.kind {
                Some(kind) => format!("The {}", kind_name(kind)),
                None => format!("The floor in {}", counted(note.cells.len(), "cell")),
            };
            let makes = if note.is_proved {
                "makes"
            } else {
                "seems to make"
            };
            let words = format!("{what} {makes} no difference");
            verdict
                .add(Tone::Faint, words)
                .cells
                .clone_from(&note.cells);
        }
        if let Some(rule) = check.trusted_rule {
            verdict.add(
                Tone::Faint,
                format!("Proofs rest on the estimate of the rule {rule}"),
            );
        }
        if let Some(why) = &check.fallback {
            verdict.add(Tone::Faint, format!("The search is slow: {why}"));
        }
        match check.limit() {
            Some(Limit::Effort) => _ = verdict.add(Tone::Faint, "Checking…"),
            Some(limit) => {
                _ = verdict.add(Tone::Warning, format!("The check stopped at the {limit}"))
            }
            None if check.faults().is_empty() => _ = verdict.add(Tone::Good, "No faults"),
            None => {}
        }
        verdict
    }
}

/// Checks `level`, and reports each verdict as it improves. A solution is reported first, as the whole
/// check takes several times as long.
pub(crate) fn examine(
    solver: Solver,
    level: &Level,
    report: impl Fn(LevelReport) + Clone + Send + Sync + 'static,
) {
    let first = match solver.clone().aim(Aim::First).solve(level) {
        Ok(answer) if answer.outcome.moves().is_none() => return report(LevelReport::of(&answer)),
        Ok(answer) => answer,
        Err(error) => return report(LevelReport::saying(Tone::Bad, error)),
    };
    let mut verdict = LevelReport::of(&first);
    verdict.add(Tone::Faint, "Checking…");
    report(verdict);
    let (earlier, report_so_far) = (first.clone(), report.clone());
    let solver =
        solver.on_findings(move |_, check| report_so_far(LevelReport::of_check(check, &earlier)));
    report(match solver.check(level) {
        Ok(check) => LevelReport::of_check(&check, &first),
        Err(error) => LevelReport::saying(Tone::Bad, error),
    });
}
