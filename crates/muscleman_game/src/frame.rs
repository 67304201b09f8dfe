//! The screens, and the order of a frame.

use bevy::prelude::*;

/// The most cells of a board that is drawn. Each cell costs a sprite or more, and on a larger board
/// would be only a speck.
pub const MOST_CELLS: usize = 256 * 256;

pub const IN_BROWSER: bool = cfg!(target_family = "wasm");

/// What the window shows. Set `NextState<Screen>` to go to another, and `LevelSelection` to play a level.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Screen {
    /// The title and the main menu.
    #[default]
    Title,
    /// The choice of a level.
    Levels,
    /// A level in play.
    Play,
    /// The rules and the keys.
    Help,
    /// The player's settings.
    Settings,
    /// The level editor.
    Edit,
    /// The player's own levels.
    Library,
    /// What follows the last level.
    Ending,
    /// Nothing: your app has the screen and the keys. Leaving the editor comes back here, if it was entered from here.
    Away,
}

/// The order of a frame. The presenter's keyboard, the sim and the presenter run after `Act`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// Fingers become gestures, and a text field or a control that waits for its key takes the presses.
    Keys,
    /// Presses and clicks become actions.
    Input,
    /// The open prompt is submitted, before the actions that follow it.
    Answer,
    /// Actions are carried out.
    Act,
    /// What the sim has done is noted.
    React,
    /// The screen is brought up to date.
    Show,
}
