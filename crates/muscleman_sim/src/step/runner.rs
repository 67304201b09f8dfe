//! Carrying out commands: running a step's rounds, or moving through history.

use std::sync::LazyLock;

use bevy_ecs::{
    prelude::*,
    schedule::{InternedScheduleLabel, ScheduleLabel},
};
use muscleman_core::{Command, Event, EventBatch, Id, Input, Origin};
use muscleman_rules::Verdict;

use crate::{
    board::{
        index::SpatialIndex,
        view::{BoardRef, Store},
        world_board::with_taken,
    },
    error::SimError,
    history::{
        record::History,
        timeline::EntryKind,
        travel::{has_edits, record, report_edits, roll_back, travel},
    },
    step::{
        schedule::{RoundLimit, SimStep},
        state::{Loaded, Phase, SimPlan, Step},
    },
};

/// The schedule's label is interned once, since interning takes a lock.
static LABEL: LazyLock<InternedScheduleLabel> = LazyLock::new(|| SimStep.intern());

#[inline]
pub(crate) fn check_idle(world: &World) -> Result<(), SimError> {
    match world
        .get_resource::<Step>()
        .ok_or(SimError::NotInstalled)?
        .phase
    {
        Phase::Idle => Ok(()),
        _ => Err(SimError::Busy),
    }
}

#[inline]
pub(crate) fn check_playing(world: &World) -> Result<&Loaded, SimError> {
    check_idle(world)?;
    world.get_resource().ok_or(SimError::NoLevel)
}

pub(crate) fn check_schedule(world: &mut World) -> Result<(), SimError> {
    with_schedule(world, |_, _| Ok(()))
}

#[inline]
fn with_schedule(
    world: &mut World,
    run: impl FnOnce(&mut World, &mut Schedule) -> Result<(), SimError>,
) -> Result<(), SimError> {
    let result = world.try_schedule_scope(*LABEL, |world, schedule| {
        // `Schedule::run` would panic on what this returns.
        if schedule.is_changed()
            && let Err(error) = schedule.initialize(world)
        {
            return Err(SimError::Schedule(error.to_string(schedule.graph(), world)));
        }
        run(world, schedule)
    });
    result.map_err(|_| SimError::NotInstalled)?
}

/// Carries out `command`, and leaves its events in the step's batch, after those of any edits that
/// were still to be reported.
#[inline]
pub(crate) fn play(world: &mut World, command: &Command) -> Result<(), SimError> {
    check_idle(world)?;
    let index = world.resource::<SpatialIndex>();
    // This is the test of `check_playing`, with one resource fewer to find.
    if !index.knows(Id::LEVEL) {
        return Err(SimError::NoLevel);
    }
    let origin = match command {
        Command::Step(inputs) => check_inputs(index, inputs).map(|()| Origin::Step)?,
        Command::Undo => Origin::Undo,
        Command::Redo => Origin::Redo,
        _ => Origin::Restart,
    };
    let (mut is_over, is_untouched) = (index.is_over(), index.dirty.is_clean());
    world.resource_mut::<Step>().batch.reset(origin);
    if !is_untouched && absorb_edits(world)? {
        world.resource_mut::<Step>().batch.begin_round();
        is_over = world.resource::<SpatialIndex>().is_over();
    }
    match command {
        Command::Step(_) | Command::Redo if is_over => {}
        Command::Step(inputs) if !is_legal(world, inputs)? => {}
        Command::Step(inputs) => run_rounds(world, origin, inputs)?,
        _ => while_writing(world, |world, batch| travel(world, origin, batch)),
    }
    Ok(())
}

/// Sets a checkpoint, after any edits that were still to be reported.
pub(crate) fn checkpoint(world: &mut World) -> Result<(), SimError> {
    check_playing(world)?;
    world.resource_mut::<Step>().batch.reset(Origin::Checkpoint);
    absorb_edits(world)?;
    world.resource_mut::<History>().checkpoint();
    Ok(())
}

#[inline]
fn check_inputs(index: &SpatialIndex, inputs: &[Input]) -> Result<(), SimError> {
    if inputs.len() > 1 {
        let players = index.seats.len();
        if inputs.len() > players {
            return Err(SimError::TooManyInputs {
                inputs: inputs.len(),
                players,
            });
        }
    }
    for input in inputs {
        if let Input::Custom(letter) = *input
            && index
                .game
                .catalog()
                .actions()
                .all(|(known, _)| known != letter)
        {
            return Err(SimError::UnknownAction(letter));
        }
    }
    Ok(())
}

