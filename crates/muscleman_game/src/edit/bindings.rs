//! The editor's keys, and what each does.

use muscleman_core::Dir;
use muscleman_level::Axis;

use crate::action::{Ask, Edit, Page, Tool, Touch};

/// A key, what it does, and that in a word or two.
pub type Binding = (&'static str, Edit, &'static str);

const fn tool(key: &'static str, tool: Tool, name: &'static str) -> Binding {
    (key, Edit::Touch(Touch::Tool(tool)), name)
}

pub const FILE: [Binding; 8] = [
    ("Ctrl+N", Edit::New, "New"),
    ("Ctrl+O", Edit::Browse, "Open"),
    ("Ctrl+S", Edit::Save, "Save"),
    ("Ctrl+Shift+S", Edit::Ask(Ask::SaveAs), "Save as"),
    ("PageUp", Edit::Skip { forward: false }, "Previous"),
    ("PageDown", Edit::Skip { forward: true }, "Next"),
    ("Ctrl+Z", Edit::Undo, "Undo"),
    ("Ctrl+Y", Edit::Redo, "Redo"),
];

pub const TOOLS: [Binding; 11] = [
    tool("B", Tool::Paint, "Paint"),
    tool("R", Tool::Fill, "Rectangle"),
    tool("E", Tool::Erase, "Erase"),
    tool("I", Tool::Pick, "Pick"),
    tool("S", Tool::Select, "Select"),
    tool("L", Tool::Link, "Link"),
    tool("T", Tool::Route, "Route"),
    tool("K", Tool::Lock, "Lock"),
    ("X", Edit::Touch(Touch::Flip(Axis::X)), "Flip ←→"),
    ("Y", Edit::Touch(Touch::Flip(Axis::Y)), "Flip ↑↓"),
    ("O", Edit::Touch(Touch::Turn), "Turn ↻"),
];

pub const PAGES: [Binding; 6] = [
    ("F3", Edit::Show(Page::Check), "Check"),
    ("F4", Edit::Show(Page::Level), "Level"),
    ("F8", Edit::Show(Page::Needs), "Needs"),
    ("F6", Edit::Show(Page::Suggest), "Suggest"),
    ("F7", Edit::Show(Page::Share), "Share"),
    ("F1", Edit::Show(Page::Keys), "Keys"),
];

pub const OTHERS: [Binding; 11] = [
    ("]", Edit::Touch(Touch::NextBrush(1)), "Next brush"),
    ("[", Edit::Touch(Touch::NextBrush(-1)), "Previous brush"),
    (
        "C",
        Edit::Touch(Touch::Adjust(0, true)),
        "Change the cell's setting",
    ),
    (
        "V",
        Edit::Touch(Touch::Adjust(1, true)),
        "Change its second",
    ),
    ("Enter", Edit::Ask(Ask::Cell), "Type the cell"),
    ("Delete", Edit::Touch(Touch::Clear), "Clear"),
    ("Ctrl+→", Edit::Touch(Touch::Resize(Dir::Right)), "Wider"),
    ("Ctrl+←", Edit::Touch(Touch::Resize(Dir::Left)), "Narrower"),
    ("Ctrl+↓", Edit::Touch(Touch::Resize(Dir::Down)), "Taller"),
    ("Ctrl+↑", Edit::Touch(Touch::Resize(Dir::Up)), "Shorter"),
    ("Ctrl+Shift+Z", Edit::Redo, "Redo"),
];
