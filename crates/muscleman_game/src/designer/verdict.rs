//! What the solver makes of the level, beside the board.

use bevy::prelude::*;
use muscleman_core::{Mechanics, Ruleset};
use muscleman_level::Level;
use muscleman_solver::{Answer, Check, Fault, Outcome, SolveError, Solver};

use crate::{
    Phase,
    idle::Waker,
    job::Job,
    play::{Session, SidePanel},
    shelf::Shelf,
    ui::{self, View, palette},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, judge.in_set(Phase::React))
        .add_systems(Update, show.in_set(Phase::Show));
}

type Lines = Vec<(String, Color)>;

#[derive(Resource)]
struct Verdict {
    level: Level,
    job: Job<Result<Finding, SolveError>>,
    shortest: Option<Answer>,
    lines: Lines,
}

enum Finding {
    Shortest { answer: Answer, is_last: bool },
    Check(Check),
}

/// The shortest solution is reported first, as the whole check takes several times as long.
fn examine(solver: &Solver, level: &Level, report: &dyn Fn(Result<Finding, SolveError>)) {
    let answer = solver.solve(level);
    // A Sokoban level has no mechanic to do without, and no piece to spare.
    let goes_on = level.rules() != Ruleset::Classic
        && answer
            .as_ref()
            .is_ok_and(|answer| answer.outcome.moves().is_some());
    report(answer.map(|answer| Finding::Shortest {
        answer,
        is_last: !goes_on,
    }));
    if goes_on {
        report(solver.check(level).map(Finding::Check));
    }
}

fn judge(
    mut commands: Commands,
    session: Option<Res<Session>>,
    verdict: Option<ResMut<Verdict>>,
    mut shelf: If<ResMut<Shelf>>,
    waker: Res<Waker>,
) {
    let Some(session) = session else {
        return commands.remove_resource::<Verdict>();
    };
    let Some(mut verdict) = verdict.filter(|it| !session.is_changed() || it.level == session.level)
    else {
        let level = session.level.clone();
        return commands.insert_resource(Verdict {
            level: level.clone(),
            job: Job::start(&waker, move |solver, report| {
                examine(solver, &level, report)
            }),
            shortest: None,
            lines: vec![("Solving…".into(), palette::FAINT)],
        });
    };

    match verdict.job.take_news() {
        Some(Ok(Finding::Shortest { answer, is_last })) => {
            verdict.lines = outcome(&answer);
            verdict
                .lines
                .extend((!is_last).then(|| ("Checking…".into(), palette::FAINT)));
            verdict.shortest = Some(answer);
        }
        Some(Ok(Finding::Check(check))) => {
            let earlier = verdict
                .shortest
                .take()
                .filter(|_| check.shortest.outcome.limit().is_some());
            let answer = earlier.unwrap_or_else(|| check.shortest.clone());
            verdict.lines = [outcome(&answer), findings(&check)].concat();
            verdict.shortest = Some(answer);
        }
        Some(Err(error)) => verdict.lines = vec![(error.to_string(), palette::BAD)],
        None if shelf.is_changed() => {}
        None => return,
    }
    let number = session.entry.number();
    let is_on_shelf = || {
        shelf
            .collection
            .entry(number)
            .and_then(|it| it.level().ok())
            .as_ref()
            == Some(&verdict.level)
    };
    if let Some(moves) = verdict
        .shortest
        .as_ref()
        .and_then(|answer| answer.outcome.moves())
        && is_on_shelf()
    {
        shelf.shortest.insert(number, moves.clone());
    }
}

fn outcome(answer: &Answer) -> Lines {
    let headline = match &answer.outcome {
        Outcome::Solved(moves) => (
            format!("✓ Solvable in {}", ui::steps(moves.len())),
            palette::GOOD,
        ),
        Outcome::Unsolvable => ("× Can't be won".into(), palette::BAD),
        Outcome::Limit(limit) => (format!("No answer within the {limit}"), palette::GOLD),
    };
    let mut lines = vec![
        headline,
        (format!("{} states searched", answer.states), palette::FAINT),
    ];
    lines.extend(list("Uses", answer.mechanics));
    lines
}

fn findings(check: &Check) -> Lines {
    let mut lines = Vec::from_iter(list("Needs", check.needed()));
    let faults = check.faults();
    lines.extend(faults.iter().map(|fault| {
        let color = if fault.is_warning() {
            palette::GOLD
        } else {
            palette::BAD
        };
        let words = match fault {
            Fault::SparePiece { kind, pos } => format!("The {kind} at {pos} is spare"),
            other => ui::capitalized(other.to_string()),
        };
        (words, color)
    }));
    match check.limit() {
        Some(limit) => lines.push((format!("The check stopped at the {limit}"), palette::GOLD)),
        None if faults.is_empty() => lines.push(("No faults".into(), palette::GOOD)),
        None => {}
    }
    lines
}

fn list(verb: &str, mechanics: Mechanics) -> Option<(String, Color)> {
    let names: Vec<_> = mechanics
        .iter()
        .map(|mechanic| mechanic.to_string())
        .collect();
    (!names.is_empty()).then(|| (format!("{verb} {}", names.join(", ")), palette::TEXT))
}

fn show(
    mut commands: Commands,
    row: Single<Entity, With<SidePanel>>,
    panel: Option<Single<(Entity, &mut View<Lines>)>>,
    verdict: If<Res<Verdict>>,
) {
    let Some(panel) = panel else {
        let node = Node {
            width: vw(22),
            min_width: px(110),
            flex_shrink: 0.0,
            align_self: AlignSelf::Start,
            max_height: percent(96),
            margin: UiRect::all(px(4)),
            overflow: Overflow::clip(),
            ..ui::column(4)
        };
        commands.spawn((View::<Lines>::new(), ui::panel(node), ChildOf(*row)));
        return;
    };
    let (entity, mut view) = panel.into_inner();
    view.show(
        commands.entity(entity),
        verdict.lines.clone(),
        |parent, lines| {
            parent.spawn(ui::label("SOLVER", palette::EDGE));
            for (words, color) in lines {
                parent.spawn((
                    ui::text(words, *color),
                    TextLayout::linebreak(LineBreak::WordOrCharacter),
                ));
            }
        },
    );
}
