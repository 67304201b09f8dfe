//! How the sim's cost grows with the map, with the actors, and with the length of a game.

use std::{hint::black_box, time::Instant};

use muscleman_bench::{print_table, race, show_ns};
use muscleman_sim::prelude::*;

fn main() -> Result<(), SimError> {
    map_size()?;
    patrols()?;
    saving_a_crowd()?;
    long_games()
}

/// A square full of walls and boxes, but for a corridor in which the player pushes one box.
fn full_map(side: usize) -> Result<Sim, SimError> {
    let glyph = |x: usize, y: usize| match (x, y) {
        (0, 1) => '@',
        (1, 1) => '$',
        (_, 1) if x < 10 => ' ',
        _ if (x + y).is_multiple_of(2) => '#',
        _ => '$',
    };
    let rows = (0..side).map(|y| (0..side).map(|x| glyph(x, y)).collect::<String>());
    let mut sim = Sim::new();
    sim.load(&Level::from_rows(rows, [])?)?;
    Ok(sim)
}

fn map_size() -> Result<(), SimError> {
    const PUSHES: usize = 8;
    let mut sims = [full_map(10)?, full_map(1024)?];
    // A push has to be undone before it can be made again, so each is timed in short bursts.
    let mut best = [[f64::INFINITY; 2]; 2];
    for _ in 0..30 {
        for (sim, best) in sims.iter_mut().zip(&mut best) {
            let mut total = [0.0; 2];
            for _ in 0..500 {
                for (command, total) in [Dir::Right.into(), PlayCommand::Undo]
                    .iter()
                    .zip(&mut total)
                {
                    let start = Instant::now();
                    for _ in 0..PUSHES {
                        assert!(sim.play(command.clone())?.len() >= 2);
                    }
                    *total += start.elapsed().as_secs_f64() * 1e9 / (500 * PUSHES) as f64;
                }
            }
            *best = [best[0].min(total[0]), best[1].min(total[1])];
        }
    }
    let row = |(name, at): (&str, usize)| {
        let (small, large) = (best[0][at], best[1][at]);
        vec![
            name.into(),
            show_ns(small),
            show_ns(large),
            format!("{:.2}", large / small),
        ]
    };
    print_table(
        "Pushing a box on a map full of walls and boxes",
        &["command", "10 × 10", "1024 × 1024", "ratio"],
        &[("step", 0), ("undo", 1)].map(row),
    );
    Ok(())
}

/// Patrols that each circle a 2 × 2 block of their own, and so all turn and move at every step.
fn patrolled(count: usize) -> Result<Sim, SimError> {
    let columns = count.isqrt() + 1;
    let homes = (0..count).map(|at| ((at % columns * 2) as i32, (at / columns * 2 + 1) as i32));
    let side = columns as u16 * 2 + 2;
    let route = "rdlu".parse().expect("a route");
    let scene = SimScene::new().bounds(side, side).player((0, 0), Dir::Down);
    scene.fill(Item::Patrol(route), homes).build()
}

fn patrols() -> Result<(), SimError> {
    let counts = [1_000, 10_000, 100_000];
    let sims = counts
        .map(patrolled)
        .into_iter()
        .collect::<Result<Vec<_>, _>>()?;
    let mut steppers: Vec<_> = (sims.into_iter().zip(counts))
        .map(|(mut sim, count)| {
            move || {
                assert!(
                    black_box(sim.step(Input::Wait)).is_ok_and(|events| events.len() == 3 * count)
                )
            }
        })
        .collect();
    let [few, more, most] = &mut steppers[..] else {
        unreachable!("there are three counts");
    };
    let times = race([few, more, most]);
    let each = |at: usize| times[at] / counts[at] as f64;
    let row = |at: usize| {
        let ratio = format!("{:.2}", each(at) / each(0));
        vec![
            counts[at].to_string(),
            show_ns(times[at]),
            show_ns(each(at)),
            ratio,
        ]
    };
    print_table(
        "Patrols that all turn and move, with events and history",
        &["patrols", "a step", "an actor", "against 1,000"],
        &[0, 1, 2].map(row),
    );
    Ok(())
}

/// What `muscleman run` does with and without `--save`, over an earlier save.
fn saving_a_crowd() -> Result<(), SimError> {
    let rows = (0..201).map(|y| match y {
        0 => "@".to_owned(),
        _ => if y % 2 == 1 { "P-" } else { "--" }.repeat(100),
    });
    let route = "rdlu".parse().expect("a route");
    let level = Level::from_rows(rows, [('P', vec![Item::Patrol(route)])])?;
    let folder = tempfile::tempdir().expect("a temporary folder");
    let play = || {
        let mut sim = Sim::new();
        sim.load(&level).expect("the level loads");
        (0..200).for_each(|_| {
            assert!(
                sim.step(Input::Wait)
                    .is_ok_and(|events| events.len() == 30_000)
            )
        });
        sim
    };
    let save = || {
        let save = play().save().expect("the game has a level");
        save.write(folder.path().join("crowd.save"))
    };
    let [without, with] = race([&mut || drop(play()), &mut || save().expect("it is written")]);
    print_table(
        "10,000 patrols for 200 steps",
        &["without a save", "with one", "ratio"],
        &[vec![
            show_ns(without),
            show_ns(with),
            format!("{:.2}", with / without),
        ]],
    );
    Ok(())
}

/// The player walks round a box and pushes it back, for ever.
fn long_games() -> Result<(), SimError> {
    let mut rows = Vec::new();
    for laps in [1_000, 10_000, 100_000] {
        let mut sim = SimScene::ascii("-------\n-@$----").build()?;
        let moves: Moves = format!("{laps}(3r urrd 3l ulld)").parse()?;
        // The buffers double as they grow, so the worst moment is the one to report.
        let mut worst = 0.0f64;
        for command in moves.iter() {
            sim.play(command)?;
            if sim.steps() > moves.len() / 2 - 1 {
                worst = worst.max(sim.history().heap_size() as f64 / sim.steps() as f64);
            }
        }
        assert_eq!(sim.steps(), moves.len());
        let start = Instant::now();
        let text = sim.save()?.to_ron();
        let written = start.elapsed();
        Sim::new().load_save(&Save::from_ron(&text)?)?;
        let per_step =
            |time: std::time::Duration| show_ns(time.as_secs_f64() * 1e9 / moves.len() as f64);
        rows.push(vec![
            moves.len().to_string(),
            format!("{worst:.0} B"),
            format!("{} B", text.len() / moves.len()),
            per_step(written),
            per_step(start.elapsed() - written),
        ]);
    }
    print_table(
        "Walking and pushing one box, for each step",
        &["steps", "history, at most", "save", "to write", "to open"],
        &rows,
    );
    Ok(())
}
