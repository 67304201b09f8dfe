//! The fast search on large levels. The solver replays every solution in the ECS.
//!
//! Arguments choose sections: `roomy`, `examples`, `threads`, `microban`, or the name of a set in the corpus's
//! folder `sokoban`, such as `xsokoban`. Without a section, the first two run.

use std::{error::Error, time::Duration};

use muscleman_bench::{chosen_sections, corpus_file, print_table, show_time};
use muscleman_core::{Item, Moves, Pos, Tags};
use muscleman_level::{Collection, Level, Reader};
use muscleman_solver::{Aim, Answer, Outcome, Solver};

type Fallible<T = ()> = Result<T, Box<dyn Error>>;

const LIMIT: Duration = Duration::from_secs(10);

fn main() -> Fallible {
    let chosen = chosen_sections(&["roomy", "examples"]);
    let solver = Solver::new().threads(1).time_limit(LIMIT).aim(Aim::First);
    for name in &chosen {
        match name.as_str() {
            "roomy" => roomy(&solver)?,
            "examples" => examples()?,
            "threads" => threads(&solver)?,
            "microban" => set(&solver, "microban.xsb")?,
            _ => set(&solver, &format!("sokoban/{name}.xsb"))?,
        }
    }
    Ok(())
}

fn timed(solver: &Solver, level: &Level) -> Fallible<(Answer, Duration)> {
    let (answer, time) = muscleman_bench::timed(|| solver.solve(level));
    Ok((answer?, time))
}

/// Some of the harder levels of XSokoban, on one thread and on two.
fn threads(solver: &Solver) -> Fallible {
    const HARD: [usize; 8] = [14, 16, 23, 25, 31, 36, 39, 40];
    let name = "sokoban/xsokoban.xsb";
    let collection = Collection::from_bytes(name, corpus_file(name)?.as_bytes())?;
    let mut rows = Vec::new();
    for number in HARD {
        let (level, mut row) = (
            collection.entry(number).ok_or("no level")?.level()?,
            vec![number.to_string()],
        );
        for threads in [1, 2] {
            let (answer, time) = timed(&solver.clone().threads(threads), &level)?;
            row.push(
                answer
                    .outcome
                    .moves()
                    .map_or("-".into(), |_| show_time(time)),
            );
        }
        rows.push(row);
    }
    print_table("A first solution", &["Level", "One thread", "Two"], &rows);
    Ok(())
}

fn roomy(solver: &Solver) -> Fallible {
    let mut rows = Vec::new();
    for entry in Collection::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/roomy"))?.entries()
    {
        let level = entry.level()?;
        let mut row = vec![entry.title()];
        for aim in [Aim::First, Aim::Short] {
            let (answer, time) = timed(&solver.clone().aim(aim).time_limit(LIMIT / 2), &level)?;
            row.extend([
                show_time(time),
                answer
                    .outcome
                    .moves()
                    .map_or("none".into(), |moves| moves.len().to_string()),
            ]);
        }
        row.push(level.solution().map_or(0, Moves::len).to_string());
        rows.push(row);
    }
    print_table(
        "Levels of a designer's size, in 5 s",
        &[
            "Level",
            "First solution",
            "Steps",
            "Shortened",
            "Steps",
            "Planned steps",
        ],
        &rows,
    );
    Ok(())
}

fn set(solver: &Solver, name: &str) -> Fallible {
    let collection = Collection::from_bytes(name, corpus_file(name)?.as_bytes())?;
    let (mut quick, mut missed) = (0, Vec::new());
    for entry in collection.entries() {
        match timed(solver, &entry.level()?)? {
            (answer, _) if answer.outcome == Outcome::Unsolvable => {
                return Err(format!("{entry:?} can be won").into());
            }
            (answer, time) if answer.outcome.moves().is_some() => {
                quick += usize::from(time < LIMIT / 10)
            }
            _ => missed.push(entry.number().to_string()),
        }
    }
    let counts = [collection.count(), quick, collection.count() - missed.len()]
        .map(|count| count.to_string());
    print_table(
        name,
        &["Levels", "In 1 s", "In 10 s", "Missed"],
        &[[&counts[..], &[missed.join(" ")]].concat()],
    );
    Ok(())
}

