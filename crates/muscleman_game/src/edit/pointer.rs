//! Drawing with the mouse or a finger.

use bevy::{prelude::*, window::WindowEvent};
use muscleman_presenter::BoardCamera;

use crate::{
    action::{Action, Tool, ToolInput},
    edit::{Editor, is_open},
    frame::Phase,
    press::Gesture,
    prompt::Typing,
    ui::{self, menu::LastClick},
};

pub fn plugin(app: &mut App) {
    app.add_message::<WindowEvent>()
        .add_systems(Update, read.in_set(Phase::Input).run_if(is_open()));
}

/// Turns the mouse and fingers into input for the tools. It reads the window's events, which keep
/// moves and clicks in their order however slow the frame.
fn read(
    (mut events, mut gestures): (MessageReader<WindowEvent>, MessageReader<Gesture>),
    mut is_down: Local<bool>,
    mut editor: ResMut<Editor>,
    (typing, last_click): (Res<Typing>, Res<LastClick>),
    // Where the mouse is, in logical pixels.
    mut mouse: Local<Vec2>,
    widgets: Query<&Interaction>,
    camera: Single<(&Camera, &GlobalTransform, &BoardCamera)>,
    mut actions: MessageWriter<Action>,
) {
    let (view, ..) = *camera;
    let (size, density) = (
        editor.session.draft().size(),
        view.target_scaling_factor().unwrap_or(1.0),
    );
    let mut send = |input: ToolInput| _ = actions.write(input.into());
    let cell = |pixel| ui::cell_under(*camera, pixel).map(|(cell, _)| cell);
    let on_board = |pixel| {
        ui::cell_under(*camera, pixel)
            .filter(|&(cell, is_in_view)| is_in_view && size.contains(cell))
            .map(|(cell, _)| cell)
    };
    // While something is being typed, a click on the board only ends that.
    let press = |cell, tool| {
        let all = [
            ToolInput::Release,
            ToolInput::Point(cell),
            ToolInput::Press(tool),
        ];
        all.into_iter().take(if typing.0.is_some() { 1 } else { 3 })
    };
    let may_draw = editor.is_drawing();
    for gesture in gestures.read() {
        let (start, next) = match *gesture {
            Gesture::Tap(at) => (on_board(at), Some(ToolInput::Release)),
            Gesture::Drag { from, at, .. } => (on_board(from), cell(at).map(ToolInput::Point)),
            Gesture::Lift => (None, Some(ToolInput::Release)),
            Gesture::Scroll { .. } => continue,
        };
        if let Some(cell) = start.filter(|_| may_draw && !*is_down) {
            *is_down = true;
            press(cell, None).for_each(&mut send);
        }
        if let Some(next) = next.filter(|_| *is_down) {
            *is_down = next != ToolInput::Release;
            send(next);
        }
    }
    let is_on_widget =
        typing.0.is_some() && widgets.iter().any(|state| *state != Interaction::None);
    for event in events.read() {
        match event {
            WindowEvent::CursorMoved(moved) => {
                *mouse = moved.position;
                editor.hover = on_board(moved.position * density);
                let dragged_to = cell(moved.position * density).filter(|_| *is_down);
                dragged_to
                    .map(ToolInput::Point)
                    .into_iter()
                    .for_each(&mut send);
            }
            WindowEvent::CursorLeft(_) => editor.hover = None,
            WindowEvent::MouseButtonInput(click) if click.state.is_pressed() => {
                let tool = match click.button {
                    MouseButton::Left => None,
                    MouseButton::Right => Some(Tool::Erase),
                    MouseButton::Middle => Some(Tool::Pick),
                    _ => continue,
                };
                if let Some(cell) = editor
                    .hover
                    .filter(|_| may_draw && !is_on_widget && !last_click.is_second_click(*mouse))
                {
                    *is_down = true;
                    press(cell, tool).for_each(&mut send);
                }
            }
            WindowEvent::MouseButtonInput(_) if std::mem::take(&mut *is_down) => {
                send(ToolInput::Release)
            }
            _ => {}
        }
    }
}
