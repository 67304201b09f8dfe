//! Paths against the `pathfinding` crate, and hex lines against `hexx`.

use std::hint::black_box;

use fastrand::Rng;
use hexx::Hex;
use muscleman_bench::{print_table, race, show_ns};
use muscleman_movement::{Cell, HexLayout, Layout, Search, SearchBuffers, SquareLayout};
use pathfinding::prelude::{bfs, dijkstra};

const SIDE: i32 = 512;
const START: Cell = [0, 0];
const GOAL: Cell = [SIDE - 2, SIDE - 2];

/// The cost of entering each cell, with 0 for a wall.
struct Terrain(Vec<u8>);

impl Terrain {
    fn new(cost: impl FnMut(i32) -> u8) -> Self {
        Self((0..SIDE * SIDE).map(cost).collect())
    }

    /// A maze without loops, dug depth first between the cells with even coordinates.
    fn maze(rng: &mut Rng) -> Self {
        let mut maze = Self::new(|at| u8::from(at == 0));
        let mut trail = vec![START];
        while let Some(&[x, y]) = trail.last() {
            let mut steps = SquareLayout::CARDINAL_STEPS;
            rng.shuffle(&mut steps);
            let mut rooms = steps.into_iter().map(|[dx, dy]| [x + 2 * dx, y + 2 * dy]);
            match rooms.find(|room| inside(room) && maze.cost(room) == 0) {
                Some(room @ [far_x, far_y]) => {
                    maze.0[index(&room)] = 1;
                    maze.0[index(&[(x + far_x) / 2, (y + far_y) / 2])] = 1;
                    trail.push(room);
                }
                None => _ = trail.pop(),
            }
        }
        maze
    }

    fn cost(&self, cell: &Cell) -> u32 {
        self.0[index(cell)].into()
    }

    /// For the peer, whose cells are tuples: they hash faster than arrays.
    fn exits(&self, (x, y): (i32, i32)) -> impl Iterator<Item = (i32, i32)> {
        let neighbors = SquareLayout::CARDINAL_STEPS.map(|[dx, dy]| [x + dx, y + dy]);
        neighbors
            .into_iter()
            .filter(|cell| inside(cell) && self.cost(cell) > 0)
            .map(Into::into)
    }
}

fn inside(cell: &Cell) -> bool {
    cell.iter().all(|at| (0..SIDE).contains(at))
}

fn index(&[x, y]: &Cell) -> usize {
    (y * SIDE + x) as usize
}

/// Each side returns the cost of its path, and they must agree.
fn compare(
    name: &str,
    peer: impl Fn() -> u64,
    ours: impl Fn(&mut SearchBuffers) -> u64,
) -> Vec<String> {
    let mut buffers = SearchBuffers::new();
    assert_eq!(peer(), ours(&mut buffers), "{name}");
    let [peer, fresh, reused] = race([
        &mut || _ = black_box(peer()),
        &mut || _ = black_box(ours(&mut SearchBuffers::new())),
        &mut || _ = black_box(ours(&mut buffers)),
    ]);
    let with_ratio = |ns: f64| format!("{} ({:.1}×)", show_ns(ns), peer / ns);
    vec![
        name.into(),
        show_ns(peer),
        with_ratio(fresh),
        with_ratio(reused),
    ]
}

fn paths(rng: &mut Rng) {
    let board = SquareLayout::new(SIDE as u32, SIDE as u32).expect("the size is valid");
    let is_goal = |&cell: &(i32, i32)| cell == GOAL.into();
    let mut rows = Vec::new();
    for (name, terrain) in [
        ("maze, bfs", Terrain::maze(rng)),
        ("open board, bfs", Terrain::new(|_| 1)),
    ] {
        let peer = || {
            bfs(&START.into(), |&cell| terrain.exits(cell), is_goal)
                .expect("a path")
                .len() as u64
                - 1
        };
        rows.push(compare(name, peer, |buffers| {
            let search = Search::new(&board, START).blocked(|cell| terrain.cost(cell) == 0);
            search.reusing(buffers).path_to(&GOAL).expect("a path").cost
        }));
    }
    let costly_maze = Terrain(
        Terrain::maze(rng)
            .0
            .iter()
            .map(|open| open * rng.u8(1..=9))
            .collect(),
    );
    for (name, terrain) in [
        ("maze, costs 1 to 9, dijkstra", costly_maze),
        (
            "open board, costs 1 to 9, dijkstra",
            Terrain::new(|_| rng.u8(1..=9)),
        ),
    ] {
        let exits =
            |&cell: &(i32, i32)| terrain.exits(cell).map(|to| (to, terrain.cost(&to.into())));
        let peer = || {
            dijkstra(&START.into(), exits, is_goal)
                .expect("a path")
                .1
                .into()
        };
        rows.push(compare(name, peer, |buffers| {
            let search = Search::new(&board, START).blocked(|cell| terrain.cost(cell) == 0);
            search
                .step_cost(|_, to| Some(terrain.cost(to)))
                .reusing(buffers)
                .path_to(&GOAL)
                .expect("a path")
                .cost
        }));
    }
    for side in [64, 1_000_000] {
        let board = SquareLayout::new(side, side).expect("the size is valid");
        let exits = |&(x, y): &(i32, i32)| {
            let neighbors = SquareLayout::CARDINAL_STEPS.map(|[dx, dy]| [x + dx, y + dy]);
            neighbors
                .into_iter()
                .filter(|cell| board.contains(cell))
                .map(<(i32, i32)>::from)
        };
        let peer = || {
            bfs(&black_box((30, 30)), exits, |&cell| cell == (35, 35))
                .expect("a path")
                .len() as u64
                - 1
        };
        rows.push(compare(
            &format!("10 steps on {side} × {side}, bfs"),
            peer,
            |buffers| {
                Search::new(&board, black_box([30, 30]))
                    .reusing(buffers)
                    .path_to(&[35, 35])
                    .expect("a path")
                    .cost
            },
        ));
    }
    print_table(
        "One path, on 512 × 512 unless stated (and times as fast)",
        &["case", "pathfinding", "fresh buffers", "reused buffers"],
        &rows,
    );
}

fn hex_lines(rng: &mut Rng) {
    let board = HexLayout::unbounded();
    let rows = [5, 50, 500].map(|reach| {
        let ends: Vec<[Cell; 2]> = (0..1_000)
            .map(|_| [0; 2].map(|_| [0; 2].map(|_| rng.i32(-reach..=reach))))
            .collect();
        let [peer, ours] = race([
            &mut || {
                for &[from, to] in black_box(&ends) {
                    Hex::from(from)
                        .line_to(to.into())
                        .skip(1)
                        .for_each(|hex| _ = black_box(hex));
                }
            },
            &mut || {
                for [from, to] in black_box(&ends) {
                    board.line(from, to).for_each(|hex| _ = black_box(hex));
                }
            },
        ]);
        let hexes = ends
            .iter()
            .map(|[from, to]| board.line(from, to).count())
            .sum::<usize>() as f64;
        vec![
            format!("±{reach}"),
            format!("{:.1}", peer / hexes),
            format!("{:.1}", ours / hexes),
            format!("{:.2}×", ours / peer),
        ]
    });
    print_table(
        "Hex lines between random ends, in nanoseconds a hex",
        &["coordinates", "hexx", "muscleman", "times as long"],
        &rows,
    );
}

fn main() {
    let mut rng = Rng::with_seed(1);
    paths(&mut rng);
    hex_lines(&mut rng);
}
