//! The difference between the world and the record, as events.

use muscleman_core::{Cause, Event, EventBatch, Id, Pos, Report, Thing};
use muscleman_rules::Board;

use crate::{
    board::{
        components::{ColumnStore, Won},
        parts::assemble,
        view::{BoardRef, LevelParts},
    },
    history::columns::Columns,
};

pub(super) fn report_travel(
    board: BoardRef,
    columns: &Columns,
    ids: &[Id],
    batch: &mut EventBatch,
) {
    for &id in ids {
        let (before, after) = (board.thing(id), recorded_thing(columns, id));
        Thing::difference(before.as_ref(), after.as_ref(), Cause::History, |event| {
            batch.event(event)
        });
        if let (Some(before), Some(after)) = (before, after)
            && let Some(swung) = swing_between(board, columns, id, before.pos, after.pos)
        {
            batch.event(swung);
        }
    }
    match (board.is_won(), columns.get(Id::LEVEL)) {
        (false, Some(Won(true))) => batch.event(Event::Won),
        (true, Some(Won(false))) => batch.event(Event::WinUndone),
        _ => {}
    }
    if ids.first() == Some(&Id::LEVEL) {
        report_level(board.into_level_parts(), columns.level_parts(), batch);
    }
}

fn report_level(before: LevelParts, after: LevelParts, batch: &mut EventBatch) {
    if let (Some(before), Some(after)) = (before.variables, after.variables) {
        Event::for_changes(Id::LEVEL, before, after).for_each(|event| batch.event(event));
    }
    if before.marks != after.marks {
        batch.event(Event::Marked {
            marks: after.marks.map(|marks| marks.0.clone()).unwrap_or_default(),
        });
    }
    if before.lost != after.lost {
        batch.event(
            after
                .lost
                .map_or(Event::LossUndone, |why| Event::Lost { why: why.0.clone() }),
        );
    }
}

/// The cue for a held piece that goes a quarter turn round a player who keeps still.
fn swing_between(board: BoardRef, columns: &Columns, id: Id, from: Pos, to: Pos) -> Option<Event> {
    if from.x == to.x || from.y == to.y {
        return None;
    }
    let player = board.holder(id)?;
    let after = recorded_thing(columns, player)?;
    let arm = after.pos.dir_to(to)?;
    (board.position(player) == Some(after.pos) && after.holding == Some(id)).then_some(
        Event::Swung {
            player,
            from,
            via: from + arm,
            to,
        },
    )
}

pub(super) fn recorded_thing(columns: &Columns, id: Id) -> Option<Thing> {
    Some(assemble(id, columns.parts(id)?))
}
