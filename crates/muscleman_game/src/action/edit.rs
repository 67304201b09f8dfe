//! What a designer asks of the editor and the library, and what they are asked to type.

use std::path::PathBuf;

use muscleman_core::{Dir, Item, Moves, Need, Pos};
use muscleman_level::Axis;
use muscleman_play::Stored;

/// What the panel beside the board shows.
#[derive(Clone, Debug, PartialEq)]
pub enum Page {
    Check,
    Level,
    Needs,
    /// An idea that is being put together.
    Idea(Need),
    Suggest,
    Share,
    Keys,
    /// Asks whether this file is to be overwritten.
    Overwrite(PathBuf),
}

/// What a designer asks of the editor.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    ToolInput(ToolInput),
    Undo,
    Redo,
    /// Sets a field of the level.
    Set(&'static str, String),
    /// Adds an entry to the level's needs, or takes it out.
    Need {
        idea: Need,
        is_needed: bool,
    },
    /// Makes a cell hold just these items.
    Put(Pos, Vec<Item>),
    Ask(PromptKind),
    Show(Page),
    /// Switches between drawing and test play.
    Try,
    Watch(Moves),
    New,
    /// Goes to the library.
    Browse,
    Skip {
        forward: bool,
    },
    Save,
    Overwrite(PathBuf),
    Revert,
    Share {
        with_solution: bool,
    },
    Download,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Paint,
    Fill,
    Erase,
    Pick,
    Select,
    Link,
    Route,
    Lock,
}

/// What the mouse, a finger or the keyboard does with the editor's tools.
#[derive(Clone, Debug, PartialEq)]
pub enum ToolInput {
    /// Presses at the cursor, with the current tool or with this one.
    Press(Option<Tool>),
    Release,
    /// Puts the cursor on a cell. Between a press and its release, that is a drag.
    Point(Pos),
    Step(Dir),
    Tool(Tool),
    /// Takes the brush with that index.
    Brush(usize),
    NextBrush(isize),
    /// Empties the selection, or the cursor's cell.
    Clear,
    /// Steps a setting of the cursor's cell forward or back.
    Adjust(usize, bool),
    /// Flips the selection, or else the whole board.
    Flip(Axis),
    /// Turns the selection, or else the whole board.
    Turn,
    /// Moves the board's right or bottom edge.
    Resize(Dir),
    /// Adds or takes out lines at the cursor.
    Splice(Axis, i32),
}

/// What can be done in the library.
#[derive(Clone, Debug, PartialEq)]
pub enum LibraryAction {
    /// Lists another folder.
    Browse(PathBuf),
    /// Shows the list from that slot on.
    From(usize),
    Refresh,
    New,
    Edit(Stored),
    Copy(Stored),
    Download(Stored),
    Delete(Stored),
    PutBack(Stored),
}

/// What a prompt asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum PromptKind {
    /// A field of the draft.
    Field(&'static str),
    /// What the cursor's cell holds.
    Cell,
    Size,
    SaveAs,
    Rename(Stored),
    /// A file to open, from that folder.
    Path(PathBuf),
    Link,
}
