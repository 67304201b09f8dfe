//! Neighbours, distances, lines and indices of the built-in layouts.

use std::collections::HashSet;

use fastrand::Rng;
use muscleman_movement::{Cell, GraphLayout, HexLayout, Layout, LayoutError, SquareLayout};

const CORNERS: [Cell; 4] = [
    [i32::MIN, i32::MIN],
    [i32::MIN, i32::MAX],
    [i32::MAX, i32::MIN],
    [i32::MAX, i32::MAX],
];

#[test]
fn square_neighbours_follow_the_steps_and_stay_on_the_board() {
    let board = SquareLayout::new(3, 3).unwrap();
    assert!(
        board
            .neighbors(&[1, 1])
            .eq([[1, 0], [1, 2], [0, 1], [2, 1]])
    );
    let knight = board.with_steps([[2, 1], [-1, 2], [1, 2]]);
    assert!(knight.neighbors(&[0, 0]).eq([[2, 1], [1, 2]]));
    assert_eq!(knight.distance(&[0, 0], &[2, 1]), Some(3));
}

#[test]
fn square_lines_leave_out_the_start() {
    let board = SquareLayout::new(9, 9).unwrap();
    assert!(
        board
            .line(&[4, 4], &[2, 0])
            .eq([[4, 3], [3, 2], [3, 1], [2, 0]])
    );
    assert_eq!(board.line(&[4, 4], &[4, 4]).count(), 0);
}

#[test]
fn a_square_board_needs_sides_that_coordinates_can_span() {
    for (width, height) in [(0, 4), (4, 0), (1 << 31, 1), (1, u32::MAX)] {
        assert_eq!(
            SquareLayout::new(width, height),
            Err(LayoutError::BadSize { width, height })
        );
    }
    assert_eq!(
        SquareLayout::new(0, 4).unwrap_err().to_string(),
        "a board of 0 × 4: each side must be from 1 to 2147483647"
    );
}

/// Tries every hex near each point.
fn naive_hex_line(board: &HexLayout, from: Cell, to: Cell) -> Vec<Cell> {
    let steps = i128::from(board.distance(&from, &to).unwrap());
    let nearest = |step: i128| {
        let point = [0, 1]
            .map(|axis| i128::from(from[axis]) * (steps - step) + i128::from(to[axis]) * step);
        let around = |axis: usize| {
            (-2..=2).filter_map(move |gap| i32::try_from(point[axis] / steps + gap).ok())
        };
        let hexes = around(0).flat_map(|q| around(1).map(move |r| [q, r]));
        hexes.min_by_key(|hex| {
            let [q, r] = [0, 1].map(|axis| i128::from(hex[axis]) * steps - point[axis]);
            (q * q + q * r + r * r, board.key(hex))
        })
    };
    (1..=steps.min(40)).filter_map(nearest).collect()
}

#[test]
fn hex_lines_take_the_nearest_hexes_and_break_ties_by_key() {
    let board = HexLayout::unbounded();
    let mut rng = Rng::with_seed(1);
    // Text and numbers are ordered differently where the sign or the number of digits changes.
    let centres = [
        0,
        10,
        -10,
        100,
        -100,
        1_000_000_000,
        i32::MAX - 6,
        i32::MIN + 6,
    ];
    for _ in 0..1_500 {
        let centre = [0; 2].map(|_| centres[rng.usize(..centres.len())]);
        let [from, to] = [0; 2].map(|_| centre.map(|at| at + rng.i32(-6..=6)));
        assert_eq!(
            board.line(&from, &to).collect::<Vec<_>>(),
            naive_hex_line(&board, from, to),
            "{from:?} to {to:?}"
        );
    }
    for (from, to) in CORNERS
        .iter()
        .flat_map(|&from| CORNERS.map(|to| (from, to)))
    {
        assert!(
            board
                .line(&from, &to)
                .take(40)
                .eq(naive_hex_line(&board, from, to))
        );
    }
}

#[test]
fn hex_filters_add_up() {
    let board = HexLayout::with_radius(1)
        .filter(|&[q, _]| q >= 0)
        .filter(|&[_, r]| r >= 0);
    assert!(board.neighbors(&[0, 0]).eq([[1, 0], [0, 1]]));
    assert!(!board.contains(&[1, 1]));
}

