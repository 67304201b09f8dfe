//! The resolver's rules, one case each.

use muscleman_movement::{
    Cell, FootprintError, Mover, Occupies, Offsets, ResolveError, Resolver, Stop,
};

type Answer = (Cell, Option<Stop>);

/// Resolves on a 6 × 6 board.
fn resolve(movers: &[Mover<char>], swaps: &[(char, char)], walls: &[Cell]) -> Vec<Answer> {
    let blocked = |cell: &Cell, _: &Mover<char>| {
        walls.contains(cell) || cell.iter().any(|at| !(0..6).contains(at))
    };
    let mut resolver = Resolver::new();
    let resolution = resolver.resolve_with_swaps(movers, swaps, blocked).unwrap();
    resolution
        .ends()
        .enumerate()
        .map(|(index, (_, &end))| (end, resolution.stop(index)))
        .collect()
}

fn all_move(movers: &[Mover<char>]) -> Vec<Answer> {
    movers.iter().map(|mover| (mover.to, None)).collect()
}

#[test]
fn three_movers_rotate() {
    let movers = [
        Mover::new('a', [0, 0], [1, 0]),
        Mover::new('b', [1, 0], [0, 1]),
        Mover::new('c', [0, 1], [0, 0]),
    ];
    assert_eq!(resolve(&movers, &[], &[]), all_move(&movers));
}

#[test]
fn four_movers_turn_in_a_full_block() {
    let ring = [[0, 0], [1, 0], [1, 1], [0, 1]];
    let movers = [0, 1, 2, 3]
        .map(|at| Mover::new(char::from(b'a' + at as u8), ring[at], ring[(at + 1) % 4]));
    assert_eq!(resolve(&movers, &[], &[]), all_move(&movers));
}

#[test]
fn a_queue_advances_in_any_input_order() {
    let queue = [
        Mover::new('a', [0, 0], [1, 0]),
        Mover::new('b', [1, 0], [2, 0]),
        Mover::new('c', [2, 0], [3, 0]),
    ];
    for order in [
        [0, 1, 2],
        [0, 2, 1],
        [1, 0, 2],
        [1, 2, 0],
        [2, 0, 1],
        [2, 1, 0],
    ] {
        let movers = order.map(|index| queue[index]);
        assert_eq!(resolve(&movers, &[], &[]), all_move(&movers));
    }
}

#[test]
fn two_movers_in_a_row_both_stay_before_a_wall() {
    let movers = [
        Mover::new('a', [0, 0], [1, 0]),
        Mover::new('b', [1, 0], [2, 0]),
    ];
    assert_eq!(
        resolve(&movers, &[], &[[2, 0]]),
        [
            (
                [0, 0],
                Some(Stop::Occupied {
                    cell: [1, 0],
                    by: 1
                })
            ),
            ([1, 0], Some(Stop::Static { cell: [2, 0] }))
        ]
    );
}

#[test]
fn a_chain_behind_a_standing_mover_reverts_in_full() {
    let movers = [
        Mover::new('a', [0, 0], [1, 0]),
        Mover::new('b', [1, 0], [2, 0]),
        Mover::new('c', [2, 0], [2, 0]),
    ];
    assert_eq!(
        resolve(&movers, &[], &[]),
        [
            (
                [0, 0],
                Some(Stop::Occupied {
                    cell: [1, 0],
                    by: 1
                })
            ),
            (
                [1, 0],
                Some(Stop::Occupied {
                    cell: [2, 0],
                    by: 2
                })
            ),
            ([2, 0], None),
        ]
    );
}

#[test]
fn the_lowest_priority_wins_a_contested_cell() {
    let movers = [
        Mover::new('a', [0, 1], [1, 1]).with_priority(i32::MAX),
        Mover::new('b', [2, 1], [1, 1]).with_priority(i32::MIN),
        Mover::new('c', [1, 0], [1, 1]),
    ];
    let lost = Some(Stop::Outranked {
        cell: [1, 1],
        by: 1,
    });
    assert_eq!(
        resolve(&movers, &[], &[]),
        [([0, 1], lost), ([1, 1], None), ([1, 0], lost)]
    );
}

#[test]
fn equal_priorities_go_by_input_order_and_not_by_id() {
    let (a, z) = (
        Mover::new('a', [0, 1], [1, 1]),
        Mover::new('z', [2, 1], [1, 1]),
    );
    let lost = Some(Stop::Outranked {
        cell: [1, 1],
        by: 0,
    });
    assert_eq!(resolve(&[a, z], &[], &[]), [([1, 1], None), (z.from, lost)]);
    assert_eq!(resolve(&[z, a], &[], &[]), [([1, 1], None), (a.from, lost)]);
}

