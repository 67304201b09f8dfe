//! Plates and doors.

use muscleman_core::{
    Declarations, Event, Id, Item, Kind, Mechanic, Pos, Report, StandardRules, Tags,
};

use super::StandardRule;
use crate::{
    board::{Board, BoardMut},
    rule::Rule,
    settle::{Settler, set_plate},
};

/// The standard rule by which plates are pressed and released, and then doors open and close.
#[derive(Clone, Copy, Debug)]
pub struct Doors;

impl StandardRule for Doors {
    const FLAG: StandardRules = StandardRules::DOORS;

    #[inline]
    fn settle(self, settler: &mut Settler, board: &mut impl BoardMut, report: &mut impl Report) {
        settler.gather(board);
        settler.for_each_fixture(board, Tags::PLATE, |board, id, at| {
            let is_pressed = plate_tags(board, id, at).contains(Tags::PRESSED);
            set_plate(board, id, is_pressed, report);
        });

        settler.gather(board);
        settler.for_each_fixture(board, Tags::DOOR, |board, id, at| {
            let tags = door_tags(board, id, at);
            if tags == board.tags(id) {
                return;
            }
            board.set_tags(id, tags);
            if tags.is_hard() {
                report.event(Event::DoorClosed { id, at });
            } else {
                report.event(Event::DoorOpened { id, at });
                report.used(Mechanic::Door.bits(), board.catalog());
            }
        });
    }

    fn is_at_rest(self, board: &impl Board, cell: Pos) -> bool {
        board.fixtures(cell).all(|id| {
            let tags = board.tags(id);
            (!tags.contains(Tags::PLATE) || tags == plate_tags(board, id, cell))
                && (!tags.contains(Tags::DOOR) || tags == door_tags(board, id, cell))
        })
    }
}

impl Rule for Doors {
    fn declare(&self, game: &mut Declarations) {
        let (plate, door) = (Item::Plate("a".into()), Item::Door("a".into()));
        game.built_in(plate.clone())
            .built_in(door.clone())
            .built_in(Item::LatchDoor("a".into()));
        game.mechanic_with(Mechanic::Door, [plate, door]);
        game.topic(
            "Doors",
            [Kind::Plate, Kind::Door],
            "A door is open while all the plates with its sign are pressed.",
        );
        game.topic("Latches", [Kind::LatchDoor], "A latch door stays open.");
    }
}

/// The tags that a plate should have now.
#[inline]
fn plate_tags(board: &impl Board, plate: Id, at: Pos) -> Tags {
    let mut tags = board.tags(plate);
    if !tags.contains(Tags::DRIVEN) {
        tags.set(Tags::PRESSED, board.occupant(at).is_some());
    }
    tags
}

/// The tags that a door should have now.
#[inline]
fn door_tags(board: &impl Board, door: Id, at: Pos) -> Tags {
    let mut tags = board.tags(door);
    let open = (!tags.is_hard() && tags.contains(Tags::LATCH))
        || board.occupant(at).is_some()
        || board.plates_of(door).is_complete();
    tags.set(Tags::SOLID_WALL, !open);
    tags
}
