//! The solver against `soukoban`, against the ECS search, and on real collections.
//!
//! Arguments choose sections, as in `cargo bench -p muscleman_bench --bench solver -- peer threads`.
//! Without any, the quick ones run. Those on Boxoban and Microban read the folder that
//! `MUSCLEMAN_CORPUS` names.

use std::{
    error::Error,
    time::{Duration, Instant},
};

use muscleman_bench::{CROWDED, chosen_sections, corpus_file, print_table, show_ns};
use muscleman_level::{Collection, Level};
use muscleman_solver::{Answer, Method, Solver};
use soukoban::solver::{Algorithm, Strategy};

type Fallible<T = ()> = Result<T, Box<dyn Error>>;

/// Each section's name, whether it is quick, and what it runs.
const SECTIONS: &[(&str, bool, fn() -> Fallible)] = &[
    ("ecs", true, against_ecs),
    ("check", true, check),
    ("threads", true, threads),
    ("peer", true, || against_peer(100)),
    ("peer-all", false, || against_peer(usize::MAX)),
    ("microban", false, microban),
];

fn main() -> Fallible {
    let chosen = chosen_sections(&[]);
    let names: Vec<_> = SECTIONS.iter().map(|section| section.0).collect();
    if let Some(unknown) = chosen.iter().find(|name| !names.contains(&name.as_str())) {
        return Err(format!("there is no section {unknown}, only {}", names.join(", ")).into());
    }
    for &(name, is_quick, run) in SECTIONS {
        if chosen.iter().any(|wanted| wanted == name) || (chosen.is_empty() && is_quick) {
            match run() {
                Err(error) if error.is::<std::env::VarError>() => {
                    println!("\nSkipped {name}: MUSCLEMAN_CORPUS names no folder.");
                }
                other => other?,
            }
        }
    }
    Ok(())
}

fn levels_of(collection: &Collection) -> Fallible<Vec<Level>> {
    Ok(collection
        .entries()
        .map(|entry| entry.level())
        .collect::<Result<_, _>>()?)
}

fn corpus_levels(name: &str) -> Fallible<Vec<Level>> {
    levels_of(&Collection::from_bytes(
        name,
        corpus_file(name)?.as_bytes(),
    )?)
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}

fn show(seconds: f64) -> String {
    show_ns(seconds * 1e9)
}

/// Fails unless `steps` are the fewest moves of the first Boxoban levels.
fn expect_boxoban_optima(steps: impl IntoIterator<Item = Option<usize>>) -> Fallible {
    let optima = corpus_file("boxoban-test.steps")?;
    for ((number, found), fewest) in (1..).zip(steps).zip(optima.lines()) {
        if found != Some(fewest.trim().parse()?) {
            return Err(format!("level {number}: {found:?} steps, not {fewest}").into());
        }
    }
    Ok(())
}

/// The seconds that the first Boxoban levels take, and the states kept.
fn time_boxoban(levels: &[Level], threads: usize) -> Fallible<(f64, usize)> {
    let (answers, seconds) = timed(|| Solver::new().threads(threads).solve_all(levels));
    let answers: Vec<Answer> = answers.into_iter().collect::<Result<_, _>>()?;
    expect_boxoban_optima(answers.iter().map(|answer| answer.outcome.steps()))?;
    Ok((seconds, answers.iter().map(|answer| answer.states).sum()))
}

fn against_ecs() -> Fallible {
    let level = Level::from_ron(CROWDED)?;
    let methods = [Method::World, Method::Unpruned, Method::Packed];
    let mut best = [(0.0_f64, 0.0_f64); 3];
    for _ in 0..3 {
        for (method, (rate, bytes)) in methods.into_iter().zip(&mut best) {
            let solver = Solver::new()
                .method(method)
                .time_limit(Duration::from_secs(1));
            let (answer, seconds) = timed(|| solver.solve(&level));
            let answer = answer?;
            *rate = rate.max(answer.states as f64 / seconds);
            *bytes = bytes.max(answer.bytes as f64 / answer.states as f64);
        }
    }
    let row = |(method, (rate, bytes)): (Method, (f64, f64))| {
        let ratio = format!("{:.1}", rate / best[0].0);
        vec![
            format!("{method:?}"),
            format!("{rate:.0}"),
            ratio,
            format!("{bytes:.1}"),
        ]
    };
    print_table(
        "One second's search of a 10 × 7 level with eight pieces, under Muscleman rules",
        &[
            "Method",
            "New states a second",
            "Times World",
            "Bytes a state",
        ],
        &methods.into_iter().zip(best).map(row).collect::<Vec<_>>(),
    );
    Ok(())
}

