//! The systems that only read the board: they propose, resolve and judge.

use bevy_ecs::prelude::*;
use muscleman_core::{Input, Mechanic};
use muscleman_rules::{self as rules, Arbiter};

use crate::{
    board::view::{SimBoard, Store},
    step::state::{Phase, SimPlan, Step},
};

#[derive(Resource, Default)]
pub(crate) struct SimArbiter(Arbiter);

pub(crate) fn walk_and_push(board: SimBoard, step: Res<Step>, mut plan: ResMut<SimPlan>) {
    plan.revision = board.index().revision;
    for (player, input) in step.inputs() {
        if let Input::Move(dir) = input {
            rules::plan_walk(&board, &mut plan, player, dir);
        }
    }
}

pub(crate) fn carry(board: SimBoard, step: Res<Step>, mut plan: ResMut<SimPlan>) {
    for (player, input) in step.inputs() {
        if let Input::Move(dir) = input {
            rules::plan_carry(&board, &mut plan, player, dir);
        }
    }
}

pub(crate) fn grab_and_drop(board: SimBoard, step: Res<Step>, mut plan: ResMut<SimPlan>) {
    for (player, input) in step.inputs() {
        match input {
            Input::Grab => rules::plan_grab(&board, &mut plan, player),
            Input::Drop => rules::plan_drop(&board, &mut plan, player),
            _ => {}
        }
    }
}

pub(crate) fn swing(board: SimBoard, step: Res<Step>, mut plan: ResMut<SimPlan>) {
    for (player, input) in step.inputs() {
        if let Input::Swing(turn) = input {
            rules::plan_swing(&board, &mut plan, player, turn);
        }
    }
}

pub(crate) fn patrol(board: SimBoard, mut plan: ResMut<SimPlan>) {
    rules::plan_patrols(&board, &mut plan);
}

pub(crate) fn convey(board: SimBoard, mut plan: ResMut<SimPlan>) {
    rules::plan_conveyors(&board, &mut plan);
}

pub(crate) fn resolve(
    board: SimBoard,
    mut step: ResMut<Step>,
    mut plan: ResMut<SimPlan>,
    mut arbiter: ResMut<SimArbiter>,
) {
    step.phase = Phase::Writing;
    let revision = board.index().revision;
    if std::mem::replace(&mut plan.revision, revision) != revision {
        // An amended plan is checked against the board, which has changed under this one.
        plan.mark_amended();
    }
    if let Err(error) = arbiter.0.resolve(&board, &mut plan) {
        step.error = Some(error.into());
        plan.clear();
    }
    plan.is_resolved = true;
}

pub(crate) fn judge(board: SimBoard, mut step: ResMut<Step>) {
    step.phase = Phase::Finished;
    step.final_revision = board.index().revision;
    let may_win = !step.awaits_push || step.batch.mechanics().contains(Mechanic::Push);
    step.winning = may_win && rules::goals_are_met(&board);
}
