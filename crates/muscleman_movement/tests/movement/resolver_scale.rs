//! Inputs on which a recursive or quadratic resolver would never finish.

use muscleman_movement::{Mover, Resolver, Stop};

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