#[test]
fn extreme_coordinates_do_not_overflow() {
    let [low, _, _, high] = CORNERS;
    let square = SquareLayout::new(i32::MAX as u32, i32::MAX as u32)
        .unwrap()
        .with_steps(CORNERS);
    let hex = HexLayout::unbounded();
    assert_eq!(square.distance(&low, &high), Some(2 * u64::from(u32::MAX)));
    assert_eq!(hex.distance(&low, &high), Some(2 * u64::from(u32::MAX)));
    assert_eq!(square.line(&high, &low).next(), Some([i32::MAX - 1; 2]));
    assert_eq!(
        CORNERS
            .iter()
            .flat_map(|corner| square.neighbors(corner))
            .count(),
        0
    );
    assert!(
        hex.neighbors(&high)
            .eq([[i32::MAX, i32::MAX - 1], [i32::MAX - 1, i32::MAX]])
    );
    assert!(!HexLayout::with_radius(u32::MAX).contains(&low));
    assert!(
        CORNERS
            .iter()
            .all(|corner| HexLayout::with_radius(32_767).index(corner).is_none())
    );
}

#[test]
fn indices_are_distinct_and_below_the_count() {
    fn check(layout: &impl Layout<Cell = Cell>, cells: usize) {
        let window = (-9..9).flat_map(|x| (-9..9).map(move |y| [x, y]));
        let indices: HashSet<_> = window
            .filter(|cell| layout.contains(cell))
            .map(|cell| layout.index(&cell).unwrap())
            .collect();
        assert_eq!(indices.len(), cells);
        assert!(indices.iter().all(|&index| index < layout.index_count()));
    }
    check(&SquareLayout::new(7, 3).unwrap(), 21);
    check(&HexLayout::with_radius(0), 1);
    check(&HexLayout::with_radius(3), 37);
}

#[test]
fn graph_routes_are_directed_and_follow_the_order_of_edges() {
    let graph = GraphLayout::new([1, 2, 3, 4], [(1, 3), (2, 4), (1, 2), (3, 4)]).unwrap();
    assert!(graph.neighbors(&1).eq([3, 2]));
    assert!(graph.line(&1, &4).eq([3, 4]));
    assert_eq!(
        [(1, 4), (4, 4), (4, 1), (1, 9), (9, 9)].map(|(from, to)| graph.distance(&from, &to)),
        [Some(2), Some(0), None, None, None]
    );
    assert_eq!(graph.line(&4, &1).count() + graph.neighbors(&9).count(), 0);
}

#[test]
fn a_faulty_graph_is_refused_by_name() {
    let refusal = |nodes: &[&str], edges: &[(&str, &str)]| {
        GraphLayout::new(nodes.to_vec(), edges.to_vec())
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        refusal(&["a", "b", "a"], &[]),
        r#"the node "a" is declared twice"#
    );
    assert_eq!(
        refusal(&["a", "b"], &[("a", "b"), ("b", "a"), ("a", "b")]),
        r#"the edge from "a" to "b" is listed twice"#
    );
    assert_eq!(
        refusal(&["a"], &[("a", "x")]),
        r#"the edge from "a" to "x" names the undeclared node "x""#
    );
    assert_eq!(
        refusal(&["a"], &[("x", "a")]),
        r#"the edge from "x" to "a" names the undeclared node "x""#
    );
}

#[test]
fn graphs_are_equal_if_their_nodes_and_edges_are() {
    let graph = |nodes: &str, edge| GraphLayout::new(nodes.chars(), [edge]).unwrap();
    assert_eq!(graph("ab", ('a', 'b')), graph("ab", ('a', 'b')));
    assert_ne!(graph("ab", ('a', 'b')), graph("ab", ('b', 'a')));
    assert_ne!(graph("ab", ('a', 'b')), graph("ac", ('a', 'c')));
}

#[test]
fn the_key_of_a_node_is_how_it_displays() {
    let graph = GraphLayout::new(["mill", "sea"], []).unwrap();
    assert_eq!(
        ["mill", "sea"].map(|node| graph.key(&node)),
        ["mill", "sea"]
    );
}
