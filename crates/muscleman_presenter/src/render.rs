//! The plugins, which draw with Bevy's sprites. The rest of the crate needs no renderer.

mod camera;
mod clock;
pub(crate) mod effects;
mod keyboard;
mod level_asset;
mod skin;
#[cfg(feature = "audio")]
mod sound;
mod stage;
mod thumbnail;

use bevy::{prelude::*, window::RequestRedraw};
use muscleman_core::Picture;
use muscleman_sim::{SimBatch, SimDriver};

use self::clock::Clock;
#[cfg(feature = "audio")]
pub use self::sound::{SoundPlugin, Sounds};
pub use self::{
    camera::BoardCamera,
    keyboard::{
        ActionInput, KeyAction, KeyPress, KeyReader, Keyboard, KeyboardPlugin, KeyboardSystems,
        Keymap, key_marked,
    },
    level_asset::{LevelAsset, LevelAssetPlugin, PlayLevel},
    skin::Skin,
    stage::{BoardRoot, ThingSprite},
};
use crate::{EventShown, Playback};

/// Draws and animates the board of the sim. Add it after Bevy's own plugins.
///
/// It asks for frames only while something moves, so an app with reactive `WinitSettings` sleeps
/// the rest of the time.
#[derive(Debug, Default)]
pub struct PresenterPlugin;

impl Plugin for PresenterPlugin {
    fn build(&self, app: &mut App) {
        let present = (
            play,
            effects::age_particles,
            effects::start_effects,
            stage::draw,
            camera::fit_cameras,
            camera::notice_resize,
        );
        app.init_resource::<Skin>()
            .init_resource::<Playback>()
            .init_resource::<Clock>()
            .init_resource::<stage::Stage>()
            .add_message::<SimBatch>()
            .add_message::<EventShown>()
            .add_message::<RequestRedraw>()
            .add_systems(PreUpdate, clock::tick)
            .add_systems(
                Update,
                present.chain().in_set(PresenterSystems).after(SimDriver),
            )
            .add_systems(Last, clock::ask_for_frame);
        app.world_mut()
            .spawn((BoardRoot, Name::new("Muscleman board")));
    }
}

/// The systems that bring the sprites up to date. They run in `Update`, after the sim.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct PresenterSystems;

fn play(
    mut batches: MessageReader<SimBatch>,
    mut playback: ResMut<Playback>,
    mut clock: ResMut<Clock>,
    mut shown: MessageWriter<EventShown>,
) {
    for batch in batches.read() {
        match &batch.picture {
            Some(picture) => playback.show(Picture::clone(picture)),
            None => playback.queue(&batch.batch),
        }
        clock.stay_awake();
    }
    if playback.is_busy() {
        playback.advance(clock.seconds, |event| _ = shown.write(event));
        clock.stay_awake();
    }
}
