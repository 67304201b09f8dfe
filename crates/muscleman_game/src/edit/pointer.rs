//! Drawing with the mouse.

use bevy::{prelude::*, window::WindowEvent};
use muscleman_presenter::{BoardCamera, cell_at};

use super::{
    Editor,
    hand::{Tool, Touch},
    is_open,
};
use crate::{Phase, action::Action};

pub fn plugin(app: &mut App) {
    app.add_message::<WindowEvent>()
        .add_systems(Update, read.in_set(Phase::Input).run_if(is_open()));
}

/// The window's events keep moves and clicks in their order, however slow the frame.
fn read(
    mut events: MessageReader<WindowEvent>,
    mut is_down: Local<bool>,
    mut editor: ResMut<Editor>,
    camera: Single<(&Camera, &GlobalTransform, &BoardCamera)>,
    mut actions: MessageWriter<Action>,
) {
    let (camera, transform, fit) = *camera;
    let size = editor.workshop.draft().size();
    let mut touch = |touch: Touch| _ = actions.write(touch.into());
    for event in events.read() {
        match event {
            WindowEvent::CursorMoved(moved) => {
                let pixel = moved.position * camera.target_scaling_factor().unwrap_or(1.0);
                let cell = camera
                    .viewport_to_world_2d(transform, moved.position)
                    .ok()
                    .map(cell_at);
                editor.hover = cell.filter(|&it| {
                    size.contains(it) && fit.area.is_some_and(|area| area.contains(pixel))
                });
                cell.filter(|_| *is_down)
                    .map(Touch::Point)
                    .into_iter()
                    .for_each(&mut touch);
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
                    .filter(|_| editor.is_drawing() && editor.prompt.is_none())
                {
                    *is_down = true;
                    [Touch::Release, Touch::Point(cell), Touch::Press(tool)]
                        .into_iter()
                        .for_each(&mut touch);
                }
            }
            WindowEvent::MouseButtonInput(_) if std::mem::take(&mut *is_down) => {
                touch(Touch::Release)
            }
            _ => {}
        }
    }
}
