//! The changes of one cell that are worth trying.

use muscleman_core::{Dir, Item, Kind, Pos, Tags};
use muscleman_level::Draft;

/// One way to change a cell.
#[derive(Clone)]
pub(super) enum CellChange {
    Paint(Item),
    Erase,
    /// Advances the cell's first setting, such as a facing, this many times.
    Adjust(usize),
}

impl CellChange {
    /// Every change that can be made with these `items`, the most promising first.
    pub fn all(items: impl IntoIterator<Item = Item>) -> Vec<Self> {
        let mut distinct = vec![Item::Plain(Kind::Wall)];
        for item in items {
            if !distinct.contains(&item) {
                distinct.push(item);
            }
        }
        let mut changes: Vec<_> = distinct.into_iter().map(Self::Paint).collect();
        changes.insert(1, Self::Erase);
        changes.extend((1..=4).map(Self::Adjust));
        changes
    }

    /// A copy of `draft` with the change. `None` if that changes nothing, touches a locked cell, or
    /// adds, removes or turns a player.
    pub fn make(&self, draft: &Draft, at: Pos) -> Option<Draft> {
        let mut new = draft.clone();
        match self {
            Self::Paint(item) => new.paint([at], item),
            Self::Erase => new.erase([at]),
            Self::Adjust(times) => (0..*times).for_each(|_| new.adjust(at, 0, true)),
        }
        let players = |draft: &Draft| {
            draft
                .cell(at)
                .iter()
                .filter(|item| draft.thing(item).tags.contains(Tags::PLAYER))
                .count()
        };
        let is_change = new.cell(at) != draft.cell(at) && !draft.locked().contains(&at);
        let is_facing = matches!(self, Self::Adjust(_)) && players(draft) > 0;
        (is_change && players(&new) == players(draft) && !is_facing).then_some(new)
    }
}

pub(super) fn is_wall(draft: &Draft, at: Pos) -> bool {
    !draft.size().contains(at) || draft.cell(at).contains(&Kind::Wall.into())
}

/// For each cell, in reading order, whether an actor could get there if only walls were in the way.
/// On a board with no actor, any thing counts as one.
pub(super) fn inside(draft: &Draft) -> Vec<bool> {
    let mut inside = vec![false; draft.size().area()];
    let mut pending = Vec::from_iter(
        draft
            .things(Tags::PLAYER | Tags::PATROL)
            .map(|actor| actor.pos),
    );
    if pending.is_empty() {
        pending.extend(draft.items().map(|(cell, _)| cell));
    }
    while let Some(cell) = pending.pop() {
        if let Some(index) = draft
            .size()
            .index_of(cell)
            .filter(|&index| !inside[index] && !is_wall(draft, cell))
        {
            inside[index] = true;
            pending.extend(Dir::ALL.map(|dir| cell + dir));
        }
    }
    inside
}

/// The cells of the room, and the walls beside them that can go without opening it to the outside.
pub(super) fn changeable(draft: &Draft) -> Vec<Pos> {
    let (size, inside) = (draft.size(), inside(draft));
    let is_inside = |at| size.index_of(at).is_some_and(|index| inside[index]);
    let on_edge = |at: Pos| Dir::ALL.iter().any(|&dir| !size.contains(at + dir));
    let is_open = size
        .cells(Pos::default())
        .any(|cell| on_edge(cell) && is_inside(cell));
    let can_open =
        |at: Pos| Dir::ALL.iter().any(|&dir| is_inside(at + dir)) && (is_open || !on_edge(at));
    let cells = size
        .cells(Pos::default())
        .filter(|&cell| is_inside(cell) || can_open(cell));
    cells
        .filter(|cell| !draft.locked().contains(cell))
        .collect()
}
