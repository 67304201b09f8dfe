//! Searches, one behaviour each.

use muscleman_movement::{
    Cell, FootprintError, GraphLayout, HexLayout, Offsets, Rect, Search, SearchError, SquareLayout,
};

fn board(width: u32, height: u32) -> SquareLayout {
    SquareLayout::new(width, height).unwrap()
}

#[test]
fn equal_paths_go_by_neighbour_order() {
    let down_first = board(2, 2);
    let right_first = board(2, 2).with_steps([[1, 0], [0, 1]]);
    for (layout, corner) in [(down_first, [0, 1]), (right_first, [1, 0])] {
        let search = || Search::new(&layout, [0, 0]);
        assert_eq!(search().path_to(&[1, 1]).unwrap().cells, [corner, [1, 1]]);
        assert_eq!(
            search()
                .step_cost(|_, _| Some(4))
                .path_to(&[1, 1])
                .unwrap()
                .cells,
            [corner, [1, 1]]
        );
    }
}

#[test]
fn already_there_differs_from_no_path() {
    let board = board(3, 1);
    let search = || Search::new(&board, [0, 0]).blocked(|&[x, _]| x < 2);
    let here = search().path_to(&[0, 0]).unwrap();
    assert_eq!((here.cells.len(), here.goal, here.cost), (0, [0, 0], 0));
    assert_eq!(search().nearest(|_| true), Ok(here));
    assert_eq!(search().path_to(&[2, 0]), Err(SearchError::NoPath));
    assert_eq!(search().path_to(&[-5, 0]), Err(SearchError::NoPath));
    assert_eq!(
        Search::new(&board, [3, 0]).path_to(&[2, 0]),
        Err(SearchError::StartOutside)
    );
}

#[test]
fn a_blocked_goal_is_reached_only_if_allowed() {
    let board = board(3, 1);
    let search = || Search::new(&board, [0, 0]).blocked(|_| true);
    assert_eq!(search().path_to(&[1, 0]), Err(SearchError::NoPath));
    assert_eq!(
        search()
            .allow_blocked_goal()
            .path_to(&[1, 0])
            .unwrap()
            .cells,
        [[1, 0]]
    );
    assert_eq!(
        search().allow_blocked_goal().path_to(&[2, 0]),
        Err(SearchError::NoPath)
    );
}

#[test]
fn the_caller_may_choose_among_the_nearest() {
    let board = board(7, 1);
    let search = || Search::new(&board, [2, 0]);
    let wanted = |&[x, _]: &Cell| [0, 4, 5].contains(&x);
    assert_eq!(search().nearest(wanted).unwrap().goal, [0, 0]);
    assert_eq!(
        search().nearest_by_key(wanted, |&[x, _]| -x).unwrap().cells,
        [[3, 0], [4, 0]]
    );
    assert_eq!(search().nearest_by_key(wanted, |_| 0).unwrap().goal, [0, 0]);
    assert_eq!(
        search()
            .blocked(|&[x, _]| x == 0)
            .nearest(wanted)
            .unwrap()
            .goal,
        [4, 0]
    );
    assert_eq!(
        search()
            .step_cost(|_, &[x, _]| Some(u32::from(x < 2)))
            .nearest_by_key(wanted, |&[x, _]| -x)
            .unwrap()
            .goal,
        [5, 0]
    );
}

#[test]
fn a_step_without_a_cost_is_a_wall_between_cells() {
    let board = board(2, 2);
    let fence = |&from: &Cell, &to: &Cell| ((from, to) != ([0, 0], [1, 0])).then_some(1);
    assert_eq!(
        Search::new(&board, [0, 0])
            .step_cost(fence)
            .path_to(&[1, 0])
            .unwrap()
            .cost,
        3
    );
    assert_eq!(
        Search::new(&board, [1, 0])
            .step_cost(fence)
            .path_to(&[0, 0])
            .unwrap()
            .cost,
        1
    );
}

