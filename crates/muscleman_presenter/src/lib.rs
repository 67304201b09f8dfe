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
//! | `Painter` | PNG and GIF files, with no renderer. It needs the feature `pictures` |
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

#![cfg_attr(
    not(feature = "render"),
    allow(
        dead_code,
        reason = "what has to be drawn anew matters only to sprites"
    )
)]

mod art;
mod canvas;
mod clip;
mod inset;
mod look;
mod math;
mod motion;
#[cfg(feature = "pictures")]
mod painter;
mod part;
mod playback;
#[cfg(feature = "render")]
mod render;
mod scenery;
mod space;
mod survey;
#[cfg(all(test, feature = "render"))]
mod tests;

pub use muscleman_assets::Tile;

#[cfg(feature = "pictures")]
pub use self::painter::Painter;
#[cfg(feature = "render")]
pub use self::render::*;
pub use self::{
    art::player_color,
    playback::{EventShown, Playback},
    space::{CELL, cell_at, cell_center},
};

/// The names that most users need. None clashes with the preludes of Bevy and the sim.
#[cfg(feature = "render")]
pub mod prelude {
    pub use crate::{
        BoardCamera, BoardRoot, EventShown, KeyAction, KeyboardPlugin, Keymap, LevelAsset,
        LevelAssetPlugin, PlayLevel, Playback, PresenterPlugin, PresenterSystems, Skin,
        ThingSprite,
    };
}
