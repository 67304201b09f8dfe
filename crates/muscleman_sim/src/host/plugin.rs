//! The plugin that runs the sim in a Bevy app, and its messages.

use std::{collections::VecDeque, sync::Arc};

use bevy_app::{App, Plugin, Update};
use bevy_ecs::{
    prelude::*,
    schedule::{InternedScheduleLabel, ScheduleLabel},
};
use muscleman_core::{Command, Dir, EventBatch, Id, Input, Inputs, Origin, Picture};
use muscleman_level::Level;

use crate::{
    error::SimError,
    history::record::History,
    host::world_ext::SimWorld,
    level::{
        load::{load, unload},
        scene::SimScene,
        setup::Setup,
    },
    save::file::{Save, load_save},
    step::{
        runner::{absorb_edits, check_idle, check_playing, checkpoint, play},
        schedule::install,
        state::Step,
    },
};

/// Adds the sim to an app. It needs no other plugin, and touches only its own entities.
///
/// Each time its schedule runs, it carries out every waiting [`SimCommand`] in order, and answers
/// each with a [`SimBatch`] or a [`SimFailed`].
#[derive(Debug)]
pub struct MusclemanPlugin {
    schedule: InternedScheduleLabel,
}

impl MusclemanPlugin {
    /// Runs the sim in `schedule`, and not in `Update`.
    pub fn in_schedule(schedule: impl ScheduleLabel) -> Self {
        Self {
            schedule: schedule.intern(),
        }
    }
}

impl Default for MusclemanPlugin {
    fn default() -> Self {
        Self::in_schedule(Update)
    }
}

impl Plugin for MusclemanPlugin {
    fn build(&self, app: &mut App) {
        install(app.world_mut());
        #[cfg(feature = "reflect")]
        crate::board::components::register_types(app);
        // Not `add_message`, which would drop commands after two frames in which the sim didn't
        // run.
        app.init_resource::<Messages<SimCommand>>()
            .init_resource::<SimPaused>()
            .init_resource::<Waiting>()
            .add_message::<SimBatch>()
            .add_message::<SimFailed>()
            .add_systems(self.schedule, drive.in_set(SimDriver));
    }
}

/// The system set in which the sim carries out commands. Write [`SimCommand`]s before it and read
/// [`SimBatch`]es after it to see the result in the same frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SimDriver;

/// While this is `true`, steps, undos, redos and restarts wait in their queue. Loading goes on, and
/// drops what was waiting for the old level.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SimPaused(pub bool);

/// The message that asks the sim to step, undo, redo, restart or load. Each is carried out exactly
/// once and in order, whatever the frame rate.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
#[doc(alias("undo", "redo", "restart", "input"))]
pub enum SimCommand {
    /// Play a step, or move through history.
    Play(Command),
    /// Make the board as it is the furthest that an undo or a restart goes back to.
    Checkpoint,
    /// Replace the current game with a new one on this level.
    Load(Arc<Level>),
    /// Replace the current game with this scene.
    LoadScene(Arc<SimScene>),
    /// Replace the current game with a saved one.
    LoadSave(Arc<Save>),
    /// Despawn the level.
    Unload,
}

impl SimCommand {
    fn replaces_the_game(&self) -> bool {
        !matches!(self, Self::Play(_) | Self::Checkpoint)
    }

    /// A [`SimCommand::Load`].
    pub fn load(level: impl Into<Arc<Level>>) -> Self {
        Self::Load(level.into())
    }

    /// A [`SimCommand::LoadScene`].
    pub fn load_scene(scene: impl Into<Arc<SimScene>>) -> Self {
        Self::LoadScene(scene.into())
    }

    /// A [`SimCommand::LoadSave`].
    pub fn load_save(save: impl Into<Arc<Save>>) -> Self {
        Self::LoadSave(save.into())
    }
}

macro_rules! play_from {
    ($($source:ty),*) => {$(
        impl From<$source> for SimCommand {
            fn from(command: $source) -> Self {
                Self::Play(command.into())
            }
        }
    )*};
}

