//! The keyed resolver on hexes, graphs and several containers.

use std::collections::BTreeMap;

use muscleman_movement::{
    Cell, Coord, GraphLayout, HexLayout, KeyedResolver, Layout, Location, Mover, Occupies, Offsets,
    SquareLayout, Stop,
};

#[test]
fn six_movers_circle_a_hex_until_one_meets_the_edge() {
    let board = HexLayout::with_radius(1);
    let ring = HexLayout::STEPS;
    let mut movers = [0, 1, 2, 3, 4, 5].map(|at| Mover::keyed(at, ring[at], ring[(at + 1) % 6]));
    let mut resolver = KeyedResolver::new();
    assert_eq!(
        resolver
            .resolve(&movers, |hex, _| !board.contains(hex))
            .unwrap()
            .stops()
            .count(),
        0
    );

    movers[0].to = [2, 0];
    let resolution = resolver
        .resolve(&movers, |hex, _| !board.contains(hex))
        .unwrap();
    assert_eq!(resolution.stops().count(), 6);
    assert_eq!(
        resolution.stop(5),
        Some(Stop::Occupied {
            cell: [1, 0],
            by: 0
        })
    );
}

#[test]
fn a_piece_of_three_hexes_contests_each_of_them() {
    let triangle: &[Cell] = &[[0, 0], [1, 0], [0, 1]];
    let giant = Mover::keyed("giant", [-1, 0], [0, 0]).with_footprint(Offsets(triangle));
    let imp = Mover::keyed("imp", [1, 1], [0, 1]).with_footprint(Offsets(&triangle[..1]));
    let mut resolver = KeyedResolver::new();
    for movers in [[giant, imp], [imp, giant]] {
        let stops: Vec<_> = resolver
            .resolve(&movers, |_, _| false)
            .unwrap()
            .stops()
            .collect();
        assert_eq!(
            stops,
            [(
                1,
                Stop::Outranked {
                    cell: [0, 1],
                    by: 0
                }
            )]
        );
    }
}

#[test]
fn a_train_on_a_graph_fills_a_node_and_the_next() {
    let track = GraphLayout::new(
        ["a", "b", "c", "d", "e"],
        [("a", "b"), ("b", "c"), ("c", "d"), ("d", "e")],
    )
    .unwrap();
    let two_nodes = Occupies(|node: &&'static str| {
        [*node]
            .into_iter()
            .chain(track.neighbors(node))
            .collect::<Vec<_>>()
    });
    let movers = [Mover::keyed(0, "a", "b"), Mover::keyed(1, "c", "d")]
        .map(|train| train.with_footprint(two_nodes));
    let mut resolver = KeyedResolver::new();
    assert_eq!(
        resolver
            .resolve(&movers, |_, _| false)
            .unwrap()
            .stops()
            .count(),
        0
    );

    let stops: Vec<_> = resolver
        .resolve(&movers, |&node, _| node == "e")
        .unwrap()
        .stops()
        .collect();
    assert_eq!(
        stops,
        [
            (0, Stop::Occupied { cell: "c", by: 1 }),
            (1, Stop::Static { cell: "e" })
        ]
    );
}

#[test]
fn movers_cross_between_containers() {
    let room = SquareLayout::new(2, 2).unwrap();
    let off_board = |place: &Location, _: &Mover<_, _, _>| matches!(&place.coord, Coord::Cell(cell) if !room.contains(cell));
    let (upstairs, downstairs) = (
        Location::cell("attic", [1, 1]),
        Location::cell("cellar", [1, 1]),
    );
    let lookalike = Location::node("cellar", "1,1");
    let movers = [
        Mover::keyed("maid".to_owned(), upstairs.clone(), downstairs.clone()),
        Mover::keyed("cook".to_owned(), downstairs.clone(), upstairs.clone()),
        Mover::keyed(
            "ghost".to_owned(),
            Location::index("queue", 0),
            lookalike.clone(),
        ),
    ];
    let mut resolver = KeyedResolver::new();
    let stops: Vec<_> = resolver
        .resolve(&movers, off_board)
        .unwrap()
        .stops()
        .collect();
    assert_eq!(
        stops,
        [(0, Stop::Swap { with: 1 }), (1, Stop::Swap { with: 0 })]
    );

    let swaps = [("cook".to_owned(), "maid".to_owned())];
    let resolution = resolver
        .resolve_with_swaps(&movers, &swaps, off_board)
        .unwrap();
    let ends: BTreeMap<_, _> = resolution
        .ends()
        .map(|(id, end)| (id.as_str(), end))
        .collect();
    assert_eq!(
        ends,
        BTreeMap::from([
            ("maid", &downstairs),
            ("cook", &upstairs),
            ("ghost", &lookalike)
        ])
    );
}
