//! Making the changes that need the game's catalog: variables, new things and changes of kind.

use muscleman_core::{Catalog, Event, Id, Kind, Pos, Report, Tags};

use crate::{
    board::{BoardMut, code_of},
    grip::break_grip,
    plan::DeclaredChange,
    room::Stack,
    settle::set_plate,
    variables::{set_joined, split_off, update},
};

impl DeclaredChange {
    /// Makes the change, and says whether a rule could tell. `newest` is the last thing that the
    /// action has spawned, and `added` gets any that this change adds.
    pub(crate) fn apply(
        self,
        board: &mut impl BoardMut,
        newest: Option<Id>,
        added: &mut Option<Id>,
        report: &mut impl Report,
    ) -> bool {
        match self {
            Self::Set { id, place, code } => id
                .or(newest)
                .is_some_and(|id| update(board, id, place, |_| code, report)),
            Self::Add { id, place, amount } => {
                update(board, id, place, |code| code.saturating_add(amount), report)
            }
            Self::Spawn { kind, at } => {
                *added = spawn(board, kind, at, report);
                added.is_some()
            }
            Self::Become { id, kind } => change_kind(board, id, kind, report).is_some(),
            Self::Join { pair, is_joined } => set_joined(board, pair, is_joined, report),
            Self::Press { plate, is_pressed } => {
                board.tags(plate).contains(Tags::PLATE | Tags::DRIVEN)
                    && set_plate(board, plate, is_pressed, report)
            }
        }
    }
}

/// Changes a thing into another kind, if it fits as that.
fn change_kind<R: Report>(
    board: &mut impl BoardMut,
    id: Id,
    kind: Kind,
    report: &mut R,
) -> Option<()> {
    let (at, tags) = (board.position(id)?, board.catalog().tags_of(kind)?);
    if board.is(id, kind) || !Stack::at(board, at).allows_change(board, id, kind, tags) {
        return None;
    }
    break_grip(board, id, report);
    let joins = board.catalog().place_of(Catalog::JOINS.untyped());
    if joins.is_some_and(|joins| !board.catalog().variables_of(kind).contains(&joins)) {
        split_off(board, id, report);
    }
    board.set_kind(id, kind);
    if R::WANTS_EVENTS {
        let game = board.catalog();
        let entry = |&place: &usize| Some(game.entry(place, code_of(board, id, place)?));
        report.event(Event::Became {
            id,
            kind,
            tags,
            facing: board.facing(id),
            values: game.variables_of(kind).iter().filter_map(entry).collect(),
        });
    }
    Some(())
}

/// Adds a thing of that kind, if it fits. A kind of the game's own goes before a built-in one.
pub(crate) fn spawn<R: Report>(
    board: &mut impl BoardMut,
    kind: Kind,
    at: Pos,
    report: &mut R,
) -> Option<Id> {
    let tags = board.catalog().tags_of(kind)?;
    if !Stack::at(board, at).has_room_for(board.catalog(), kind, tags) {
        return None;
    }
    let id = board.add_thing(kind, at)?;
    if R::WANTS_EVENTS {
        let thing = Box::new(board.catalog().new_thing(id, kind, at)?);
        report.event(Event::Appeared { thing });
    }
    Some(id)
}
