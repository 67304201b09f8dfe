//! The resolver against a baseline that only hashes origins and looks targets up.

use std::hint::black_box;

use fastrand::Rng;
use muscleman_bench::{print_table, race};
use muscleman_movement::{Cell, KeyedResolver, Mover, Resolution, Resolver};
use rustc_hash::FxHashMap;

const SIZES: [u32; 3] = [1_000, 100_000, 1_000_000];

struct Snapshot {
    width: u32,
    height: u32,
    movers: Vec<Mover<u32>>,
}

impl Snapshot {
    /// Half of a square board's cells, in random order, each taking a random step.
    fn half_full(count: u32, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let side = (2 * count).isqrt() + 1;
        let mut cells: Vec<Cell> = (0..side * side)
            .map(|at| [(at % side) as i32, (at / side) as i32])
            .collect();
        rng.shuffle(&mut cells);
        let step = |(id, [x, y]): (u32, Cell)| {
            let [dx, dy] = [[0, -1], [0, 1], [-1, 0], [1, 0]][rng.usize(..4)];
            Mover::new(id, [x, y], [x + dx, y + dy]).with_priority(rng.i32(0..4))
        };
        Self {
            width: side,
            height: side,
            movers: (0..count).zip(cells).map(step).collect(),
        }
    }

    /// `mover` makes the mover with each id. Three rows are open, `width` cells long.
    fn rows(count: u32, width: u32, mover: impl Fn(u32, i32) -> Mover<u32>) -> Self {
        Self {
            width,
            height: 3,
            movers: (0..count).map(|id| mover(id, id as i32)).collect(),
        }
    }

    /// Resolves, and reads each mover's answer.
    fn resolve(&self, resolver: &mut Resolver) -> usize {
        let resolution = resolver.resolve(black_box(&self.movers), |cell, _| self.is_outside(cell));
        self.count_moved(resolution.expect("the movers are valid"))
    }

    fn resolve_keyed(&self, resolver: &mut KeyedResolver<Cell>) -> usize {
        let resolution = resolver.resolve(black_box(&self.movers), |cell, _| self.is_outside(cell));
        self.count_moved(resolution.expect("the movers are valid"))
    }

    fn is_outside(&self, &[x, y]: &Cell) -> bool {
        x as u32 >= self.width || y as u32 >= self.height
    }

    fn count_moved(&self, resolution: Resolution<u32>) -> usize {
        black_box(
            (0..self.movers.len())
                .filter(|&index| resolution.moved(index))
                .count(),
        )
    }

    fn baseline(&self, origins: &mut FxHashMap<(i32, i32), u32>) {
        origins.clear();
        for mover in black_box(&self.movers) {
            origins.insert(mover.from.into(), mover.id);
        }
        black_box(
            self.movers
                .iter()
                .filter(|mover| origins.contains_key(&mover.to.into()))
                .count(),
        );
    }
}

/// A row of nanoseconds per mover and ratios. Each call goes through all the snapshots.
fn compare(name: &str, snapshots: &[Snapshot]) -> Vec<String> {
    let first = &snapshots[0];
    let (mut origins, mut unbounded) = (FxHashMap::default(), Resolver::new());
    let mut dense = Resolver::with_bounds(first.width, first.height);
    let mut keyed = KeyedResolver::new();
    let moved = first.resolve(&mut unbounded);
    assert_eq!(moved, first.resolve(&mut dense));
    assert_eq!(moved, first.resolve_keyed(&mut keyed));
    let times = race([
        &mut || {
            snapshots
                .iter()
                .for_each(|snapshot| _ = snapshot.resolve_keyed(&mut keyed))
        },
        &mut || {
            snapshots
                .iter()
                .for_each(|snapshot| snapshot.baseline(&mut origins))
        },
        &mut || {
            snapshots
                .iter()
                .for_each(|snapshot| _ = snapshot.resolve(&mut unbounded))
        },
        &mut || {
            snapshots
                .iter()
                .for_each(|snapshot| _ = snapshot.resolve(&mut dense))
        },
    ]);
    let [keyed, baseline, unbounded, dense] =
        times.map(|ns| ns / (snapshots.len() * first.movers.len()) as f64);
    let with_ratio = |ns: f64| format!("{ns:.1} ({:.2}×)", ns / baseline);
    vec![
        name.into(),
        first.movers.len().to_string(),
        moved.to_string(),
        format!("{baseline:.1}"),
        with_ratio(keyed),
        with_ratio(unbounded),
        with_ratio(dense),
    ]
}