#[test]
fn two_routes_of_equal_cost_reach_the_same_cells_as_one() {
    let edges = [
        ('s', 'a', 1),
        ('s', 'b', 2),
        ('s', 'm', 4),
        ('a', 'm', 2),
        ('b', 'm', 1),
        ('m', 'y', 1),
        ('y', 'z', 1),
    ];
    let graph = GraphLayout::new("sabmyz".chars(), edges.map(|(from, to, _)| (from, to))).unwrap();
    let cost = |&from: &char, &to: &char| {
        edges
            .iter()
            .find(|edge| (edge.0, edge.1) == (from, to))
            .map(|edge| edge.2)
    };
    let reach = Search::new(&graph, 's').step_cost(cost).reach(4).unwrap();
    assert!(
        reach
            .iter()
            .eq([(&'s', 0), (&'a', 1), (&'b', 2), (&'m', 3), (&'y', 4)])
    );
    assert_eq!(reach.path_to(&'y').unwrap().cells, ['a', 'm', 'y']);
    assert_eq!(
        (
            reach.contains(&'z'),
            reach.cost_to(&'z'),
            reach.path_to(&'z')
        ),
        (false, None, None)
    );
}

#[test]
fn the_greatest_costs_add_up() {
    let path = Search::new(&board(4, 1), [0, 0])
        .step_cost(|_, _| Some(u32::MAX))
        .path_to(&[3, 0]);
    assert_eq!(path.unwrap().cost, 3 * u64::from(u32::MAX));
}

#[test]
fn a_big_piece_takes_the_wide_gap() {
    let map = [".......", ".......", ".###..#", ".......", "......."];
    let board = board(7, 5);
    let search = || {
        Search::new(&board, [0, 0])
            .blocked(|&[x, y]| map[y as usize].as_bytes()[x as usize] == b'#')
    };
    assert_eq!(search().path_to(&[0, 3]).unwrap().cost, 3);
    let path = search()
        .footprint(Rect::new(2, 2))
        .path_to(&[0, 3])
        .unwrap();
    assert_eq!((path.cost, path.cells.contains(&[4, 2])), (11, true));
    assert_eq!(
        search().footprint(Rect::new(3, 1)).path_to(&[0, 3]),
        Err(SearchError::NoPath)
    );
    assert_eq!(
        search()
            .footprint(Rect::new(2, 2))
            .allow_blocked_goal()
            .path_to(&[6, 0]),
        Err(SearchError::NoPath)
    );
}

#[test]
fn an_unusable_footprint_is_refused() {
    let board = board(4, 4);
    let search = || Search::new(&board, [0, 0]);
    assert_eq!(
        search().footprint(Rect::new(0, 1)).path_to(&[1, 1]),
        Err(FootprintError::Empty.into())
    );
    assert_eq!(
        search().footprint(Offsets([[0, 1]; 2])).path_to(&[1, 1]),
        Err(FootprintError::RepeatedCell.into())
    );
}

#[test]
fn a_search_of_an_endless_board_can_be_bounded() {
    let board = HexLayout::unbounded();
    let moat = |hex: &Cell| HexLayout::STEPS.contains(hex);
    let search = || Search::new(&board, [5, 0]).blocked(moat);
    let gave_up = Err(SearchError::TooManyCells { limit: 500 });
    assert_eq!(
        search().max_cost(20).path_to(&[0, 0]),
        Err(SearchError::NoPath)
    );
    assert_eq!(search().max_cells(500).path_to(&[0, 0]), gave_up);
    assert_eq!(
        search()
            .max_cells(500)
            .step_cost(|_, _| Some(0))
            .path_to(&[0, 0]),
        gave_up
    );
    assert_eq!(
        search().max_cells(2).path_to(&[1, 0]),
        Err(SearchError::NoPath)
    );
    assert_eq!(search().max_cost(3).path_to(&[2, 0]).unwrap().cost, 3);
    assert_eq!(
        Search::new(&board, [i32::MAX; 2])
            .max_cells(3)
            .reach(1)
            .unwrap()
            .iter()
            .len(),
        3
    );
}

#[test]
fn a_reach_contains_the_start_and_the_cells_within_its_budget() {
    let board = board(3, 1);
    let reach = Search::new(&board, [0, 0]).reach(1).unwrap();
    assert_eq!(
        [0, 1, 2].map(|x| reach.contains(&[x, 0])),
        [true, true, false]
    );
}
