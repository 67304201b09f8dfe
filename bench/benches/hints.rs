//! How long a player of the campaign waits for a hint.

use std::{error::Error, time::Instant};

use muscleman_bench::{print_table, show_ns};
use muscleman_core::{Input, Inputs, Kind, Moves};
use muscleman_solver::{Hint, Solver};

/// The games played on each level. The first takes no step, and each of the others ten more.
const GAMES: usize = 8;

fn main() -> Result<(), Box<dyn Error>> {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut steps, mut undos) = (Vec::new(), Vec::new());
    for entry in muscleman_campaign::campaign().entries() {
        let level = entry.level()?;
        let things = level.picture().things;
        let players = things.iter().filter(|thing| thing.kind == Kind::Player);
        let players = players.count();
        for game in 0..GAMES {
            let mut played = Moves::default();
            for _ in 0..10 * game {
                let input = |_| Input::BUILT_IN[random.usize(..Input::BUILT_IN.len())];
                played.push((0..players).map(input).collect::<Inputs>());
            }
            let start = Instant::now();
            let hint = Solver::new().hint(&level, &played)?;
            let time = (start.elapsed().as_secs_f64() * 1e9, entry.title());
            match hint {
                Hint::Way { .. } => steps.push(time),
                Hint::Undo(_) => undos.push(time),
                Hint::Won => {}
                other => return Err(format!("{}: {other:?}", entry.title()).into()),
            }
        }
    }
    print_table(
        "Hints on the campaign, after random play",
        &["Advice", "Hints", "Median", "Slowest", "On"],
        &[row("The next step", steps), row("How far to undo", undos)],
    );
    Ok(())
}

fn row(advice: &str, mut times: Vec<(f64, String)>) -> Vec<String> {
    times.sort_by(|a, b| a.0.total_cmp(&b.0));
    let ((median, _), (slowest, title)) = (&times[times.len() / 2], &times[times.len() - 1]);
    vec![
        advice.into(),
        times.len().to_string(),
        show_ns(*median),
        show_ns(*slowest),
        title.clone(),
    ]
}