#[test]
fn a_swap_needs_consent_from_either_side_or_a_shared_group() {
    let movers = [
        Mover::new('a', [0, 0], [1, 0]),
        Mover::new('b', [1, 0], [0, 0]),
    ];
    let refused = [
        ([0, 0], Some(Stop::Swap { with: 1 })),
        ([1, 0], Some(Stop::Swap { with: 0 })),
    ];
    assert_eq!(resolve(&movers, &[], &[]), refused);
    assert_eq!(resolve(&movers, &[('a', 'a'), ('b', 'x')], &[]), refused);
    assert_eq!(resolve(&movers, &[('a', 'b')], &[]), all_move(&movers));
    assert_eq!(resolve(&movers, &[('b', 'a')], &[]), all_move(&movers));
    assert_eq!(
        resolve(&movers.map(|mover| mover.with_group(7)), &[], &[]),
        all_move(&movers)
    );
}

#[test]
fn a_big_mover_needs_its_whole_target_and_may_overlap_its_own_origin() {
    let big = [Mover::new('a', [0, 0], [1, 0]).with_size(2, 2)];
    assert_eq!(resolve(&big, &[], &[]), all_move(&big));
    assert_eq!(
        resolve(&big, &[], &[[2, 1]]),
        [([0, 0], Some(Stop::Static { cell: [2, 1] }))]
    );

    let behind = Mover::new('b', [1, 2], [1, 1]).with_priority(-1);
    let stopped = Some(Stop::Occupied {
        cell: [1, 1],
        by: 0,
    });
    assert_eq!(
        resolve(&[big[0], behind], &[], &[[2, 1]])[1],
        ([1, 2], stopped)
    );
}

#[test]
fn a_target_off_the_board_is_statically_blocked() {
    let answer = resolve(&[Mover::new('a', [0, 0], [-1, 0])], &[], &[]);
    assert_eq!(answer, [([0, 0], Some(Stop::Static { cell: [-1, 0] }))]);
}

#[test]
fn contests_between_big_movers_are_pairwise() {
    let moved = |priorities: [i32; 3]| {
        let movers = [0, 1, 2].map(|at| {
            Mover::new(char::from(b'a' + at as u8), [2 * at, 0], [at, 3])
                .with_size(2, 1)
                .with_priority(priorities[at as usize])
        });
        resolve(&movers, &[], &[])
            .iter()
            .map(|(_, stop)| stop.is_none())
            .collect::<Vec<_>>()
    };
    assert_eq!(moved([0, 2, 1]), [true, false, true]);
    assert_eq!(moved([0, 1, 2]), [true, false, false]);
}

#[test]
fn a_group_stops_as_one_and_frees_the_cells_it_wanted() {
    let movers = [
        Mover::new('a', [0, 0], [1, 0]).with_group(1),
        Mover::new('b', [2, 0], [1, 0]).with_priority(9),
        Mover::new('c', [4, 4], [4, 5]).with_group(1),
    ];
    assert_eq!(
        resolve(&movers, &[], &[[4, 5]]),
        [
            ([0, 0], Some(Stop::Group { member: 2 })),
            ([1, 0], None),
            ([4, 4], Some(Stop::Static { cell: [4, 5] }))
        ]
    );
}

#[test]
fn a_standing_mover_neither_meets_terrain_nor_holds_back_its_group() {
    let movers = [
        Mover::new('a', [0, 0], [0, 0]).with_group(1),
        Mover::new('b', [1, 0], [2, 0]).with_group(1),
    ];
    assert_eq!(resolve(&movers, &[], &[[0, 0]]), all_move(&movers));
}

#[test]
fn terrain_may_differ_by_mover() {
    let movers = [
        Mover::new("hen", [0, 0], [0, 1]),
        Mover::new("duck", [1, 0], [1, 1]),
    ];
    let mut resolver = Resolver::new();
    let resolution = resolver
        .resolve(&movers, |_, mover| mover.id != "duck")
        .unwrap();
    assert_eq!(
        resolution.stops().collect::<Vec<_>>(),
        [(0, Stop::Static { cell: [0, 1] })]
    );
}

