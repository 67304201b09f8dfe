//! What the solver proves in 10 s on one thread. It replays every solution in the ECS.
//!
//! Arguments choose sections: `heroes`, `cakes`, `atoms` and `snowballs`, whose levels are in the corpus;
//! `rate`; and `roomy`. A number chooses one level. Without a section, `roomy` runs.

use std::{
    error::Error,
    time::{Duration, Instant},
};

use muscleman_bench::{CROWDED, chosen_sections, corpus_file, print_table, show_time, timed};
use muscleman_level::{Collection, Level};
use muscleman_solver::{Aim, Method, Solver};

type Fallible<T = ()> = Result<T, Box<dyn Error>>;

const LIMIT: Duration = Duration::from_secs(10);
const GAMES: [&str; 4] = ["heroes", "cakes", "atoms", "snowballs"];

fn main() -> Fallible {
    let mut sections = chosen_sections(&["roomy"]);
    let numbers = sections.extract_if(.., |section| section.parse::<usize>().is_ok());
    let numbers: Vec<usize> = numbers.flat_map(|number| number.parse()).collect();
    for section in &sections {
        match section.as_str() {
            "roomy" => roomy()?,
            "rate" => rate()?,
            game => published(game, &numbers)?,
        }
    }
    Ok(())
}

/// The solver of an example game, and the published levels that the corpus has for it.
fn open(name: &str) -> Fallible<(Solver, Vec<Level>)> {
    let game = (muscleman_examples::games().into_iter())
        .find(|game| game.name() == name)
        .ok_or("no such section")?;
    let file = format!("games/{name}.txt");
    let collection = game.reader().read(&file, corpus_file(&file)?.as_bytes())?;
    let levels = collection.entries().map(|entry| entry.level());
    Ok((
        game.solver().threads(1).time_limit(LIMIT),
        levels.collect::<Result<_, _>>()?,
    ))
}

fn published(game: &str, numbers: &[usize]) -> Fallible {
    let (solver, levels) = open(game)?;
    let show = |is_done: bool, time| if is_done { show_time(time) } else { "-".into() };
    let mut rows = Vec::new();
    for (number, level) in (1..).zip(&levels) {
        if !numbers.is_empty() && !numbers.contains(&number) {
            continue;
        }
        let (first, first_time) = timed(|| solver.clone().aim(Aim::First).solve(level));
        let (shortest, shortest_time) = timed(|| solver.clone().aim(Aim::Shortest).solve(level));
        let (check, check_time) = timed(|| solver.check(level));
        let (first, shortest, check) = (first?, shortest?, check?);
        rows.push(vec![
            number.to_string(),
            show(first.outcome.moves().is_some(), first_time),
            show(shortest.proved_shortest(), shortest_time),
            show(check.limit().is_none(), check_time),
            shortest.at_least.to_string(),
            (check.shortest.outcome.steps()).map_or("-".into(), |steps| steps.to_string()),
            shortest.states.to_string(),
            check.open_questions().len().to_string(),
        ]);
    }
    let header = [
        "Level", "Solved", "Shortest", "Checked", "At least", "Best", "States", "Open",
    ];
    print_table(game, &header, &rows);
    Ok(())
}

/// New states a second without pruning, on each game's level with the most of them.
fn rate() -> Fallible {
    let unpruned = |solver: Solver| {
        (solver.method(Method::Unpruned).aim(Aim::Shortest)).time_limit(Duration::from_millis(500))
    };
    let mut cases = vec![(
        "Standard rules",
        unpruned(Solver::new()),
        Level::from_ron(CROWDED)?,
    )];
    for game in GAMES {
        let (solver, levels) = open(game)?;
        let glance = unpruned(solver.clone()).memory_limit(1 << 20);
        let states = |level: &Level| glance.solve(level).map_or(0, |answer| answer.states);
        let largest = levels.into_iter().max_by_key(states).ok_or("no level")?;
        cases.push((game, unpruned(solver), largest));
    }
    let mut best = vec![0.0_f64; cases.len()];
    for _ in 0..3 {
        for ((_, solver, level), best) in cases.iter().zip(&mut best) {
            let start = Instant::now();
            let states = solver.solve(level)?.states;
            *best = best.max(states as f64 / start.elapsed().as_secs_f64());
        }
    }
    let row = |((name, ..), rate): (&(&str, Solver, Level), &f64)| {
        vec![
            name.to_string(),
            format!("{rate:.0}"),
            format!("{:.2}", rate / best[0]),
        ]
    };
    let rows: Vec<_> = cases.iter().zip(&best).map(row).collect();
    print_table(
        "Without pruning",
        &["Rules", "States a second", "Share"],
        &rows,
    );
    Ok(())
}

fn roomy() -> Fallible {
    let solver = Solver::new().threads(1).time_limit(LIMIT);
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/roomy");
    let mut rows = Vec::new();
    for entry in Collection::open(folder)?.entries() {
        let check = solver.check(&entry.level()?)?;
        let declared = check.needs.iter().filter(|need| need.is_declared);
        let settled = declared.clone().filter(|need| need.is_needed().is_some());
        rows.push(vec![
            entry.title(),
            format!("{} of {}", settled.count(), declared.count()),
            check.shortest.at_least.to_string(),
            check.shortest.outcome.steps().unwrap_or(0).to_string(),
        ]);
    }
    let header = ["Level", "Declared needs settled", "At least", "Best"];
    print_table("A check of the roomy levels", &header, &rows);
    Ok(())
}