/// Whether the rules allow the clicks and drags among `inputs`.
#[inline]
fn is_legal(world: &World, inputs: &[Input]) -> Result<bool, SimError> {
    if inputs.iter().all(|input| input.cells().is_none()) {
        return Ok(true);
    }
    let board = BoardRef::of(world).ok_or(SimError::NotInstalled)?;
    Ok(board.index().game.allow(&board, inputs)?)
}

/// Reports, settles and records what the host has changed since the last step, if anything.
#[inline]
pub(crate) fn absorb_edits(world: &mut World) -> Result<bool, SimError> {
    if !has_edits(world) {
        return Ok(false);
    }
    while_writing(world, report_edits);
    // An amended plan has its grips checked, which a despawned piece may have left dangling.
    world.resource_mut::<SimPlan>().mark_amended();
    run_rounds(world, Origin::Edit, &[]).map(|()| true)
}

/// Runs `write` with the batch, while the host's observers are kept from commands and edits.
pub(crate) fn while_writing(world: &mut World, write: impl FnOnce(&mut World, &mut EventBatch)) {
    let mut step = world.resource_mut::<Step>();
    (step.phase, step.is_running) = (Phase::Writing, false);
    let mut batch = std::mem::take(&mut step.batch);
    write(world, &mut batch);
    let mut step = world.resource_mut::<Step>();
    (step.phase, step.batch) = (Phase::Idle, batch);
}

/// Runs rounds until the step is published. If it fails, all that it changed is taken back.
#[inline]
pub(crate) fn run_rounds(
    world: &mut World,
    origin: Origin,
    inputs: &[Input],
) -> Result<(), SimError> {
    let result = with_schedule(world, |world, schedule| {
        begin(world, origin, inputs)?;
        loop {
            schedule.run(world);
            let step = world.resource_mut::<Step>().into_inner();
            if let Some(error) = step.error.take() {
                return Err(error);
            }
            if step.phase == Phase::Finished {
                (step.phase, step.is_running) = (Phase::Idle, false);
                let revision = step.final_revision;
                return finish(world, revision, origin, inputs);
            }
            next_round(world)?;
        }
    });
    if result.is_err() {
        world.resource_mut::<SimPlan>().clear();
        while_writing(world, |world, batch| {
            roll_back(world);
            batch.reset(origin);
        });
    }
    result
}

#[inline]
fn begin(world: &mut World, origin: Origin, inputs: &[Input]) -> Result<(), SimError> {
    let mut round = std::mem::take(&mut world.resource_mut::<Step>().round);
    round.begin(
        &BoardRef::of(world).ok_or(SimError::NotInstalled)?,
        origin,
        inputs,
    );
    let step = world.resource_mut::<Step>().into_inner();
    // An edit is made by now, and counts as a push unless it only turned things or set your own
    // state.
    if origin == Origin::Edit
        && !step
            .batch
            .iter()
            .all(|event| matches!(event, Event::Turned { .. }))
    {
        round.count_as_push();
    }
    (step.phase, step.round, step.verdict) = (Phase::Open, round, Verdict::Playing);
    (step.is_running, step.round_requested) = (true, false);
    check_nothing_planned(world)
}

fn next_round(world: &mut World) -> Result<(), SimError> {
    let revision = world.resource::<SpatialIndex>().revision;
    let rounds = with_taken(world, |world, step: &mut Step| {
        step.round.advance(world.resource::<SimPlan>());
        (step.round_requested, step.first_revision) = (false, revision);
        step.batch.begin_round();
        step.round()
    });
    if rounds < world.resource::<RoundLimit>().0 {
        return Ok(());
    }
    let endless = world
        .resource::<SpatialIndex>()
        .game
        .endless(world.resource::<SimPlan>());
    Err(endless.into())
}

/// Records the step, unless something was done after its last round, which left `revision`.
#[inline]
fn finish(
    world: &mut World,
    revision: u64,
    origin: Origin,
    inputs: &[Input],
) -> Result<(), SimError> {
    check_nothing_planned(world)?;
    let index = world.resource::<SpatialIndex>();
    if index.revision != revision {
        return Err(SimError::TooLate);
    }
    // A step that changed nothing adds no entry, and keeps the redo list.
    if origin != Origin::Load && index.dirty.is_clean() {
        return Ok(());
    }
    let kind = match origin {
        Origin::Step => EntryKind::Step,
        Origin::Load => EntryKind::Load,
        _ => EntryKind::Edit,
    };
    record(world, kind, inputs);
    Ok(())
}

/// A plan that waited for the next step would be state that no save or undo knows of.
#[inline]
fn check_nothing_planned(world: &World) -> Result<(), SimError> {
    match world.resource::<SimPlan>().is_empty() {
        true => Ok(()),
        false => Err(SimError::TooLate),
    }
}
