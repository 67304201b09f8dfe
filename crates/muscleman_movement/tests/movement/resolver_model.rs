//! The resolver against a naive reading of its rules, on seeded random snapshots.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;
use muscleman_movement::{Cell, KeyedResolver, Mover, Offsets, Resolver, Stop};

type Piece = Mover<u32, Cell, Offsets<&'static [Cell]>>;

const SHAPES: [&[Cell]; 6] = [
    &[[0, 0]],
    &[[0, 0], [1, 0]],
    &[[0, 0], [1, 0], [0, 1], [1, 1]],
    &[[0, 1], [0, 0], [-1, 0]],
    &[[1, 1]],
    &[[0, 0], [2, 0]],
];

fn cells(mover: &Piece, [x, y]: Cell) -> Vec<Cell> {
    mover
        .footprint
        .0
        .iter()
        .map(|[dx, dy]| [x + dx, y + dy])
        .collect()
}

#[derive(Debug)]
struct Snapshot {
    side: i32,
    walls: Vec<Cell>,
    movers: Vec<Piece>,
    swaps: Vec<(u32, u32)>,
    stacks: bool,
}

impl Snapshot {
    fn random(rng: &mut Rng) -> Self {
        let count = [rng.u32(0..=4), rng.u32(2..=10), rng.u32(10..=50)][rng.usize(..3)];
        let side = count.isqrt() as i32 + rng.i32(1..4);
        let (stacks, shaped, groups) = (
            rng.u8(..4) == 0,
            rng.u8(..3) == 0,
            [0, 0, 1, 3, 12][rng.usize(..5)],
        );
        let (all_grouped, ascending) = (rng.bool(), rng.bool());
        let anywhere = |rng: &mut Rng| [rng.i32(0..side), rng.i32(0..side)];
        let mut taken = HashSet::new();
        let mut movers = Vec::new();
        for id in 0..count {
            let from = anywhere(rng);
            let [dx, dy] = [[0, 1], [1, 0], [0, -1], [-1, 0]][rng.usize(..4)];
            let to = match rng.u8(..16) {
                0 => from,
                1 | 2 => anywhere(rng),
                _ => [from[0] + dx, from[1] + dy],
            };
            let shape = if shaped && rng.bool() {
                SHAPES[rng.usize(..SHAPES.len())]
            } else {
                SHAPES[0]
            };
            let mut mover = Mover::new(id, from, to)
                .with_priority(rng.i32(-1..2))
                .with_footprint(Offsets(shape));
            mover.group = (groups > 0 && (all_grouped || rng.bool())).then(|| rng.u32(..groups));
            if stacks || cells(&mover, from).iter().all(|cell| !taken.contains(cell)) {
                taken.extend(cells(&mover, from));
                movers.push(mover);
            }
        }
        if !ascending {
            rng.shuffle(&mut movers);
        }
        let pairs = if rng.bool() { count * count / 4 } else { 0 };
        let swaps = (0..pairs)
            .map(|_| (rng.u32(..=count), rng.u32(..=count)))
            .collect();
        let walls = (0..rng.u8(..3)).map(|_| anywhere(rng)).collect();
        Self {
            side,
            walls,
            movers,
            swaps,
            stacks,
        }
    }

    /// Every fifth mover flies, over the edge too.
    fn blocked(&self, cell: &Cell, mover: &Piece) -> bool {
        mover.id % 5 != 4
            && (self.walls.contains(cell) || cell.iter().any(|at| !(0..self.side).contains(at)))
    }

