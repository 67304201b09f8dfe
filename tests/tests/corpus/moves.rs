//! Snapshots of moves, through each kind of resolver.

use muscleman_movement::{
    Cell, Footprint, FootprintError, KeyedResolver, Mover, Offsets, Rect, Resolver,
};
use serde::Deserialize;

#[derive(Deserialize)]
struct Case {
    width: u32,
    height: u32,
    walls: Vec<Cell>,
    movers: Vec<Intent>,
    end: Vec<Cell>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Intent {
    from: Cell,
    to: Cell,
    priority: i32,
    #[serde(default)]
    swap_ok: Vec<usize>,
    rect: Option<[u16; 2]>,
    cells: Option<Vec<Cell>>,
}

impl Intent {
    fn rect(&self) -> Rect {
        self.rect
            .map_or(Rect::ONE, |[width, height]| Rect::new(width, height))
    }
}

impl Footprint<Cell> for Intent {
    fn cover(&self, anchor: &Cell, cells: &mut Vec<Cell>) -> Result<(), FootprintError> {
        match &self.cells {
            Some(offsets) => Offsets(offsets).cover(anchor, cells),
            None => self.rect().cover(anchor, cells),
        }
    }

    fn is_one_cell(&self) -> bool {
        self.cells.is_none() && self.rect().is_one_cell()
    }
}

#[test]
#[ignore = "needs MUSCLEMAN_CORPUS"]
fn moves() {
    let (mut hashed, mut dense, mut keyed) =
        (Resolver::new(), Resolver::new(), KeyedResolver::new());
    for (line, case) in crate::cases::<Case>("moves.jsonl") {
        let mut movers = Vec::new();
        let mut swaps = Vec::new();
        for (id, intent) in case.movers.iter().enumerate() {
            movers.push(
                Mover::new(id, intent.from, intent.to)
                    .with_priority(intent.priority)
                    .with_footprint(intent),
            );
            swaps.extend(intent.swap_ok.iter().map(|&other| (id, other)));
        }
        let blocked = |cell: &Cell, _: &Mover<_, _, _>| {
            let [x, y] = cell.map(i32::cast_unsigned);
            x >= case.width || y >= case.height || case.walls.contains(cell)
        };
        dense.set_bounds(case.width, case.height);
        for (name, result) in [
            (
                "hashed",
                hashed.resolve_with_swaps(&movers, &swaps, blocked),
            ),
            ("dense", dense.resolve_with_swaps(&movers, &swaps, blocked)),
            ("keyed", keyed.resolve_with_swaps(&movers, &swaps, blocked)),
        ] {
            let ends =
                result.map(|resolution| resolution.ends().map(|(_, &end)| end).collect::<Vec<_>>());
            assert_eq!(ends.as_ref(), Ok(&case.end), "line {line}, {name} resolver");
        }
    }
}
