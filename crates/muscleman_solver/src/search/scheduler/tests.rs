//! The fast search without the exact one, which would answer first on any level small enough to check.

use muscleman_level::Level;

use crate::{
    answer::Outcome,
    search::{
        scheduler::Hunt,
        worker::{Start, Worker},
    },
    solver::{Aim, Method, Solver},
};

/// A walled room with these things in random cells.
fn room(seed: u64, rules: &str, things: &str, (width, height): (usize, usize)) -> Option<Level> {
    let mut cells: Vec<_> = things
        .chars()
        .chain(std::iter::repeat(' '))
        .take(width * height)
        .collect();
    fastrand::Rng::with_seed(seed).shuffle(&mut cells);
    let rows: Vec<String> = cells.chunks(width).map(String::from_iter).collect();
    Level::from_ron(&format!("Level(rules: {rules}, map: {rows:?})")).ok()
}

/// Compares the fast search with an exhaustive one. At least `least` levels have to be solved, and
/// as many proved unsolvable by a search.
fn compare(levels: impl Iterator<Item = Level>, exhaustive: Method, least: usize) {
    let (fast, whole) = (
        Solver::new().aim(Aim::First),
        Solver::new().method(exhaustive),
    );
    let (worker, mut counts) = (Worker::new(&fast), [0; 2]);
    for (level, lane) in levels.zip((1..6).cycle()) {
        worker.load(Start::Level(&level)).unwrap();
        let found = Hunt::new(&worker, &fast, None)
            .unwrap()
            .in_lane(lane)
            .finish()
            .unwrap();
        let expected = whole.run(&worker, Start::Level(&level), None).unwrap();
        assert_eq!(
            found.outcome.moves().is_some(),
            expected.outcome.moves().is_some(),
            "{level:?}"
        );
        assert_eq!(
            found.outcome == Outcome::Unsolvable,
            found.outcome.moves().is_none(),
            "{level:?}"
        );
        counts[usize::from(found.outcome.moves().is_none())] += usize::from(found.states > 8);
    }
    assert!(counts.iter().all(|&count| count >= least), "{counts:?}");
}

#[test]
fn sokoban_deadlocks_lose_no_solution() {
    let seeds = 3000 * std::env::var("MUSCLEMAN_EFFORT").map_or(1, |times| times.parse().unwrap());
    let things = [
        "@$$$...####",
        "@$$**..#####",
        "@$***.######",
        "@$$*..########",
    ];
    let levels =
        (0..seeds).filter_map(|seed| room(seed, "Classic", things[seed as usize % 4], (6, 5)));
    // Skip the levels that are lost at the start, as by a box in a corner, since they need no
    // search.
    let is_open = |level: &Level| {
        Solver::new().max_steps(0).solve(level).unwrap().outcome != Outcome::Unsolvable
    };
    compare(levels.filter(is_open), Method::Unpruned, 20);
}

#[test]
fn the_search_for_novelty_loses_no_solution() {
    let things = ["@H$~E.##", "@HKLE~##", "@H$..#%%"];
    compare(
        (0..300).filter_map(|seed| room(seed, "Muscleman", things[seed as usize % 3], (4, 3))),
        Method::Unpruned,
        10,
    );
}
