//! What must be true of every thing on a board, for whatever comes from outside: scenes, pictures,
//! edits and saves.

use muscleman_core::{Dir, Pos, Size, Tags, Thing};
use muscleman_rules::{Board, THINGS_IN_A_CELL, can_hold};

use crate::{
    board::{
        components::{ColumnStore, index_recorded},
        index::SpatialIndex,
    },
    error::{Misfit, SimError},
};

/// The highest id, which limits the size of the tables that are indexed by id. A level file can't
/// reach it.
pub(crate) const MAX_ID: u32 = 1 << 24;

pub(crate) fn misfit(thing: &Thing, at: Pos, misfit: Misfit) -> SimError {
    SimError::Misfit {
        kind: thing.kind,
        at,
        misfit,
    }
}

/// Checks what concerns `thing` alone. Only then is it safe to index.
pub(crate) fn check_shape(index: &SpatialIndex, thing: &Thing) -> Result<(), SimError> {
    let Size { width, height } = thing.size;
    let is_piece = thing.tags.contains(Tags::PUSHABLE) && !thing.tags.is_actor();
    let corner = thing.pos + Pos::new(i32::from(width) - 1, i32::from(height) - 1);
    let problem =
        if !Size::MAX.contains(corner - thing.pos) || (thing.size != Size::ONE && !is_piece) {
            Misfit::BadSize
        } else if !index.contains(thing.pos) || !index.contains(corner) {
            Misfit::OffMap
        } else if thing.id.0 == 0 || thing.id.0 > MAX_ID {
            Misfit::BadId
        } else if thing
            .route
            .as_ref()
            .is_some_and(|route| thing.route_step as usize >= route.moves().len())
        {
            Misfit::BadRouteStep
        } else {
            return Ok(());
        };
    Err(misfit(thing, thing.pos, problem))
}

/// Checks that `thing` can share its cells with all else in them, whether or not it is indexed yet.
pub(crate) fn check_room(index: &SpatialIndex, thing: &Thing) -> Result<(), SimError> {
    for cell in thing.cells() {
        let others = index.things_at(cell).iter().filter(|&&id| id != thing.id);
        let tags = others.map(|&id| index.slot(id).tags).chain([thing.tags]);
        check_cell(tags).map_err(|problem| misfit(thing, cell, problem))?;
    }
    Ok(())
}

/// Puts `things` in the index as `columns` have them, if they all fit.
pub(crate) fn index_all(
    index: &mut SpatialIndex,
    columns: &impl ColumnStore,
    things: &[Thing],
) -> Result<(), SimError> {
    let mut without_footing = Vec::new();
    for thing in things {
        match check_room(index, thing) {
            // A bridge may be still to come, so footing is judged once all is in place.
            Err(SimError::Misfit {
                misfit: Misfit::BadFooting,
                ..
            }) => without_footing.push(thing),
            other => other?,
        }
        index_recorded(index, columns, thing.id);
    }
    without_footing
        .into_iter()
        .try_for_each(|thing| check_room(index, thing))
}

/// Checks that things with these tags can share a cell.
pub(crate) fn check_cell(things: impl Iterator<Item = Tags>) -> Result<(), Misfit> {
    let (mut terrain, mut occupant) = (Tags::empty(), None);
    for (count, tags) in things.enumerate() {
        if count >= THINGS_IN_A_CELL {
            return Err(Misfit::Crowded);
        } else if tags.is_occupant() {
            if occupant.replace(tags).is_some() {
                return Err(Misfit::Overlap);
            }
        } else if !tags.contains(Tags::DOOR) {
            // A door opens for what is in it.
            terrain |= tags;
        }
    }
    match occupant {
        Some(occupant) if !terrain.admits(occupant) => Err(Misfit::BadFooting),
        _ => Ok(()),
    }
}

/// Checks the grip of `thing`, once all else is indexed.
pub(crate) fn check_grip(board: &impl Board, thing: &Thing) -> Result<(), SimError> {
    let Some(piece) = thing.holding else {
        return Ok(());
    };
    let beside = board
        .position(piece)
        .into_iter()
        .flat_map(|at| Dir::ALL.map(|dir| at + dir));
    let mut rivals = beside
        .filter_map(|cell| board.occupant(cell))
        .filter(|&id| id != thing.id);
    if can_hold(board, thing.id, piece) && rivals.all(|id| board.holding(id) != Some(piece)) {
        Ok(())
    } else {
        Err(misfit(thing, thing.pos, Misfit::BadGrip))
    }
}
