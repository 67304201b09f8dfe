//! Water and bridges.

use muscleman_core::{
    Declarations, Event, Id, Kind, Mechanic, Pos, Report, Size, StandardRules, Tags,
};

use super::StandardRule;
use crate::{
    board::{Board, BoardMut},
    grip::break_grip,
    queries::occupant_with,
    rule::Rule,
    settle::Settler,
};

/// The standard rule by which a heavy piece on open water sinks, and is a bridge.
#[derive(Clone, Copy, Debug)]
pub struct Water;

impl StandardRule for Water {
    const FLAG: StandardRules = StandardRules::WATER;

    #[inline]
    fn settle(self, settler: &mut Settler, board: &mut impl BoardMut, report: &mut impl Report) {
        for &at in &settler.cells {
            if let Some(id) = sinking_piece(board, at) {
                break_grip(board, id, report);
                board.sink(id);
                report.event(Event::Sank { id, at });
                report.used(Mechanic::Sink.bits(), board.catalog());
            }
        }
    }

    fn is_at_rest(self, board: &impl Board, cell: Pos) -> bool {
        sinking_piece(board, cell).is_none()
    }
}

impl Rule for Water {
    fn declare(&self, game: &mut Declarations) {
        game.built_in(Kind::Water).glyph('~', [Kind::Water]);
        game.built_in(Kind::Bridge).glyph('=', [Kind::Bridge]);
        game.built_in(Kind::HeavyBox)
            .mechanic_with(Mechanic::Sink, [Kind::HeavyBox, Kind::Water]);
        game.topic(
            "Water",
            [Kind::Water, Kind::Bridge],
            "Pieces float on water. You need a bridge, which a heavy box makes as it sinks.",
        );
    }
}

#[inline]
fn sinking_piece(board: &impl Board, cell: Pos) -> Option<Id> {
    let terrain = board.terrain(cell);
    if !terrain.contains(Tags::WATER) || terrain.contains(Tags::WALKABLE) {
        return None;
    }
    occupant_with(board, cell, Tags::SINKABLE).filter(|&piece| board.size(piece) == Size::ONE)
}
