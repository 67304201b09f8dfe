//! The systems that only read the board: they propose, resolve and judge.

use bevy_ecs::{prelude::*, schedule::ScheduleConfigs, system::ScheduleSystem};
use muscleman_rules::{
    Arbiter, RuleVisitor, StandardRule, needs_other_rules, visit_other_rules, visit_walking_rules,
};

use crate::{
    board::view::{SimBoard, Store},
    step::state::{Phase, SimPlan, Step},
};

/// The standard rules that plan, as a system each.
pub(crate) fn standard_rules() -> ScheduleConfigs<ScheduleSystem> {
    let (mut walking, mut others) = (Planning::default(), Planning::default());
    visit_walking_rules(&mut walking);
    visit_other_rules(&mut others);
    let are_needed = |board: SimBoard, step: Res<Step>| needs_other_rules(&board, &step.round);
    (chained(walking.0), chained(others.0).run_if(are_needed)).chain()
}

/// `systems`, to run one after the other.
fn chained(systems: Vec<ScheduleConfigs<ScheduleSystem>>) -> ScheduleConfigs<ScheduleSystem> {
    let chain = systems
        .into_iter()
        .reduce(|earlier, next| (earlier, next).chain());
    chain.expect("there are standard rules")
}

#[derive(Default)]
struct Planning(Vec<ScheduleConfigs<ScheduleSystem>>);

impl RuleVisitor for Planning {
    fn visit<R: StandardRule>(&mut self, rule: R) {
        let system = move |board: SimBoard, step: Res<Step>, mut plan: ResMut<SimPlan>| {
            if step.is_first_round() {
                plan.revision = board.index().revision;
                if step.round.has(R::FLAG) {
                    rule.plan(&board, &step.round, &mut plan);
                }
            }
        };
        let system = IntoSystem::into_system(system).with_name(std::any::type_name::<R>());
        self.0.push(system.into_configs());
    }
}

pub(crate) fn plan_own(board: SimBoard, mut step: ResMut<Step>, mut plan: ResMut<SimPlan>) {
    if step.is_first_round() {
        let planned = board.index().game.plan(&board, &mut step.round, &mut plan);
        step.check(planned);
    }
}

pub(crate) fn react(board: SimBoard, mut step: ResMut<Step>, mut plan: ResMut<SimPlan>) {
    if step.error.is_none() {
        let reacted = board.index().game.react(&board, &mut step.round, &mut plan);
        step.check(reacted);
    }
}

pub(crate) fn resolve(
    board: SimBoard,
    mut step: ResMut<Step>,
    mut plan: ResMut<SimPlan>,
    mut arbiter: Local<Arbiter>,
) {
    step.phase = Phase::Writing;
    let revision = board.index().revision;
    if std::mem::replace(&mut plan.revision, revision) != revision {
        // An amended plan is checked against the board, which has changed under this one.
        plan.mark_amended();
    }
    if step.error.is_none() {
        let amended = board.index().game.amend(&board, &mut step.round, &mut plan);
        step.check(amended.and_then(|()| arbiter.resolve(&board, &mut plan)));
    }
    if step.error.is_some() {
        plan.clear();
    }
    step.round.note(&board, &plan);
    plan.is_resolved = true;
}

/// Ends the step, if this is its last round.
pub(crate) fn judge(board: SimBoard, mut step: ResMut<Step>, mut plan: ResMut<SimPlan>) {
    let index = board.index();
    let has_ended = step.phase == Phase::Open
        && step.error.is_none()
        && !step.round_requested
        && (plan.is_empty() || index.revision == step.first_revision && step.round.is_last(&plan))
        && index.changed.is_empty();
    if !has_ended {
        return;
    }
    // What is still proposed has just been tried, and changed nothing.
    plan.clear();
    let judged = index.game.judge(&board, &step.round);
    if let Some(verdict) = step.check(judged) {
        (step.phase, step.verdict) = (Phase::Finished, verdict);
        step.final_revision = index.revision;
    }
}
