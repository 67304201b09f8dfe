//! The systems that change the board. They are exclusive, so that each write runs its hooks at
//! once.

use bevy_ecs::prelude::*;
use muscleman_core::{Event, EventBatch, Id, Input};
use muscleman_rules::{
    self as rules, RuleVisitor, Settler, StandardRule, Verdict, visit_settling_rules,
};

use crate::{
    board::{
        components::Marks,
        index::SpatialIndex,
        step_board::StepBoard,
        view::{BoardRef, Store},
        world_board::WorldBoard,
    },
    error::SimError,
    step::state::{Phase, SimPlan, Step},
};

/// Adds `events` to the step's batch.
#[inline]
fn report(world: &mut World, events: &mut EventBatch) {
    if !events.is_empty() || !events.mechanics().is_empty() {
        world.resource_mut::<Step>().batch.append(events);
    }
}

pub(crate) fn act(
    world: &mut World,
    mut events: Local<EventBatch>,
    mut inputs: Local<Vec<(Id, Input)>>,
    mut spare: Local<SpatialIndex>,
) {
    let round = &world.resource::<Step>().round;
    if round.is_first_round() {
        // The inputs are copied, as the step has to stay in the world for observers to read.
        round.dealt().clone_into(&mut inputs);
        let standard = round.standard();
        rules::face_actors(
            &mut StepBoard::new(world, Some(&mut spare)),
            standard,
            &inputs,
            &mut *events,
        );
        report(world, &mut events);
    }
}

pub(crate) fn commit(
    world: &mut World,
    mut events: Local<EventBatch>,
    mut plan: Local<SimPlan>,
    mut spare: Local<SpatialIndex>,
) {
    // What an observer proposed during the last commit is not kept.
    plan.clear();
    std::mem::swap(&mut *plan, &mut world.resource_mut());
    let has_moves = plan.moves().next().is_some();
    let mut board = StepBoard::new(world, has_moves.then_some(&mut spare));
    let is_late = !plan.is_resolved || plan.revision != board.index().revision;
    if is_late {
        plan.clear();
    }
    rules::commit_moves(&mut board, &plan, &mut *events);
    if plan.has_more_than_moves() {
        // The moves are reported now, so that what an observer emits for an op follows them.
        report(board.world, &mut events);
    }
    rules::commit_ops(&mut board, &mut plan, &mut *events);
    drop(board);
    std::mem::swap(&mut *plan, &mut world.resource_mut());
    let step = world.resource_mut::<Step>().into_inner();
    step.batch.append(&mut events);
    step.phase = Phase::Open;
    if is_late {
        step.error = Some(SimError::TooLate);
    }
}

/// Runs the standard rules that settle. They share one system, as even a skipped one costs more
/// than most steps' rules.
pub(crate) fn settle(
    world: &mut World,
    mut settler: Local<Settler>,
    mut events: Local<EventBatch>,
) {
    if world.resource::<SpatialIndex>().changed.is_empty() {
        return;
    }
    settler.begin(&mut WorldBoard(world));
    if !settler.is_idle() {
        visit_settling_rules(&mut Settling {
            world,
            settler: &mut settler,
            events: &mut events,
        });
        settler.end(&mut WorldBoard(world));
    }
}

struct Settling<'a> {
    world: &'a mut World,
    settler: &'a mut Settler,
    events: &'a mut EventBatch,
}

impl RuleVisitor for Settling<'_> {
    fn visit<R: StandardRule>(&mut self, rule: R) {
        if self.world.resource::<Step>().round.has(R::FLAG) {
            // What an observer edited now would be taken as already settled.
            self.world.resource_mut::<Step>().phase = Phase::Writing;
            rule.settle(self.settler, &mut WorldBoard(self.world), self.events);
            let step = self.world.resource_mut::<Step>().into_inner();
            step.batch.append(self.events);
            step.phase = Phase::Open;
            self.world.flush();
        }
    }
}

pub(crate) fn draw_marks(world: &mut World) {
    let Some(board) = BoardRef::of(world) else {
        return;
    };
    let shown = board
        .get::<Marks>(Id::LEVEL)
        .map_or(&[][..], |marks| &marks.0);
    let marks = board.index().game.marks(&board);
    if marks.as_deref() != Ok(shown)
        && let Some(marks) = world.resource_mut::<Step>().check(marks)
    {
        WorldBoard(world).insert(Id::LEVEL, Marks(marks.clone()));
        world.resource_mut::<Step>().emit(Event::Marked { marks });
    }
}

pub(crate) fn declare_verdict(world: &mut World, mut events: Local<EventBatch>) {
    let &Step { phase, verdict, .. } = world.resource();
    if phase == Phase::Finished && verdict != Verdict::Playing {
        rules::declare_verdict(&mut WorldBoard(world), verdict, &mut *events);
        report(world, &mut events);
    }
}
