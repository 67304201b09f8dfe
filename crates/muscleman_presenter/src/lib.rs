//! Sprites and animation for the Muscleman simulation, as a Bevy plugin.
//!
//! The presenter holds no rule. It draws the picture that comes with a load, and animates each
//! batch of events after it.
//!
//! | Add | For |
//! |---|---|
//! | [`PresenterPlugin`] | The board. [`Skin`] has its art, and [`Playback`] its pace |
//! | [`BoardCamera`] | A camera that fits the board crisply |
//! | [`KeyboardPlugin`] | Playing by the keys of a [`Keymap`] |
//! | [`LevelAssetPlugin`] | Level files as assets |
//! | `SoundPlugin` | A sound for each event. It needs the feature `audio` |
//!
//! ```
//! use bevy::prelude::*;
//! use muscleman_presenter::prelude::*;
//! use muscleman_sim::prelude::*;
//!
//! let mut app = App::new();
//! // With `DefaultPlugins`, this opens a window.
//! app.add_plugins((MinimalPlugins, MusclemanPlugin::default(), PresenterPlugin));
//! app.world_mut().spawn(BoardCamera::default());
//!
//! let level = Level::from_ron(r#"Level(map: ["@$."])"#)?;
//! app.world_mut().write_message(SimCommand::load(level));
//! app.world_mut().write_message(SimCommand::from(Input::Move(Dir::Right)));
//! app.update();
//! while app.world().resource::<Playback>().is_busy() {
//!     app.update();
//! }
//! assert!(app.world().resource::<Playback>().picture().won);
//! # Ok::<(), muscleman_level::LevelError>(())
//! ```

mod camera;
mod clip;
mod clock;
mod effects;
mod inset;
mod keyboard;
mod level_asset;
mod look;
mod motion;
mod part;
mod playback;
mod skin;
#[cfg(feature = "audio")]
mod sound;
mod space;
mod stage;
mod survey;
#[cfg(test)]
mod tests;
mod thumbnail;

use bevy::{prelude::*, window::RequestRedraw};
pub use muscleman_assets::Tile;
use muscleman_sim::{SimBatch, SimDriver};

#[cfg(feature = "audio")]
pub use self::sound::{SoundPlugin, Sounds};
pub use self::{
    camera::BoardCamera,
    keyboard::{
        ActionInput, KeyAction, KeyPress, KeyReader, Keyboard, KeyboardPlugin, KeyboardSystems,
        Keymap, key_marked,
    },
    level_asset::{LevelAsset, LevelAssetPlugin, PlayLevel},
    playback::{EventShown, Playback},
    skin::{Skin, player_color},
    space::{CELL, cell_at, cell_center},
    stage::{BoardRoot, ThingSprite},
};

/// The names that most users need. None clashes with the preludes of Bevy and the sim.
pub mod prelude {
    pub use crate::{
        BoardCamera, BoardRoot, EventShown, KeyAction, KeyboardPlugin, Keymap, LevelAsset,
        LevelAssetPlugin, PlayLevel, Playback, PresenterPlugin, PresenterSystems, Skin,
        ThingSprite,
    };
}

/// Draws and animates the board of the sim. Add it after Bevy's own plugins.
///
/// It asks for frames only while something moves, so an app with reactive `WinitSettings` sleeps
/// the rest of the time.
#[derive(Debug, Default)]
pub struct PresenterPlugin;

impl Plugin for PresenterPlugin {
    fn build(&self, app: &mut App) {
        let present = (
            playback::play,
            effects::age_motes,
            effects::start_effects,
            stage::draw,
            camera::fit_cameras,
            camera::notice_resize,
        );
        app.init_resource::<Skin>()
            .init_resource::<Playback>()
            .init_resource::<clock::Clock>()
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
