//! Random moves on the first Boxoban level: through the ECS, on the packed state, and in Griddly.
//!
//! The level is read from the folder that `MUSCLEMAN_CORPUS` names. Griddly takes part if
//! `GRIDDLY_PYTHON` names a Python that has it.

use std::{
    error::Error,
    hint::black_box,
    io::{BufRead, BufReader, Write},
    process::{Child, Command, Stdio},
    time::Instant,
};

use muscleman_bench::{corpus_file, print_table, show_ns};
use muscleman_level::Collection;
use muscleman_sim::prelude::*;
use muscleman_solver::PackedGame;

type Fallible<T = ()> = Result<T, Box<dyn Error>>;

const STEPS: usize = 50_000;
const ROUNDS: usize = 15;

/// The peer's script, waiting to play the moves again.
struct Griddly(Child);

impl Griddly {
    fn start(level: &Level, moves: &[Input]) -> Fallible<Option<Self>> {
        let Some(python) = std::env::var_os("GRIDDLY_PYTHON") else {
            return Ok(None);
        };
        let mut child = Command::new(python)
            .arg(concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/peers/griddly_steps.py"
            ))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let letters: String = moves.iter().map(|input| input.letter()).collect();
        writeln!(
            child.stdin.as_mut().ok_or("no pipe")?,
            "{letters}\n{}",
            level.picture()
        )?;
        Ok(Some(Self(child)))
    }

    fn seconds(&mut self) -> Fallible<f64> {
        writeln!(self.0.stdin.as_mut().ok_or("no pipe")?, "play")?;
        let mut line = String::new();
        BufReader::new(self.0.stdout.as_mut().ok_or("no pipe")?).read_line(&mut line)?;
        Ok(line.trim().parse().map_err(|_| "Griddly's script failed")?)
    }
}

fn seconds(mut step: impl FnMut(Input) -> Fallible, moves: &[Input]) -> Fallible<f64> {
    let start = Instant::now();
    moves.iter().try_for_each(|&input| step(black_box(input)))?;
    Ok(start.elapsed().as_secs_f64())
}

fn main() -> Fallible {
    let text = match corpus_file("boxoban-test.txt") {
        Err(error) if error.is::<std::env::VarError>() => {
            println!("\nSkipped step: MUSCLEMAN_CORPUS names no folder.");
            return Ok(());
        }
        text => text?,
    };
    let collection = Collection::from_bytes("Boxoban", text.as_bytes())?;
    let level = collection.entry(1).ok_or("no level")?.level()?;
    let mut rng = fastrand::Rng::with_seed(1);
    let moves: Vec<Input> = (0..STEPS)
        .map(|_| Input::Move(Dir::ALL[rng.usize(..4)]))
        .collect();

    let mut griddly = Griddly::start(&level, &moves)?;
    let (mut sim, mut best) = (Sim::new(), [f64::INFINITY; 3]);
    for _ in 0..ROUNDS {
        sim.load(&level)?;
        let mut packed = PackedGame::new(&level.picture())?;
        let times = [
            seconds(|input| Ok(sim.step(input).map(drop)?), &moves)?,
            seconds(|input| Ok(packed.step(&[input]).map(drop)?), &moves)?,
            griddly
                .as_mut()
                .map_or(Ok(f64::INFINITY), Griddly::seconds)?,
        ];
        if sim.is_won() || packed.is_won() {
            return Err("the moves win, and a won level takes no time".into());
        }
        best = std::array::from_fn(|at| best[at].min(times[at]));
    }

    let names = [
        "ECS, with events and history",
        "packed state",
        "Griddly, no observer",
    ];
    let row = |(name, time): (&str, f64)| {
        let ratio = griddly.as_ref().map(|_| format!("{:.1}", best[2] / time));
        let (each, rate) = (time * 1e9 / STEPS as f64, STEPS as f64 / time);
        vec![
            name.into(),
            show_ns(each),
            format!("{rate:.0}"),
            ratio.unwrap_or_default(),
        ]
    };
    let timed = names
        .into_iter()
        .zip(best)
        .filter(|(_, time)| time.is_finite());
    print_table(
        "Random moves on the first Boxoban level",
        &["engine", "a step", "steps a second", "times Griddly"],
        &timed.map(row).collect::<Vec<_>>(),
    );
    Ok(())
}
