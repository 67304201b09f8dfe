//! What the player asks of the game, by key or by button.

mod edit;

use std::path::PathBuf;

use bevy::prelude::*;
use muscleman_core::Command;
use muscleman_play::{Feature, Game, Link};

pub use self::edit::{Edit, LibraryAction, Page, PromptKind, Tool, ToolInput};
use crate::{
    frame::{IN_BROWSER, Screen},
    settings::{Control, SettingChange},
};

/// Something that the player asks for. As a component it says what a button does. As a message,
/// each screen carries out those that concern it.
#[derive(Message, Component, Clone, Debug, PartialEq)]
pub enum Action {
    Go(Screen),
    Back,
    /// Goes back to the screen at that place in the screen history.
    #[cfg(target_family = "wasm")]
    Retrace(usize),
    /// Plays the level with that number, from where it was left.
    Play(usize),
    /// Plays the level that many after the current one.
    Skip(isize),
    Sim(Command),
    Hint,
    Solution,
    /// Pauses or resumes the solution that is being shown.
    Pause,
    /// Shows one step of that solution, forward or back.
    Scrub {
        forward: bool,
    },
    /// Opens the editor, on the current level if there is one.
    OpenEditor,
    /// Opens the editor on a file or a link.
    EditFile(PathBuf),
    Edit(Edit),
    Library(LibraryAction),
    Help(HelpTab),
    /// Opens a text field.
    Ask(PromptKind),
    /// Submits what has been typed in the text field.
    Answer,
    /// Closes the text field, and drops its text.
    Cancel,
    /// Presses the control. [`Control::Together`] is held until it is pressed again.
    Press(Control),
    Zoom {
        is_in: bool,
    },
    /// Makes a link to the current level, perhaps with the steps that have won it.
    Share {
        with_solution: bool,
    },
    /// Plays the levels of a file or a link, or else the campaign.
    Switch(Option<PathBuf>),
    /// Has the browser ask for a file to open.
    Pick,
    /// Opens a link, a backup, or levels to play or to edit.
    Open(PathBuf),
    Backup,
    SetProgressAside,
    Paste(String),
    Change(SettingChange),
    Fullscreen,
    Quit,
}

impl Action {
    /// Whether `game` has what this asks for.
    pub fn is_offered_by(&self, game: &Game) -> bool {
        game.has(match self {
            Self::Hint => Feature::Hints,
            Self::Solution => Feature::Solutions,
            Self::OpenEditor | Self::Go(Screen::Edit | Screen::Library) => Feature::Editor,
            Self::Share { .. } | Self::Paste(_) | Self::Ask(PromptKind::Link) => Feature::Sharing,
            _ => return true,
        })
    }

    /// Has the user choose a file, to open it. On a desktop they type its path from `folder`.
    pub fn choose_file(folder: PathBuf) -> Self {
        if IN_BROWSER {
            Self::Pick
        } else {
            Self::Ask(PromptKind::Path(folder))
        }
    }
}

impl From<Edit> for Action {
    fn from(edit: Edit) -> Self {
        Self::Edit(edit)
    }
}

impl From<ToolInput> for Action {
    fn from(input: ToolInput) -> Self {
        Edit::ToolInput(input).into()
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub enum HelpTab {
    /// The rules of a game of someone's own.
    Own,
    Basics,
    Pieces,
    Places,
    Controls,
    Players,
}

/// A link or a file for the desktop or the browser to pass on to the user.
#[derive(Message, Debug, PartialEq)]
pub enum Outgoing {
    Link(Link),
    File { name: String, bytes: Vec<u8> },
}
