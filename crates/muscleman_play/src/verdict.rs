//! What the solver makes of a level, for its designer.

use muscleman_core::{Catalog, Mechanics, Moves, Ruleset};
use muscleman_level::Level;
use muscleman_solver::{Answer, Check, Fault, Outcome, Solver};

use crate::words::{capitalized, counted};

/// How a line of text is to be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

pub(crate) type Lines = Vec<(Tone, String)>;

pub(crate) struct Verdict {
    pub lines: Lines,
    pub shortest: Option<Moves>,
}

/// A solution is told first, as the whole check takes several times as long.
pub(crate) fn examine(
    catalog: Option<&Catalog>,
    solver: &Solver,
    level: &Level,
    tell: impl Fn(Verdict),
) {
    let answer = solver.solve_any(level);
    let shortest = answer
        .as_ref()
        .ok()
        .and_then(|it| it.outcome.moves().cloned());
    let is_solved = answer.as_ref().is_ok_and(|it| it.best.is_some());
    let failure = |error| vec![(Tone::Bad, format!("{error}"))];
    let first = answer.map_or_else(failure, |answer| outcome(catalog, &answer));
    let tell_with = |more: Lines| {
        let (lines, shortest) = ([first.clone(), more].concat(), shortest.clone());
        tell(Verdict { lines, shortest });
    };
    // A Sokoban level has no mechanic to do without, and no piece to spare.
    if level.rules() == Ruleset::Classic && catalog.is_none() || !is_solved {
        return tell_with(Vec::new());
    }
    tell_with(vec![(Tone::Faint, "Checking…".into())]);
    tell_with(
        solver
            .check(level)
            .map_or_else(failure, |check| findings(&check)),
    );
}

fn outcome(catalog: Option<&Catalog>, answer: &Answer) -> Lines {
    let own = catalog
        .into_iter()
        .flat_map(|it| it.mechanics_in(answer.mechanics));
    let headline = match (&answer.outcome, &answer.best) {
        (Outcome::Solved(moves), _) => (
            Tone::Good,
            format!("✓ Solvable in {}", counted(moves.len(), "step")),
        ),
        (_, Some(moves)) => (
            Tone::Good,
            format!("✓ Solvable in {} or fewer", counted(moves.len(), "step")),
        ),
        (Outcome::Unsolvable, _) => (Tone::Bad, "× Can't be won".into()),
        (Outcome::Limit(limit), _) => (Tone::Warning, format!("No answer within the {limit}")),
    };
    let effort = (
        Tone::Faint,
        format!("{} searched", counted(answer.states, "state")),
    );
    [headline]
        .into_iter()
        .chain(
            answer
                .reason
                .map(|it| (Tone::Plain, capitalized(it.to_string()))),
        )
        .chain([effort])
        .chain(list("Uses", answer.mechanics, own))
        .collect()
}

fn findings(check: &Check) -> Lines {
    let own = check
        .own_mechanics
        .iter()
        .filter(|it| it.is_needed() == Some(true));
    let (mut lines, faults) = (
        Vec::from_iter(list("Needs", check.needed(), own.map(|it| it.mechanic))),
        check.faults(),
    );
    lines.extend(faults.iter().map(|fault| match fault {
        Fault::SparePiece { kind, pos } => (Tone::Warning, format!("The {kind} at {pos} is spare")),
        _ if fault.is_warning() => (Tone::Warning, capitalized(fault.to_string())),
        _ => (Tone::Bad, capitalized(fault.to_string())),
    }));
    match check.limit() {
        Some(limit) => lines.push((Tone::Warning, format!("The check stopped at the {limit}"))),
        None if faults.is_empty() => lines.push((Tone::Good, "No faults".into())),
        None => {}
    }
    lines
}

fn list(
    verb: &str,
    mechanics: Mechanics,
    own: impl Iterator<Item = muscleman_core::OwnMechanic>,
) -> Option<(Tone, String)> {
    let names: Vec<_> = mechanics
        .iter()
        .map(|it| it.to_string())
        .chain(own.map(|it| it.name().into()))
        .collect();
    (!names.is_empty()).then(|| (Tone::Plain, format!("{verb} {}", names.join(", "))))
}