fn crowds() {
    let mut rows = Vec::new();
    for count in SIZES {
        rows.push(compare("half-full board", &[Snapshot::half_full(count, 0)]));
    }
    // A processor learns the branches of one small snapshot by heart, but not those of a hundred.
    let fresh: Vec<_> = (0..100)
        .map(|seed| Snapshot::half_full(SIZES[0], seed))
        .collect();
    rows.push(compare("the same, 100 snapshots in turn", &fresh));
    let mut unordered = Snapshot::half_full(SIZES[1], 0);
    Rng::with_seed(1).shuffle(&mut unordered.movers);
    rows.push(compare("the same, ids not ascending", &[unordered]));

    let jam = |count| Snapshot::rows(count, count, |id, x| Mover::new(id, [x, 0], [x + 1, 0]));
    let contest = |count| {
        Snapshot::rows(count, count, |id, x| {
            Mover::new(id, [x, 0], [0, 1]).with_priority(-x)
        })
    };
    // In each group of two, one mover follows the group ahead and the other is followed.
    let groups = |count| {
        Snapshot::rows(count, count / 2, |id, x| {
            let (x, y) = (x / 2, x % 2);
            Mover::new(id, [x, y], [x + 1 - y, y + 1]).with_group(id / 2)
        })
    };
    let worst_cases: [(&str, &dyn Fn(u32) -> Snapshot); 3] = [
        ("one jam", &jam),
        ("one contested cell", &contest),
        ("a chain of groups", &groups),
    ];
    for (name, make) in worst_cases {
        rows.extend(SIZES.map(|count| compare(name, &[make(count)])));
    }
    print_table(
        "Nanoseconds a mover (and times the baseline)",
        &[
            "case",
            "movers",
            "moved",
            "baseline",
            "keyed",
            "no bounds",
            "with bounds",
        ],
        &rows,
    );
}

fn small_calls() {
    let push = |count, width| {
        Snapshot::rows(count, width, |id, x| {
            Mover::new(id, [x, 0], [x + 1, 0]).with_group(0)
        })
    };
    let contest = Snapshot::rows(2, 9, |id, x| Mover::new(id, [2 * x, 0], [1, 0]));
    let on_huge_board = || Snapshot {
        width: 8192,
        height: 8192,
        ..Snapshot::half_full(100, 0)
    };
    let mut after_million = Resolver::new();
    Snapshot::half_full(SIZES[2], 0).resolve(&mut after_million);
    let cases = [
        ("1 mover", push(1, 9), Resolver::new()),
        ("a push of 2", push(2, 9), Resolver::new()),
        ("a push of 4", push(4, 9), Resolver::new()),
        ("a push of 2 into a wall", push(2, 2), Resolver::new()),
        ("2 movers contest a cell", contest, Resolver::new()),
        ("100 movers, no bounds", on_huge_board(), Resolver::new()),
        (
            "100 movers, no bounds, after a call with a million",
            on_huge_board(),
            after_million,
        ),
        (
            "100 movers, bounds 8,192 × 8,192",
            on_huge_board(),
            Resolver::with_bounds(8192, 8192),
        ),
    ];
    let rows = cases.map(|(name, snapshot, mut resolver)| {
        let [ns] = race([&mut || _ = snapshot.resolve(&mut resolver)]);
        vec![name.into(), format!("{ns:.1}")]
    });
    print_table("Small calls", &["case", "ns a call"], &rows);
}

fn main() {
    crowds();
    small_calls();
}