fn check() -> Fallible {
    let mut times = Vec::new();
    for level in levels_of(muscleman_campaign::campaign())? {
        let (check, seconds) = timed(|| Solver::new().threads(1).check(&level));
        if let Some(limit) = check?.limit() {
            return Err(format!("{:?}: {limit}", level.title()).into());
        }
        times.push(seconds);
    }
    times.sort_by(f64::total_cmp);
    let [median, slowest] = [times.len() / 2, times.len() - 1].map(|place| show(times[place]));
    print_table(
        "`check` on each campaign level, one thread",
        &["Levels", "Median", "Slowest", "All"],
        &[vec![
            times.len().to_string(),
            median,
            slowest,
            show(times.iter().sum()),
        ]],
    );
    Ok(())
}

fn threads() -> Fallible {
    let levels = corpus_levels("boxoban-test.txt")?;
    let (mut best, mut states) = ([f64::INFINITY; 2], 0);
    for _ in 0..3 {
        for (threads, best) in (1..).zip(&mut best) {
            let (time, searched) = time_boxoban(&levels, threads)?;
            (*best, states) = (best.min(time), searched);
        }
    }
    let [one, two] = best;
    print_table(
        &format!("{} Boxoban levels in the fewest moves", levels.len()),
        &["States", "One thread", "Two threads", "Ratio"],
        &[vec![
            states.to_string(),
            show(one),
            show(two),
            format!("{:.2}", one / two),
        ]],
    );
    Ok(())
}

fn against_peer(count: usize) -> Fallible {
    let mut levels = corpus_levels("boxoban-test.txt")?;
    levels.truncate(count);
    let text = corpus_file("boxoban-test.txt")?;
    let maps: Vec<_> = (soukoban::level::Level::load_from_str(&text).take(count))
        .map(|level| level.map(|level| level.map().clone()))
        .collect::<Result<_, _>>()?;

    // In turns, so that both meet the same changes in the machine's speed.
    let (solver, mut ours, mut theirs) = (Solver::new().threads(1), 0.0, 0.0);
    let (mut our_steps, mut their_steps) = (Vec::new(), Vec::new());
    for (levels, maps) in levels.chunks(20).zip(maps.chunks(20)) {
        let (answers, seconds) = timed(|| solver.solve_all(levels));
        ours += seconds;
        our_steps.extend(
            answers
                .into_iter()
                .map(|answer| answer.ok()?.outcome.steps()),
        );
        for map in maps.iter().cloned() {
            let search = || {
                soukoban::solver::Solver::new(map, Strategy::MoveOptimal).search(Algorithm::AStar)
            };
            let (actions, seconds) = timed(search);
            theirs += seconds;
            their_steps.push(actions.ok().map(|actions| actions.moves()));
        }
    }
    let solved = our_steps.len();
    expect_boxoban_optima(our_steps)?;
    expect_boxoban_optima(their_steps)?;
    print_table(
        &format!("{solved} Boxoban levels in the fewest moves, one thread"),
        &["Muscleman", "soukoban", "Ratio"],
        &[vec![
            show(ours),
            show(theirs),
            format!("{:.1}", theirs / ours),
        ]],
    );
    Ok(())
}

fn microban() -> Fallible {
    let levels = corpus_levels("microban.xsb")?;
    let solver = Solver::new().time_limit(Duration::from_secs(10));
    let (mut solved, mut slow) = (0, Vec::new());
    for (number, level) in (1..).zip(&levels) {
        let (answer, seconds) = timed(|| solver.solve(level));
        let Answer {
            outcome, states, ..
        } = answer?;
        solved += usize::from(outcome.steps().is_some());
        if seconds > 1.0 || outcome.steps().is_none() {
            let result = outcome
                .steps()
                .map_or(format!("{outcome:?}"), |steps| steps.to_string());
            slow.push(vec![
                number.to_string(),
                result,
                states.to_string(),
                show(seconds),
            ]);
        }
    }
    let title = format!(
        "Microban: {solved} of {} in the fewest moves within 10 s each. Those over a second",
        levels.len()
    );
    print_table(&title, &["Level", "Moves", "States", "Time"], &slow);
    Ok(())
}
