//! Setting variables, including the one that records which sides of a thing are joined.

use muscleman_core::{Catalog, Dir, Event, Id, Report};

use crate::board::{BoardMut, Ids, code_of, joined_sides};

/// Gives a variable its `new` code, within its range, and says whether a rule could tell.
pub(crate) fn update<R: Report>(
    board: &mut impl BoardMut,
    id: Id,
    place: usize,
    new: impl Fn(i32) -> i32,
    report: &mut R,
) -> bool {
    let (catalog, Some(before)) = (board.catalog(), code_of(board, id, place)) else {
        return false;
    };
    let (range, variable) = (catalog.range(place), catalog.variables[place]);
    let after = new(before).clamp(*range.start(), *range.end());
    if after == before {
        return false;
    }
    if R::WANTS_EVENTS {
        let [from, to] = [before, after].map(|code| catalog.value(place, code));
        report.event(Event::Changed {
            id,
            name: variable.name().into(),
            from,
            to,
        });
    }
    board.store_code(id, place, after);
    !variable.is_for_show()
}

/// Joins or splits two neighbours, and says whether that changed them.
pub(crate) fn set_joined(
    board: &mut impl BoardMut,
    [one, other]: [Id; 2],
    is_joined: bool,
    report: &mut impl Report,
) -> bool {
    let place = board.catalog().place_of(Catalog::JOINS.untyped());
    let is_joinable = |id| place.is_some_and(|place| code_of(board, id, place).is_some());
    let side = (board.position(one).zip(board.position(other)))
        .and_then(|(here, there)| here.dir_to(there));
    let (Some(place), Some(side), true) = (place, side, is_joinable(one) && is_joinable(other))
    else {
        return false;
    };
    let mut set = |id, side: Dir| {
        let bit = 1 << side as u8;
        update(
            board,
            id,
            place,
            |sides| if is_joined { sides | bit } else { sides & !bit },
            report,
        )
    };
    set(one, side) | set(other, side.opposite())
}

/// Splits `id` from all its neighbours.
#[inline]
pub fn split_off(board: &mut impl BoardMut, id: Id, report: &mut impl Report) {
    if board.catalog().has_bodies {
        for neighbour in Ids::from_iter(joined_sides(board, id).map(|(_, neighbour)| neighbour)) {
            set_joined(board, [id, neighbour], false, report);
        }
    }
}
