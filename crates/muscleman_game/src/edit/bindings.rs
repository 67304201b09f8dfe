//! The editor's keys, and what each does.

use muscleman_core::Dir;
use muscleman_level::Axis;

use crate::action::{Edit, Page, PromptKind, Tool, ToolInput};

/// A key, the edit that it makes, and a word or two for its button.
pub struct Binding {
    pub key: &'static str,
    pub edit: Edit,
    pub label: &'static str,
}

const fn bind(key: &'static str, edit: Edit, label: &'static str) -> Binding {
    Binding { key, edit, label }
}

const fn tool(key: &'static str, tool: Tool, label: &'static str) -> Binding {
    bind(key, Edit::ToolInput(ToolInput::Tool(tool)), label)
}

pub const FILE: [Binding; 8] = [
    bind("Ctrl+N", Edit::New, "New"),
    bind("Ctrl+O", Edit::Browse, "Open"),
    bind("Ctrl+S", Edit::Save, "Save"),
    bind("Ctrl+Shift+S", Edit::Ask(PromptKind::SaveAs), "Save as"),
    bind("PageUp", Edit::Skip { forward: false }, "Previous"),
    bind("PageDown", Edit::Skip { forward: true }, "Next"),
    bind("Ctrl+Z", Edit::Undo, "Undo"),
    bind("Ctrl+Y", Edit::Redo, "Redo"),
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
    bind("X", Edit::ToolInput(ToolInput::Flip(Axis::X)), "Flip ←→"),
    bind("Y", Edit::ToolInput(ToolInput::Flip(Axis::Y)), "Flip ↑↓"),
    bind("O", Edit::ToolInput(ToolInput::Turn), "Turn ↻"),
];

pub const PAGES: [Binding; 6] = [
    bind("F3", Edit::Show(Page::Check), "Check"),
    bind("F4", Edit::Show(Page::Level), "Level"),
    bind("F8", Edit::Show(Page::Needs), "Needs"),
    bind("F6", Edit::Show(Page::Suggest), "Suggest"),
    bind("F7", Edit::Show(Page::Share), "Share"),
    bind("F1", Edit::Show(Page::Keys), "Keys"),
];

pub const OTHERS: [Binding; 11] = [
    bind("]", Edit::ToolInput(ToolInput::NextBrush(1)), "Next brush"),
    bind(
        "[",
        Edit::ToolInput(ToolInput::NextBrush(-1)),
        "Previous brush",
    ),
    bind(
        "C",
        Edit::ToolInput(ToolInput::Adjust(0, true)),
        "Change the cell's setting",
    ),
    bind(
        "V",
        Edit::ToolInput(ToolInput::Adjust(1, true)),
        "Change its second",
    ),
    bind("Enter", Edit::Ask(PromptKind::Cell), "Type the cell"),
    bind("Delete", Edit::ToolInput(ToolInput::Clear), "Clear"),
    bind(
        "Ctrl+→",
        Edit::ToolInput(ToolInput::Resize(Dir::Right)),
        "Wider",
    ),
    bind(
        "Ctrl+←",
        Edit::ToolInput(ToolInput::Resize(Dir::Left)),
        "Narrower",
    ),
    bind(
        "Ctrl+↓",
        Edit::ToolInput(ToolInput::Resize(Dir::Down)),
        "Taller",
    ),
    bind(
        "Ctrl+↑",
        Edit::ToolInput(ToolInput::Resize(Dir::Up)),
        "Shorter",
    ),
    bind("Ctrl+Shift+Z", Edit::Redo, "Redo"),
];
