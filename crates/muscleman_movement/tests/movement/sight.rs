//! Lines of sight and fields.

use muscleman_movement::{
    Cell, Field, GraphLayout, HexLayout, SquareLayout, line_of_sight, symmetric_line_of_sight,
};

#[test]
fn only_cells_between_the_ends_block_sight() {
    let board = SquareLayout::new(4, 1).unwrap();
    let sees_past = |wall: i32| line_of_sight(&board, &[0, 0], &[3, 0], |&[x, _]| x == wall);
    assert_eq!([0, 1, 2, 3].map(sees_past), [true, false, false, true]);
    assert!(line_of_sight(&board, &[1, 0], &[1, 0], |_| true));
}

#[test]
fn symmetric_sight_is_the_same_both_ways_round_a_corridors_corner() {
    let board = SquareLayout::new(5, 5).unwrap();
    let wall = |&[x, y]: &Cell| x > 0 && y > 0;
    let mut one_way = 0;
    for (a, b) in board
        .cells()
        .flat_map(|a| board.cells().map(move |b| (a, b)))
        .filter(|(a, b)| !wall(a) && !wall(b))
    {
        let (there, back) = (
            line_of_sight(&board, &a, &b, wall),
            line_of_sight(&board, &b, &a, wall),
        );
        one_way += usize::from(there != back);
        assert_eq!(symmetric_line_of_sight(&board, &a, &b, wall), there || back);
        assert_eq!(symmetric_line_of_sight(&board, &b, &a, wall), there || back);
    }
    assert!(one_way > 0);

    let field = || Field::new(&board, [0, 1]).blocks_sight(wall);
    assert!(field().among([[2, 0]]).is_empty());
    assert_eq!(field().symmetric().among([[2, 0]]), [[2, 0]]);
}

#[test]
fn sight_on_a_graph_needs_a_route() {
    let graph = GraphLayout::new(['a', 'b', 'c'], [('a', 'b')]).unwrap();
    let sees = |(from, to)| line_of_sight(&graph, &from, &to, |_| false);
    assert_eq!(
        [('a', 'b'), ('b', 'a'), ('c', 'c'), ('x', 'x')].map(sees),
        [true, false, true, false]
    );
    assert_eq!(Field::new(&graph, 'a').among(['c', 'b', 'x']), ['b']);
}

#[test]
fn a_field_keeps_the_order_of_its_candidates() {
    let board = HexLayout::with_radius(3).filter(|&hex| hex != [0, 2]);
    let (hidden, too_far, outside, refused) = ([2, 0], [-3, 0], [0, 2], [-1, 1]);
    let field = Field::new(&board, [0, 0])
        .range(2)
        .blocks_sight(|&hex| hex == [1, 0])
        .includes(|&[q, _], distance| q >= 0 || distance == 2)
        .among([
            [-2, 2],
            hidden,
            [0, 0],
            [1, 0],
            too_far,
            outside,
            [-2, 2],
            refused,
            [0, -1],
        ]);
    assert_eq!(field, [[-2, 2], [1, 0], [0, -1]]);
}
