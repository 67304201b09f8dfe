//! Inputs on which a recursive or quadratic resolver would never finish.

use std::{collections::HashSet, mem::discriminant};

use fastrand::Rng;
use muscleman_movement::{Mover, Resolver, SquareLayout, Stop};

#[test]
fn a_blocked_chain_of_a_million_reverts() {
    const COUNT: i32 = 1_000_000;
    let movers: Vec<_> = (0..COUNT)
        .map(|x| Mover::new(x, [x, 0], [x + 1, 0]))
        .collect();
    let mut resolver = Resolver::with_bounds(COUNT as u32, 1);
    let resolution = resolver.resolve(&movers, |&[x, _], _| x == COUNT).unwrap();
    assert_eq!(resolution.stops().count(), movers.len());
    assert_eq!(
        resolution.stop(0),
        Some(Stop::Occupied {
            cell: [1, 0],
            by: 1
        })
    );
}

const MANY: i32 = 100_000;

#[test]
fn one_of_a_crowd_gets_the_cell() {
    let movers: Vec<_> = (0..MANY)
        .map(|x| Mover::new(x, [x, 0], [0, 1]).with_priority(-x))
        .collect();
    let mut resolver = Resolver::new();
    let resolution = resolver.resolve(&movers, |_, _| false).unwrap();
    let lost = Stop::Outranked {
        cell: [0, 1],
        by: movers.len() - 1,
    };
    assert_eq!(
        resolution.stops().filter(|&(_, stop)| stop == lost).count(),
        movers.len() - 1
    );
}

#[test]
fn a_stop_runs_down_a_chain_of_groups() {
    // In each group, one mover follows the group ahead and the other is followed.
    let pair = |x: i32| {
        [
            Mover::new(2 * x, [x, 0], [x + 1, 1]),
            Mover::new(2 * x + 1, [x, 1], [x, 2]),
        ]
        .map(|mover| mover.with_group(x as u32))
    };
    let movers: Vec<_> = (0..MANY / 2).flat_map(pair).collect();
    let mut resolver = Resolver::new();
    let resolution = resolver
        .resolve(&movers, |&[x, _], _| x == MANY / 2)
        .unwrap();
    assert_eq!(resolution.stops().count(), movers.len());
    assert_eq!(resolution.stop(1), Some(Stop::Group { member: 0 }));
}

#[test]
fn two_tall_stacks_meet_head_on() {
    let stacks: Vec<_> = (0..MANY)
        .map(|id| Mover::new(id, [id % 2, 0], [1 - id % 2, 0]))
        .collect();
    let mut resolver = Resolver::new();
    let resolution = resolver.resolve(&stacks, |_, _| false).unwrap();
    assert!((0..stacks.len()).all(|index| resolution.stop(index)
        == Some(Stop::Swap {
            with: 1 - index % 2
        })));

    let grouped: Vec<_> = stacks.iter().map(|mover| mover.with_group(0)).collect();
    let resolution = resolver.resolve(&grouped, |_, _| false).unwrap();
    assert_eq!(resolution.stop(0), Some(Stop::Group { member: 2 }));
}

#[test]
fn small_calls_after_a_big_one_see_nothing_of_each_other() {
    let row = |count: i32, y| {
        (0..count)
            .map(|x| Mover::new(-x, [x, y], [x, 1 - y]))
            .collect::<Vec<_>>()
    };
    let mut resolver = Resolver::new();
    assert_eq!(
        resolver
            .resolve(&row(MANY, 0), |_, _| false)
            .unwrap()
            .stops()
            .count(),
        0
    );
    for call in 0..500 {
        let movers = row(20 + call % 200, call % 2);
        assert_eq!(
            resolver
                .resolve(&movers, |_, _| false)
                .unwrap()
                .stops()
                .count(),
            0
        );
    }
}

/// Big calls work in batches and read ahead, which calls of the naive model's size never do.
#[test]
fn many_copies_of_a_crowd_each_end_as_one_does_alone() {
    const CROWD: usize = 45;
    for big in [false, true] {
        let mut rng = Rng::with_seed(3);
        let mut cells: Vec<_> = SquareLayout::new(8, 8).unwrap().cells().collect();
        rng.shuffle(&mut cells);
        let steps: Vec<_> = (0..CROWD)
            .map(|_| SquareLayout::CARDINAL_STEPS[rng.usize(..4)])
            .collect();
        let mover = |id: usize| {
            let ([x, y], [dx, dy]) = (cells[id % CROWD], steps[id % CROWD]);
            let y = y + 12 * (id / CROWD) as i32;
            let width = 1 + u16::from(big && x == 7);
            Mover::new(id, [x, y], [x + dx, y + dy]).with_size(width, 1)
        };
        let movers: Vec<_> = (0..6_000 * CROWD).map(mover).collect();
        let stops = |movers| {
            let mut resolver = Resolver::new();
            let resolution = resolver.resolve(movers, |&[x, _], _| x < 0).unwrap();
            let in_its_copy = |stop: Stop| (discriminant(&stop), stop.mover().map(|by| by % CROWD));
            (0..resolution.ends().len())
                .map(|index| resolution.stop(index).map(in_its_copy))
                .collect::<Vec<_>>()
        };
        let alone = stops(&movers[..CROWD]);
        let kinds: HashSet<_> = alone.iter().flatten().map(|stop| stop.0).collect();
        assert_eq!(kinds.len(), 4, "each stop but `Group` should occur");
        assert!(stops(&movers).chunks(CROWD).all(|copy| copy == alone));
    }
}
