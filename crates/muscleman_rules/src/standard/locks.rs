//! Keys and locked doors.

use muscleman_core::{
    Declarations, Dir, Event, Id, Kind, Mechanic, Pos, Report, StandardRules, Tags,
};

use super::StandardRule;
use crate::{
    board::{Board, BoardMut},
    commit::remove,
    queries::{fixture_with, occupant_with},
    rule::Rule,
    settle::Settler,
};

/// The standard rule by which each key, in reading order, is used up with the first lock beside it.
#[derive(Clone, Copy, Debug)]
pub struct Locks;

impl StandardRule for Locks {
    const FLAG: StandardRules = StandardRules::LOCKS;

    #[inline]
    fn settle(self, settler: &mut Settler, board: &mut impl BoardMut, report: &mut impl Report) {
        settler.keys.clear();
        for &cell in &settler.cells {
            settler.keys.extend(keys_affected(board, cell));
        }
        settler.keys.sort_unstable();
        settler.keys.dedup();

        for &cell in &settler.keys {
            if let (Some(key), Some((door, at))) = (board.occupant(cell), lock_beside(board, cell))
            {
                report.event(Event::Unlocked { key, door, at });
                report.used(Mechanic::Unlock.bits(), board.catalog());
                remove(board, key, report);
                remove(board, door, report);
            }
        }
    }

    fn is_at_rest(self, board: &impl Board, cell: Pos) -> bool {
        keys_affected(board, cell).all(|key| lock_beside(board, key).is_none())
    }
}

impl Rule for Locks {
    fn declare(&self, game: &mut Declarations) {
        game.built_in(Kind::Key).glyph('K', [Kind::Key]);
        game.built_in(Kind::LockedDoor)
            .glyph('L', [Kind::LockedDoor]);
        game.mechanic_with(Mechanic::Unlock, [Kind::Key, Kind::LockedDoor]);
        game.topic(
            "Keys",
            [Kind::Key, Kind::LockedDoor],
            "A key opens the locked door that it comes beside.",
        );
    }
}

/// The cells of the keys that a change in `cell` may have brought beside a lock.
#[inline]
fn keys_affected(board: &impl Board, cell: Pos) -> impl Iterator<Item = Pos> {
    let sides = if board.terrain(cell).contains(Tags::LOCK) {
        &Dir::ALL[..]
    } else {
        &[]
    };
    (std::iter::once(cell).chain(sides.iter().map(move |&dir| cell + dir)))
        .filter(|&cell| occupant_with(board, cell, Tags::KEY).is_some())
}

#[inline]
fn lock_beside(board: &impl Board, cell: Pos) -> Option<(Id, Pos)> {
    let mut sides = Dir::ALL.into_iter().map(|dir| cell + dir);
    let at = sides.find(|&at| board.terrain(at).contains(Tags::LOCK))?;
    Some((fixture_with(board, at, Tags::LOCK)?, at))
}
