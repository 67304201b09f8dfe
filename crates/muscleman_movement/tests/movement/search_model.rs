//! Searches against a naive Dijkstra, on seeded random boards.

use std::collections::HashMap;

use fastrand::Rng;
use muscleman_movement::{
    Cell, HexLayout, Layout, Search, SearchBuffers, SearchError, SquareLayout,
};

/// The cheapest path to each cell, in the order that cells are settled: of the cheapest open
/// paths, always the one found first.
fn naive_paths(
    layout: &impl Layout<Cell = Cell>,
    start: Cell,
    cost: impl Fn(&Cell, &Cell) -> Option<u32>,
) -> Vec<(Cell, u64, Vec<Cell>)> {
    let mut settled: Vec<(Cell, u64, Vec<Cell>)> = Vec::new();
    let mut open = vec![(start, 0, Vec::new())];
    while let Some(next) = (0..open.len()).min_by_key(|&index| open[index].1) {
        let (cell, spent, path) = open.remove(next);
        open.retain(|entry| entry.0 != cell);
        for to in layout
            .neighbors(&cell)
            .filter(|to| settled.iter().all(|entry| entry.0 != *to))
        {
            open.extend(
                cost(&cell, &to)
                    .map(|step| (to, spent + u64::from(step), [&path[..], &[to]].concat())),
            );
        }
        settled.push((cell, spent, path));
    }
    settled
}

fn check(layout: &impl Layout<Cell = Cell>, seed: u64, buffers: &mut SearchBuffers) {
    let mut rng = Rng::with_seed(seed);
    let window = (-8..12).flat_map(|x| (-8..12).map(move |y| [x, y]));
    let cells: Vec<_> = window.filter(|cell| layout.contains(cell)).collect();
    let most = [1, 3, 60, 1_000, u32::MAX][rng.usize(..5)];
    let terrain: HashMap<_, _> = cells
        .iter()
        .map(|&cell| (cell, (rng.u8(..5) == 0, rng.u32(..=most))))
        .collect();
    let [start, goal] = [0; 2].map(|_| cells[rng.usize(..cells.len())]);
    let blocked = |cell: &Cell| terrain[cell].0;
    let uneven = |from: &Cell, to: &Cell| ((from[0] + 3 * to[1]) % 7 != 0).then(|| terrain[to].1);

    for weighted in [false, true] {
        let naive = naive_paths(layout, start, |from, to| {
            if weighted { uneven(from, to) } else { Some(1) }.filter(|_| !blocked(to))
        });
        let budget = naive[rng.usize(..naive.len())].1;
        let search = || Search::new(layout, start).blocked(blocked);
        let (path, reach) = if weighted {
            (
                search().step_cost(uneven).path_to(&goal),
                search().step_cost(uneven).reusing(buffers).reach(budget),
            )
        } else {
            (
                search().reusing(buffers).path_to(&goal),
                search().reach(budget),
            )
        };
        let expected = naive
            .iter()
            .find(|entry| entry.0 == goal)
            .cloned()
            .ok_or(SearchError::NoPath);
        assert_eq!(
            path.map(|path| (path.goal, path.cost, path.cells)),
            expected,
            "seed {seed}"
        );

        let reach = reach.unwrap();
        let found: Vec<_> = reach
            .iter()
            .map(|(cell, cost)| (*cell, cost, reach.path_to(cell).unwrap().cells))
            .collect();
        assert_eq!(
            found,
            naive[..naive.partition_point(|entry| entry.1 <= budget)],
            "seed {seed}"
        );
    }
}

#[test]
fn paths_and_reach_agree_with_a_naive_dijkstra() {
    let buffers = &mut SearchBuffers::new();
    for seed in 0..120 {
        let square = SquareLayout::new(1 + seed as u32 % 11, 8).unwrap();
        check(&square, seed, buffers);
        check(&square.with_steps(SquareLayout::KING_STEPS), seed, buffers);
        check(&HexLayout::with_radius(4), seed, buffers);
        // The first of these two boards is hashed throughout. The second is hashed at first, and
        // then indexed.
        let patch = |hex: &Cell| hex.iter().all(|at| (-3..5).contains(at));
        check(&HexLayout::unbounded().filter(patch), seed, buffers);
        check(
            &HexLayout::with_radius(30).filter(patch),
            seed,
            &mut SearchBuffers::new(),
        );
    }
}
