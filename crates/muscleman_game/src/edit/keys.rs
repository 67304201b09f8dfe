//! Reads the editor's keys.

use bevy::prelude::*;
use muscleman_core::Dir;

use crate::{
    action::{Action, Edit, ToolInput},
    edit::{
        Editor, Mode,
        bindings::{Binding, FILE, OTHERS, PAGES, TOOLS},
        is_open,
        panel::Rows,
    },
    frame::Phase,
    press::Press,
    settings::{Control, MenuInput, key_name},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, read.in_set(Phase::Input).run_if(is_open()));
}

/// A key as the bindings name it.
struct Chord {
    key: String,
    with_command: bool,
    with_shift: bool,
}

impl Chord {
    /// The chord for `press`. A gamepad's buttons stand for the arrows, Space, PageUp and PageDown.
    fn of(press: &Press) -> Option<Self> {
        let (code, with_command, with_shift) = match &press.key {
            Some(key) if key.with_alt => return None,
            Some(key) => (key.key, key.with_command, key.with_shift),
            None => {
                let code = match press.menu_input? {
                    MenuInput::Toward(Dir::Up) => KeyCode::ArrowUp,
                    MenuInput::Toward(Dir::Down) => KeyCode::ArrowDown,
                    MenuInput::Toward(Dir::Left) => KeyCode::ArrowLeft,
                    MenuInput::Toward(Dir::Right) => KeyCode::ArrowRight,
                    MenuInput::Page(..0) => KeyCode::PageUp,
                    MenuInput::Page(_) => KeyCode::PageDown,
                    MenuInput::Confirm => KeyCode::Space,
                };
                (code, false, false)
            }
        };
        let key = key_name(code)
            .replace("Numpad", "")
            .replace("Backspace", "Delete");
        Some(Self {
            key,
            with_command,
            with_shift,
        })
    }

    fn bound_in(&self, bindings: impl IntoIterator<Item = Binding>) -> Option<Edit> {
        let command = if self.with_command { "Ctrl+" } else { "" };
        let shift = if self.with_shift { "Shift+" } else { "" };
        let name = format!("{command}{shift}{}", self.key);
        bindings
            .into_iter()
            .find(|binding| binding.key == name)
            .map(|binding| binding.edit)
    }
}

fn read(
    mut presses: MessageReader<Press>,
    // Whether Space has pressed the tool.
    mut is_tool_down: Local<bool>,
    mut editor: ResMut<Editor>,
    rows: Res<Rows>,
    mut actions: MessageWriter<Action>,
) {
    for press in presses.read() {
        let Some(chord) = Chord::of(press) else {
            continue;
        };
        let action = match press.control {
            _ if !press.is_down => {
                let is_released = chord.key == "Space" && std::mem::take(&mut *is_tool_down);
                (is_released && editor.is_drawing()).then(|| ToolInput::Release.into())
            }
            _ if press.is_repeat() && press.menu_input == Some(MenuInput::Confirm) => None,
            Some(Control::Back) => None,
            Some(zoom @ (Control::ZoomIn | Control::ZoomOut)) => Some(Action::Zoom {
                is_in: zoom == Control::ZoomIn,
            }),
            // While the draft is being drawn, a letter chooses a tool even if it is bound to this
            // control.
            Some(Control::Edit) if editor.is_playing() || chord.key.len() > 1 => {
                press.is_new().then(|| Edit::Try.into())
            }
            _ if editor.is_drawing() => while_drawing(&mut editor, &rows, &chord).map(Action::from),
            _ => during_test_play(&editor, &rows, &chord).map(Action::from),
        };
        *is_tool_down |= action == Some(ToolInput::Press(None).into());
        actions.write_batch(action);
    }
}

fn during_test_play(editor: &Editor, rows: &Rows, chord: &Chord) -> Option<Edit> {
    match (&*chord.key, &editor.mode) {
        ("Enter", Mode::Playing(_)) => rows.choices().next()?.edit.clone(),
        ("S", _) if chord.with_command => chord.bound_in(FILE),
        _ => chord.bound_in(PAGES),
    }
}

fn while_drawing(editor: &mut Editor, rows: &Rows, chord: &Chord) -> Option<Edit> {
    let (count, by) = (
        rows.choices().count(),
        if chord.with_shift { -1 } else { 1 },
    );
    let step = |row: usize, by: isize| {
        Some((row as isize + by).rem_euclid(count.max(1) as isize) as usize)
    };
    let arrows = [
        ("↑", Dir::Up),
        ("↓", Dir::Down),
        ("←", Dir::Left),
        ("→", Dir::Right),
    ];
    let arrow = arrows.into_iter().find(|&(name, _)| name == chord.key);
    let tool_input = |input| Some(Edit::ToolInput(input));
    match (&*chord.key, editor.focus) {
        _ if chord.with_command => return chord.bound_in(FILE.into_iter().chain(OTHERS)),
        ("Tab", None) if count > 0 => editor.focus = step(0, by.min(0)),
        ("Tab", Some(row)) => editor.focus = row.checked_add_signed(by).filter(|&row| row < count),
        ("↑" | "←", Some(row)) => editor.focus = step(row, -1),
        ("↓" | "→", Some(row)) => editor.focus = step(row, 1),
        ("Enter" | "Space", Some(row)) => return rows.choices().nth(row)?.edit.clone(),
        ("Space", _) => return tool_input(ToolInput::Press(None)),
        _ if let Some((_, dir)) = arrow => return tool_input(ToolInput::Step(dir)),
        (key, _) if let Ok(digit) = key.parse::<usize>() => {
            return tool_input(ToolInput::Brush((digit + 9) % 10));
        }
        (key @ ("C" | "V"), _) if chord.with_shift => {
            return tool_input(ToolInput::Adjust((key == "V").into(), false));
        }
        _ => return chord.bound_in(FILE.into_iter().chain(TOOLS).chain(PAGES).chain(OTHERS)),
    }
    None
}
