//! Finding the things that are joined into one body.

use muscleman_core::{Catalog, Dir, Id, Kind};

use crate::board::{Board, Ids, code_of};

/// What the parts of a body have in common, if their kind is joined by a variable.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct BodyLabel {
    kind: Kind,
    /// The variable's place in the catalog.
    place: usize,
    code: i32,
}

#[inline]
pub(super) fn body_label(board: &(impl Board + ?Sized), id: Id) -> Option<BodyLabel> {
    let own = board.catalog().kind(board.kind(id)?)?;
    let place = own.body?;
    Some(BodyLabel {
        kind: own.kind,
        place,
        code: code_of(board, id, place)?,
    })
}

/// The things that agree with `id` in the variable that its kind is joined by, itself included.
pub(super) fn agreeing_with(board: &(impl Board + ?Sized), id: Id) -> Ids {
    let Some(BodyLabel { kind, place, code }) = body_label(board, id) else {
        return Ids::new();
    };
    let (mut parts, variable) = (board.things_of(kind), &board.catalog().variables[place]);
    parts.retain(|part| board.code(*part, variable) == code);
    parts
}

/// The sides on which `id` is joined, each with the neighbour there. A join counts only if both
/// things record it.
pub(crate) fn joined_sides(
    board: &(impl Board + ?Sized),
    id: Id,
) -> impl Iterator<Item = (Dir, Id)> {
    let has_side = |sides: i32, side: Dir| sides >> side as u8 & 1 == 1;
    let sides = board.value(id, Catalog::JOINS);
    (Dir::ALL
        .into_iter()
        .filter(move |&side| has_side(sides, side)))
    .filter_map(move |side| {
        let neighbour = board.occupant(board.position(id)? + side)?;
        has_side(board.value(neighbour, Catalog::JOINS), side.opposite())
            .then_some((side, neighbour))
    })
}
