//! Queries on square, hex and graph layouts.

use std::{collections::BTreeMap, fmt::Debug};

use muscleman_movement::{
    Cell, Field, GraphLayout, HexLayout, Layout, Path, Search, SearchError, SquareLayout,
    line_of_sight,
};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase", deny_unknown_fields)]
enum Board {
    Square {
        width: u32,
        height: u32,
        steps: Option<Vec<Cell>>,
    },
    Hex {
        radius: u32,
    },
    Graph {
        nodes: Vec<String>,
        edges: BTreeMap<String, Vec<String>>,
    },
}

#[derive(Deserialize)]
struct Query<C> {
    from: C,
    to: C,
    blocked: Vec<C>,
    wanted: Vec<C>,
    candidates: Vec<C>,
    range: u64,
}

#[derive(Debug, PartialEq, Deserialize)]
struct Answers<C> {
    neighbors: Vec<C>,
    distance: Option<u64>,
    line: Vec<C>,
    path: Option<Vec<C>>,
    nearest: Option<Nearest<C>>,
    sight: bool,
    field: Vec<C>,
}

#[derive(Debug, PartialEq, Deserialize)]
struct Nearest<C> {
    goal: C,
    path: Vec<C>,
}

fn found<C>(result: Result<Path<C>, SearchError>) -> Option<Path<C>> {
    match result {
        Ok(path) => Some(path),
        Err(SearchError::NoPath | SearchError::StartOutside) => None,
        Err(error) => panic!("{error}"),
    }
}

fn check<L: Layout<Cell: Debug + DeserializeOwned>>(layout: &L, case: &Value, line: usize) {
    let query = Query::<L::Cell>::deserialize(case).unwrap();
    let Query { from, to, .. } = &query;
    let blocked = |cell: &L::Cell| query.blocked.contains(cell);
    let search = || Search::new(layout, from.clone()).blocked(blocked);
    let field = Field::new(layout, from.clone())
        .range(query.range)
        .blocks_sight(blocked);
    let answers = Answers {
        neighbors: layout.neighbors(from).collect(),
        distance: layout.distance(from, to),
        line: layout.line(from, to).collect(),
        path: found(search().path_to(to)).map(|path| path.cells),
        nearest: found(search().nearest(|cell| query.wanted.contains(cell))).map(|path| Nearest {
            goal: path.goal,
            path: path.cells,
        }),
        sight: line_of_sight(layout, from, to, blocked),
        field: field.among(query.candidates.clone()),
    };
    assert_eq!(answers, Answers::deserialize(case).unwrap(), "line {line}");

    let weighted = found(search().step_cost(|_, _| Some(3)).path_to(to));
    assert_eq!(
        weighted.map(|path| path.cells),
        answers.path,
        "line {line}, with equal costs"
    );
}

#[test]
#[ignore = "needs MUSCLEMAN_CORPUS"]
fn layouts() {
    for (line, case) in crate::cases::<Value>("layouts.jsonl") {
        match Board::deserialize(&case["layout"]).unwrap() {
            Board::Square {
                width,
                height,
                steps,
            } => {
                let mut layout = SquareLayout::new(width, height).unwrap();
                if let Some(steps) = steps {
                    layout = layout.with_steps(steps);
                }
                check(&layout, &case, line);
            }
            Board::Hex { radius } => check(&HexLayout::with_radius(radius), &case, line),
            Board::Graph { nodes, edges } => {
                let edges = edges
                    .into_iter()
                    .flat_map(|(from, ends)| ends.into_iter().map(move |to| (from.clone(), to)));
                check(&GraphLayout::new(nodes, edges).unwrap(), &case, line);
            }
        }
    }
}
