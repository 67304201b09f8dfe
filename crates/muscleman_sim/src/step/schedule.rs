//! The schedule of one round, and its sets.

use bevy_ecs::{
    prelude::*,
    schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor},
};
use muscleman_core::Origin;
use muscleman_rules::Round;

use super::{planning, writing};
use crate::{
    board::{
        components::{BUILT_IN_COLUMNS, built_in_columns},
        index::SpatialIndex,
    },
    history::{record::History, registry::Registry, timeline::Timeline},
    step::state::{Phase, SimPlan, Step},
};

/// The schedule that the sim runs for each round of a step. Put your rules in it, each in one of
/// the [`SimSystems`].
///
/// It is single-threaded, and two systems whose order matters must be given one: otherwise loading
/// a level fails with [`SimError::Schedule`](crate::SimError::Schedule).
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SimStep;

/// The phases of a step, in order. Your systems in a set run after the built-in ones of its phase.
///
/// `Plan` to `Settle` are a *round*. Another follows if anything has been proposed or edited since
/// the commit, unless that was just tried and changed nothing. A load or an edit starts at
/// `Resolve`, with nothing planned.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SimSystems {
    /// Runs once a step. The players have their inputs, and actors have turned.
    Act,
    /// Propose actions here. Walks, grabs, swings, patrols and conveyors are already planned.
    Plan,
    /// Veto or bend proposed actions here.
    Amend,
    /// The plan has been resolved, and may be read. Nothing has moved yet.
    Resolve,
    /// The moves have been made, and then the grabs, releases and transforms.
    Commit,
    /// Pieces have sunk, and locks, plates and doors have worked. React to arrivals here.
    Settle,
    /// Once a step, after its last round. Overrule the verdict on winning here.
    Judge,
    /// Once a step. Its batch is complete, and the history records it next.
    Publish,
}

/// The built-in systems of a phase.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct BuiltIn(SimSystems);

/// The systems that run a game's own [`Rules`](muscleman_rules::Rules) in a phase.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Own(SimSystems);

/// Phases that share a run condition. Built-in systems test for themselves, which costs less.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Conditional {
    Planning,
    Judging,
}

/// The most rounds that one step may take. Past it, the step is taken back and reported as
/// [`RuleError::Endless`](crate::RuleError::Endless).
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoundLimit(pub u32);

impl Default for RoundLimit {
    /// Enough to slide round the edge of the largest map.
    fn default() -> Self {
        Self(Round::LIMIT)
    }
}

/// How many systems the schedule has without any of the host's.
#[derive(Resource, Default)]
struct BuiltInSystems(usize);

/// Whether the host has added systems to the schedule, or components to the state.
pub(crate) fn has_host_rules(world: &World) -> bool {
    let schedule = world.resource::<Schedules>().get(SimStep);
    world.resource::<History>().columns.len() != BUILT_IN_COLUMNS
        || schedule.map(Schedule::systems_len) != Some(world.resource::<BuiltInSystems>().0)
}

/// Adds the resources that registering needs, so that it may come before the plugin.
pub(crate) fn install_state(world: &mut World) {
    if !world.contains_resource::<History>() {
        let history = History {
            columns: built_in_columns(),
            timeline: Timeline::default(),
        };
        world.insert_resource(history);
        world.init_resource::<Registry>();
        world.init_resource::<SpatialIndex>();
    }
}

pub(crate) fn install(world: &mut World) {
    install_state(world);
    world.init_resource::<Step>();
    world.init_resource::<SimPlan>();
    world.init_resource::<RoundLimit>();

    extend(world, configure);
}

/// Adds the systems that only a game with rules of its own needs.
pub(crate) fn install_own_rules(world: &mut World) {
    extend(world, |schedule| {
        schedule.add_systems((
            planning::plan_own.in_set(Own(SimSystems::Plan)),
            planning::react.in_set(Own(SimSystems::Settle)),
            writing::draw_marks.in_set(Own(SimSystems::Publish)),
        ));
    });
}

fn extend(world: &mut World, add: impl FnOnce(&mut Schedule)) {
    let mut schedules = world.get_resource_or_init::<Schedules>();
    let schedule = schedules.entry(SimStep);
    let before = schedule.systems_len();
    add(schedule);
    let count = schedule.systems_len() - before;
    world.get_resource_or_init::<BuiltInSystems>().0 += count;
}

fn configure(schedule: &mut Schedule) {
    use SimSystems::{Act, Amend, Commit, Judge, Plan, Publish, Resolve, Settle};

    // A game crate may switch on Bevy's `multi_threaded`, which changes the default.
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.set_build_settings(ScheduleBuildSettings {
        ambiguity_detection: LogLevel::Error,
        ..ScheduleBuildSettings::default()
    });
    schedule.configure_sets(
        (
            BuiltIn(Act),
            Act.run_if(|step: Res<Step>| step.is_first_round()),
            BuiltIn(Plan),
            (Own(Plan), Plan, Amend)
                .chain()
                .in_set(Conditional::Planning),
            (
                BuiltIn(Resolve),
                Resolve,
                BuiltIn(Commit),
                Commit,
                BuiltIn(Settle),
                Own(Settle),
                Settle,
                BuiltIn(Judge),
            )
                .chain(),
            (Judge, Own(Publish)).chain().in_set(Conditional::Judging),
            BuiltIn(Publish),
            Publish.run_if(has_ended),
        )
            .chain(),
    );
    schedule.configure_sets((
        Conditional::Planning
            .run_if(|step: Res<Step>| step.round() > 0 || step.origin() == Origin::Step),
        Conditional::Judging.run_if(has_ended),
    ));
    schedule.add_systems((
        writing::act.in_set(BuiltIn(Act)),
        planning::standard_rules().in_set(BuiltIn(Plan)),
        planning::resolve.in_set(BuiltIn(Resolve)),
        writing::commit.in_set(BuiltIn(Commit)),
        writing::settle.in_set(BuiltIn(Settle)),
        planning::judge.in_set(BuiltIn(Judge)),
        writing::declare_verdict.in_set(BuiltIn(Publish)),
    ));
}

fn has_ended(step: Res<Step>) -> bool {
    step.phase == Phase::Finished
}
