//! Whom each of a step's inputs goes to.

use muscleman_core::{Catalog, Id, Tags};

use crate::board::Board;

/// Set in a former player's id to mark an empty seat, as no thing has an id this high.
const VACANT_SEAT_BIT: u32 = 1 << 31;

/// Fills `seats`, which has one place for each input of a step. It follows from the state alone, so
/// undo and saves need not keep it.
///
/// The `first` players, those that the level started with, keep their places. Where one is gone or
/// is a player no more, the next of the other `players` takes over, and any that are left come
/// last. A game with [one seat](Catalog::has_one_seat) has just [`Id::LEVEL`].
pub fn assign_seats(
    game: &Catalog,
    first: &[Id],
    players: &[Id],
    tags_on_board: impl Fn(Id) -> Option<Tags>,
    seats: &mut Vec<Id>,
) {
    seats.clear();
    if game.has_one_seat() {
        return seats.push(Id::LEVEL);
    }
    let is_seated = |&id: &Id| tags_on_board(id).is_some_and(|tags| tags.contains(Tags::PLAYER));
    let has_newcomers = first.iter().filter(|id| is_seated(id)).count() < players.len();
    let mut newcomers = (players.iter().copied()).filter(|id| has_newcomers && !first.contains(id));
    seats.extend(first.iter().map(|&player| {
        let vacant = || {
            Id(player.0
                | if tags_on_board(player).is_some() {
                    VACANT_SEAT_BIT
                } else {
                    0
                })
        };
        let seated = Some(player).filter(is_seated);
        seated.or_else(|| newcomers.next()).unwrap_or_else(vacant)
    }));
    seats.extend(newcomers);
}

/// Whether an input for `seat` goes to anyone.
#[inline]
pub fn is_taken(board: &impl Board, seat: Id) -> bool {
    board.position(seat).is_some() || seat == Id::LEVEL
}
