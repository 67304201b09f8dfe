//! What the generator puts down and picks up as one: an item, or all the parts of a body.

use muscleman_core::{Id, Item, Kind, Pos};
use muscleman_level::Draft;
use muscleman_rules::{Board, PictureBoard};

/// Items in their cells, in reading order. Never empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Shape(Vec<(Pos, Item)>);

impl From<Item> for Shape {
    fn from(item: Item) -> Self {
        Self(vec![(Pos::default(), item)])
    }
}

impl Shape {
    /// Every shape on `draft` but the walls.
    pub fn all_on(draft: &Draft) -> Vec<Self> {
        let items = Vec::from_iter(draft.items());
        let board = (draft.catalog().has_bodies).then(|| PictureBoard::new(draft.picture()));
        let ids = (1..=items.len() as u32).map(Id);
        let shapes = ids.filter_map(|id| {
            let parts = board
                .as_ref()
                .map_or_else(|| vec![id], |board| board.body(id).to_vec());
            let placed = parts.iter().map(|part| items[part.index() - 1]);
            (parts[0] == id)
                .then(|| Self(placed.map(|(cell, item)| (cell, item.clone())).collect()))
        });
        shapes
            .filter(|shape| shape.item().kind() != Kind::Wall)
            .collect()
    }

    /// The item of the shape's first part.
    pub fn item(&self) -> &Item {
        &self.0[0].1
    }

    pub fn is_body(&self) -> bool {
        self.0.len() > 1
    }

    pub fn cells(&self) -> impl Iterator<Item = Pos> {
        self.0.iter().map(|&(cell, _)| cell)
    }

    /// A copy with its first part moved to `cell`.
    pub fn at(&self, cell: Pos) -> Self {
        let offset = cell - self.0[0].0;
        self.mapped(|cell, item| (cell + offset, item.clone()))
    }

    /// A copy with rows and columns swapped.
    pub fn transposed(&self) -> Self {
        self.mapped(|cell, item| (Pos::new(cell.y, cell.x), item.clone()))
    }

    /// A copy in which every part is `item`.
    pub fn made_of(&self, item: &Item) -> Self {
        self.mapped(|cell, _| (cell, item.clone()))
    }

    fn mapped(&self, part: impl Fn(Pos, &Item) -> (Pos, Item)) -> Self {
        Self(
            self.0
                .iter()
                .map(|(cell, item)| part(*cell, item))
                .collect(),
        )
    }

    pub fn paint_on(&self, draft: &mut Draft) {
        for (cell, item) in &self.0 {
            draft.paint([*cell], item);
        }
    }

    pub fn erase_from(&self, draft: &mut Draft) {
        for (cell, item) in &self.0 {
            let rest = draft.cell(*cell).iter().filter(|other| *other != item);
            let rest = rest.cloned().collect();
            draft.set([(*cell, rest)]);
        }
    }
}
