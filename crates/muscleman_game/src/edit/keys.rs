//! The editor's keys.

use std::collections::VecDeque;

use bevy::{
    input::keyboard::{Key, KeyboardFocusLost, KeyboardInput},
    prelude::*,
};
use muscleman_core::Dir;
use muscleman_level::Axis;
use muscleman_play::Play;

use super::{
    Edit, Editor, Mode, Page,
    hand::{Tool, Touch},
    is_open,
    panel::Rows,
    prompt::Ask,
};
use crate::{
    Phase,
    action::Action,
    settings::{Control, Settings, key_name},
};

/// A key, what it does, and that in a word or two.
pub type Binding = (&'static str, Edit, &'static str);

const fn tool(key: &'static str, tool: Tool, name: &'static str) -> Binding {
    (key, Edit::Touch(Touch::Tool(tool)), name)
}

pub const FILE: [Binding; 8] = [
    ("Ctrl+N", Edit::New, "New"),
    ("Ctrl+O", Edit::Browse(None), "Open"),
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

pub const PAGES: [Binding; 5] = [
    ("F3", Edit::Show(Page::Check), "Check"),
    ("F4", Edit::Show(Page::Level), "Level"),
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

pub fn plugin(app: &mut App) {
    app.add_systems(Update, read.in_set(Phase::Input).run_if(is_open()));
}

/// `ButtonInput` would miss a modifier that is let go in the same frame as the key is pressed.
#[derive(Default)]
struct Held {
    control: bool,
    shift: bool,
    alt: bool,
    /// Space, if it has pressed the tool.
    tool: bool,
}

fn read(
    mut keys: MessageReader<KeyboardInput>,
    mut focus_lost: MessageReader<KeyboardFocusLost>,
    (mut held, mut pending): (Local<Held>, Local<VecDeque<KeyboardInput>>),
    mut editor: ResMut<Editor>,
    (rows, settings, play): (Res<Rows>, Res<Settings>, Res<Play>),
    mut actions: MessageWriter<Action>,
) {
    use KeyCode::*;
    pending.extend(keys.read().cloned());
    while let Some(key) = pending.pop_front() {
        let (is_down, mut action) = (key.state.is_pressed(), None);
        match key.key_code {
            ControlLeft | ControlRight | SuperLeft | SuperRight => held.control = is_down,
            ShiftLeft | ShiftRight => held.shift = is_down,
            AltLeft | AltRight => held.alt = is_down,
            Space if !is_down && std::mem::take(&mut held.tool) => {
                action = editor.is_drawing().then(|| Touch::Release.into());
            }
            _ if !is_down => {}
            code if code == Escape || code == Control::Back.virtual_key() => {
                action = (!key.repeat).then_some(Action::Back)
            }
            Enter | NumpadEnter | Space if key.repeat && editor.prompt.is_none() => {}
            Enter | NumpadEnter if editor.prompt.is_some() => {
                action = (!key.repeat).then_some(Edit::Answer.into());
            }
            // Windows reports AltGr as Ctrl and Alt.
            _ if let Some(prompt) = &mut editor.prompt => {
                prompt.type_key(&key, held.control && !held.alt)
            }
            code if let Some(zoom @ (Control::ZoomIn | Control::ZoomOut)) =
                settings.control(code) =>
            {
                action = Some(Action::Zoom {
                    is_in: zoom == Control::ZoomIn,
                });
            }
            code => {
                let edit = match settings.control(code) {
                    Some(Control::Edit) if editor.is_playing() || !is_letter(code) => {
                        (!key.repeat).then_some(Edit::Try)
                    }
                    _ => press(&mut editor, &rows, &name(&key), &held),
                };
                held.tool |= edit == Some(Edit::Touch(Touch::Press(None)));
                action = edit.map(Action::from);
            }
        }
        // All but a touch may change what the next key means.
        let must_wait = !matches!(action, None | Some(Action::Edit(Edit::Touch(_))));
        actions.write_batch(action);
        if must_wait {
            play.waker.wake();
            break;
        }
    }
    if focus_lost.read().count() > 0 {
        *held = Held::default();
    }
}

fn is_letter(key: KeyCode) -> bool {
    key_name(key).len() == 1
}

/// Letters go by what they type, whatever the keyboard's layout.
fn name(key: &KeyboardInput) -> String {
    match &key.logical_key {
        Key::Character(letter) if letter.chars().all(|it| it.is_ascii_alphabetic()) => {
            letter.to_uppercase()
        }
        _ => key_name(key.key_code)
            .replace("Numpad", "")
            .replace("Backspace", "Delete"),
    }
}

fn press(editor: &mut Editor, rows: &Rows, key: &str, held: &Held) -> Option<Edit> {
    let (count, by) = (rows.choices().count(), if held.shift { -1 } else { 1 });
    let step = |row: usize, by: isize| {
        Some((row as isize + by).rem_euclid(count.max(1) as isize) as usize)
    };
    let arrow = ["↑", "↓", "←", "→"]
        .into_iter()
        .zip([Dir::Up, Dir::Down, Dir::Left, Dir::Right]);
    let arrow = arrow.clone().find(|it| it.0 == key).map(|it| it.1);
    match (key, editor.focus, &editor.mode) {
        ("Enter", _, Mode::Playing(_)) => {
            return rows
                .choices()
                .next()
                .filter(|it| matches!(it, Edit::Set(..)))
                .cloned();
        }
        ("S", _, _) if held.control && !held.shift => return Some(Edit::Save),
        (.., Mode::Playing(_) | Mode::Watching(_)) => {}
        ("Tab", None, _) if count > 0 => editor.focus = step(0, by.min(0)),
        ("Tab", Some(row), _) => editor.focus = row.checked_add_signed(by).filter(|&it| it < count),
        ("↑", Some(row), _) => editor.focus = step(row, -1),
        ("↓", Some(row), _) => editor.focus = step(row, 1),
        ("Enter" | "Space", Some(row), _) => return rows.choices().nth(row).cloned(),
        ("Space", ..) => return Some(Edit::Touch(Touch::Press(None))),
        _ if let Some(dir) = arrow.filter(|_| !held.control) => {
            return Some(Edit::Touch(Touch::Step(dir)));
        }
        _ if let Ok(digit) = key.parse::<usize>() => {
            return Some(Edit::Touch(Touch::Brush((digit + 9) % 10)));
        }
        ("C" | "V", ..) if held.shift => {
            return Some(Edit::Touch(Touch::Adjust((key == "V").into(), false)));
        }
        _ => {
            let modifiers = ["", "Ctrl+", "Shift+", "Ctrl+Shift+"]
                [usize::from(held.control) + 2 * usize::from(held.shift)];
            let mut all = FILE.into_iter().chain(TOOLS).chain(PAGES).chain(OTHERS);
            return all
                .find(|it| it.0.strip_prefix(modifiers) == Some(key))
                .map(|it| it.1);
        }
    }
    None
}
