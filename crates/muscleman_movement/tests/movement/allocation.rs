//! Reused buffers mean no allocation, and a small job on a huge board means little.

use std::hint::black_box;

use allocation_counter::measure;
use fastrand::Rng;
use muscleman_movement::{
    HexLayout, KeyedResolver, Location, Mover, Resolver, Search, SearchBuffers, SearchError,
    SquareLayout,
};

/// Has unordered ids, stacks and groups, so that every buffer is used.
fn crowd(count: u32, big: bool) -> Vec<Mover<u32>> {
    let mut rng = Rng::with_seed(count.into());
    let mover = |id: u32| {
        let [x, y] = [rng.i32(0..40), rng.i32(0..40)];
        let mut mover = Mover::new(
            count - id,
            [x, y],
            [x + rng.i32(-1..=1), y + rng.i32(-1..=1)],
        );
        mover.group = (id < 99).then_some(id % 30);
        mover.with_size(1 + u16::from(big && id.is_multiple_of(9)), 1)
    };
    (0..count).map(mover).collect()
}

#[test]
fn a_reused_resolver_allocates_nothing() {
    let swaps: Vec<_> = (0..50).map(|id| (id, id + 1)).collect();
    let snapshots = [
        crowd(2, false),
        crowd(7, true),
        crowd(800, false),
        crowd(800, true),
        crowd(30, false),
    ];
    for mut resolver in [Resolver::new(), Resolver::with_bounds(40, 40)] {
        let mut round = || {
            for movers in &snapshots {
                black_box(
                    resolver
                        .resolve_with_swaps(movers, &swaps, |&[x, _], _| x == 20)
                        .unwrap()
                        .stops()
                        .count(),
                );
            }
        };
        assert!(measure(&mut round).count_total > 0);
        round();
        assert_eq!(measure(|| (0..5).for_each(|_| round())).count_total, 0);
    }
}

#[test]
fn a_reused_keyed_resolver_allocates_nothing() {
    let movers: Vec<_> = (0..50)
        .map(|at| {
            Mover::keyed(
                at,
                Location::index("deck", at),
                Location::index("hand", at / 2),
            )
        })
        .collect();
    let mut resolver = KeyedResolver::new();
    let mut round = || {
        assert_eq!(
            resolver
                .resolve(&movers, |_, _| false)
                .unwrap()
                .stops()
                .count(),
            25
        )
    };
    round();
    assert_eq!(measure(round).count_total, 0);
}

#[test]
fn a_search_with_reused_buffers_allocates_only_its_path() {
    let board = SquareLayout::new(64, 64).unwrap();
    let mut buffers = SearchBuffers::new();
    let mut round = || {
        let plain = Search::new(&board, [0, 0])
            .reusing(&mut buffers)
            .path_to(&[60, 60]);
        let weighted = Search::new(&board, [0, 0])
            .step_cost(|_, _| Some(2))
            .reusing(&mut buffers)
            .path_to(&[60, 60]);
        assert_eq!((plain.unwrap().cost, weighted.unwrap().cost), (120, 240));
    };
    round();
    assert_eq!(measure(round).count_total, 2);
}

#[test]
fn a_short_path_on_a_huge_board_takes_little_memory() {
    let usage = measure(|| {
        for side in [4_000, i32::MAX as u32] {
            let board = SquareLayout::new(side, side).unwrap();
            assert_eq!(
                Search::new(&board, [500, 500])
                    .path_to(&[503, 502])
                    .unwrap()
                    .cost,
                5
            );
            assert_eq!(
                Search::new(&HexLayout::with_radius(side), [0, 0])
                    .path_to(&[3, 2])
                    .unwrap()
                    .cost,
                5
            );
        }
    });
    assert!(usage.bytes_max < 20_000, "{usage:?}");
}

#[test]
fn a_long_search_on_a_huge_board_asks_for_no_array_of_its_size() {
    let board = SquareLayout::new(1 << 14, (1 << 14) + 1).unwrap();
    let limit = 300_000;
    let usage = measure(|| {
        let search = Search::new(&board, [0, 0]).step_cost(|_, _| Some(1));
        assert_eq!(
            search.max_cells(limit).path_to(&[9_000, 9_000]),
            Err(SearchError::TooManyCells { limit })
        );
    });
    assert!(usage.bytes_max < 100 * limit as u64, "{usage:?}");
}