/// Each level of each example game, enlarged in two ways. That can make it unsolvable.
fn examples() -> Fallible {
    let mut rows = Vec::new();
    for game in muscleman_examples::games() {
        let solver = game.solver().threads(1).time_limit(LIMIT).aim(Aim::First);
        let mut row = vec![game.name().to_owned()];
        for is_stretched in [true, false] {
            let (mut counts, mut slowest) = ([0; 3], Duration::ZERO);
            for entry in game.campaign().entries() {
                let level = entry.level()?;
                let tags: Vec<_> = level
                    .picture()
                    .things
                    .iter()
                    .map(|thing| thing.tags)
                    .collect();
                // A game may refuse the larger board, as for an odd count of something.
                let Ok(large) = enlarged(&game.reader(), &level, &tags, is_stretched) else {
                    continue;
                };
                let (answer, time) = timed(&solver, &large)?;
                counts[if answer.outcome.moves().is_some() {
                    0
                } else {
                    1 + usize::from(answer.outcome != Outcome::Unsolvable)
                }] += 1;
                slowest = slowest.max(time);
            }
            row.extend([format!("{counts:?}"), show_time(slowest)]);
        }
        rows.push(row);
    }
    let header = [
        "Game",
        "Twice as wide and high",
        "Slowest",
        "Twice side by side",
        "Slowest",
    ];
    print_table(
        "Example levels that are [solved, proved unsolvable, left open]",
        &header,
        &rows,
    );
    Ok(())
}

/// Stretched, each cell becomes four, of which walls and floor fill all. Otherwise the level stands
/// beside a copy without its player and exit, with no wall between. `tags` are those of its items.
fn enlarged(reader: &Reader, level: &Level, tags: &[Tags], is_stretched: bool) -> Fallible<Level> {
    let (width, height) = (
        i32::from(level.size().width),
        i32::from(level.size().height),
    );
    let size = if is_stretched {
        (2 * width, 2 * height)
    } else {
        (2 * width - 2, height)
    };
    let mut cells = vec![vec![Vec::<Item>::new(); size.0 as usize]; size.1 as usize];
    for ((Pos { x, y }, item), &tags) in level.items().zip(tags) {
        let is_ground = tags == Tags::SOLID_WALL && item.kind().name() == "Wall"
            || ["Ice", "Ladder"].contains(&item.kind().name());
        let places = match is_stretched {
            true => [(0, 0), (0, 1), (1, 0), (1, 1)][..if is_ground { 4 } else { 1 }]
                .iter()
                .map(|(dx, dy)| (2 * x + dx, 2 * y + dy))
                .collect(),
            false => {
                let is_copied = x > 0 && !tags.intersects(Tags::PLAYER | Tags::EXIT);
                Vec::from_iter(
                    (x < width - 1)
                        .then_some((x, y))
                        .into_iter()
                        .chain(is_copied.then_some((x + width - 2, y))),
                )
            }
        };
        places
            .into_iter()
            .for_each(|(x, y)| cells[y as usize][x as usize].push(item.clone()));
    }
    let glyph = |place: usize| char::from_u32(0x4e00 + place as u32).unwrap_or(' ');
    let rows = (0..cells.len())
        .map(|y| String::from_iter((0..size.0 as usize).map(|x| glyph(y * size.0 as usize + x))));
    let legend = cells
        .concat()
        .into_iter()
        .enumerate()
        .map(|(place, items)| (glyph(place), items));
    let mut values = level.values().clone();
    if let Some(fuel) = values.get_mut("fuel") {
        *fuel = (3 * fuel.to_string().parse::<i32>()?)
            .to_string()
            .as_str()
            .into();
    }
    Ok(reader
        .level_from_rows(rows, legend)?
        .with_ruleset(level.ruleset())
        .with_values(values))
}