#[test]
fn an_index_beyond_the_input_has_no_answer() {
    let mut resolver = Resolver::new();
    for movers in [
        &[][..],
        &[Mover::new(0, [0, 0], [1, 0])],
        &[Mover::new(0, [0, 0], [0, 0])],
    ] {
        let resolution = resolver.resolve(movers, |_, _| false).unwrap();
        assert_eq!(
            (resolution.moved(1), resolution.stop(1), resolution.end(1)),
            (false, None, None)
        );
    }
}

#[test]
fn a_repeated_id_is_refused_with_both_places() {
    for count in [3, 12, 100] {
        let mut movers: Vec<_> = (0..count)
            .map(|id| Mover::new(id, [id, 0], [id, 1]))
            .collect();
        let second = movers.len() - 1;
        movers[second].id = 1;
        let error = Resolver::new().resolve(&movers, |_, _| false).unwrap_err();
        assert_eq!(
            error,
            ResolveError::RepeatedId {
                id: 1,
                first: 1,
                second
            }
        );
        assert_eq!(
            error.to_string(),
            format!("movers 1 and {second} both have the id 1")
        );
    }
}

#[test]
fn unusable_footprints_are_refused() {
    let mut resolver = Resolver::new();
    let refusal = |problem| ResolveError::Footprint {
        id: 'b',
        index: 1,
        problem,
    };
    let (a, b) = (
        Mover::new('a', [9, 9], [9, 8]),
        Mover::new('b', [0, 0], [1, 0]),
    );
    for (bad, problem) in [
        (b.with_size(0, 3), FootprintError::Empty),
        (b.with_size(u16::MAX, u16::MAX), FootprintError::TooLarge),
        (
            Mover::new('b', [0, 0], [i32::MAX, 0]).with_size(2, 1),
            FootprintError::Overflow,
        ),
        (
            Mover::new('b', [0, i32::MAX], [0, 0]).with_size(1, 2),
            FootprintError::Overflow,
        ),
    ] {
        assert_eq!(
            resolver.resolve(&[a, bad], |_, _| false).unwrap_err(),
            refusal(problem)
        );
    }
    for (offsets, problem) in [
        (&[][..], FootprintError::Empty),
        (&[[0, 0], [1, 0], [0, 0]], FootprintError::RepeatedCell),
        (&[[i32::MAX, 0]], FootprintError::Overflow),
    ] {
        let movers = [
            a.with_footprint(Offsets(&[[0, 0]][..])),
            b.with_footprint(Offsets(offsets)),
        ];
        assert_eq!(
            resolver.resolve(&movers, |_, _| true).unwrap_err(),
            refusal(problem)
        );
    }
    for (at_target, problem) in [
        (0, FootprintError::Empty),
        (2, FootprintError::RepeatedCell),
    ] {
        let shape = Occupies(|&cell: &Cell| vec![cell; if cell == b.to { at_target } else { 1 }]);
        let movers = [a, b].map(|mover| mover.with_footprint(shape));
        assert_eq!(
            resolver.resolve(&movers, |_, _| true).unwrap_err(),
            refusal(problem)
        );
    }
    assert_eq!(
        refusal(FootprintError::Empty).to_string(),
        "mover 1 (id 'b'): the footprint covers no cell"
    );
    assert_eq!(
        resolver
            .resolve(&[a, b.with_size(2, 2)], |_, _| false)
            .unwrap()
            .stops()
            .count(),
        0
    );
}

#[test]
fn extreme_coordinates_and_bounds_are_fine() {
    let (low, high) = ([i32::MIN; 2], [i32::MAX - 1; 2]);
    let movers = [
        Mover::new(0, low, high).with_size(2, 2),
        Mover::new(1, [i32::MAX; 2], low),
    ];
    for side in [0, 1, 8192, u32::MAX] {
        let mut resolver = Resolver::with_bounds(side, side);
        assert_eq!(
            resolver.resolve(&movers, |_, _| false).unwrap().stop(0),
            Some(Stop::Swap { with: 1 })
        );
    }
}

#[test]
fn a_resolver_can_be_cloned_and_sent_to_another_thread() {
    let resolver = Resolver::with_bounds(4, 4);
    let movers = [Mover::new(0_u32, [0, 0], [1, 0])];
    let work = || {
        resolver
            .clone()
            .resolve(&movers, |_, _| false)
            .unwrap()
            .moved(0)
    };
    assert!(std::thread::scope(|scope| scope
        .spawn(work)
        .join()
        .unwrap()));
}