play_from!(Command, Inputs, Input, Dir);

/// The message with the events of a [`SimCommand`], or of an edit between steps. A command that
/// changes nothing still gets one.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct SimBatch {
    /// The events.
    pub batch: EventBatch,
    /// The [count of steps](History::steps) after it. By the time that this is read, a later
    /// command may have changed that.
    pub steps: usize,
    /// After a load or an unload, the whole board, with the batch already applied.
    pub picture: Option<Arc<Picture>>,
}

/// The message that says why a [`SimCommand`], or an edit through
/// [`SimCommands`](crate::SimCommands), was refused.
///
/// If a rule of yours fails as a level loads, the previous game is spawned again, and a
/// [`SimBatch`] with its picture follows, as after a load.
#[derive(Message, Debug)]
pub struct SimFailed(pub SimError);

/// The commands that have been taken in, and wait while the sim is paused.
#[derive(Resource, Default)]
struct Waiting(VecDeque<SimCommand>);

impl SimCommand {
    /// Carries out all waiting commands now, as the plugin does when its schedule runs.
    pub fn flush(world: &mut World) {
        drive(world);
    }

    /// Carries out all waiting commands and then this one, now, even if the sim is paused. It is
    /// answered with a [`SimBatch`], or else by this error.
    ///
    /// # Errors
    ///
    /// Any error that the plugin would report as a [`SimFailed`].
    pub fn run(&self, world: &mut World) -> Result<(), SimError> {
        check_idle(world)?;
        drive(world);
        attempt(world, self)
    }
}

fn drive(world: &mut World) {
    let mut queue = std::mem::take(&mut world.resource_mut::<Waiting>().0);
    queue.extend(world.resource_mut::<Messages<SimCommand>>().drain());
    report_edits(world);
    for command in queue {
        if world.resource::<SimPaused>().0 && !command.replaces_the_game() {
            world.resource_mut::<Waiting>().0.push_back(command);
        } else if let Err(error) = attempt(world, &command) {
            world.write_message(SimFailed(error));
        }
    }
}

/// Carries out `command`, and answers it unless it fails.
fn attempt(world: &mut World, command: &SimCommand) -> Result<(), SimError> {
    let level_entity = |world: &World| world.sim_board()?.entity(Id::LEVEL);
    let before = level_entity(world);
    let result = carry_out(world, command);
    if result.is_ok() && command.replaces_the_game() {
        world.resource_mut::<Waiting>().0.clear();
    }
    // A load that fails late brings the old game back in new entities.
    let is_respawned = result.is_err() && level_entity(world) != before;
    if result.is_ok() || is_respawned {
        answer(world, Ok(()), command.replaces_the_game() || is_respawned);
    }
    report_edits(world);
    result
}

fn carry_out(world: &mut World, command: &SimCommand) -> Result<(), SimError> {
    match command {
        SimCommand::Play(command) => play(world, command),
        SimCommand::Checkpoint => checkpoint(world),
        SimCommand::Load(level) => load(world, |registry| Setup::from_level(registry, level)),
        SimCommand::LoadScene(scene) => load(world, |registry| scene.setup(registry)),
        SimCommand::LoadSave(save) => load_save(world, save),
        SimCommand::Unload => check_idle(world).map(|()| _ = unload(world)),
    }
}

fn report_edits(world: &mut World) {
    if check_playing(world).is_ok() {
        world.resource_mut::<Step>().batch.reset(Origin::Edit);
        match absorb_edits(world) {
            Ok(false) => {}
            result => answer(world, result.map(drop), false),
        }
    }
}

fn answer(world: &mut World, result: Result<(), SimError>, with_picture: bool) {
    match result {
        Ok(()) => {
            let batch = world.resource::<Step>().batch.clone();
            let picture = with_picture.then(|| Arc::new(world.sim_picture()));
            let steps = world.resource::<History>().steps();
            world.write_message(SimBatch {
                batch,
                steps,
                picture,
            });
        }
        Err(error) => _ = world.write_message(SimFailed(error)),
    }
}
