//! The systems that change the board. They are exclusive, so that each write runs its hooks at once.

use bevy_ecs::prelude::*;
use muscleman_core::{Event, EventBatch, Id, Input, Report};
use muscleman_rules::{self as rules, Settler};

use crate::{
    board::{
        components::Marks,
        index::SpatialIndex,
        view::BoardRef,
        world_board::{WorldBoard, with_taken},
    },
    error::SimError,
    history::registry::Registry,
    step::state::{Phase, SimPlan, Step},
};

#[derive(Resource, Default)]
pub(crate) struct SimSettler(Settler);

/// Runs `write` with the world as a board, and adds what it reports to the step's batch.
#[inline]
fn write_board(
    world: &mut World,
    events: &mut EventBatch,
    write: impl FnOnce(&mut WorldBoard, &mut EventBatch),
) {
    write(&mut WorldBoard(world), events);
    if !events.is_empty() || !events.mechanics().is_empty() {
        world.resource_mut::<Step>().batch.append(events);
    }
}

pub(crate) fn act(
    world: &mut World,
    mut events: Local<EventBatch>,
    mut inputs: Local<Vec<(Id, Input)>>,
) {
    // Copied, as the step has to stay in the world for observers to read.
    world
        .resource::<Step>()
        .round
        .dealt()
        .clone_into(&mut inputs);
    write_board(world, &mut events, |board, events| {
        rules::face_actors(board, &inputs, events)
    });
}

pub(crate) fn commit(world: &mut World, mut events: Local<EventBatch>) {
    with_taken(world, |world, plan: &mut SimPlan| {
        if !plan.is_resolved || plan.revision != world.resource::<SpatialIndex>().revision {
            plan.clear();
            world.resource_mut::<Step>().error = Some(SimError::TooLate);
        }
        write_board(world, &mut events, |board, events| {
            rules::commit_moves(board, plan, events)
        });
        // Apart, so that what an observer emits for an op follows the moves.
        write_board(world, &mut events, |board, events| {
            rules::commit_ops(board, plan, events)
        });
    });
    world.resource_mut::<Step>().phase = Phase::Open;
}

pub(crate) fn sink(world: &mut World, mut events: Local<EventBatch>) {
    settle(world, &mut events, |settler, board, events| {
        settler.sink(board, events)
    });
}

pub(crate) fn unlock(world: &mut World, mut events: Local<EventBatch>) {
    if !world.resource::<SimSettler>().0.is_idle() {
        settle(world, &mut events, |settler, board, events| {
            settler.unlock(board, events)
        });
    }
}

pub(crate) fn work_doors(world: &mut World, mut events: Local<EventBatch>) {
    if !world.resource::<SimSettler>().0.is_idle() {
        settle(world, &mut events, |settler, board, events| {
            settler.work_doors(board, events)
        });
    }
}

fn settle(
    world: &mut World,
    events: &mut EventBatch,
    rule: impl FnOnce(&mut Settler, &mut WorldBoard, &mut EventBatch),
) {
    // What an observer edited now would be taken as already settled.
    world.resource_mut::<Step>().phase = Phase::Writing;
    with_taken(world, |world, SimSettler(settler)| {
        write_board(world, events, |board, events| rule(settler, board, events));
    });
    world.resource_mut::<Step>().phase = Phase::Open;
}

pub(crate) fn draw_marks(world: &mut World, mut events: Local<EventBatch>) {
    let Some(board) = BoardRef::of(world) else {
        return;
    };
    let marks = world.resource::<Registry>().rules.marks(&board);
    if marks != board.get::<Marks>(Id::LEVEL).map_or(&[][..], |it| &it.0) {
        write_board(world, &mut events, |board, events| {
            board.insert(Id::LEVEL, Marks(marks.clone()));
            events.event(Event::Marked { marks });
        });
    }
}

pub(crate) fn declare_verdict(world: &mut World, mut events: Local<EventBatch>) {
    let verdict = world.resource::<Step>().verdict;
    write_board(world, &mut events, |board, events| {
        rules::declare_verdict(board, verdict, events)
    });
}
