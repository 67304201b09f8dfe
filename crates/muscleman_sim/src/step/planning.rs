//! The systems that only read the board: they propose, resolve and judge.

use bevy_ecs::{prelude::*, schedule::ScheduleConfigs, system::ScheduleSystem};
use muscleman_rules::{
    Arbiter, Rule, RuleVisitor, needs_other_rules, visit_other_rules, visit_walking_rules,
};

use crate::{
    board::view::{SimBoard, Store},
    history::registry::Registry,
    step::state::{Phase, SimPlan, Step},
};

#[derive(Resource, Default)]
pub(crate) struct SimArbiter(Arbiter);

/// The built-in rules, as a system each.
pub(crate) fn built_in_rules() -> ScheduleConfigs<ScheduleSystem> {
    let (mut walking, mut others) = (Systems(None), Systems(None));
    visit_walking_rules(&mut walking);
    visit_other_rules(&mut others);
    let are_needed = |board: SimBoard, step: Res<Step>| needs_other_rules(&board, &step.round);
    let both = walking.0.zip(others.0).expect("there are built-in rules");
    (both.0, both.1.run_if(are_needed)).chain()
}

struct Systems(Option<ScheduleConfigs<ScheduleSystem>>);

impl RuleVisitor for Systems {
    fn visit<R: Rule>(&mut self, rule: R) {
        let system = move |board: SimBoard, step: Res<Step>, mut plan: ResMut<SimPlan>| {
            if step.is_first_round() {
                plan.revision = board.index().revision;
                rule.plan(&board, &step.round, &mut plan);
            }
        };
        let system = IntoSystem::into_system(system).with_name(std::any::type_name::<R>());
        self.0 = Some(match self.0.take() {
            Some(earlier) => (earlier, system).chain(),
            None => system.into_configs(),
        });
    }
}

pub(crate) fn plan_own(
    board: SimBoard,
    registry: Res<Registry>,
    step: Res<Step>,
    mut plan: ResMut<SimPlan>,
) {
    if step.is_first_round() {
        registry.rules.plan(&board, &step.round, &mut plan);
    }
}

pub(crate) fn react(
    board: SimBoard,
    registry: Res<Registry>,
    step: Res<Step>,
    mut plan: ResMut<SimPlan>,
) {
    registry.rules.react(&board, &step.round, &mut plan);
}

pub(crate) fn resolve(
    board: SimBoard,
    registry: Res<Registry>,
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
    registry.rules.amend(&board, &mut plan);
    if let Err(error) = arbiter.0.resolve(&board, &mut plan) {
        step.error = Some(error.into());
        plan.clear();
    }
    step.round.note(&board, &plan);
    plan.is_resolved = true;
}

pub(crate) fn judge(
    board: SimBoard,
    registry: Res<Registry>,
    mut step: ResMut<Step>,
    mut plan: ResMut<SimPlan>,
) {
    // What is still proposed has just been tried, and changed nothing.
    plan.clear();
    step.phase = Phase::Finished;
    step.final_revision = board.index().revision;
    step.verdict = registry.rules.judge(&board, &step.round);
}
