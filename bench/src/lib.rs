//! Timing and printing for the benchmarks of the Muscleman crates.
//!
//! A shared machine changes speed from one second to the next, so a ratio is only worth having
//! if both sides were timed together. [`race`] takes turns between them and keeps each one's best.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// Eight pieces of five classes, and far more states than any of the searches gets through.
pub const CROWDED: &str = r#"Level(map: [
    "         .",
    " $  H  ## ",
    "  @  T    ",
    " N  ~~  $ ",
    "  k   H  .",
    ".  ##  k  ",
    "         .",
])"#;

const ROUNDS: usize = 7;

/// A round repeats its work for about this long, so that the clock's own cost vanishes.
const ROUND_TIME: Duration = Duration::from_millis(20);

/// The nanoseconds that one call of `work` takes, in the best of several rounds.
pub fn best_ns<T>(mut work: impl FnMut() -> T) -> f64 {
    race([&mut || drop(black_box(work()))])[0]
}

/// The nanoseconds that one call of each contestant takes, in the best of several rounds that
/// they run in turn. Contestants must pass their results through [`black_box`] themselves.
pub fn race<const N: usize>(mut contestants: [&mut dyn FnMut(); N]) -> [f64; N] {
    let calls = contestants.each_mut().map(|work| calls_in_a_round(work));
    let mut best = [f64::INFINITY; N];
    for _ in 0..ROUNDS {
        for ((work, &calls), best) in contestants.iter_mut().zip(&calls).zip(&mut best) {
            let start = Instant::now();
            (0..calls).for_each(|_| work());
            *best = best.min(start.elapsed().as_secs_f64() * 1e9 / f64::from(calls));
        }
    }
    best
}

/// Also warms up caches and buffers.
fn calls_in_a_round(work: &mut dyn FnMut()) -> u32 {
    let start = Instant::now();
    let mut calls = 0;
    while start.elapsed() < ROUND_TIME {
        work();
        calls += 1;
    }
    calls
}

/// A time in nanoseconds as text, in a unit that suits it: `"12.3 µs"`.
pub fn show_ns(ns: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let (scale, unit) = units
        .into_iter()
        .find(|&(scale, _)| ns >= scale)
        .unwrap_or((1.0, "ns"));
    format!("{:.1} {unit}", ns / scale)
}

/// The same for a duration.
pub fn show_time(time: Duration) -> String {
    show_ns(time.as_nanos() as f64)
}

/// What one call of `work` gives, and how long it takes.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}

/// The program's arguments other than Cargo's flags, or else the `usual` ones.
pub fn chosen_sections(usual: &[&str]) -> Vec<String> {
    let arguments = std::env::args().skip(1);
    let chosen: Vec<_> = arguments
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    match chosen.is_empty() {
        true => usual.iter().map(|&section| section.to_owned()).collect(),
        false => chosen,
    }
}

/// Prints a titled Markdown table with aligned columns.
pub fn print_table(title: &str, header: &[&str], rows: &[Vec<String>]) {
    let header: Vec<String> = header.iter().map(|&text| text.to_owned()).collect();
    let width = |column: usize| {
        let texts = rows
            .iter()
            .chain([&header])
            .filter_map(|row| row.get(column));
        texts.map(|text| text.chars().count()).fold(3, usize::max)
    };
    let widths: Vec<usize> = (0..header.len()).map(width).collect();
    let rule = widths.iter().map(|&width| "-".repeat(width)).collect();
    println!("\n{title}\n");
    for row in [&header, &rule].into_iter().chain(rows) {
        let cells: Vec<String> = row
            .iter()
            .zip(&widths)
            .map(|(text, &width)| format!("{text:width$}"))
            .collect();
        println!("| {} |", cells.join(" | "));
    }
}

/// The text of a file in the folder that `MUSCLEMAN_CORPUS` names.
///
/// # Errors
///
/// A [`std::env::VarError`] if it names none, or else why the file can't be read.
pub fn corpus_file(name: &str) -> Result<String, Box<dyn std::error::Error>> {
    let path = std::path::Path::new(&std::env::var("MUSCLEMAN_CORPUS")?).join(name);
    Ok(std::fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.display()))?)
}
