//! The order in which rules see things: cells in reading order, and each cell from the top down.

use std::cmp::{Ordering, Reverse};

use muscleman_core::{Id, Pos};

use crate::board::{Board, Placed};

/// Lists `things` with their cells, in the order of [`Board::all`].
#[inline]
pub fn put_in_reading_order(
    board: &(impl Board + ?Sized),
    things: impl IntoIterator<Item = Id>,
) -> Placed {
    let mut list = Placed::new();
    let placed = |id| Some((id, board.position(id)?));
    (things.into_iter().filter_map(placed)).for_each(|thing| list.push(thing));
    if list.len() > 1 {
        sort_placed(&mut list, &|one, other| top_first(board, one, other));
    }
    list
}

// These take the order as a trait object, so that a sort is not compiled again for each board.
pub(crate) fn sort_ids(ids: &mut [Id], order: &dyn Fn(Id, Id) -> Ordering) {
    ids.sort_unstable_by(|&one, &other| order(one, other));
}

fn sort_placed(list: &mut [(Id, Pos)], order_in_a_cell: &dyn Fn(Id, Id) -> Ordering) {
    list.sort_unstable_by(|&(one, here), &(other, there)| {
        here.cmp(&there).then_with(|| order_in_a_cell(one, other))
    });
}

/// The order of two things in one cell. That of stackable things goes by what they are, and not by
/// which is the older, so that a search can take like ones as interchangeable.
#[inline(never)]
pub(super) fn top_first(board: &(impl Board + ?Sized), one: Id, other: Id) -> Ordering {
    let game = board.catalog();
    let rank = |id| {
        let kind = board.kind(id);
        (
            !board.tags(id).is_occupant(),
            Reverse(kind.map(|kind| game.height_of(kind))),
            kind,
        )
    };
    let by_variables = || {
        let Some(own) =
            (board.kind(one).and_then(|kind| game.kind(kind))).filter(|own| own.is_stackable)
        else {
            return Ordering::Equal;
        };
        let codes =
            |id| (own.variables.iter()).map(move |&place| board.code(id, &game.variables[place]));
        (codes(one).cmp(codes(other))).then_with(|| board.contents(one).cmp(&board.contents(other)))
    };
    (rank(one).cmp(&rank(other)))
        .then_with(by_variables)
        .then_with(|| board.seniority(one).cmp(&board.seniority(other)))
}