    fn naive_stops(&self) -> Vec<Option<Stop>> {
        let movers = &self.movers;
        let all = 0..movers.len();
        let origins: Vec<_> = movers
            .iter()
            .map(|mover| cells(mover, mover.from))
            .collect();
        let targets: Vec<_> = movers.iter().map(|mover| cells(mover, mover.to)).collect();
        let enters = |a: usize, b: usize| targets[a].iter().any(|cell| origins[b].contains(cell));
        let together =
            |a: usize, b: usize| movers[a].group.is_some() && movers[a].group == movers[b].group;
        let listed = |a: usize, b: usize| self.swaps.contains(&(movers[a].id, movers[b].id));
        let mut stops = vec![None; movers.len()];
        loop {
            let moving: Vec<_> = all
                .clone()
                .map(|a| stops[a].is_none() && movers[a].from != movers[a].to)
                .collect();
            let blocking = |a: usize| {
                let wall = targets[a]
                    .iter()
                    .find(|cell| self.blocked(cell, &movers[a]));
                wall.map(|&cell| Stop::Static { cell }).or_else(|| {
                    targets[a].iter().find_map(|&cell| {
                        let by = all
                            .clone()
                            .find(|&b| !moving[b] && origins[b].contains(&cell))?;
                        Some(Stop::Occupied { cell, by })
                    })
                })
            };
            let swapping = |a: usize| {
                let mut head_on = all
                    .clone()
                    .filter(|&b| b != a && moving[b] && enters(a, b) && enters(b, a));
                head_on
                    .find(|&b| !(together(a, b) || listed(a, b) || listed(b, a)))
                    .map(|with| Stop::Swap { with })
            };
            let contest = |a: usize| {
                targets[a].iter().find_map(|&cell| {
                    let rivals = all
                        .clone()
                        .filter(|&b| moving[b] && targets[b].contains(&cell));
                    let by = rivals.min_by_key(|&b| (movers[b].priority, b))?;
                    (by != a).then_some(Stop::Outranked { cell, by })
                })
            };
            let rules: [&dyn Fn(usize) -> Option<Stop>; 3] = [&blocking, &swapping, &contest];
            let mut waves = rules.iter().map(|rule| {
                all.clone()
                    .map(|a| moving[a].then(|| rule(a))?)
                    .collect::<Vec<_>>()
            });
            let Some(wave) = waves.find(|wave| wave.iter().any(Option::is_some)) else {
                return stops;
            };
            for a in all.clone().filter(|&a| moving[a]) {
                let member = all.clone().find(|&b| together(a, b) && wave[b].is_some());
                stops[a] = wave[a].or(member.map(|member| Stop::Group { member }));
            }
        }
    }
}

#[test]
fn every_resolver_agrees_with_the_naive_model() {
    let (mut hashed, mut dense, mut part, mut keyed) = (
        Resolver::new(),
        Resolver::new(),
        Resolver::with_bounds(3, 2),
        KeyedResolver::new(),
    );
    let mut kinds = HashMap::new();
    for seed in 0..8_000 {
        let snapshot = Snapshot::random(&mut Rng::with_seed(seed));
        let Snapshot { movers, swaps, .. } = &snapshot;
        let stops = snapshot.naive_stops();
        let blocked = |cell: &Cell, mover: &Piece| snapshot.blocked(cell, mover);
        let mut asked = HashSet::new();
        let asked_once = |cell: &Cell, mover: &Piece| {
            assert!(
                mover.from != mover.to && asked.insert((*cell, mover.id)),
                "seed {seed}"
            );
            blocked(cell, mover)
        };
        dense.set_bounds(snapshot.side as u32, snapshot.side as u32);
        for (name, result) in [
            (
                "hashed",
                hashed.resolve_with_swaps(movers, swaps, asked_once),
            ),
            ("dense", dense.resolve_with_swaps(movers, swaps, blocked)),
            (
                "partly dense",
                part.resolve_with_swaps(movers, swaps, blocked),
            ),
            ("keyed", keyed.resolve_with_swaps(movers, swaps, blocked)),
        ] {
            let resolution = result.unwrap();
            let mut filled = HashSet::new();
            for (index, mover) in movers.iter().enumerate() {
                assert_eq!(
                    resolution.stop(index),
                    stops[index],
                    "{name}, seed {seed}, mover {index} of {snapshot:?}"
                );
                let end = if stops[index].is_some() {
                    mover.from
                } else {
                    mover.to
                };
                assert_eq!(
                    (resolution.end(index), resolution.moved(index)),
                    (Some(&end), end != mover.from),
                    "{name}, seed {seed}"
                );
                let apart = cells(mover, end)
                    .into_iter()
                    .all(|cell| filled.insert(cell));
                assert!(
                    apart || snapshot.stacks,
                    "{name}, seed {seed}: movers overlap"
                );
            }
        }
        for stop in &stops {
            *kinds
                .entry(stop.as_ref().map(std::mem::discriminant))
                .or_insert(0) += 1;
        }
    }
    assert!(
        kinds.len() == 6 && kinds.values().all(|&count| count > 1_000),
        "some outcome is too rare: {kinds:?}"
    );
}
